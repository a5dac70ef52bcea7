"""Enumerates the products of powers of some factors, the most usual first.

For the factors `w` and `h` they begin 1, w, h, w², h², w h, 1 / w. The body mass index, w / h²,
comes soon after.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from math import inf
from operator import mul

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.numbers.coefficients import Column

ROOT = 0.5

_EXPONENTS = {1: 0.0, 2: 1.0, -1: 1.5, 3: 2.0, -2: 2.5, ROOT: 3.5, 4: 3.5, 5: 4.0, -ROOT: 5.0}
"""With their bits."""

_LARGEST_VALUE = 1e60
"""Of a factor, so that its powers are floats."""


@dataclass(frozen=True, eq=False)
class Factor:
    piece: Piece
    bits: float = 1
    """How unusual it is in a product. A variable has 1."""
    position: float = inf
    """The factors of a product are written in this order."""


@dataclass(frozen=True)
class Power:
    factor: Factor
    exponent: float


@dataclass(frozen=True)
class Product:
    powers: tuple[Power, ...]
    column: Column


def products(factors: Sequence[Factor], rows: Sequence[int]) -> Iterator[Product]:
    """With their values in these rows. The first is the empty product."""
    weighted = [
        (factor.bits + bits, Power(factor, exponent))
        for factor in factors
        for exponent, bits in _EXPONENTS.items()
    ]
    weighted.sort(key=lambda pair: pair[0])
    columns: dict[int, Column | None] = {}
    one = Product((), [1.0] * len(rows))
    yield one
    # An entry is a product that has been given, and the position of one more power for it.
    queue: list[tuple[float, int, int, float, Product]] = []
    entries = 0

    def enqueue(bits: float, product: Product, position: int) -> None:
        nonlocal entries
        if position < len(weighted):
            entries += 1
            heappush(queue, (bits + weighted[position][0], entries, position, bits, product))

    enqueue(0, one, 0)
    while queue:
        bits, _, position, earlier_bits, earlier = heappop(queue)
        enqueue(earlier_bits, earlier, position + 1)
        power = weighted[position][1]
        if position not in columns:
            columns[position] = _column(power, rows)
        column = columns[position]
        if column and all(own.factor is not power.factor for own in earlier.powers):
            product = Product((*earlier.powers, power), list(map(mul, earlier.column, column)))
            enqueue(bits, product, position + 1)
            yield product


def _column(power: Power, rows: Sequence[int]) -> Column | None:
    """None unless it is a real number in each row."""
    values = [float(power.factor.piece.values[row]) for row in rows]
    if any(value and not 1 / _LARGEST_VALUE < abs(value) < _LARGEST_VALUE for value in values):
        return None
    if (power.exponent < 0 and 0 in values) or (abs(power.exponent) == ROOT and min(values) < 0):
        return None
    return [value**power.exponent for value in values]
