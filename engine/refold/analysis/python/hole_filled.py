"""The examples of a half-written function fill its holes, and the fix puts that in.

def count_even(numbers):                 def count_even(numbers):
    count = 0                                count = 0
    for n in numbers:            ->          for n in numbers:
        if ...:                                  if n % 2 == 0:
            count += 1                               count += 1
    return count                             return count
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from refold.analysis.finding import Block, Code, Edit, Finding, Fix, Severity, Text
from refold.analysis.python.context import Context
from refold.languages.python.editing import with_imports
from refold.languages.source import counted, shortened

if TYPE_CHECKING:
    from refold.analysis.python.holes.attempts import HoleAttempt, Offer

CODE, NO_FILLING = "hole-filled", "no-filling"
_LONGEST_TITLE = 60


def find(context: Context) -> Iterator[Finding]:
    for attempt in context.hole_attempts:
        if attempt.offers:
            yield _finding(attempt, context)
        elif attempt.result:
            yield _obstacle(attempt, context)


def _finding(attempt: HoleAttempt, context: Context) -> Finding:
    function, (best, *others) = attempt.function, attempt.offers
    name, is_confident = function.node.name, best.solution.is_confident
    holes = "hole" if len(attempt.holes) == 1 else "holes"

    def explain() -> list[Block]:
        blocks: list[Block] = [_code(best)]
        for other in others:
            blocks += Text("Also fits", strong=True), _code(other)
        return blocks

    title = f"Fill the {holes}{'' if is_confident else ' tentatively'}: {_outline(best)}"
    fixes = [Fix(title, _edits(best, context), is_confident)]
    fixes += (Fix(f"Fill instead with: {_outline(own)}", _edits(own, context)) for own in others)
    fits = counted(len(function.examples), "example") + ("" if is_confident else " (tentative)")
    first, *later = (context.source.span(hole.node) for hole in attempt.holes)
    return Finding(
        first,
        CODE,
        Severity.INFORMATION,
        f"found a filling for the {holes} of {name}; it fits {fits}",
        explain,
        tuple(fixes),
        (*later, context.source.name_span(function.node)),
        lens=f"Fill {holes}" if is_confident else "",
    )


def _obstacle(attempt: HoleAttempt, context: Context) -> Finding:
    assert attempt.result is not None
    stop = attempt.result.stop
    reason = f"the search ended at {stop.value}" if stop else attempt.result.obstacle
    reason = attempt.function.hindrance or reason
    first, *later = (context.source.span(hole.node) for hole in attempt.holes)
    message = (
        f"no filling for {attempt.function.node.name}: {reason or 'none can be written there'}"
    )
    return Finding(first, NO_FILLING, Severity.SILENT, message, also=tuple(later), stop=stop)


def _edits(offer: Offer, context: Context) -> tuple[Edit, ...]:
    imports = with_imports(offer.imports, context.source, context.style)
    return tuple(Edit(*change) for change in (*imports, *offer.changes))


def _code(offer: Offer) -> Code:
    return Code("\n".join(filling.code for filling in offer.solution.fillings), "python")


def _outline(offer: Offer) -> str:
    return shortened("; ".join(own.code for own in offer.solution.fillings), _LONGEST_TITLE)
