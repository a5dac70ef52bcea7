"""Guards for the functions on numbers whose time is not that of reading their arguments."""

import math
from functools import reduce
from operator import add
from typing import Any

from refold.sandbox.library.guards import Function, counts, follows_first, reads
from refold.sandbox.meter import MAX_BITS, Meter
from refold.sandbox.operators import operators
from refold.sandbox.values import consumed, counted, in_order

_MOST_DIGITS = 5_000
_MOST_COUNTED_BITS = 1_024


def total(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """`sum`. Python 3.12 made that of floats more exact."""
    if not args:
        return function(**keywords)
    items = meter.weigh(list(consumed(args[0], meter)))
    start = args[1] if len(args) > 1 else keywords.get("start", 0)
    if isinstance(start, list | tuple):  # each item copies all before it
        for _ in items:
            meter.charge(start)
            meter.weigh(items)
    result = function(items, *args[1:], **keywords)
    if type(result) is float and math.isfinite(result):
        meter.is_arbitrary |= reduce(add, items, start) != math.fsum([start, *items])
    return meter.charge(result)


def span(meter: Meter, function: Function, /, *args: Any) -> Any:
    """`range`."""
    _check_counter(meter, *args)
    return function(*args)


def numbered(meter: Meter, function: Function, /, iterable: Any, start: Any = 0) -> Any:
    """`enumerate`."""
    _check_counter(meter, start)
    return follows_first(meter, function, iterable, start)


def _check_counter(meter: Meter, *bounds: object) -> None:
    """Counting makes a new number in each round, at the price of a small one."""
    meter.spend(1)
    for bound in bounds:
        if isinstance(bound, int) and bound.bit_length() > _MOST_COUNTED_BITS:
            meter.exhaust()


def product(meter: Meter, function: Function, items: Any, /, *, start: Any = 1) -> Any:
    return reduce(operators(meter)["mul"], consumed(items, meter), start)


def running_totals(
    meter: Meter, function: Function, /, iterable: Any, func: Any = None, *, initial: Any = None
) -> Any:
    step = operators(meter)["add"] if func is None else func
    return counted(function(in_order(iterable, meter), step, initial=initial), meter)


def power(meter: Meter, function: Function, /, base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return operators(meter)["pow"](base, exp)
    if isinstance(exp, int) and isinstance(mod, int):
        meter.spend((1 + exp.bit_length()) * (1 + mod.bit_length() // 256) ** 2)
    return function(meter.charge(base), exp, mod)


def rounded(meter: Meter, function: Function, /, *args: Any, **keywords: Any) -> Any:
    """`round(1, -n)` works out `10 ** n`."""
    digits = args[1] if len(args) > 1 else keywords.get("ndigits")
    if isinstance(digits, int) and digits < 0:
        meter.spend(-digits if -digits < _MOST_DIGITS else meter.left + 1)
    return reads(meter, function, *args, **keywords)


def arrangements(meter: Meter, function: Function, /, *args: Any) -> Any:
    """`factorial`, `perm` and `comb`, which multiply as many factors as their last number."""
    numbers = [arg for arg in args if isinstance(arg, int)]
    if numbers:
        whole, factors = numbers[0], min(numbers)
        if function is math.comb:
            factors = min(factors, whole - factors)
        if factors * whole.bit_length() > 2 * MAX_BITS:
            meter.exhaust()
        meter.spend(max(0, factors))
    return reads(meter, function, *args)


def common_multiple(meter: Meter, function: Function, /, *args: Any) -> Any:
    return reduce(lambda a, b: meter.charge(function(a, b)), args, 1)


def to_bytes(meter: Meter, function: Function, number: Any, /, *args: Any, **keywords: Any) -> Any:
    return counts(meter, lambda *own, **named: function(number, *own, **named), *args, **keywords)


def statistic(meter: Meter, function: Function, /, data: Any, *args: Any, **keywords: Any) -> Any:
    """For those that work with exact fractions."""
    items = meter.weigh(list(consumed(data, meter)))
    meter.spend(100 + 10 * len(items))
    return function(items, *meter.weigh(args), **meter.weigh(keywords))
