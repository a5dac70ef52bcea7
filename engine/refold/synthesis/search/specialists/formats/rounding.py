"""The ways to round a number to a multiple of a step.

To a multiple of 10, 25 becomes 20 by `round(n, -1)` and by `n // 10 * 10`, and 30 by
`(n + 5) // 10 * 10` and by `math.ceil(n / 10) * 10`. Floats get ties such as 2.675 wrong, so
there are ways through decimals too.
"""

from collections.abc import Iterator
from decimal import Decimal

from refold.synthesis.search.specialists.formats.columns import Column
from refold.synthesis.search.specialists.formats.number_reading import Number
from refold.terms.term import Op

_STEPS_BY_BITS = {
    1: "1 0.1 0.01 10 100 1000",
    2: "5 0.5 0.001 0.0001 10000",
    3: "50 0.25 25 20 500 0.05 100000 1000000",
    4: "2 15 30 60 200 250 5000 0.00001 0.000001",
    6: "3 4 6 7 8 12 40 0.2 0.02 2.5 2000 2500 50000 0.005 0.125",
}
STEPS = {Decimal(step): bits for bits, own in _STEPS_BY_BITS.items() for step in own.split()}
"""With the bits of each."""

_NEAREST, _DOWN, _UP, _HALF_UP = 3, 3, 4, 3
_INEXACT = 6
"""For a float that is cut at a step that it cannot hold: `1.15 * 100` is less than 115."""


def roundings(number: Number, step: Decimal) -> Iterator[Column]:
    bits = STEPS[step]
    kinds = set(map(type, number.column.values))
    if kinds == {int}:
        if step > 1 and step == int(step):
            yield from _of_integers(number.column, int(step), bits)
        if number.exact and step > 1 and min(number.column.values) < 0:
            yield from _of_decimals(number.exact, step, bits)
        return
    if Decimal not in kinds:
        yield from _of_floats(number.column, step, bits)
    if number.exact:
        yield from _of_decimals(number.exact, step, bits)


def _of_integers(whole: Column, step: int, bits: int) -> Iterator[Column]:
    yield whole.then(Op.FLOOR_DIV, step).then(Op.MUL, step, bits=bits + _DOWN)
    yield _nearest(whole, Decimal(step), bits)
    yield whole.then(Op.DIV, step).then("math.ceil").then(Op.MUL, step, bits=bits + _UP)
    if step % 2 == 0:
        raised = whole.then(Op.ADD, step // 2)
        yield raised.then(Op.FLOOR_DIV, step).then(Op.MUL, step, bits=bits + _HALF_UP + 1)


def _of_floats(real: Column, step: Decimal, bits: int) -> Iterator[Column]:
    yield _nearest(real, step, bits)
    if Decimal(float(step)) != step:
        bits += _INEXACT
    yield _in_steps(real, step, "math.floor", bits + _DOWN)
    yield _in_steps(real, step, "math.ceil", bits + _UP)
    if step == 1:
        yield real.then("int", bits=bits + _DOWN)


def _nearest(number: Column, step: Decimal, bits: int) -> Column:
    keeps_its_type = step < 1 or type(number.values[0]) is int
    if step != 1 and _is_power_of_ten(step) and keeps_its_type:
        return number.then("round", -step.adjusted(), bits=bits + _NEAREST)
    return _in_steps(number, step, "round", bits + _NEAREST)


def _in_steps(number: Column, step: Decimal, to_whole: str, bits: int) -> Column:
    """Rounds the count of steps, as in `round(x / 5) * 5` and `round(x * 4) / 4`."""
    if step == 1:
        return number.then(to_whole, bits=bits)
    if step < 1:
        times = int(1 / step)
        return number.then(Op.MUL, times).then(to_whole).then(Op.DIV, times, bits=bits)
    size = int(step) if step == int(step) else float(step)
    return number.then(Op.DIV, size).then(to_whole).then(Op.MUL, size, bits=bits)


def _of_decimals(exact: Column, step: Decimal, bits: int) -> Iterator[Column]:
    for way, own in ("half_up", _HALF_UP), ("down", _DOWN), ("up", _UP):
        quantize = f"decimal.quantize_{way}"
        if step <= 1 and _is_power_of_ten(step):
            yield exact.then(quantize, step, bits=bits + own)
            continue
        size = int(step) if step == int(step) else step
        count = exact.then(Op.DIV, size).then(quantize, Decimal(1))
        yield count.then(Op.MUL, size, bits=bits + own + 1)


def _is_power_of_ten(step: Decimal) -> bool:
    return step == Decimal(10) ** step.adjusted()
