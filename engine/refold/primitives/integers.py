"""Counting, and elementary number theory."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from refold.primitives.primitive import BUILT_IN, MATH, Function, Overload, Primitive, Python

_WITNESSES = 2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37
_LARGEST_TESTED = 2**64
"""Up to here, each composite number fails the Miller-Rabin test for one of the witnesses."""

_LARGEST_DIVIDED = 10**9
_LARGEST_DIVIDED_IN_A_SEARCH = 10**5
_LARGEST_IN_A_MODULAR_POWER = 2**512
_REMEMBERED = 4096


def _integer(number: object) -> int:
    if type(number) is not int:
        raise TypeError
    return number


@lru_cache(_REMEMBERED, typed=True)
def _is_prime(number: int) -> bool:
    if _integer(number) < 2:
        return False
    for prime in _WITNESSES:
        if number % prime == 0:
            return number == prime
    if number > _LARGEST_TESTED:
        raise OverflowError
    return all(_passes_miller_rabin(number, witness) for witness in _WITNESSES)


def _passes_miller_rabin(number: int, witness: int) -> bool:
    exponent = number - 1
    while exponent % 2 == 0:
        exponent //= 2
        power = pow(witness, exponent, number)
        if power != 1:
            return power == number - 1
    return True


def _divisors(number: int) -> tuple[int, ...]:
    size = abs(_integer(number))
    if size > _LARGEST_DIVIDED:
        raise OverflowError
    small = [divisor for divisor in range(1, math.isqrt(size) + 1) if size % divisor == 0]
    return (*small, *(size // divisor for divisor in reversed(small) if divisor**2 != size))


def _prime_factors(number: int) -> Iterator[int]:
    rest, divisor = _integer(number), 2
    if rest > _LARGEST_TESTED:
        raise OverflowError
    while divisor * divisor <= rest and not _is_prime(rest):
        while rest % divisor:
            divisor += 1
            if divisor**2 > _LARGEST_DIVIDED:
                raise OverflowError
        yield divisor
        rest //= divisor
    if rest > 1:
        yield rest


def _in_a_search(function: Callable[[int], Iterable[int]]) -> Function:
    """The function on small numbers only, which remembers its results."""

    @lru_cache(_REMEMBERED, typed=True)
    def run(number: int) -> tuple[int, ...]:
        if abs(number) > _LARGEST_DIVIDED_IN_A_SEARCH:
            raise OverflowError
        return tuple(function(number))

    return run


def _power(base: int, exponent: int, modulus: int | None = None) -> object:
    if modulus and max(abs(exponent), abs(modulus)) > _LARGEST_IN_A_MODULAR_POWER:
        raise OverflowError
    return pow(base, exponent, modulus)


def _bits_of_power(base: object, exponent: object, modulus: int | None = None) -> int:
    if modulus is None and isinstance(base, int) and isinstance(exponent, int):
        return (base.bit_length() - 1) * exponent
    return 0


def _bits_of_arrangements(total: int, chosen: int | None = None) -> int:
    """Of `total * (total - 1) * …`, with so many factors. It errs on the low side."""
    factors = total if chosen is None else chosen
    return factors * (total.bit_length() - 2) if 0 <= factors <= total else 0


def _bits_of_choices(total: int, chosen: int) -> int:
    fewer = min(chosen, total - chosen)
    return fewer * (total // fewer).bit_length() if fewer > 0 else 0


PRIMITIVES = [
    Primitive(
        "math.factorial(number)",
        "The factorial: the product of the integers from 1 to it",
        math.factorial,
        Overload("Int -> Int"),
        python=MATH,
        bits=_bits_of_arrangements,
    ),
    Primitive(
        "math.comb(n, k)",
        "The binomial coefficient: the number of combinations, or ways to choose k of n",
        math.comb,
        Overload("Int, Int -> Int"),
        python=MATH,
        bits=_bits_of_choices,
    ),
    Primitive(
        "math.perm(n, k?)",
        "The number of permutations, or ways to arrange k of n in order",
        math.perm,
        Overload("Int, Int -> Int"),
        python=MATH,
        bits=_bits_of_arrangements,
    ),
    Primitive(
        "math.isqrt(number)",
        "The integer square root, rounded down",
        math.isqrt,
        Overload("Int -> Int"),
        python=MATH,
    ),
    Primitive(
        "int.divmod(dividend, divisor)",
        "The quotient and the remainder of a division",
        divmod,
        Overload("Num, Num -> Tuple[Num, Num]"),
        python=BUILT_IN,
    ),
    Primitive(
        "int.ceil_div(dividend, divisor)",
        "The quotient rounded up: how many groups of a size are needed to hold all",
        lambda dividend, divisor: -(-dividend // divisor),
        Overload("Int, Int -> Int"),
        python=Python(templates=("-(-{0.} // {1.})",)),
    ),
    Primitive(
        "int.pow(base, exponent, modulus?)",
        "The power, modulo a number",
        _power,
        Overload("Int, Int, Int -> Int"),
        python=BUILT_IN,
        bits=_bits_of_power,
    ),
    Primitive(
        "int.sign(number)",
        "The sign: 1 if it is positive, -1 if it is negative, and 0 for zero",
        lambda number: (number > 0) - (number < 0),
        Overload("Num -> Int"),
        python=Python(templates=("({0.} > 0) - ({0.} < 0)",)),
    ),
    Primitive(
        "int.is_prime(number)",
        "Whether it is a prime number",
        _is_prime,
        Overload("Int -> Bool", rarity=3),
        python=Python(
            templates=("{0.} > 1 and @all({0.} % $d for $d in @range(2, @math.isqrt({0}) + 1))",)
        ),
    ),
    Primitive(
        "int.is_square(number)",
        "Whether it is a perfect square",
        lambda number: number >= 0 and math.isqrt(number) ** 2 == number,
        Overload("Int -> Bool"),
        python=Python(templates=("{0.} >= 0 and @math.isqrt({0}) ** 2 == {0.}",)),
    ),
    Primitive(
        "int.divisors(number)",
        "Its positive divisors or factors, in rising order",
        lambda number: list(_divisors(number)),
        Overload("Int -> List[Int]", function=_in_a_search(_divisors)),
        python=Python(templates=("[$d for $d in @range(1, @abs({0}) + 1) if {0.} % $d == 0]",)),
    ),
    Primitive(
        "int.prime_factors(number)",
        "Its factorization into primes, in rising order and with repeats. There are none below 2.",
        _prime_factors,
        Overload("Int -> List[Int]", function=_in_a_search(_prime_factors)),
    ),
]
