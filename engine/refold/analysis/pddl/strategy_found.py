"""A domain's problems give a strategy, and the fix creates its file.

    (define (domain clearblock) …
->
    def get_cleartop(x, s) =
      if holds(cleartop(x), s) then s else puttable(top_of(x, s), x, get_cleartop(top_of(x, s), s))
"""

import posixpath
from collections.abc import Iterator

from refold.analysis.finding import Block, Edit, Finding, Fix, Severity
from refold.analysis.pddl.context import Context
from refold.analysis.pddl.four_steps import four_steps
from refold.analysis.pddl.learning import place_for, strategy_text
from refold.analysis.pddl.wording import announcement
from refold.languages.source import Span
from refold.planning.strategy import Strategy


def find(context: Context) -> Iterator[Finding]:
    domain, lesson = context.domain, context.lesson
    if not (domain and lesson and isinstance(lesson.outcome, Strategy)):
        return
    strategy = lesson.outcome
    text = strategy_text(strategy, domain.model)
    path, is_saved = place_for(text, context.domain_paths[0], context.read)
    name, message = posixpath.basename(path), announcement(strategy, domain)
    title = context.file.title

    def details() -> list[Block]:
        return list(four_steps(strategy))

    if is_saved:
        yield Finding(
            title, "strategy-found", Severity.HINT, f"{message}; it is in {name}", details
        )
        return
    edit = Edit(Span(0, 0), text)
    fix = Fix(f"Create {name}", (edit,), preferred=True, path=path, creates=True)
    yield Finding(
        title,
        "strategy-found",
        Severity.INFORMATION,
        message,
        details,
        (fix,),
        lens="Create strategy",
    )
