"""Snaps a fitted coefficient to the simple constants in its interval.

Between 4.18 and 4.19 lie 4/3 π, the decimal 4.19 and the fraction 46/11. Each costs the bits that
it takes to name, which are fewer for a number that is short, common, or given by the task's words.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor, log2, log10, pi, sqrt

from refold.synthesis.search.specialists.goal import Goal

_LARGEST_PART = 10_000
"""Of a numerator or a denominator."""

_MOST_DIGITS = 9
_KEPT = 3
_STEPS_FOR_A_SNAP = 50
_SUGGESTIONS = 8
_LIFT_OF_A_MENTION = 5
_PRICE_OF_A_COMMON_NUMBER = 11
"""Higher prices say little of how many numbers are as short."""

_BITS_OF_A_SIGN = 1
_BITS_OF_A_PERCENTAGE = 2
_BITS_OF_A_MULTIPLE = 1
_BITS_OF_BEING_A_NUMBER = 2.5
"""A literal's price includes this much for not being a string, or 0, or 1."""


@dataclass(frozen=True)
class Unit:
    """An irrational factor: a power of π, or the square root of an integer."""

    power_of_pi: int = 0
    radicand: int = 1

    @property
    def value(self) -> float:
        return pi**self.power_of_pi * sqrt(self.radicand)


RATIONAL = Unit()


@dataclass(frozen=True)
class Coefficient:
    ratio: Fraction
    unit: Unit = RATIONAL
    bits: float = 0

    @property
    def value(self) -> float:
        return float(self.ratio) * self.unit.value


_SIZES = [
    Coefficient(Fraction(1024) ** power, bits=5 + abs(power)) for power in (1, 2, 3, -1, -2, -3)
]
"""Of kilobytes and so on, which are long as decimals."""


class Constants:
    """The constants of one goal."""

    def __init__(self, goal: Goal) -> None:
        self._goal = goal
        self._bits: dict[float, float] = {1: 0}
        self._spellings: dict[Fraction, list[tuple[float, float]]] = {}
        of_pi = min(4, self.bits_of(pi))
        self._units = {RATIONAL: 0, Unit(1): of_pi, Unit(-1): of_pi + 2}
        self._units |= {Unit(radicand=2): 7, Unit(radicand=3): 7}
        self._suggested = [*self._from_words(), *_SIZES]

    def between(self, low: float, high: float, like: Coefficient | None) -> list[Coefficient]:
        """The simplest few in an interval without 0. A multiple of `like` is simple too."""
        self._goal.budget.spend(_STEPS_FOR_A_SNAP)
        if high < 0:
            mirrored = self.between(-high, -low, like)
            return [Coefficient(-c.ratio, c.unit, c.bits + _BITS_OF_A_SIGN) for c in mirrored]
        found = sorted(self._positive(low, high, like), key=lambda one: one.bits)
        cheapest: dict[tuple[Fraction, Unit], Coefficient] = {}
        for one in found:
            cheapest.setdefault((one.ratio, one.unit), one)
        return list(cheapest.values())[:_KEPT]

    def spellings(self, ratio: Fraction) -> list[tuple[float, float]]:
        """The multipliers and divisors that make a positive ratio, the simplest first.

        For 5/2 they are (2.5, 1), (5, 2) and (1, 0.4).
        """
        if ratio not in self._spellings:
            self._spellings[ratio] = sorted(_spellings(ratio), key=self._price)
        return list(self._spellings[ratio])

    def bits_of(self, number: float) -> float:
        if number not in self._bits:
            self._bits[number] = bits_of_number(self._goal, number)
        return self._bits[number]

    def _price(self, spelling: tuple[float, float]) -> int:
        """The 0.2 of "20%" comes first."""
        multiplier, divisor = spelling
        if divisor == 1 and is_mentioned(self._goal, round(100 * multiplier, _MOST_DIGITS)):
            return 0
        return sum(self._goal.prices.literal(number) for number in spelling if number != 1)

    def _positive(self, low: float, high: float, like: Coefficient | None) -> Iterator[Coefficient]:
        yield from (one for one in self._suggested if low <= one.value <= high)
        for unit, bits in self._units.items():
            if ratio := simplest_fraction(low / unit.value, high / unit.value):
                yield Coefficient(ratio, unit, bits + self._bits_of_fraction(ratio))
        if decimal := _shortest_decimal(low, high):
            yield Coefficient(exactly(decimal), bits=self.bits_of(decimal))
        if decimal := _shortest_decimal(1 / high, 1 / low):
            yield Coefficient(1 / exactly(decimal), bits=self.bits_of(decimal) + 1)
        if like and (ratio := simplest_fraction(low / abs(like.value), high / abs(like.value))):
            bits = _BITS_OF_A_MULTIPLE + self._bits_of_fraction(ratio)
            yield Coefficient(ratio * abs(like.ratio), like.unit, bits)

    def _bits_of_fraction(self, ratio: Fraction) -> float:
        if ratio.denominator == 1:
            return self.bits_of(ratio.numerator)
        return 1 + self.bits_of(ratio.numerator) + self.bits_of(ratio.denominator)

    def _from_words(self) -> Iterator[Coefficient]:
        """Each number, as a factor and as a divisor, and as a percentage to take, add or deduct."""
        for number in suggested_numbers(self._goal)[:_SUGGESTIONS]:
            if number == 0 or number == pi:
                continue
            ratio, bits = exactly(abs(number)), self.bits_of(abs(number))
            yield Coefficient(ratio, bits=bits)
            yield Coefficient(1 / ratio, bits=bits + 1)
            for share in ratio / 100, 1 + ratio / 100, 1 - ratio / 100:
                yield Coefficient(share, bits=bits + _BITS_OF_A_PERCENTAGE)


def bits_of_number(goal: Goal, number: float) -> float:
    """Of one that is not negative: by its significant digits, unless it is common."""
    if not number:
        return 1
    price, bits = goal.prices.literal(number), _bits_of_digits(number)
    if price <= _PRICE_OF_A_COMMON_NUMBER:
        bits = min(bits, price - _BITS_OF_BEING_A_NUMBER)
    return max(1, bits)


def is_mentioned(goal: Goal, number: float) -> bool:
    """Whether the task's words have it, and do not just make it somewhat likelier."""
    lifts = goal.prices.prior.constants
    return any(value == number and lift >= _LIFT_OF_A_MENTION for value, lift in lifts)


def suggested_numbers(goal: Goal) -> list[float]:
    return [value for value in goal.prices.suggested if type(value) in (int, float)]


def exactly(decimal: float) -> Fraction:
    """The fraction that it is printed as."""
    return Fraction(repr(decimal))


def _spellings(ratio: Fraction) -> Iterator[tuple[float, float]]:
    yield ratio.numerator, ratio.denominator
    if ratio.denominator > 1 and _is_decimal(ratio):
        yield float(ratio), 1
    if ratio.numerator > 1 and ratio.denominator > 1 and _is_decimal(1 / ratio):
        yield 1, float(1 / ratio)


def _is_decimal(ratio: Fraction) -> bool:
    return exactly(float(f"{float(ratio):.{_MOST_DIGITS}g}")) == ratio


def _bits_of_digits(number: float) -> float:
    """A code for any decimal, in which 2 takes 3 bits, 17 takes 8, and 2.54 takes 16."""
    mantissa, _, exponent = f"{number:.{_MOST_DIGITS + 5}e}".partition("e")
    digits = mantissa.replace(".", "").rstrip("0")
    size, shift = log2(int(digits)), int(exponent) + 1 - len(digits)
    bits = 0.5 + size + 1.3 * log2(1 + size)
    return bits + 2 + log2(abs(shift)) if shift else bits


def simplest_fraction(low: float, high: float) -> Fraction | None:
    """The one with the least denominator, by the continued fraction that the two ends share."""
    if low * _LARGEST_PART < 1:
        return None
    top, bottom, earlier_top, earlier_bottom = 1, 0, 0, 1
    while True:
        is_last = ceil(low) <= high
        whole = ceil(low) if is_last else floor(low)
        top, earlier_top = whole * top + earlier_top, top
        bottom, earlier_bottom = whole * bottom + earlier_bottom, bottom
        if max(top, bottom) > _LARGEST_PART:
            return None
        if is_last:
            return Fraction(top, bottom)
        low, high = 1 / (high - whole), 1 / (low - whole)


def _shortest_decimal(low: float, high: float) -> float | None:
    middle = (low + high) / 2
    first = -floor(log10(middle))
    for places in range(first, first + _MOST_DIGITS):
        decimal = round(middle, places)
        if low <= decimal <= high:
            return int(decimal) if places <= 0 else decimal
    return None
