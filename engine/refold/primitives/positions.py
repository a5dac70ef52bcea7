"""Functions that read a list or a text at a position, or give a copy that is changed there."""

from typing import Any

from refold.primitives.primitive import Inverse, Overload, Primitive, X, Y
from refold.terms.term import app


def _rotate_left(items: Any, count: int) -> Any:
    return items[count:] + items[:count]


def _rotate_right(items: Any, count: int) -> Any:
    return _rotate_left(items, -count)


def _remove_at(items: Any, position: int) -> Any:
    return items[:position] + items[position + 1 :]


PRIMITIVES = [
    Primitive(
        "lists.first(items)",
        "The first item that is found, or None if there is none",
        lambda items: items[0] if items else None,
        Overload("List[a] -> a", may_give_none=True),
    ),
    Primitive(
        "lists.last(items)",
        "The last item, or None if there is none",
        lambda items: items[-1] if items else None,
        Overload("List[a] -> a", may_give_none=True),
    ),
    Primitive(
        "lists.last_index(items, item)",
        "The index of the last occurrence of an item",
        lambda items, item: len(items) - 1 - items[::-1].index(item),
        Overload("List[a], a -> Int"),
    ),
    Primitive(
        "lists.rotate_left(items, count)",
        "Rotated or shifted left: the first so many items move to the end",
        _rotate_left,
        Overload("Seq, Int -> Seq", inverse=Inverse(_rotate_right)),
        example=("lists.rotate_left([1, 2, 3], 1)", "[2, 3, 1]"),
    ),
    Primitive(
        "lists.rotate_right(items, count)",
        "Rotated or shifted right: the last so many items move to the front",
        _rotate_right,
        Overload("Seq, Int -> Seq", inverse=Inverse(_rotate_left)),
    ),
    Primitive(
        "lists.insert(items, position, item)",
        "With an item inserted at an index",
        lambda items, position, item: [*items[:position], item, *items[position:]],
        Overload("List[a], Int, a -> List[a]"),
    ),
    Primitive(
        "lists.replace_at(items, position, item)",
        "With the item at an index replaced or updated",
        lambda items, position, item: [*items[:position], item, *items[position + 1 :]],
        Overload("List[a], Int, a -> List[a]"),
    ),
    Primitive(
        "lists.remove_at(items, position)",
        "With the item at an index removed or deleted",
        _remove_at,
        Overload("Seq, Int -> Seq"),
        Overload(
            "List[a], a -> List[a]",
            form=app("lists.remove_at", X, app("index", X, Y)),
            function=lambda items, item: _remove_at(items, items.index(item)),
            summary="With the first occurrence of an item removed",
        ),
    ),
]
