"""Two definitions are alike. One fix remembers their common scheme, and one rewrites both with it.

    def total([]) = 0                              def product([]) = 1
    def total([x, *xs]) = x + total(xs)            def product([x, *xs]) = x * product(xs)
->
    def total(xs) = total_product(total_f, 0, xs)  def product(xs) = total_product(product_f, 1, xs)
"""

from collections.abc import Iterator
from functools import partial

from refold.analysis.finding import Block, Edit, Finding, Fix, Link, Severity
from refold.analysis.rps.context import Context
from refold.analysis.rps.insertion import insert_beside
from refold.analysis.rps.likeness import likeness
from refold.analysis.rps.lines import commented
from refold.analysis.rps.remembering import remember
from refold.analysis.setting import Suggestion
from refold.analysis.silence import is_silenced
from refold.synthesis.analogy.comparison import Comparison
from refold.synthesis.analogy.extraction import Extraction
from refold.synthesis.analogy.look_alikes import CANDIDATES, LookAlike
from refold.synthesis.analogy.memory import MAX_SIZE, Entry, features_of
from refold.synthesis.jobs import Comparing
from refold.terms.program import Program

_MOST_LOOKED_UP = 100
"""In other files. That is done before a document's errors are shown, so it has to be quick."""


def find(context: Context) -> Iterator[Finding]:
    if not context.setting.suggests(Suggestion.ANALOGIES):
        return
    file = context.module.file
    for pair in _look_alikes(context):
        name, other = pair.entry.definition.name, pair.other.definition.name
        link = context.link(pair.other)
        fixes = [fix] if (fix := remember(pair, context)) else []
        if pair.other.path == file.path and (edits := rewrite_both(pair.comparison, context)):
            fixes.append(Fix(f"Rewrite {name} and {other} through their common scheme", edits))
        head, *others = (located.head for _, located in file.functions[name].equations)
        yield Finding(
            head,
            "common-scheme",
            Severity.SILENT
            if any(_is_silenced(one, context) for one in pair.in_order)
            else Severity.HINT,
            f"{name} is analogous to {other}",
            partial(_explain, pair.comparison, link),
            tuple(fixes),
            tuple(others),
            (link,) if link else (),
        )


def _is_silenced(entry: Entry, context: Context) -> bool:
    """Whether one of its equations has the comment."""
    file = context.file(entry.path)
    function = file.functions.get(entry.definition.name) if file else None
    if file is None or function is None or "refold:" not in file.text:
        return False
    found = (commented(file.text, located.span) for _, located in function.equations)
    return any(is_silenced([*one.above, *one.inside, one.after]) for one in found)


def rewrite_both(comparison: Comparison, context: Context) -> tuple[Edit, ...]:
    """The edits that add the common scheme, and make both definitions call it.

    There are none if a call of the scheme might not do what a definition does.
    """
    from refold.analysis.rps.replacement import replace  # slow to import

    file = context.module.file
    extraction = Extraction(comparison, context.names)
    left, right = (extraction.rewritten(side, context.module.program) for side in (0, 1))
    if left is None or right is None:
        return ()
    edits: list[Edit] = []
    for main, *others in (*left, extraction.scheme()), right:
        function = file.functions[main.name]
        edits += replace(main, function, file.text)
        if others:
            edits += insert_beside(tuple(others), function, file.text)
    return tuple(edits)


def _look_alikes(context: Context) -> tuple[LookAlike, ...]:
    """The file's definitions that have an analogue, here or in the memory."""
    if context.setting.memory is None or not context.setting.hints:
        return ()
    own, others, path = context.entries, context.setting.memory(), context.module.file.path
    if len(own) + len(others.entries) < 2 or not own:
        return ()

    has_others = any(entry.path != path for entry in others.entries)
    looked_up = set(own[-_MOST_LOOKED_UP:] if has_others else ())

    def is_kept_copy(entry: Entry, other: Entry) -> bool:
        """A helper is remembered with the scheme that needs it."""
        is_kept = context.setting.keep_in in (entry.path, other.path)
        return is_kept and entry.definition == other.definition

    def nearest(entry: Entry) -> tuple[Entry, ...]:
        if entry not in looked_up or entry.definition.size > MAX_SIZE:
            return ()
        found = others.retrieve(features_of(entry.definition), CANDIDATES, skip=path)
        return tuple(other for _, other in found if not is_kept_copy(entry, other))

    data = Program((), context.module.program.constructors)
    compared = context.ask(Comparing(tuple((entry, nearest(entry)) for entry in own), data))
    return compared.pairs if compared else ()


def _explain(comparison: Comparison, link: Link | None) -> list[Block]:
    blocks = list(likeness(comparison, pictured=True))
    if link:
        blocks.append(link)
    return blocks
