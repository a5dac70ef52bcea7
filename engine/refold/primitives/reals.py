"""Functions of real numbers, from Python's `math`."""

import math

from refold.primitives.primitive import MATH, Function, Overload, Primitive

NAMED_NUMBERS = {math.pi: "math.pi", math.e: "math.e"}
"""In a term they are plain literals. Python is written with their names."""


def _real(call: str, summary: str, function: Function) -> Primitive:
    return Primitive(f"math.{call}", summary, function, Overload("Num -> Float"), python=MATH)


def _to_integer(call: str, summary: str, function: Function) -> Primitive:
    overloads = Overload("Float -> Int"), Overload("Int -> Int", enumerated=False)
    return Primitive(f"math.{call}", summary, function, *overloads, python=MATH)


PRIMITIVES = [
    _to_integer("floor(number)", "Rounded down to a whole number", math.floor),
    _to_integer("ceil(number)", "Rounded up to a whole number, the ceiling", math.ceil),
    Primitive(
        "math.hypot(x, y, …)",
        "The hypotenuse of a right triangle, or the length or magnitude of a vector",
        math.hypot,
        Overload("Num, Num -> Float", commutes=True),
        Overload("Num, Num, Num -> Float", enumerated=False),
        python=MATH,
    ),
    Primitive(
        "math.dist(p, q)",
        "The Euclidean distance between two points",
        math.dist,
        Overload("List[Num], List[Num] -> Float", commutes=True),
        Overload("Tuple[Num, Num], Tuple[Num, Num] -> Float", commutes=True),
        Overload("Tuple[Num, Num, Num], Tuple[Num, Num, Num] -> Float", commutes=True),
        python=MATH,
    ),
    _real("cbrt(number)", "The cube root", math.cbrt),
    _real("exp(number)", "The exponential: e to this power", math.exp),
    Primitive(
        "math.log(number, base?)",
        "The natural logarithm, or that to a base",
        math.log,
        Overload("Num -> Float"),
        Overload("Num, Num -> Float", enumerated=False),
        python=MATH,
    ),
    _real("log2(number)", "The logarithm to base 2", math.log2),
    _real("log10(number)", "The logarithm to base 10", math.log10),
    _real("radians(degrees)", "An angle converted from degrees to radians", math.radians),
    _real("degrees(radians)", "An angle converted from radians to degrees", math.degrees),
    _real("sin(angle)", "The sine", math.sin),
    _real("cos(angle)", "The cosine", math.cos),
    _real("tan(angle)", "The tangent", math.tan),
    Primitive(
        "math.atan2(y, x)",
        "The angle or direction of a point, in radians: the arctangent of y / x",
        math.atan2,
        Overload("Num, Num -> Float"),
        python=MATH,
    ),
]
