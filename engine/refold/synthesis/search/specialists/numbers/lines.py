"""Finds an operand of the bank that gives the outputs, with a factor and an offset.

The outputs (59, 65, 71) rise in step with `max(a, b, c)`, which has the values (9, 12, 15). So they
are `2 * max(a, b, c) + 41`. Three rows refute most operands at once, so thousands can be tried.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import log2

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.factors import PRODUCTS
from refold.synthesis.search.specialists.numbers.formulas import Fitter
from refold.synthesis.search.specialists.numbers.products import Factor
from refold.synthesis.search.specialists.numbers.targets import are_usable, lie_on_a_line
from refold.terms.types import INT

_EFFORT_FOR_AN_OPERAND = 60
_STEPS_FOR_AN_OPERAND = 6
_MOST_FITTED = 10
_BITS_OF_A_FACTOR = 6


def lines(goal: Goal) -> Iterator[Piece]:
    if not are_usable(goal.outputs):
        return
    rows = list({output: row for row, output in enumerate(goal.outputs)}.values())[:3]
    if len(rows) < 3:
        return
    for rank, operand in islice(_in_step(goal, rows), _MOST_FITTED):
        if found := list(Fitter(goal, [Factor(operand)], log2(rank)).lines()):
            least = operand.cost + _BITS_OF_A_FACTOR  # the operand is no part of the family
            yield from (replace(piece, cost=max(piece.cost, least)) for piece in found)
            return


def _in_step(goal: Goal, rows: Sequence[int]) -> Iterator[tuple[int, Piece]]:
    """The operands that lie on a line with the outputs in these rows, with their ranks."""
    outputs = [goal.outputs[row] for row in rows]
    for type_ in dict.fromkeys([goal.type_, INT]):
        operands = goal.operands(type_, goal.effort // _EFFORT_FOR_AN_OPERAND)
        goal.budget.spend(_STEPS_FOR_AN_OPERAND * len(operands))
        for rank, operand in enumerate(operands, start=1):
            values = [operand.values[row] for row in rows]
            is_in_step = are_usable(values) and lie_on_a_line(values, outputs)
            if is_in_step and operand.term.head not in PRODUCTS and are_usable(operand.values):
                yield rank, operand
