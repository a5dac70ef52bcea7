"""Writes a sum of products with coefficients, in the ways that people do.

3/2 n² - 1/2 n is written `n * (3 * n - 1) // 2` among integers. Among floats the order of the
operations shows in the last digit, so 4/3 π r³ comes as `4 * math.pi * r ** 3 / 3`, and as
`4 / 3 * math.pi * r ** 3`, and so on. The caller takes one that gives the outputs exactly.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from itertools import islice, product
from math import gcd, inf, lcm, pi

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import RATIONAL, Coefficient, Constants
from refold.synthesis.search.specialists.numbers.pieces import chained, computed
from refold.synthesis.search.specialists.numbers.products import ROOT, Factor, Power
from refold.terms.term import Op

_SMALL = 10
"""An integer below this is written before what it multiplies."""

_SPELLINGS_OF_A_RATIO = _ROTATIONS = 3


@dataclass(frozen=True)
class Summand:
    coefficient: Coefficient
    powers: tuple[Power, ...]


class _Order(Enum):
    """Where the coefficient goes, as in 2/3 of x / y."""

    USUAL = auto()  # the next if it is small or irrational, or else the last
    AROUND = auto()  # 2 * x / (3 * y)
    BEFORE = auto()  # 2 / 3 * x / y
    BETWEEN = auto()  # x * 2 / (3 * y)
    APART = auto()  # x / y * (2 / 3)
    AFTER = auto()  # x / y * 2 / 3


@dataclass(frozen=True)
class _Style:
    order: _Order = _Order.USUAL
    spelling: int = 0
    """Which of the spellings of a ratio is taken."""
    repeats: bool = False
    """Whether a square is `x * x`."""
    rotation: int = 0
    """How many factors are moved from the front of a product to its end."""


class Speller:
    def __init__(self, goal: Goal, constants: Constants, is_whole: bool) -> None:
        """If it `is_whole`, it writes no floats, and divides with `//`."""
        self._goal, self._constants, self._is_whole = goal, constants, is_whole

    def cheapest(
        self, summands: Sequence[Summand], accepted: Callable[[Piece], Piece | None]
    ) -> Piece | None:
        """Of the sum factored and expanded, each in the first style that is accepted."""
        found: list[Piece] = []
        summands = list(map(self._positive, summands)) if len(summands) == 1 else summands
        for spellings in self._factored(summands), self._expanded(summands):
            found += islice(filter(None, map(accepted, spellings)), 1)
        return min(found, key=lambda piece: piece.cost, default=None)

    def plainly(self, summands: Sequence[Summand]) -> Piece:
        """Expanded, with each coefficient in front."""
        return self._sum(summands, _Style(_Order.AROUND))

    def _positive(self, summand: Summand) -> Summand:
        """As `(a - b) * c` for `-(b - a) * c`, if it is negative and has such a difference."""
        coefficient = summand.coefficient
        for power in summand.powers if coefficient.ratio < 0 else ():
            piece = power.factor.piece
            if piece.term.head is Op.SUB and abs(power.exponent) == 1:
                values = tuple(-value for value in piece.values)
                turned = Piece(piece.term.with_args(piece.term.args[::-1]), piece.cost, values)
                own = Power(replace(power.factor, piece=turned), power.exponent)
                powers = tuple(own if one is power else one for one in summand.powers)
                return Summand(replace(coefficient, ratio=-coefficient.ratio), powers)
        return summand

    def _expanded(self, summands: Sequence[Summand]) -> Iterator[Piece]:
        """As `2 * w + 2 * h`, in each style."""
        return (self._sum(summands, style) for style in self._styles())

    def _factored(self, summands: Sequence[Summand]) -> Iterator[Piece]:
        """As `2 * (w + h)`, in each style. There are none if nothing can be taken out."""
        first = summands[0].coefficient
        if len(summands) == 1 or any(one.coefficient.unit != first.unit for one in summands):
            return
        ratios = [one.coefficient.ratio for one in summands]
        outside = abs(first.ratio)
        if self._is_whole or first.unit != RATIONAL:
            outside = Fraction(
                gcd(*(ratio.numerator for ratio in ratios)),
                lcm(*(ratio.denominator for ratio in ratios)),
            )
        shared = _shared(summands)
        if outside == 1 and first.unit == RATIONAL and not shared:
            return
        inside = [
            Summand(Coefficient(ratio / outside), _without(one.powers, shared))
            for one, ratio in zip(summands, ratios, strict=True)
        ]
        for style in self._styles():
            bracket = Power(Factor(self._sum(inside, style)), 1)
            yield self._product(
                Summand(Coefficient(outside, first.unit), (*shared, bracket)), style
            )

    def _styles(self) -> Iterator[_Style]:
        if self._is_whole:
            yield from (_Style(), _Style(_Order.AROUND))
            return
        choices = range(_ROTATIONS), (False, True), range(_SPELLINGS_OF_A_RATIO), list(_Order)
        for rotation, repeats, spelling, order in product(*choices):
            yield _Style(order, spelling, repeats, rotation)

    def _sum(self, summands: Sequence[Summand], style: _Style) -> Piece:
        """It starts with a summand that is positive, if there is one."""
        summands = sorted(summands, key=_place)
        start = next((one for one in summands if one.coefficient.ratio > 0), summands[0])
        total = self._product(start, style)
        if start.coefficient.ratio < 0:
            total = computed(self._goal, Op.NEG, total)
        for one in summands:
            if one is not start:
                op = Op.ADD if one.coefficient.ratio > 0 else Op.SUB
                total = computed(self._goal, op, total, self._product(one, style))
        return total

    def _product(self, summand: Summand, style: _Style) -> Piece:
        """Without its sign."""
        times, over = self._numbers(summand.coefficient, style)
        powers = sorted(summand.powers, key=lambda power: power.factor.position)
        powers = powers[style.rotation :] + powers[: style.rotation]
        above = [piece for one in powers if one.exponent > 0 for piece in self._power(one, style)]
        below = [piece for one in powers if one.exponent < 0 for piece in self._power(one, style)]
        order = style.order
        if order is _Order.USUAL:
            order = self._usual_order(summand.coefficient)
        if order is _Order.BEFORE and times:
            return self._quotient([self._quotient(times[:1], over), *times[1:], *above], below)
        if order is _Order.BETWEEN:
            return self._quotient([*above, *times], [*over, *below])
        if order is _Order.APART and above and (times or over):
            return self._quotient([self._quotient(above, below), self._quotient(times, over)], [])
        if order is _Order.AFTER and above:
            return self._quotient([self._quotient(above, below), *times], over)
        return self._quotient([*times, *above], [*over, *below])

    def _usual_order(self, coefficient: Coefficient) -> _Order:
        is_small = coefficient.ratio.denominator == 1 and abs(coefficient.ratio) < _SMALL
        if is_small or coefficient.unit.power_of_pi > 0 or coefficient.unit.radicand > 1:
            return _Order.AROUND
        return _Order.BETWEEN if self._is_whole else _Order.AFTER

    def _numbers(self, coefficient: Coefficient, style: _Style) -> tuple[list[Piece], list[Piece]]:
        """What to multiply by, and what to divide by."""
        goal, ratio, unit = self._goal, abs(coefficient.ratio), coefficient.unit
        spellings = self._constants.spellings(ratio)
        if self._is_whole or unit != RATIONAL:
            spellings.sort(key=lambda pair: pair != (ratio.numerator, ratio.denominator))
        multiplier, divisor = spellings[min(style.spelling, len(spellings) - 1)]
        times = [goal.literal(multiplier)] if multiplier != 1 else []
        over = [goal.literal(divisor)] if divisor != 1 else []
        if unit.power_of_pi:
            (times if unit.power_of_pi > 0 else over).append(goal.literal(pi))
        if unit.radicand > 1:
            times.append(computed(goal, "sqrt", goal.literal(unit.radicand)))
        return times, over

    def _power(self, power: Power, style: _Style) -> list[Piece]:
        """The pieces to multiply for it, whatever the sign of its exponent."""
        goal, base, exponent = self._goal, power.factor.piece, abs(power.exponent)
        if exponent == ROOT:
            return [computed(goal, "sqrt", base)]
        if exponent == 1 or style.repeats:
            return [base] * int(exponent)
        return [computed(goal, Op.POW, base, goal.literal(int(exponent)))]

    def _quotient(self, above: list[Piece], below: list[Piece]) -> Piece:
        goal = self._goal
        numerator = chained(goal, Op.MUL, above or [goal.literal(1)])
        if not below:
            return numerator
        divide = Op.FLOOR_DIV if self._is_whole else Op.DIV
        return computed(goal, divide, numerator, chained(goal, Op.MUL, below))


def _place(summand: Summand) -> tuple[float, float]:
    """In a sum: in the order of the variables, with higher powers first and a constant last."""
    position = min((power.factor.position for power in summand.powers), default=inf)
    return position, -sum(power.exponent for power in summand.powers)


def _shared(summands: Sequence[Summand]) -> tuple[Power, ...]:
    """The greatest whole power of each factor that all of them have."""
    exponents = [{power.factor: power.exponent for power in one.powers} for one in summands]
    shared = []
    for factor in exponents[0]:
        own = [one.get(factor, 0) for one in exponents]
        if all(exponent % 1 == 0 for exponent in own) and (min(own) > 0 or max(own) < 0):
            shared.append(Power(factor, min(own, key=abs)))
    return tuple(shared)


def _without(powers: Sequence[Power], shared: Sequence[Power]) -> tuple[Power, ...]:
    taken = {power.factor: power.exponent for power in shared}
    left = (Power(power.factor, power.exponent - taken.get(power.factor, 0)) for power in powers)
    return tuple(power for power in left if power.exponent)
