"""The built-in operators and functions. Each is Python's own, behind a check on its cost."""

import math
import operator
from collections.abc import Callable, Collection, Iterable, Sized
from dataclasses import dataclass
from typing import Any

from refold.primitives import sequences
from refold.terms.term import Op
from refold.terms.values import (
    MAX_BITS,
    MAX_DIGITS,
    MAX_ITEMS,
    Refused,
    from_python,
)

Native = Callable[..., object]


@dataclass(frozen=True)
class Builtin:
    function: Native
    arity: range


def _multiply(a: Any, b: Any) -> object:
    for sequence, times in (a, b), (b, a):
        if isinstance(sequence, Sized) and isinstance(times, int):
            _check_length(len(sequence) * times)
    return a * b


def _power(a: Any, b: Any) -> object:
    if isinstance(a, int) and isinstance(b, int) and (a.bit_length() - 1) * b > MAX_BITS:
        raise Refused(f"the result has more than {MAX_DIGITS:,} digits")
    return a**b


def _remainder(a: Any, b: Any) -> object:
    if isinstance(a, str):
        raise TypeError
    return a % b


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    _check_length(len(numbers[: MAX_ITEMS + 1]))
    return numbers


def _round(number: float, digits: int | None = None) -> float:
    return round(number, digits and max(digits, -MAX_DIGITS - 1))


def _product(numbers: Iterable[Any]) -> object:
    result: object = 1
    for number in numbers:
        from_python(result := _multiply(result, number))  # which refuses it once it is too large
    return result


def _replace(text: str, old: str, new: str) -> str:
    _check_length(len(text) + str.count(text, old) * len(new))
    return text.replace(old, new)


def _join(separator: str, parts: Iterable[str]) -> str:
    parts = list(parts)
    _check_length(len(separator) * (len(parts) - 1) + sum(map(len, parts)))
    return str.join(separator, parts)


def _number(digits: Collection[int]) -> int:
    if len(digits) > MAX_DIGITS:
        raise OverflowError
    return sequences.number(digits)


def _text(value: object) -> str:
    if not isinstance(value, int | float | str | None):
        raise TypeError
    return str(value)


def _quadratic(function: Native) -> Native:
    def checked(*args: Any) -> object:
        _check_length(len(args[0]) * (len(args[-1]) if isinstance(args[-1], Sized) else args[-1]))
        return function(*args)

    return checked


def _check_length(length: int) -> None:
    if length > MAX_ITEMS:
        raise Refused(f"the result has more than {MAX_ITEMS:,} items")


OPERATORS: dict[Op, Native] = {
    Op.LT: operator.lt,
    Op.LE: operator.le,
    Op.GT: operator.gt,
    Op.GE: operator.ge,
    Op.IN: lambda item, items: item in items,
    Op.NOT_IN: lambda item, items: item not in items,
    Op.UNION: operator.or_,
    Op.XOR: operator.xor,
    Op.INTERSECTION: operator.and_,
    Op.ADD: operator.add,
    Op.SUB: operator.sub,
    Op.MUL: _multiply,
    Op.DIV: operator.truediv,
    Op.FLOOR_DIV: operator.floordiv,
    Op.MOD: _remainder,
    Op.NEG: operator.neg,
    Op.POW: _power,
    Op.INDEX: operator.getitem,
    Op.SLICE: lambda items, *bounds: items[slice(*bounds)],
    Op.CONS: lambda item, rest: [item, *rest],
    Op.SPLICE: lambda front, rest: [*front, *rest],
    Op.SET: lambda *items: frozenset(items),
    Op.DICT: lambda *items: dict(zip(items[::2], items[1::2], strict=True)),
}

_ONE, _TWO, _MANY = range(1, 2), range(2, 3), range(1, 256)
BUILTINS: dict[str, Builtin] = {
    "abs": Builtin(abs, _ONE),
    "all": Builtin(all, _ONE),
    "any": Builtin(any, _ONE),
    "count": Builtin(lambda items, item: items.count(item), _TWO),
    "get": Builtin(dict.get, range(2, 4)),
    "index": Builtin(lambda items, item: items.index(item), _TWO),
    "prod": Builtin(_product, _ONE),
    "replace": Builtin(_replace, range(3, 4)),
    "unique": Builtin(lambda items: list(dict.fromkeys(items)), _ONE),
    **{
        name: Builtin(getattr(str, name), _ONE)
        for name in (
            "capitalize",
            "isalnum",
            "isalpha",
            "isdigit",
            "islower",
            "isupper",
            "swapcase",
            "title",
        )
    },
    "startswith": Builtin(str.startswith, _TWO),
    "endswith": Builtin(str.endswith, _TWO),
    "chr": Builtin(chr, _ONE),
    "ord": Builtin(ord, _ONE),
    "binary": Builtin(lambda number: format(number, "b"), _ONE),
    "gcd": Builtin(math.gcd, _TWO),
    "lcm": Builtin(math.lcm, _TWO),
    "number": Builtin(_number, _ONE),
    "sqrt": Builtin(math.sqrt, _ONE),
    **{
        f.__name__: Builtin(f, _ONE)
        for f in (sequences.digits, sequences.runs, sequences.transpose)
    },
    **{f.__name__: Builtin(_quadratic(f), _ONE) for f in (sequences.pairs, sequences.prefixes)},
    **{f.__name__: Builtin(_quadratic(f), _TWO) for f in (sequences.cross, sequences.windows)},
    **{
        f.__name__: Builtin(f, _TWO)
        for f in (
            sequences.chunks,
            sequences.group_by,
            sequences.max_by,
            sequences.min_by,
            sequences.sorted_by,
        )
    },
    "dict": Builtin(dict, range(2)),
    "enumerate": Builtin(enumerate, range(1, 3)),
    "float": Builtin(float, _ONE),
    "int": Builtin(int, _ONE),
    "isinstance": Builtin(isinstance, _TWO),
    "items": Builtin(dict.items, _ONE),
    "join": Builtin(_join, _TWO),
    "keys": Builtin(dict.keys, _ONE),
    "len": Builtin(len, _ONE),
    "list": Builtin(list, range(2)),
    "lower": Builtin(str.lower, _ONE),
    "max": Builtin(max, _MANY),
    "min": Builtin(min, _MANY),
    "range": Builtin(_range, range(1, 4)),
    "reversed": Builtin(reversed, _ONE),
    "round": Builtin(_round, range(1, 3)),
    "set": Builtin(frozenset, range(2)),
    "sorted": Builtin(sorted, _ONE),
    "split": Builtin(str.split, range(1, 3)),
    "str": Builtin(_text, _ONE),
    "strip": Builtin(str.strip, range(1, 3)),
    "sum": Builtin(sum, range(1, 3)),
    "tuple": Builtin(tuple, range(2)),
    "upper": Builtin(str.upper, _ONE),
    "values": Builtin(dict.values, _ONE),
    "zip": Builtin(zip, _MANY),
}

BUILTIN_PREFIX = "builtins."
"""Names a built-in function for an imported file, where the importer has shadowed it."""


def builtin(name: str) -> Builtin | None:
    return BUILTINS.get(name.removeprefix(BUILTIN_PREFIX))
