"""Ways to cut up, pair and order sequences, as Python's `itertools` and `key=` offer them.

They work on lists and on tuples, and the parts that they give are of the same class as the whole.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import Any

Items = Sequence[Any]


def runs(items: list[Any] | tuple[Any, ...]) -> Iterator[Items]:
    return (type(items)(run) for _, run in groupby(items))


def prefixes(items: Items) -> Iterator[Items]:
    return (items[:end] for end in range(1, len(items) + 1))


def chunks(items: Items, size: int) -> Iterator[Items]:
    return (items[start : start + size] for start in range(0, len(items), _positive(size)))


def windows(items: Items, size: int) -> Iterator[Items]:
    return (items[start : start + size] for start in range(len(items) - _positive(size) + 1))


def transpose(rows: list[Any] | tuple[Any, ...]) -> Iterator[Items]:
    return map(type(rows), zip(*rows, strict=False))


def pairs(items: Items) -> Iterator[tuple[Any, Any]]:
    return combinations(items, 2)


def cross(firsts: Items, seconds: Items) -> Iterator[tuple[Any, Any]]:
    return product(firsts, seconds)


def digits(number: int) -> Iterator[int]:
    return map(int, str(number))


def number(digits: Iterable[int]) -> int:
    return reduce(lambda value, digit: 10 * value + digit, digits, 0)


def _by(choose: Callable[..., Any], items: Items, keys: Items) -> Any:
    return choose(zip(items, keys, strict=True), key=itemgetter(1))


def max_by(items: Items, keys: Items) -> Any:
    return _by(max, items, keys)[0]


def min_by(items: Items, keys: Items) -> Any:
    return _by(min, items, keys)[0]


def sorted_by(items: Items, keys: Items) -> Iterator[Any]:
    return (item for item, _ in _by(sorted, items, keys))


def group_by(items: Items, keys: Items) -> dict[Any, list[Any]]:
    groups: dict[Any, list[Any]] = {}
    for item, key in zip(items, keys, strict=True):
        groups.setdefault(key, []).append(item)
    return groups


def _positive(size: int) -> int:
    if size < 1:
        raise ValueError("the size must be at least 1")
    return size
