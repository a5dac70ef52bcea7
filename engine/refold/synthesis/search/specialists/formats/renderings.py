"""Where other searches ask for texts that show numbers, dates and times.

Most goals have none. So the outputs are looked at first, and only then is `deduction.py` imported.
"""

from collections.abc import Iterator

from refold.synthesis.search.specialists.formats.signs import may_be_padded, may_show_a_value
from refold.synthesis.search.specialists.goal import Goal, Piece


def renderings(goal: Goal) -> list[Piece]:
    """Pieces with their values, each of which occurs in the output of every row."""
    if not _is_promising(goal):
        return []
    from refold.synthesis.search.specialists.formats.deduction import parts

    return parts(goal)


def formatted(goal: Goal) -> Iterator[Piece]:
    """The specialist for outputs that are only such pieces, whole operands and constants."""
    if _is_promising(goal):
        from refold.synthesis.search.specialists.formats.deduction import wholes

        yield from wholes(goal)


def _is_promising(goal: Goal) -> bool:
    outputs = goal.outputs
    goal.budget.spend(len(outputs))
    showing = [output for output in outputs if may_show_a_value(output)]
    return 2 * len(showing) >= len(outputs) or any(map(may_be_padded, outputs))
