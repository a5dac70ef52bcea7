"""Functions that choose, sort or divide items by a key or a test.

A program passes no function to these. It passes a second list, which has each item's key, or its
truth value, at the item's position:

    sorted_by(words, [len(word) for word in words])

The parts that they give are lists, or tuples where the whole is one.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, groupby, takewhile
from operator import itemgetter
from typing import Any

from refold.primitives.primitive import Function, Overload, Primitive, Python, X, Y
from refold.terms.term import app

Items = Sequence[Any]

_ITEM, _KEY = itemgetter(0), itemgetter(1)


def _keyed(items: Items, keys: Items) -> Iterator[tuple[Any, Any]]:
    return zip(items, keys, strict=True)


def _part_of(whole: Items) -> Callable[..., Items]:
    """The class for its parts."""
    return tuple if isinstance(whole, tuple) else list


def _sorted_by(items: Items, keys: Items, reverse: bool = False) -> Iterator[Any]:
    return map(_ITEM, sorted(_keyed(items, keys), key=_KEY, reverse=reverse))


def _group_by(items: Items, keys: Items) -> dict[Any, Items]:
    groups: dict[Any, list[Any]] = {}
    for item, key in _keyed(items, keys):
        groups.setdefault(key, []).append(item)
    part = _part_of(items)
    return {key: part(group) for key, group in groups.items()}


def _unique_by(items: Items, keys: Items) -> list[Any]:
    firsts: dict[Any, Any] = {}
    for item, key in _keyed(items, keys):
        firsts.setdefault(key, item)
    return list(firsts.values())


def _runs_by(items: Items, keys: Items) -> Iterator[Items]:
    part = _part_of(items)
    return (part(map(_ITEM, run)) for _, run in groupby(_keyed(items, keys), _KEY))


def _split_by(items: Items, tests: Items) -> Iterator[Items]:
    part = _part_of(items)
    runs = groupby(_keyed(items, tests), _KEY)
    return (part(map(_ITEM, run)) for is_separator, run in runs if not is_separator)


def _partition_by(items: Items, tests: Items) -> tuple[Items, Items]:
    part = _part_of(items)
    passing = part(item for item, passes in _keyed(items, tests) if passes)
    failing = part(item for item, passes in _keyed(items, tests) if not passes)
    return passing, failing


def _positions_by(items: Items, tests: Items) -> list[int]:
    return [position for position, passes in _keyed(range(len(items)), tests) if passes]


def _by(
    call: str, summary: str, function: Function, gives: str, example: tuple[str, str] | None = None
) -> Primitive:
    """One that takes keys or truth values, as its last parameter says."""
    second = "List[Bool]" if call.endswith("tests)") else "List[k]"
    overload = Overload(f"List[a], {second} -> {gives}", enumerated=False)
    return Primitive(call, summary, function, overload, example=example)


PRIMITIVES = [
    Primitive(
        "max_by(items, keys)",
        "The item with the greatest key: the longest, the highest or the best",
        lambda items, keys: max(_keyed(items, keys), key=_KEY)[0],
        Overload("List[a], List[k] -> a", enumerated=False),
        Overload(
            "Dict[k, v] -> k",
            form=app("max_by", app("keys", X), app("values", X)),
            function=lambda table: max(table, key=table.get),
            summary="The key of the maximum value",
        ),
        python=Python(templates=("@max({0*}, key={1})",)),
        example=('max_by(["a", "b"], [7, 5])', '"a"'),
    ),
    Primitive(
        "min_by(items, keys)",
        "The item with the least key: the shortest, the lowest or the closest",
        lambda items, keys: min(_keyed(items, keys), key=_KEY)[0],
        Overload("List[a], List[k] -> a", enumerated=False),
        Overload(
            "Dict[k, v] -> k",
            form=app("min_by", app("keys", X), app("values", X)),
            function=lambda table: min(table, key=table.get),
            summary="The key of the minimum value",
        ),
        python=Python(templates=("@min({0*}, key={1})",)),
    ),
    Primitive(
        "sorted_by(items, keys)",
        "Sorted in the order of their keys",
        _sorted_by,
        Overload("List[a], List[k] -> List[a]", enumerated=False),
        python=Python(templates=("@sorted({0*}, key={1})",)),
    ),
    Primitive(
        "lists.descending_by(items, keys)",
        "Sorted or ranked by their keys, from the highest to the lowest",
        lambda items, keys: _sorted_by(items, keys, reverse=True),
        Overload("List[a], List[k] -> List[a]", enumerated=False, rarity=-2),
        python=Python(templates=("@sorted({0*}, key={1}, reverse=True)",)),
    ),
    _by(
        "group_by(items, keys)",
        "The items, grouped under each key",
        _group_by,
        "Dict[k, List[a]]",
        ('group_by(["a", "b"], [7, 7])', '{7: ["a", "b"]}'),
    ),
    _by(
        "lists.unique_by(items, keys)",
        "The first item with each key, without duplicates",
        _unique_by,
        "List[a]",
    ),
    _by(
        "lists.runs_by(items, keys)",
        "The groups of consecutive items with the same key",
        _runs_by,
        "List[List[a]]",
    ),
    _by(
        "lists.takewhile_by(items, tests)",
        "The leading items, taken until one fails the test",
        lambda items, tests: map(_ITEM, takewhile(_KEY, _keyed(items, tests))),
        "List[a]",
    ),
    _by(
        "lists.dropwhile_by(items, tests)",
        "The rest, after leading items are dropped or skipped while they pass the test",
        lambda items, tests: map(_ITEM, dropwhile(_KEY, _keyed(items, tests))),
        "List[a]",
    ),
    _by(
        "lists.split_by(items, tests)",
        "Split into the blocks between separators, which are the items that pass the test",
        _split_by,
        "List[List[a]]",
        ("lists.split_by([1, 0, 2, 3], [False, True, False, False])", "[[1], [2, 3]]"),
    ),
    Primitive(
        "lists.partition_by(items, tests)",
        "Split in two: the items that pass the test, and the others",
        _partition_by,
        Overload("List[a], List[Bool] -> Tuple[List[a], List[a]]", enumerated=False),
        Overload(
            "List[a], List[Bool] -> List[List[a]]",
            enumerated=False,
            form=app("list", app("lists.partition_by", X, Y)),
            function=_partition_by,
        ),
    ),
    _by(
        "lists.positions_by(items, tests)",
        "The indices of all the items that pass the test",
        _positions_by,
        "List[Int]",
    ),
    _by(
        "lists.position_by(items, tests)",
        "The index of the first item that passes the test",
        lambda items, tests: _positions_by(items, tests)[0],
        "Int",
    ),
    _by(
        "lists.last_position_by(items, tests)",
        "The index of the last item that passes the test",
        lambda items, tests: _positions_by(items, tests)[-1],
        "Int",
    ),
]
