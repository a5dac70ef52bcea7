"""Finds an operand that is kept above or below a bound, or between two.

The outputs (0, 7, 0, 3) never go below 0, and where they are above it, they are those of `a - b`.
So they are `max(a - b, 0)`. A bound is a variable, or the least or the greatest of the outputs.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from operator import eq

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import bits_of_number, is_mentioned
from refold.synthesis.search.specialists.numbers.pieces import (
    cheap_operands,
    computed,
    constant,
    numeric_variables,
)
from refold.synthesis.search.specialists.numbers.targets import (
    MARGIN,
    are_usable,
    bits_of_rank,
    bits_told,
)
from refold.terms.types import INT

_BITS_OF_A_BOUND = 1


def clamps(goal: Goal) -> Iterator[Piece]:
    outputs = goal.outputs
    if not are_usable(outputs) or len(set(outputs)) < 2:
        return
    lows, highs = list(_bounds(goal, min)), list(_bounds(goal, max))
    operands = [one for type_ in {goal.type_: 0, INT: 0} for one in cheap_operands(goal, type_)]
    operands = [one for one in operands if any(map(eq, outputs, one.values))]
    for low, high in product([None, *lows], [None, *highs]):
        if low or high:
            yield from _clamped(goal, operands, low, high)


def _bounds(goal: Goal, extreme: Callable[..., float]) -> Iterator[Piece]:
    """Those that the outputs reach in some rows, and pass in none."""
    bounds, last = numeric_variables(goal), extreme(goal.outputs)
    is_round = last % 5 == 0 or abs(last) == 1
    if is_round or is_mentioned(goal, last) or goal.outputs.count(last) > 1:
        bounds.append(constant(goal, last))
    for bound in bounds:
        pairs = list(zip(goal.outputs, bound.values, strict=True))
        reached = [output == value for output, value in pairs]
        is_kept = all(output == value or extreme(output, value) is value for output, value in pairs)
        if is_kept and any(reached) and not all(reached):
            yield bound


def _clamped(
    goal: Goal, operands: Sequence[Piece], low: Piece | None, high: Piece | None
) -> Iterator[Piece]:
    bounds = [bound for bound in (low, high) if bound]
    rows = range(len(goal.outputs))
    free = [row for row in rows if all(goal.outputs[row] != one.values[row] for one in bounds)]
    room = bits_told(goal.outputs) - MARGIN - sum(_bits(goal, bound) for bound in bounds)
    goal.budget.spend(len(operands) // 2)
    for rank, piece in enumerate(operands, start=1):
        if not free or any(goal.outputs[row] != piece.values[row] for row in free):
            continue
        if len(bounds) == 1 and not (piece.term.args or bounds[0].term.ground):
            continue  # the bank has the greater of two variables
        stages = [piece]
        if high:
            stages.append(computed(goal, "min", stages[-1], high))
        if low:
            stages.append(computed(goal, "max", stages[-1], low))
        is_each_needed = len({stage.values for stage in stages}) == len(stages)
        if goal.outputs == stages[-1].values and is_each_needed and bits_of_rank(rank) <= room:
            yield stages[-1]


def _bits(goal: Goal, bound: Piece) -> float:
    if bound.term.ground:
        return _BITS_OF_A_BOUND + bits_of_number(goal, abs(bound.values[0]))
    return _BITS_OF_A_BOUND
