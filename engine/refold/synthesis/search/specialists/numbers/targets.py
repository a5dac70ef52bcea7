"""What a formula must give in each row, before it is rounded.

The outputs (96.6, 20.1) may be exact. Or they are `round(…, 1)` of a formula, which then has to lie
within 0.05 of each. Either way they tell about 20 bits, and a formula is worth offering only if it
was picked out with fewer.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import inf, isfinite, log2, pi

from refold.synthesis.search.expected import Inexact
from refold.synthesis.search.specialists.goal import Goal
from refold.synthesis.search.specialists.numbers.constants import simplest_fraction
from refold.terms.types import INT

MARGIN = 3
"""The bits that the outputs must tell beyond a fit's freedom, for it to be offered."""

_NOISE = 1e-12
"""The share of a float that the order of its operations may change."""

_OPEN_END = 1e-7
"""How far an interval stops short of an end that it does not include."""

_LARGEST = 1e100
_MOST_PLACES = 6
USUAL_PLACES = 2
_MOST_BITS_OF_A_ROW = 40
_BITS_OF_A_REPEAT = 1
_BITS_OF_UNITS = {1: 4, pi: 8}
_BITS_FOR_A_DOUBLING = 1.3


@dataclass(frozen=True)
class Rounding:
    heads: tuple[str, ...]
    """The primitives that round so."""
    bits: float
    places: int | None = None


FLOOR = Rounding(("int", "math.floor"), 3)
_TO_INTEGERS = {
    FLOOR: 0.5 - _OPEN_END,
    Rounding(("round",), 4): 0.0,
    Rounding(("math.ceil",), 4): _OPEN_END - 0.5,
}
"""Each with the middle of what it rounds to 0."""


@dataclass(frozen=True)
class Target:
    """An interval for each of some rows."""

    middles: Sequence[float]
    radii: Sequence[float]
    rounding: Rounding | None = None


def are_usable(numbers: Sequence[object]) -> bool:
    """Whether all are numbers that floats can stand for in a fit."""
    return all(isinstance(x, int | float) and abs(x) < _LARGEST and isfinite(x) for x in numbers)


def lie_on_a_line(xs: Sequence[float], outputs: Sequence[float]) -> bool:
    """Of three rows, within the tolerance of their outputs."""
    (a, b, c), (p, q, r) = xs, map(float, outputs)
    if a == c:
        return False
    share = (b - a) / (c - a)
    margin = sum(output.margin for output in outputs if isinstance(output, Inexact))
    slack = (margin + _NOISE * (abs(p) + abs(q) + abs(r))) * (1 + abs(share))
    return abs(p + share * (r - p) - q) <= slack


def unrounded(outputs: Sequence[float]) -> Target:
    noise = _NOISE * max(map(abs, outputs))
    radii = [y.margin + noise if isinstance(y, Inexact) else noise for y in outputs]
    return Target(list(map(float, outputs)), radii)


def targets(goal: Goal, outputs: Sequence[float]) -> Iterator[Target]:
    """The outputs as they are, and then under each rounding that they may have come from."""
    yield unrounded(outputs)
    if goal.type_ is INT:
        for rounding, middle in _TO_INTEGERS.items():
            yield Target([y + middle for y in outputs], [0.5] * len(outputs), rounding)
    elif not any(isinstance(y, Inexact) for y in outputs):
        shown = max(map(_places, outputs))
        for places in dict.fromkeys([max(shown, 1), max(shown, USUAL_PLACES)]):
            if places <= _MOST_PLACES:
                rounding = Rounding(("round",), 2 + abs(places - USUAL_PLACES) / 2, places)
                yield Target(outputs, [0.5 * 10**-places] * len(outputs), rounding)


def bits_told(outputs: Sequence[float]) -> float:
    """How unlikely it is that a wrong formula of the right size gives all these."""
    told, earlier = 0.0, 0.0
    distinct = sorted(dict.fromkeys(outputs), key=abs)
    for output in distinct:  # one that is near another is less of a surprise
        told += _bits_of(output, min(abs(output), 2 * abs(float(output) - earlier)))
        earlier = float(output)
    return told + _BITS_OF_A_REPEAT * (len(outputs) - len(distinct))


def bits_of_rank(rank: int) -> float:
    """The freedom of taking the operand at this place, counted from 1, among any number of them."""
    return 2 * log2(rank)


def _bits_of(output: float, spread: float) -> float:
    """Of hitting an output to its last digit, within a spread. A float has at least one place."""
    places = max(1, _places(output)) if isinstance(output, float) else 0
    width = 10.0 ** -min(places, _MOST_BITS_OF_A_ROW)
    if isinstance(output, Inexact):
        width = max(width, 2 * output.margin)
    bits = min(1 + log2(1 + spread / width), _MOST_BITS_OF_A_ROW)
    return min(bits, _bits_as_a_fraction(abs(output))) if places > _MOST_PLACES else bits


def _bits_as_a_fraction(size: float) -> float:
    """For all its digits, 0.4444444444444444 tells no more than 4/9. Likewise for 4/9 of π."""
    for unit, bits in _BITS_OF_UNITS.items():
        if ratio := simplest_fraction(size / unit * (1 - _NOISE), size / unit * (1 + _NOISE)):
            return bits + _BITS_FOR_A_DOUBLING * log2(ratio.numerator * ratio.denominator)
    return inf


def _places(number: float) -> int:
    """How many decimal places it is printed with, but for a last zero."""
    if number == int(number):
        return 0
    return -int(Decimal(repr(float(number))).as_tuple().exponent)
