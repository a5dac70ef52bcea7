"""Averages and spreads, from Python's `statistics`.

That module computes with fractions, which is too slow for a search. So the overloads have functions
of their own, which give the very same floats.
"""

from collections.abc import Sequence
from math import fsum, isqrt

from refold.primitives.primitive import Function, Overload, Primitive, Python, X, standard
from refold.terms.frozen import Value
from refold.terms.term import app

Numbers = Sequence[float]

_BITS_OF_A_ROOT = 60
"""More than a float holds, so that rounding it to one is the only rounding."""


def _mean(numbers: Numbers) -> float:
    return fsum(numbers) / len(numbers)


def _whole_mean(numbers: Sequence[int]) -> int:
    mean, remainder = divmod(sum(numbers), len(numbers))
    if remainder:
        raise ValueError
    return mean


def _median(numbers: Numbers) -> float:
    ordered, middle = sorted(numbers), len(numbers) // 2
    return ordered[middle] if len(numbers) % 2 else (ordered[middle - 1] + ordered[middle]) / 2


def _whole_median(numbers: Numbers) -> float:
    if len(numbers) % 2 == 0:
        raise ValueError
    return _median(numbers)


def _mode(items: Sequence[Value]) -> Value:
    return max(items, key=items.count)


def _variance(numbers: Numbers, count: int) -> tuple[int, int]:
    """The sum of the squared deviations over `count`, as a numerator and a denominator."""
    ratios = [number.as_integer_ratio() for number in numbers]
    scale = max([denominator for _, denominator in ratios])  # all are powers of two
    whole = [numerator * (scale // denominator) for numerator, denominator in ratios]
    squares = len(whole) * sum([number * number for number in whole]) - sum(whole) ** 2
    return squares, len(whole) * count * scale * scale


def _root(numerator: int, denominator: int) -> float:
    """The float that is nearest to the square root of a fraction."""
    shift = max(0, _BITS_OF_A_ROOT + (denominator.bit_length() - numerator.bit_length()) // 2)
    scaled = numerator << 2 * shift
    root = isqrt(scaled // denominator)
    if root * root * denominator != scaled:
        root |= 1  # so that it is not taken for a tie
    return root / (1 << shift)


def _ratio(numerator: int, denominator: int) -> float:
    return numerator / denominator


def _statistic(call: str, summary: str, *overloads: Overload) -> Primitive:
    name = f"statistics.{call.partition('(')[0]}"
    python = Python("statistics", (f"@{name}({{0*}})",))
    return Primitive(f"statistics.{call}", summary, standard(name), *overloads, python=python)


def _spread(name: str, summary: str, finish: Function, lost: int) -> Primitive:
    """A sample has `lost` one degree of freedom."""
    overload = Overload(
        "List[Num] -> Float", function=lambda xs: finish(*_variance(xs, len(xs) - lost))
    )
    return _statistic(f"{name}(numbers)", summary, overload)


def _where_whole(name: str, function: Function) -> Overload:
    """For examples that happen to show integers only."""
    return Overload("List[Int] -> Int", form=app(f"statistics.{name}", X), function=function)


PRIMITIVES = [
    _statistic(
        "fmean(numbers)",
        "The average or arithmetic mean, as a float",
        Overload("List[Num] -> Float", function=_mean, rarity=-2),
    ),
    _statistic(
        "mean(numbers)",
        "The average or arithmetic mean. That of integers is an integer, if it is whole.",
        Overload("List[Num] -> Float", enumerated=False),
        _where_whole("mean", _whole_mean),
    ),
    _statistic(
        "median(numbers)",
        "The middle value, or halfway between the two in the middle",
        Overload("List[Num] -> Float", function=_median),
        _where_whole("median", _whole_median),
    ),
    _statistic(
        "mode(items)",
        "The most common or most frequent item. Of several, the first.",
        Overload("List[a] -> a", function=_mode),
    ),
    _spread("variance", "The variance of a sample", _ratio, lost=1),
    _spread("pvariance", "The variance of a whole population", _ratio, lost=0),
    _spread("stdev", "The standard deviation of a sample", _root, lost=1),
    _spread("pstdev", "The standard deviation of a whole population", _root, lost=0),
]
