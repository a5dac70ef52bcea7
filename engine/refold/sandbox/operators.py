"""Python's operators, each after paying for what it may take.

`a + b` at most doubles a size, so it pays afterwards. `a ** b` is paid for before it starts.
"""

import operator
from collections import Counter, deque
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from refold.sandbox.formatting import check_percent
from refold.sandbox.meter import (
    CHARACTERS_FOR_A_STEP,
    ITEMS_FOR_A_STEP,
    MAPPINGS,
    MAX_BITS,
    TEXTS,
    VIEWS,
    Meter,
)
from refold.sandbox.values import consumed, is_long_sequence, paired

Operator = Callable[[Any, Any], Any]
_Check = Callable[[Meter, Any, Any], None]

_WORD = 1 << 62
_HASHED = frozenset({set, frozenset, *MAPPINGS})


@lru_cache(maxsize=4)
def operators(meter: Meter) -> dict[str, Operator]:
    """By their names in the module `operator`."""
    found: dict[str, Operator] = {}
    for name, check in _CHECKS.items():
        for own in (name, f"i{name.rstrip('_')}"):
            found[own] = _metered(meter, getattr(operator, own), check, name in _GROW_QUICKLY)
    add, merge = found["iadd"], found["ior"]

    def add_in_place(a: Any, b: Any) -> Any:
        if type(a) is list or type(a) is deque:
            a += consumed(b, meter)
            return a
        return add(a, b)

    def merge_in_place(a: Any, b: Any) -> Any:
        if type(a) in _HASHED and type(b) not in VIEWS:
            is_pairs = type(a) in MAPPINGS and type(a) is not Counter
            a |= paired(b, meter) if is_pairs else meter.weigh(b)
            return meter.charge(a) if type(a) is frozenset else a
        return merge(a, b)

    found |= {name: _comparison(meter, getattr(operator, name)) for name in _COMPARISONS}
    return found | {"iadd": add_in_place, "ior": merge_in_place}


def contains(meter: Meter, item: Any, items: Any) -> bool:
    before = meter.left
    kind = type(items)
    meter.weigh_comparison(None if kind in _HASHED else items, item)
    if kind in TEXTS:
        meter.charge(items)
    elif kind is range:
        meter.weigh(None if type(item) is int else items)
    elif kind in (list, tuple, deque) or (kind in VIEWS and not hasattr(items, "isdisjoint")):
        meter.spend((1 + before - meter.left) * len(items) // (2 * ITEMS_FOR_A_STEP))
    elif hasattr(items, "__next__"):
        return any(own is item or operators(meter)["eq"](item, own) for own in items)
    return item in items


def _comparison(meter: Meter, compare: Operator) -> Operator:
    def metered(a: Any, b: Any) -> Any:
        if type(b) is not int:
            meter.weigh_comparison(a, b)
        return compare(a, b)

    return metered


def _metered(meter: Meter, operate: Operator, check: _Check, grows_quickly: bool) -> Operator:
    def metered(a: Any, b: Any) -> Any:
        is_small = type(a) is int is type(b) and -_WORD < a < _WORD and -_WORD < b < _WORD
        if is_small and not grows_quickly:
            meter.left -= 1
            return operate(a, b)
        check(meter, a, b)
        return meter.charge(operate(a, b))

    return metered


def _check_operands(meter: Meter, a: Any, b: Any) -> None:
    if type(a) in VIEWS or type(b) in VIEWS:  # which take any iterable, and hash its items
        meter.weigh((a, b))
        if any(hasattr(own, "__next__") or is_long_sequence(own) for own in (a, b)):
            meter.refuse("it combines a view of a dictionary with an iterator or a long sequence")
    elif type(a) in _HASHED:
        meter.weigh((a, b))
    elif type(a) is int:
        meter.charge(a)


def _check_product(meter: Meter, a: Any, b: Any) -> None:
    items, count = (b, a) if isinstance(a, int) else (a, b)
    if isinstance(count, int) and isinstance(items, str | bytes | list | tuple | deque):
        for_a_step = CHARACTERS_FOR_A_STEP if type(items) in TEXTS else ITEMS_FOR_A_STEP
        if len(items) * count // for_a_step > meter.left:
            meter.exhaust()


def _check_remainder(meter: Meter, a: Any, b: Any) -> None:
    if type(a) in TEXTS:
        check_percent(meter, a, b)
    else:
        meter.charge(a)


def _check_power(meter: Meter, a: Any, b: Any) -> None:
    if isinstance(a, int) and isinstance(b, int) and (a.bit_length() - 1) * b > MAX_BITS and b > 0:
        meter.exhaust()
    meter.charge(b)


def _check_shift(meter: Meter, a: Any, b: Any) -> None:
    if isinstance(b, int) and b > MAX_BITS:
        meter.exhaust()


_COMPARISONS = "eq", "ne", "lt", "le", "gt", "ge"
_GROW_QUICKLY = {"pow", "lshift"}
_CHECKS: dict[str, _Check] = {
    **dict.fromkeys(["add", "sub", "truediv", "floordiv"], _check_operands),
    **dict.fromkeys(["and_", "or_", "xor", "rshift"], _check_operands),
    "mul": _check_product,
    "mod": _check_remainder,
    "pow": _check_power,
    "lshift": _check_shift,
}
