"""Finds a number that is rounded to a multiple of a step: up, down, or to the nearest.

The outputs (15, 45, 120) are all multiples of 15, and the inputs (7, 31, 120) are a little less. So
they are `math.ceil(x / 15) * 15`. The step may also be a variable.
"""

from collections.abc import Iterator
from math import gcd, lcm

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import bits_of_number, exactly
from refold.synthesis.search.specialists.numbers.pieces import computed, fitted, numeric_variables
from refold.synthesis.search.specialists.numbers.targets import are_usable
from refold.terms.term import Head, Op

_ROUNDINGS: dict[Head, float] = {"round": 1, Op.FLOOR_DIV: 1.5, "math.ceil": 1.5}
"""With their bits."""

_FEWEST_CHANGED = 2


def multiples(goal: Goal) -> Iterator[Piece]:
    variables = [one for one in numeric_variables(goal) if are_usable(one.values)]
    if not (variables and are_usable(goal.outputs)):
        return
    steps = [(variable, 0.0) for variable in variables]
    if common := _common_step(goal):
        steps.append((goal.literal(common), bits_of_number(goal, common)))
    for x in variables:
        for step, bits in steps:
            goal.budget.spend(1 + len(goal.outputs) // 4)
            rows = list(zip(goal.outputs, x.values, step.values, strict=True))
            changed = {value for output, value, _ in rows if output != value}
            is_near = all(abs(output - value) < size for output, value, size in rows)
            if step is not x and is_near and len(changed) >= _FEWEST_CHANGED:
                yield from _rounded(goal, x, step, bits)


def _common_step(goal: Goal) -> float | None:
    """The greatest number that the outputs are multiples of, if they show one."""
    ratios = [exactly(output) for output in dict.fromkeys(goal.outputs) if output]
    numerator = gcd(*(ratio.numerator for ratio in ratios))
    denominator = lcm(*(ratio.denominator for ratio in ratios))
    if len(ratios) < 2 or (numerator == 1 and str(denominator).rstrip("0") == "1"):
        return None  # a power of ten is for `round(x, places)`
    return numerator if denominator == 1 else numerator / denominator


def _rounded(goal: Goal, x: Piece, step: Piece, bits: float) -> Iterator[Piece]:
    for head, own in _ROUNDINGS.items():
        if head is Op.FLOOR_DIV:
            count = computed(goal, Op.FLOOR_DIV, x, step)
        else:
            count = computed(goal, head, computed(goal, Op.DIV, x, step))
        piece = computed(goal, Op.MUL, count, step)
        if goal.outputs == piece.values:
            yield fitted(piece, bits + own)
