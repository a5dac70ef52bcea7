"""Ways to cut up and pair sequences.

They work on lists and on tuples, and the parts that they give are of the same class as the whole.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby, product
from typing import Any

from refold.primitives.primitive import Overload, Primitive, Python

Items = Sequence[Any]
List = list[Any] | tuple[Any, ...]


def _runs(items: List) -> Iterator[Items]:
    return (type(items)(run) for _, run in groupby(items))


def _prefixes(items: Items) -> Iterator[Items]:
    return (items[:end] for end in range(1, len(items) + 1))


def _suffixes(items: Items) -> Iterator[Items]:
    return (items[start:] for start in range(len(items)))


def _sublists(items: Items) -> Iterator[Items]:
    return (items[start:end] for start, end in combinations(range(len(items) + 1), 2))


def _chunks(items: Items, size: int) -> Iterator[Items]:
    return (items[start : start + size] for start in range(0, len(items), _positive(size)))


def _windows(items: Items, size: int) -> Iterator[Items]:
    return (items[start : start + size] for start in range(len(items) - _positive(size) + 1))


def _positive(size: int) -> int:
    if size < 1:
        raise ValueError("the size must be at least 1")
    return size


def _transpose(rows: List) -> Iterator[Items]:
    return map(type(rows), zip(*rows, strict=False))


PRIMITIVES = [
    Primitive(
        "runs(items)",
        "The runs or streaks: groups of consecutive equal items",
        _runs,
        Overload("List[a] -> List[List[a]]"),
        example=("runs([1, 1, 2])", "[[1, 1], [2]]"),
    ),
    Primitive(
        "prefixes(items)",
        "All its prefixes, from the shortest",
        _prefixes,
        Overload("List[a] -> List[List[a]]"),
        Overload("Str -> List[Str]"),
        items=lambda items: len(items) ** 2,
        example=("prefixes([1, 2])", "[[1], [1, 2]]"),
    ),
    Primitive(
        "lists.suffixes(items)",
        "All its suffixes or tails, from the longest",
        _suffixes,
        Overload("Seq -> List[Seq]"),
        items=lambda items: len(items) ** 2 // 2,
    ),
    Primitive(
        "lists.sublists(items)",
        "All its contiguous sublists, subarrays or substrings",
        _sublists,
        Overload("Seq -> List[Seq]"),
        items=lambda items: len(items) ** 3 // 6,
        example=("lists.sublists([1, 2])", "[[1], [1, 2], [2]]"),
    ),
    Primitive(
        "pairs(items)",
        "All pairs: each item with each later one",
        lambda items: combinations(items, 2),
        Overload("List[a] -> List[Tuple[a, a]]"),
        python=Python(templates=("@itertools.combinations({0*}, 2)",), is_lazy=True),
        items=lambda items: len(items) ** 2,
        example=("pairs([1, 2, 3])", "[(1, 2), (1, 3), (2, 3)]"),
    ),
    Primitive(
        "transpose(rows)",
        "The columns of a matrix, as its rows",
        _transpose,
        Overload("List[List[a]] -> List[List[a]]"),
        example=("transpose([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]"),
    ),
    Primitive(
        "chunks(items, size)",
        "Split into batches or groups of a size. The last may be shorter.",
        _chunks,
        Overload("Seq, Int -> List[Seq]"),
        example=("chunks([1, 2, 3], 2)", "[[1, 2], [3]]"),
    ),
    Primitive(
        "windows(items, size)",
        "The sliding windows: every stretch of so many consecutive items",
        _windows,
        Overload("Seq, Int -> List[Seq]"),
        items=lambda items, size: len(items) * size,
        example=("windows([1, 2, 3], 2)", "[[1, 2], [2, 3]]"),
    ),
    Primitive(
        "cross(firsts, seconds)",
        "The Cartesian product: each of the first with each of the second",
        product,
        Overload("List[a], List[b] -> List[Tuple[a, b]]"),
        python=Python(templates=("@itertools.product({0*}, {1*})",), is_lazy=True),
        items=lambda firsts, seconds: len(firsts) * len(seconds),
        example=("cross([1, 2], [3])", "[(1, 3), (2, 3)]"),
    ),
]
