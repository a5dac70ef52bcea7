"""Finds the coefficients of a sum, one at a time, as intervals that are snapped to constants.

For `a * x + b` with x = (10, 35) and the outputs (50, 95), subtracting one row from the other
removes `b` and leaves `a * 25 = 45`. So `a` is 9/5. What remains, (32, 32), gives `b`.
"""

from collections.abc import Iterator, Sequence
from math import inf

from refold.synthesis.search.specialists.numbers.constants import Coefficient, Constants
from refold.synthesis.search.specialists.numbers.targets import Target

Column = Sequence[float]
"""What a coefficient is multiplied by, in each row of the target."""

_SMALLEST = 1e-30
"""Of a coefficient, and the inverse of the largest."""


def coefficients(
    columns: Sequence[Column],
    target: Target,
    constants: Constants,
    allowance: float,
    first: Coefficient | None = None,
) -> Iterator[tuple[Coefficient, ...]]:
    """Those that reach the target and take at most `allowance` bits. None of them is 0."""
    bounds = _bounds(columns, target.middles, target.radii)
    if bounds is None:
        return
    for own in constants.between(*bounds, first):
        if own.bits > allowance:
            return
        if len(columns) == 1:
            yield (own,)
            continue
        left = _minus(target.middles, own.value, columns[0])
        rest = Target(left, target.radii)
        for others in coefficients(
            columns[1:], rest, constants, allowance - own.bits, first or own
        ):
            yield own, *others


def _bounds(
    columns: Sequence[Column], middles: Column, radii: Column
) -> tuple[float, float] | None:
    """An interval that holds the first coefficient, by Gaussian elimination of the others.

    It is None if the rows contradict each other, or if that coefficient may be 0.
    """
    while len(columns) > 1:
        *others, last = columns
        sizes = list(map(abs, last))
        pivot = sizes.index(max(sizes))
        if not last[pivot]:
            return None
        shares = [value / last[pivot] for value in last]
        columns = [_minus(column, column[pivot], shares) for column in others]
        middles = _minus(middles, middles[pivot], shares)
        radii = _minus(radii, -radii[pivot], list(map(abs, shares)))
    low, high = -inf, inf
    for value, middle, radius in zip(columns[0], middles, radii, strict=True):
        if value:
            centre, width = middle / value, radius / abs(value)
            low, high = max(low, centre - width), min(high, centre + width)
        if low > high or (not value and abs(middle) > radius):
            return None
    is_clear = _SMALLEST < low <= high < 1 / _SMALLEST or _SMALLEST < -high <= -low < 1 / _SMALLEST
    return (low, high) if is_clear else None


def _minus(column: Column, times: float, other: Column) -> Column:
    return [own - times * value for own, value in zip(column, other, strict=True)]
