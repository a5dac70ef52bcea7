"""Integers as bits, and in other bases. `&`, `|` and `^` are among the operators."""

import operator

from refold.primitives.primitive import BUILT_IN, METHOD, Function, Overload, Primitive, Python


def _numeral(name: str, summary: str, function: Function) -> Primitive:
    return Primitive(
        f"int.{name}(number)",
        summary,
        function,
        Overload("Int -> Str"),
        python=BUILT_IN,
    )


def _bits_of_shifted(number: int, places: int) -> int:
    return number.bit_length() + places if number else 0


PRIMITIVES = [
    _numeral("bin", "In binary, after the prefix 0b", bin),
    _numeral("oct", "In octal, after the prefix 0o", oct),
    _numeral("hex", "In hexadecimal, after the prefix 0x", hex),
    Primitive(
        "int.bit_length(number)",
        "How many bits or binary digits it takes",
        int.bit_length,
        Overload("Int -> Int"),
        python=METHOD,
    ),
    Primitive(
        "int.bit_count(number)",
        "How many bits are set: the count of ones in binary",
        int.bit_count,
        Overload("Int -> Int"),
        python=METHOD,
    ),
    Primitive(
        "int.shift_left(number, places)",
        "With its bits shifted left",
        operator.lshift,
        Overload("Int, Int -> Int"),
        python=Python(templates=("{0.} << {1.}",)),
        bits=_bits_of_shifted,
    ),
    Primitive(
        "int.shift_right(number, places)",
        "With its bits shifted right",
        operator.rshift,
        Overload("Int, Int -> Int"),
        python=Python(templates=("{0.} >> {1.}",)),
    ),
    Primitive(
        "int.invert(number)",
        "With every bit flipped, as in a mask that clears or unsets bits",
        operator.invert,
        Overload("Int -> Int"),
        python=Python(templates=("~{0.}",)),
    ),
]
