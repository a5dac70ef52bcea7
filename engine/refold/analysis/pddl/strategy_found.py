"""A domain's problems give a strategy, and the fix creates its file.

    (define (domain clearblock) …
->
    def get_cleartop(x, s) =
      if holds(cleartop(x), s) then s else puttable(top_of(x, s), x, get_cleartop(top_of(x, s), s))
"""

import posixpath
from collections.abc import Iterator

from refold.analysis.finding import Edit, Finding, Fix, Severity
from refold.analysis.pddl.context import Context
from refold.analysis.pddl.four_steps import four_steps
from refold.analysis.pddl.learning import place_for, strategy_text
from refold.analysis.pddl.wording import announcement
from refold.languages.source import Span
from refold.planning.strategy import Strategy


def find(context: Context) -> Iterator[Finding]:
    domain, lesson = context.domain, context.lesson
    if domain and lesson and isinstance(strategy := lesson.outcome, Strategy):
        text = strategy_text(strategy, domain.model)
        path, is_kept = place_for(text, context.domain_paths[0], context.read)
        name, edit = posixpath.basename(path), Edit(Span(0, 0), text)
        fix = Fix(f"Create {name}", (edit,), preferred=True, path=path, creates=True)
        yield Finding(
            context.file.title,
            "strategy-found",
            Severity.HINT if is_kept else Severity.INFORMATION,
            announcement(strategy, domain) + f"; it is in {name}" * is_kept,
            lambda: list(four_steps(strategy)),
            () if is_kept else (fix,),
            lens="" if is_kept else "Create strategy",
        )
