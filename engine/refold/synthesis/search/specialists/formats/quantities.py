"""Deduces how the numbers that are wanted come from a given number.

    given           wanted              quantity
    1999, 5         19.99, 0.05         n / 100
    3725, 150       2, 2                n % 3600 // 60
    23, 47          29, 49              n // 10 * 10 + 9

What is wanted has been rounded for display, so a quantity need only be near it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import islice
from math import log2

from refold.synthesis.search.specialists.formats.columns import Column
from refold.synthesis.search.specialists.formats.number_reading import Number
from refold.synthesis.search.specialists.formats.rounding import STEPS, roundings
from refold.terms.term import Op
from refold.terms.values import from_python

_SCALES = {100: 4, 1000: 4, 10: 6, 60: 5, 3600: 5, 10**6: 5, 10**9: 6, 12: 7, 24: 7, 86400: 7}
_SCALES |= {1024**power: 5 for power in (1, 2, 3, 4)}
"""The usual ratios of units, with the bits of each."""

_LADDERS: list[tuple[int, ...]] = [
    (1, 60, 3600, 86400),
    (1, 60, 1440),
    (1, 100),
    (1, 12),
    (1, 24),
    (1, 7),
]
_LADDERS += [(1, 1000, 60_000, 3_600_000)]
"""The sizes of units that are shown together."""

_NOISE = 1e-9
_MOST_DIGITS = 5
_TO_FIT = 4
_FEWEST_FOR_A_LINE = 3
_FOR_A_LADDER = 3
_FOR_A_PHASE = 8
_OUTSIDE_A_RANGE = 5
_BITS_FOR_A_DIGIT = 3
_ON_TRUST = 5
"""A quantity may take so many bits more than the wanted numbers tell."""


@dataclass(frozen=True)
class Wanted:
    values: Sequence[float]
    places: Sequence[int]
    """How many decimal places each is given with."""
    is_alone: bool = True
    """Whether it is the only number in its output, and so not one end of a range."""

    @cached_property
    def unit(self) -> Decimal:
        return Decimal(1).scaleb(-max(self.places))

    @cached_property
    def bits(self) -> float:
        """About how many they tell."""
        return sum(log2(4 + abs(value) / float(self.unit)) for value in dict.fromkeys(self.values))

    def is_near(self, values: Iterable[float | Decimal], units: float = 0.5) -> bool:
        """Whether each is within so many units of its last place."""
        return all(
            abs(float(value) - wanted) <= units * 10**-places + _NOISE * abs(wanted)
            for value, wanted, places in zip(values, self.values, self.places, strict=True)
        )


def quantities(number: Number, wanted: Wanted) -> list[Column]:
    """Simple functions of the number that are near what is wanted."""
    if min(number.column.values) < 0 <= min(wanted.values):
        exact = number.exact and number.exact.then("abs", bits=3)
        number = Number(number.column.then("abs", bits=3), exact)
    if len(wanted.values) > len(set(wanted.values)) == 1:  # which tells nothing of a function
        return [number.column] if wanted.is_near(number.column.values) else []
    found = [*_rescaled(number, wanted), *_multiples(number, wanted)]
    if not any(wanted.places):
        if all(type(value) is int for value in number.column.values):
            found += _parts(number.column, wanted)
        elif not wanted.is_alone:  # such as 1.5 hours, shown as "1:30"
            found += _parts(number.column.then(Op.MUL, 60).then("round", bits=4), wanted)
    if not wanted.is_near(number.column.values):
        found += _fitted(number.column, wanted)
    most = number.column.cost + wanted.bits + _ON_TRUST
    return [
        one for one in found if one.is_total and one.cost <= most and wanted.is_near(one.values)
    ]


def _rescaled(number: Number, wanted: Wanted) -> Iterator[Column]:
    """The number itself, and in other units. These may be rounded at the last place."""
    yield number.column
    if number.exact and number.exact is not number.column and any(wanted.places):
        written = [len(str(value).partition(".")[2]) for value in number.exact.values]
        if written == list(wanted.places):  # a decimal keeps the places that it was read with
            yield number.exact
    values = list(map(float, number.column.values))
    for scale, bits in _SCALES.items():
        for op, factor in (Op.DIV, 1 / scale), (Op.MUL, scale):
            if wanted.is_near((value * factor for value in values), units=1):
                exact = number.exact and number.exact.then(op, scale, bits=bits)
                scaled = Number(number.column.then(op, scale, bits=bits), exact)
                yield scaled.column
                if wanted.unit in STEPS:
                    yield from roundings(scaled, wanted.unit)


def _multiples(number: Number, wanted: Wanted) -> Iterator[Column]:
    """The number rounded to a step, and the ends of the range that it falls into."""
    rows = zip(number.column.values, wanted.values, strict=True)
    distance = max(abs(float(value) - own) for value, own in rows)
    if wanted.is_alone and wanted.is_near(number.column.values, units=0):
        return  # nothing has been rounded
    spans = [Decimal(repr(own)) - Decimal(repr(wanted.values[0])) for own in wanted.values]
    # If the number is shown as it is, only the rounding of its last place is in question.
    is_as_given = wanted.is_alone and distance <= float(wanted.unit) / 2 + _NOISE
    for step in [wanted.unit] if is_as_given and wanted.unit in STEPS else STEPS:
        is_possible = step >= wanted.unit and distance <= step + wanted.unit
        if not is_possible or any(map(float, (span % step for span in spans))):
            continue
        if not any(spans) and step > 10 * distance:  # one row is no evidence for so large a step
            continue
        phase = Decimal(repr(wanted.values[0])) % step
        for rounded in (*roundings(number, step), *_from_phase(number, step, phase)):
            yield rounded
            if rounded.is_total and step > wanted.unit:
                yield from _ends(rounded, step, wanted)


def _from_phase(number: Number, step: Decimal, phase: Decimal) -> Iterator[Column]:
    """Rounded to steps that do not start at zero, such as 45, 95, 145."""
    is_whole = all(type(value) is int for value in number.column.values)
    if phase and (phase == int(phase) or not is_whole):
        for rounded in roundings(Number(_plus(number.column, -phase, 0)), step):
            if rounded.is_total:
                yield _plus(rounded, phase, _FOR_A_PHASE)


def _ends(rounded: Column, step: Decimal, wanted: Wanted) -> Iterator[Column]:
    unit, half = wanted.unit, step / 2
    offsets = {step: 2, step - unit: 2, unit - step: 3, -step: 7}
    offsets = {unit: 5, -unit: 5, half: 6, -half: 6, half - unit: 6, unit - half: 6} | offsets
    missing = wanted.values[0] - float(rounded.values[0])
    for offset, bits in offsets.items():
        if offset and abs(float(offset) - missing) < unit / 4:
            yield _plus(rounded, offset, bits + (_OUTSIDE_A_RANGE if wanted.is_alone else 0))


def _plus(number: Column, offset: Decimal, bits: int) -> Column:
    op = Op.ADD if offset > 0 else Op.SUB
    return number.then(op, _constant(abs(offset), number), bits=bits)


def _constant(value: Decimal, beside: Column) -> Decimal | float:
    """In a type that can be combined with the column's."""
    if value == int(value):
        return int(value)
    return value if isinstance(beside.values[0], Decimal) else float(value)


def _parts(whole: Column, wanted: Wanted) -> Iterator[Column]:
    """How many there are of a unit: in all, or beyond those that make up the next."""
    for ladder in _LADDERS:
        for unit, larger in zip(ladder, (*ladder[1:], 0), strict=True):
            parts = []
            if unit > 1 and wanted.is_near(n // unit for n in whole.values):
                parts.append(whole.then(Op.FLOOR_DIV, unit, bits=2))
            if larger and wanted.is_near(n % larger // unit for n in whole.values):
                rest = whole.then(Op.MOD, larger, bits=2)
                parts.append(rest if unit == 1 else rest.then(Op.FLOOR_DIV, unit, bits=1))
            yield from (part.paying(from_python(ladder), _FOR_A_LADDER) for part in parts)


def _fitted(number: Column, wanted: Wanted) -> Iterator[Column]:
    """The number plus a constant, times one, or both, with the fewest digits that will do."""
    values = list(map(float, number.values))
    if len(set(values)) < 2:
        return
    rows = sorted(zip(values, wanted.values, strict=True), key=lambda row: abs(row[0]))
    (least, of_least), (most, of_most) = rows[0], rows[-1]
    for offset, bits in _shortened(of_most - most):
        if wanted.is_near(value + float(offset) for value in values):
            yield _plus(number, offset, bits)
            return
    for factor, bits in _shortened(of_most / most):
        if wanted.is_near(value * float(factor) for value in values):
            yield number.then(Op.MUL, _constant(factor, number), bits=bits + 2)
            return
    if len(set(values)) < _FEWEST_FOR_A_LINE or least == most:
        return
    for factor, bits in islice(_shortened((of_most - of_least) / (most - least)), 2):
        for offset, more in islice(_shortened(of_least - least * float(factor)), 2):
            if wanted.is_near(value * float(factor) + float(offset) for value in values):
                product = number.then(Op.MUL, _constant(factor, number), bits=bits)
                yield _plus(product, offset, more)
                return


def _shortened(value: float) -> Iterator[tuple[Decimal, int]]:
    """The value with ever more digits, and the bits of each."""
    for digits in range(1, _MOST_DIGITS + 1):
        short = Decimal(f"{value:.{digits}g}")
        if abs(short) == 1:
            yield short, _TO_FIT
        elif short:
            yield short, _TO_FIT + _BITS_FOR_A_DIGIT * digits
