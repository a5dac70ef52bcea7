"""Ways to cut up, pair and order sequences, as Python's `itertools` and `key=` offer them.

They work on lists and on tuples, and the parts that they give are of the same class as the whole.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby, product
from operator import itemgetter
from typing import Any

from refold.primitives.primitive import Overload, Primitive, Python

Items = Sequence[Any]
List = list[Any] | tuple[Any, ...]


def _runs(items: List) -> Iterator[Items]:
    return (type(items)(run) for _, run in groupby(items))


def _prefixes(items: Items) -> Iterator[Items]:
    return (items[:end] for end in range(1, len(items) + 1))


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


def _by(choose: Callable[..., Any], items: Items, keys: Items) -> Any:
    return choose(zip(items, keys, strict=True), key=itemgetter(1))


def _group_by(items: List, keys: Items) -> dict[Any, Items]:
    groups: dict[Any, list[Any]] = {}
    for item, key in zip(items, keys, strict=True):
        groups.setdefault(key, []).append(item)
    if isinstance(items, tuple):
        return {key: tuple(group) for key, group in groups.items()}
    return dict(groups)


PRIMITIVES = [
    Primitive(
        "runs(items)",
        "The stretches of equal items",
        _runs,
        Overload("List[a] -> List[List[a]]", enumerated=False, loop_source=2),
        example=("runs([1, 1, 2])", "[[1, 1], [2]]"),
    ),
    Primitive(
        "prefixes(items)",
        "Its beginnings, from the shortest",
        _prefixes,
        Overload("List[a] -> List[List[a]]", enumerated=False, loop_source=2),
        items=lambda items: len(items) ** 2,
        example=("prefixes([1, 2])", "[[1], [1, 2]]"),
    ),
    Primitive(
        "pairs(items)",
        "Each item with each later one",
        lambda items: combinations(items, 2),
        Overload("List[a] -> List[Tuple[a, a]]", enumerated=False, loop_source=3),
        python=Python(templates=("@itertools.combinations({0*}, 2)",), is_lazy=True),
        items=lambda items: len(items) ** 2,
        example=("pairs([1, 2, 3])", "[(1, 2), (1, 3), (2, 3)]"),
    ),
    Primitive(
        "transpose(rows)",
        "The columns",
        _transpose,
        Overload("List[List[a]] -> List[List[a]]", enumerated=False, loop_source=2),
        example=("transpose([[1, 2], [3, 4]])", "[[1, 3], [2, 4]]"),
    ),
    Primitive(
        "chunks(items, size)",
        "Cut into pieces of a size. The last may be shorter.",
        _chunks,
        Overload("Seq, Int -> List[Seq]", enumerated=False, loop_source=2),
        example=("chunks([1, 2, 3], 2)", "[[1, 2], [3]]"),
    ),
    Primitive(
        "windows(items, size)",
        "Every stretch of a size",
        _windows,
        Overload("Seq, Int -> List[Seq]", enumerated=False, loop_source=2),
        items=lambda items, size: len(items) * size,
        example=("windows([1, 2, 3], 2)", "[[1, 2], [2, 3]]"),
    ),
    Primitive(
        "cross(firsts, seconds)",
        "Each of the first with each of the second",
        product,
        Overload("List[a], List[b] -> List[Tuple[a, b]]", enumerated=False, loop_source=2),
        python=Python(templates=("@itertools.product({0*}, {1*})",), is_lazy=True),
        items=lambda firsts, seconds: len(firsts) * len(seconds),
        example=("cross([1, 2], [3])", "[(1, 3), (2, 3)]"),
    ),
    Primitive(
        "max_by(items, keys)",
        "The item with the greatest key. Each item's key is at its position.",
        lambda items, keys: _by(max, items, keys)[0],
        Overload("List[a], List[Num] -> a", enumerated=False),
        Overload("List[a], List[Str] -> a", enumerated=False),
        python=Python(templates=("@max({0*}, key={1})",)),
        example=('max_by(["a", "b"], [7, 5])', '"a"'),
    ),
    Primitive(
        "min_by(items, keys)",
        "The item with the least key",
        lambda items, keys: _by(min, items, keys)[0],
        Overload("List[a], List[Num] -> a", enumerated=False),
        Overload("List[a], List[Str] -> a", enumerated=False),
        python=Python(templates=("@min({0*}, key={1})",)),
    ),
    Primitive(
        "sorted_by(items, keys)",
        "In the order of their keys",
        lambda items, keys: (item for item, _ in _by(sorted, items, keys)),
        Overload("List[a], List[Num] -> List[a]", enumerated=False),
        Overload("List[a], List[Str] -> List[a]", enumerated=False),
        python=Python(templates=("@sorted({0*}, key={1})",)),
    ),
    Primitive(
        "group_by(items, keys)",
        "The items for each key",
        _group_by,
        Overload("List[a], List[k] -> Dict[k, List[a]]", enumerated=False),
        example=('group_by(["a", "b"], [7, 7])', '{7: ["a", "b"]}'),
    ),
]
