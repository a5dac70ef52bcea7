"""Pieces of text that show a value, for a goal whose outputs contain them.

For the inputs (5, 1999) and the outputs ("No. 0005", "No. 1999"), one is `format(n, "04d")`.
"""

from dataclasses import replace

from refold.primitives.formats import FORMAT
from refold.synthesis.search.goal import Goal, Piece
from refold.terms.types import FLOAT, INT

_OPERANDS = 8
_SPECIFICATIONS = {INT: ("02d", "03d", "04d", ","), FLOAT: (".1f", ".2f", ",.2f")}


def renderings(goal: Goal) -> list[Piece]:
    """Pieces with their values, each of which occurs in the output of every row."""
    found = []
    for type_, specifications in _SPECIFICATIONS.items():
        for number in goal.operands(type_, _OPERANDS):
            found.append(replace(goal.apply("str", number), values=tuple(map(str, number.values))))
            for specification in specifications:
                piece = goal.apply(FORMAT, number, goal.literal(specification))
                values = tuple(format(value, specification) for value in number.values)
                found.append(replace(piece, values=values))
    return [one for one in found if all(map(str.__contains__, goal.outputs, one.values))]
