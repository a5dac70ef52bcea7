"""The values that evaluated code holds in place of Python's own, and what tells them from data.

It never holds a built-in function, class or module. So it can call whatever it holds.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import Any, TypeVar

from refold.sandbox.meter import COLLECTIONS, MAPPINGS, SMALL, TEXTS, VIEWS, Meter, shown_by

ATOMS = frozenset({int, range, *SMALL, *TEXTS})
_NUMBERS = frozenset({int, bool, float})
_MOST_COPIED, _MOST_CHARACTERS, _DEEPEST = 5_000, 1_000_000, 100
_MOST_HASHED_AT_ONCE = 5_000
_LONGEST_SHOWN = 200
_MOST_SHOWN_BITS = 600

T = TypeVar("T")


class Method(partial[Any]):
    """Stands for a bound method. Python puts its text into messages, so that shows no value."""

    def __repr__(self) -> str:
        return "<built-in method>"


class Class(partial[Any]):
    """Stands for a built-in class. A call of it is metered."""

    real: Any

    def __repr__(self) -> str:
        return repr(self.real)

    def __or__(self, other: object) -> "Union":
        return Union((self, other))

    __ror__ = __or__


@dataclass(frozen=True, eq=False, repr=False)
class Union:
    """Stands for `int | str`."""

    options: tuple[object, object]

    def __or__(self, other: object) -> "Union":
        return Union((self, other))


@dataclass(frozen=True)
class Module:
    """Stands for a standard module."""

    name: str


class Counted:
    """An iterator that pays for each item."""

    __slots__ = "_charge", "_items"

    def __init__(self, items: Iterator[object], meter: Meter) -> None:
        self._items, self._charge = items, meter.charge

    def __iter__(self) -> "Counted":
        return self

    def __next__(self) -> object:
        return self._charge(next(self._items))


def counted(items: Any, meter: Meter) -> Counted:
    iterator = iter(items)
    return _counted_class(type(iterator).__name__)(iterator, meter)


@cache
def _counted_class(name: str) -> type[Counted]:
    """It has the name of the real class, for the sake of error messages."""
    return type(name, (Counted,), {"__slots__": ()})


def in_order(items: Any, meter: Meter) -> Any:
    """What to iterate over. A set whose order depends on the process gets one that does not."""
    if not has_arbitrary_order(items):
        return items
    meter.used_set_order = True
    ordered = sorted(meter.weigh(items), key=_sort_key)
    if meter.set_order % 2:
        ordered.reverse()
    turn = meter.set_order // 2 % len(ordered)
    return ordered[turn:] + ordered[:turn]


def consumed(items: Any, meter: Meter) -> Any:
    """What to iterate over, after paying for all of it. An iterator pays as it goes."""
    if type(items) is range:
        return meter.weigh(items)
    if type(items) in TEXTS:
        meter.spend(len(items))
    return in_order(meter.charge(items), meter)


def compared(items: Any, meter: Meter) -> Any:
    """What to iterate over, for a function that compares or hashes each item.

    A long sequence is handed over an item at a time, so that the clock can end the call.
    """
    items = consumed(items, meter)
    if hasattr(items, "__next__"):
        return map(meter.weigh, items)
    return counted(items, meter) if is_long_sequence(meter.weigh(items)) else items


def is_long_sequence(items: Any) -> bool:
    kind = type(items)
    is_values = kind in VIEWS and not hasattr(items, "isdisjoint")
    return (kind in (list, tuple, deque, range) or is_values) and len(items) > _MOST_HASHED_AT_ONCE


def paired(items: Any, meter: Meter) -> Any:
    """What to fill a dictionary from. A pair may be an iterator, which hides its key."""
    if type(items) in MAPPINGS:
        return meter.weigh(items)

    def plain(pair: Any) -> Any:
        return meter.weigh(tuple(pair)) if hasattr(pair, "__next__") else in_order(pair, meter)

    return map(plain, compared(items, meter))


def has_arbitrary_order(value: Any) -> bool:
    """Whether it is a set with items, such as texts, whose hashes differ between processes."""
    if type(value) is not set and type(value) is not frozenset:
        return False
    return len(value) > 1 and not all(map(_has_fixed_hash, value))


def _has_fixed_hash(item: Any) -> bool:
    if type(item) is tuple or type(item) is frozenset:
        return all(map(_has_fixed_hash, item))
    return type(item) in _NUMBERS


def _sort_key(item: Any) -> str:
    if type(item) is frozenset:
        return repr(sorted(map(_sort_key, item)))
    return repr(list(map(_sort_key, item)) if type(item) is tuple else item)


def parts(value: object) -> Iterator[Any]:
    """A value and all that is in it. There is no end to those of a list that holds itself."""
    return (part for part, _ in _parts_with_depth(value))


def _parts_with_depth(value: object) -> Iterator[tuple[Any, int]]:
    pending: list[Iterator[Any]] = [iter([value])]
    while pending:
        for part in pending[-1]:
            yield part, len(pending)
            kind = type(part)
            if kind in COLLECTIONS:
                pending.append(chain(part, part.values()) if kind in MAPPINGS else iter(part))
                break
            if isinstance(part, BaseException):
                pending.append(iter(shown_by(part)))
                break
        else:
            pending.pop()


def is_data(value: object) -> bool:
    """Whether it is of a modest size and depth, with no function, iterator or the like in it."""
    if type(value) in ATOMS:
        return True
    characters = 0
    for count, (part, depth) in enumerate(_parts_with_depth(value)):
        kind = type(part)
        if kind is int:
            characters += part.bit_length() // 3
        elif kind in TEXTS:
            characters += len(part)
        elif kind not in ATOMS and kind not in COLLECTIONS:
            return False
        if count > _MOST_COPIED or characters > _MOST_CHARACTERS or depth > _DEEPEST:
            return False
    return True


def snapshot(value: T) -> T:
    """A copy that later changes leave alone. What is not data is given back as it is."""
    if type(value) in ATOMS or not is_data(value):
        return value
    return _copy(value)  # type: ignore[no-any-return]


def _copy(value: Any) -> Any:
    kind = type(value)
    if kind in ATOMS or kind is frozenset:
        return value
    if kind is list or kind is tuple:
        return kind([item if type(item) in ATOMS else _copy(item) for item in value])
    if kind in MAPPINGS or kind is set:
        copy = value.copy()
        for key in value if kind is not set else ():
            copy[key] = _copy(value[key])
        return copy
    if kind is deque:
        return deque(map(_copy, value), value.maxlen)
    return _copy(list(value))


def shown(value: Any) -> str:
    """Its text for a message, of a bounded length and the same in every process."""
    if type(value) is int and value.bit_length() > _MOST_SHOWN_BITS:
        return f"a number of {value.bit_length():,} bits"
    if not is_data(value):
        return f"a {'large ' if type(value) in COLLECTIONS else ''}{_kind(value)}"
    try:
        text = _text(value)
    except (ValueError, RecursionError):
        return f"a large {_kind(value)}"
    return shortened_text(text)


def shortened_text(text: str) -> str:
    """On one line, and without characters that a terminal would obey or UTF-8 cannot hold."""
    if len(text) > _LONGEST_SHOWN:
        text = text[: _LONGEST_SHOWN - 1] + "…"
    return "".join(own if own.isprintable() else repr(own)[1:-1] for own in text)


def _kind(value: object) -> str:
    return "function" if callable(value) else type(value).__name__


def _text(value: Any) -> str:
    kind = type(value)
    if kind in TEXTS:
        return repr(value[:_LONGEST_SHOWN])
    if kind is set and has_arbitrary_order(value):
        return "{" + ", ".join(sorted(map(_text, value))) + "}"
    if kind is list:
        return "[" + ", ".join(map(_text, value[:_LONGEST_SHOWN])) + "]"
    return repr(value)
