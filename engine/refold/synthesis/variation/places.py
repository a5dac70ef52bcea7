"""What the examples hold at each place of their inputs.

In `f([{"id": 7, "tag": "a"}, {"id": 9, "tag": "b"}])`, the place `(0, ITEM, "id")` holds 7 and 9.
A key that most dictionaries of a place have is a field, with a place of its own. The other keys
share one place, and their values another.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum

from refold.terms.frozen import FrozenDict, Record, Value
from refold.terms.types import ANY, Type

Place = tuple[Value, ...]
"""The position of a parameter, or the name of a constructor, and then the steps from there."""


class Step(Enum):
    ITEM = "an item of a list or set"
    KEY = "a key that is no field"
    HELD = "the value of such a key"


class Places:
    def __init__(self, takes: Sequence[Type], rows: Sequence[Sequence[Value]]) -> None:
        self.seen: dict[Place, list[Value]] = {}
        self.fields: dict[Place, list[Value]] = {}
        self.positional: set[Place] = set()
        """Where sequences have one length, and each position has its own meaning."""
        for position, type_ in enumerate(takes):
            self._add((position,), type_, [row[position] for row in rows])
        self.lengths = {place: _lengths(values) for place, values in self.seen.items()}
        self.matrix_rows = {
            (*place, Step.ITEM)
            for place, values in self.seen.items()
            if all(len(_lengths(value)) <= 1 for value in values if type(value) is tuple)
        }
        """Where each list is as long as the others beside it."""

    def parts(self, value: Value, place: Place) -> Iterator[tuple[Place, Value]]:
        """The direct parts of a value, each with its place."""
        if isinstance(value, Record):
            yield from (((value[0], i), field) for i, field in enumerate(value[1:]))
        elif isinstance(value, FrozenDict):
            for key, held in value.items():
                yield (*place, Step.KEY), key
                yield self.of_key(key, place), held
        elif isinstance(value, tuple) and place in self.positional:
            yield from (((*place, i), item) for i, item in enumerate(value))
        elif isinstance(value, tuple | frozenset):
            yield from (((*place, Step.ITEM), item) for item in in_order(value))

    def within(self, value: Value, place: Place) -> list[tuple[Place, Value]]:
        """A value and its parts at any depth, each with its place."""
        found = [(place, value)]
        for own, part in found:  # which grows
            found += self.parts(part, own)
        return found

    def of_key(self, key: Value, place: Place) -> Place:
        """The place of what a dictionary holds for a key."""
        return (*place, key) if key in self.fields.get(place, ()) else (*place, Step.HELD)

    def _add(self, start: Place, start_type: Type, column: list[Value]) -> None:
        queue = [(start, start_type, column)]
        for place, type_, values in queue:  # which grows
            self.seen.setdefault(place, []).extend(values)
            self.fields.setdefault(place, _fields(values))
            if type_.head == "Tuple" or _are_rows_of_a_table(values):
                self.positional.add(place)
            inner: dict[Place, list[Value]] = {}
            for value in values:
                for own, part in self.parts(value, place):
                    inner.setdefault(own, []).append(part)
            queue += [(own, part_type(type_, own[-1]), parts) for own, parts in inner.items()]


def part_type(type_: Type, step: Value) -> Type:
    """The type of what one step leads to, as far as the whole's type tells."""
    match type_.head:
        case "Tuple" if isinstance(step, int) and step < len(type_.args):
            return type_.args[step]
        case "Dict" if step is Step.KEY:
            return type_.args[0]
        case "List" | "Set" | "Dict":
            return type_.args[-1]
    return ANY


def in_order(items: tuple[Value, ...] | frozenset[Value]) -> list[Value]:
    return sorted(items, key=repr) if isinstance(items, frozenset) else list(items)


def _lengths(values: Sequence[Value]) -> set[int]:
    sized = str, tuple, frozenset, FrozenDict
    return {len(value) for value in values if isinstance(value, sized)}


def _fields(values: Sequence[Value]) -> list[Value]:
    """The keys that most have. A lone dictionary with values of one class is no record."""
    dictionaries = [value for value in values if isinstance(value, FrozenDict) and value]
    counts = Counter(key for one in dictionaries for key in one if isinstance(key, str))
    if len(dictionaries) == 1 and len(set(map(type, dictionaries[0].values()))) == 1:
        return []
    return [key for key, count in counts.items() if 2 * count > len(dictionaries)]


def _are_rows_of_a_table(values: Sequence[Value]) -> bool:
    """Whether they are sequences such as `["a", 1]` and `["b", 2]`, with columns of two classes."""
    if len(values) < 2 or any(type(value) is not tuple for value in values):
        return False
    patterns = {tuple(isinstance(item, str) for item in value) for value in values}
    return len(patterns) == 1 and len(set(patterns.pop())) > 1
