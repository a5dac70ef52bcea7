"""Functions of numbers."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import chain
from typing import Any

from refold.primitives.primitive import BUILT_IN, MATH, Inverse, Overload, Primitive, Python, X, Y
from refold.terms.spelling import plus
from refold.terms.term import NIL, Lit, app
from refold.terms.values import MAX_DIGITS, MAX_ITEMS

_BITS_FOR_TEN_DIGITS = 33
_LONGEST_TRIED = 200


def _extreme(name: str, summary: str) -> Primitive:
    return Primitive(
        f"{name}(items, …)",
        summary,
        max if name == "max" else min,
        Overload("Num, Num -> Num", commutes=True),
        Overload("Float, Int -> Float"),
        Overload("Num, Num, Num -> Num", commutes=True),
        Overload("Float, Int, Int -> Float", enumerated=False),
        Overload("List[Num] -> Num"),
        Overload("List[a] -> a", rarity=4),
        Overload("Set[Num] -> Num"),
        Overload("Set[a] -> a", rarity=4),
        Overload("Str, Str -> Str", enumerated=False),
        python=Python("builtins", (f"@{name}({{0*}})",)),
    )


def _round(number: float, digits: int | None = None) -> float:
    """Python would work out 10 to the power of any number of digits."""
    if digits is None:
        return round(number)
    return round(number, max(digits, -MAX_DIGITS - 1))


def _whole(number: float) -> int:
    if number != round(number):
        raise ValueError
    return round(number)


def _length_of_range(*bounds: int) -> int:
    return len(range(*bounds)[: MAX_ITEMS + 1])


def _through(first: int, last: int) -> tuple[int, ...]:
    if last - first >= _LONGEST_TRIED:
        raise OverflowError
    return tuple(range(first, last + 1))


def _bits_of_product(*factors: Any) -> int:
    return sum([factor.bit_length() - 1 for factor in factors if type(factor) is int])


def _length_of_product(factors: Sequence[Any]) -> int:
    """A list or a string among the factors is repeated by the others."""
    if all(isinstance(factor, int | float) for factor in factors):
        return 0
    length = 1.0
    for factor in factors:
        size = abs(factor) if isinstance(factor, int | float) else len(factor)
        length = min(length * max(1, min(size, MAX_ITEMS + 1)), MAX_ITEMS + 1)
    return int(length)


def _digits(number: int) -> Iterator[int]:
    return map(int, str(abs(number)))


def _number(digits: Iterable[int]) -> int:
    return reduce(lambda value, digit: 10 * value + digit, digits, 0)


def _bits_of_numeral(digits: Any, _base: int = 10) -> int:
    return len(digits) * _BITS_FOR_TEN_DIGITS // 10 if isinstance(digits, Sequence) else 0


PRIMITIVES = [
    Primitive("abs(number)", "Without its sign", abs, Overload("Num -> Num"), python=BUILT_IN),
    Primitive(
        "sum(items, start?)",
        "The sum. From `[]`, it joins a list of lists.",
        sum,
        Overload("List[Num] -> Num"),
        Overload("List[Num], Num -> Num", enumerated=False),
        Overload("List[List[a]], List[a] -> List[a]", enumerated=False),
        Overload(
            "List[List[a]] -> List[a]",
            rarity=-2,
            form=app("sum", X, NIL),
            function=lambda rows: tuple(chain.from_iterable(rows)),
            summary="Flattened: the inner lists chained or concatenated",
        ),
        python=Python("builtins", ("@sum({0*})",)),
    ),
    _extreme(
        "max",
        "The maximum: the greatest, largest, biggest or highest of a list, or of its arguments",
    ),
    _extreme("min", "The minimum: the least, smallest or lowest of a list, or of its arguments"),
    Primitive(
        "prod(numbers)",
        "The product",
        math.prod,
        Overload("List[Num] -> Num"),
        python=Python("math", ("@math.prod({0*})",)),
        items=_length_of_product,
        bits=lambda numbers: _bits_of_product(*numbers),
    ),
    Primitive("sqrt(number)", "The square root", math.sqrt, Overload("Num -> Float"), python=MATH),
    Primitive(
        "round(number, digits?)",
        "To the nearest integer, or to so many decimal places",
        _round,
        Overload("Float -> Int"),
        Overload("Int -> Int", enumerated=False),
        Overload("Num, Int -> Num", enumerated=False),
        Overload("Float -> Float", form=app("round", X, Lit(2)), function=lambda x: round(x, 2)),
        python=BUILT_IN,
    ),
    Primitive(
        "gcd(a, b)",
        "The greatest common divisor",
        math.gcd,
        Overload("Int, Int -> Int", commutes=True),
        python=MATH,
    ),
    Primitive(
        "lcm(a, b)",
        "The least common multiple",
        math.lcm,
        Overload("Int, Int -> Int", commutes=True),
        python=MATH,
        bits=_bits_of_product,
    ),
    Primitive(
        "range(start, stop?, step?)",
        "The integers from the start, or from 0, up to but not including the stop",
        range,
        Overload("Int -> List[Int]"),
        Overload(
            "Int -> List[Int]",
            form=app("range", Lit(1), plus(X, 1)),
            function=lambda last: _through(1, last),
        ),
        Overload("Int, Int -> List[Int]"),
        Overload("Int, Int -> List[Int]", form=app("range", X, plus(Y, 1)), function=_through),
        Overload("Int, Int, Int -> List[Int]", enumerated=False),
        python=Python("builtins", is_lazy=True),
        items=_length_of_range,
    ),
    Primitive(
        "digits(number)",
        "Its decimal digits, whatever its sign",
        _digits,
        Overload("Int -> List[Int]"),
        example=("digits(305)", "[3, 0, 5]"),
    ),
    Primitive(
        "number(digits)",
        "The number with these decimal digits",
        _number,
        Overload("List[Int] -> Int"),
        bits=_bits_of_numeral,
        example=("number([3, 0, 5])", "305"),
    ),
    Primitive(
        "binary(number)",
        "Its binary digits, as text",
        lambda number: format(number, "b"),
        Overload("Int -> Str"),
        python=Python(templates=('@format({0}, "b")',)),
        example=("binary(6)", '"110"'),
    ),
    Primitive(
        "int(value, base?)",
        "The integer that a text spells, as in binary or hex, or a float without its fraction",
        int,
        Overload("Str -> Int"),
        Overload("Str, Int -> Int"),
        Overload("Str -> Int", form=app("int", X, Lit(16)), function=partial(int, base=16)),
        Overload("Float -> Int"),
        Overload("Int -> Int", enumerated=False),
        Overload("Bool -> Int", enumerated=False),
        python=BUILT_IN,
        bits=_bits_of_numeral,
    ),
    Primitive(
        "float(value)",
        "As a float",
        float,
        Overload("Int -> Float", inverse=Inverse(_whole)),
        Overload("Str -> Float", enumerated=False),
        Overload("Float -> Float", enumerated=False),
        python=BUILT_IN,
    ),
]
