"""Varies one row of inputs.

`([4, 9, 4], 9)` may become `([2, 7, 2, 5], 7)`: within a row, equal numbers and words mostly change
alike. A bold variation changes nearly all of them, and a gentle one a few. The row's size, from 0
to 6, sets the depth of its trees and the length of the lists that it changes boldly.
"""

from collections.abc import Sequence
from random import Random
from string import ascii_lowercase

from refold.synthesis.task_types import TaskTypes
from refold.synthesis.variation.library_values import value_like
from refold.synthesis.variation.numbers import Numbers
from refold.synthesis.variation.places import Place, Places, Step, in_order, part_type
from refold.synthesis.variation.texts import Texts, pieces
from refold.terms.frozen import FrozenDict, Record, Value
from refold.terms.program import claim
from refold.terms.term import Sym
from refold.terms.types import ANY, BOOL, FLOAT, INT, STR, Type

Row = tuple[Value, ...]

_LARGEST_SIZE = 6
_MOSTLY, _OFTEN, _SOMETIMES, _SELDOM = 0.85, 0.65, 0.35, 0.15
_MODELS: dict[Type, Value] = {BOOL: False, INT: 1, FLOAT: 1.5, STR: "ab"}
_EMPTY: dict[object, Value] = {"List": (), "Set": frozenset(), "Dict": FrozenDict()}


class Variation:
    def __init__(self, types: TaskTypes, takes: Sequence[Type], rows: Sequence[Row]) -> None:
        self._types, self._takes = types, takes
        self._places = Places(takes, rows)
        self._random = Random(0)
        self._texts: dict[Place, Texts] = {}
        self._numbers: dict[Place, Numbers] = {}
        names = ([part for _, part in self._parts(row) if isinstance(part, Sym)] for row in rows)
        self._names_repeat = any(len(set(own)) < len(own) for own in names)
        """If not, bare names only mark places, and new inputs get distinct ones too."""
        self._is_bold = False
        self._taken: set[str] = set()
        self._changed: dict[tuple[type, Value], Value] = {}
        """What each number and word has become in this row."""
        self._lengths: dict[Place | int, int] = {}
        """What the lists of a place, and the lists of a length, have for a length in this row."""

    def row(self, model: Row, size: int, is_bold: bool) -> Row:
        self._is_bold, self._taken = is_bold, set(self._types.program.functions)
        self._changed, self._lengths = {}, {}
        row = [self._varied(value, self._takes[i], (i,), size) for i, value in enumerate(model)]
        for position in range(len(model)):
            if (members := self._members(position, model, row)) and self._chance(_OFTEN):
                row[position] = self._random.choice(members)
        return tuple(row)

    def _parts(self, row: Sequence[Value]) -> list[tuple[Place, Value]]:
        return [part for i, value in enumerate(row) for part in self._places.within(value, (i,))]

    def _members(self, position: int, model: Row, row: Sequence[Value]) -> list[Value]:
        """What the new row has where the model has copies of an input: items, keys or letters."""
        value = model[position]
        if not isinstance(value, str | int | float) or value == "":
            return []
        copies = (place for place, part in self._parts(model) if _is_same(part, value))
        homes = {place for place in copies if len(place) > 1}
        found = [new for at, new in self._parts(row) if at in homes and type(new) is type(value)]
        for old, new in zip(model, row, strict=True):
            if isinstance(value, str) and isinstance(new, str) and _is_inside_a_word(value, old):
                found += [new[i : i + len(value)] for i in range(len(new))]
        return found

    def _drawn(self, type_: Type, place: Place, size: int) -> Value:
        """A variation of any value that the examples have in a place."""
        if seen := self._places.seen.get(place):
            model = self._random.choice(seen)
        elif type_.head == "Tuple":
            return tuple(self._drawn(part, (*place, i), size) for i, part in enumerate(type_.args))
        else:
            model = _MODELS.get(type_, _EMPTY.get(type_.head))
        outer, self._changed = self._changed, {}  # or it would only repeat what the row has
        drawn = self._varied(model, type_, place, size)
        self._changed = outer
        return drawn

    def _varied(self, model: Value, type_: Type, place: Place, size: int) -> Value:
        """`size` falls with each level of nesting, also below 0, which ends any recursion."""
        if type_ in self._types.constructors:
            return self._record(model, type_, size)
        match model:
            case bool():
                return self._random.random() < 0.5 if self._is_changed() else model
            case int() | float():
                return self._number(model, place, max(0, size))
            case str():
                return self._text(model, place, size)
            case Record():
                return Record((model[0], *self._each_part(model, ANY, place, size - 1)))
            case FrozenDict():
                return self._dictionary(model, type_, place, size)
            case tuple() if place in self._places.positional:
                return tuple(self._each_part(model, type_, place, size))
            case tuple() | frozenset():
                return type(model)(self._items(in_order(model), type_, place, size))
            case Sym(name) if name not in self._types.program.functions and not self._names_repeat:
                return Sym(claim(ascii_lowercase, self._taken))
        seen = self._places.seen.get(place)
        if seen and self._is_changed():
            return value_like(self._random.choice(seen), self._random)
        return model

    def _each_part(self, model: Value, type_: Type, place: Place, size: int) -> list[Value]:
        parts = self._places.parts(model, place)
        return [self._varied(part, part_type(type_, own[-1]), own, size) for own, part in parts]

    def _number(self, model: float, place: Place, size: int) -> Value:
        if place not in self._numbers:
            seen = [x for x in self._places.seen.get(place, ()) if type(x) in (int, float)]
            self._numbers[place] = Numbers(seen, self._random)
        new = self._numbers[place].other(model, size) if self._is_changed() else model
        return self._alike(model, new)

    def _text(self, model: str, place: Place, size: int) -> str:
        if place not in self._texts:
            seen = [x for x in self._places.seen.get(place, ()) if isinstance(x, str)]
            self._texts[place] = Texts(seen, self._random)
        texts, own = self._texts[place], []
        for piece in pieces(model):
            is_changed = self._chance(_SELDOM) if piece in texts.fixed else self._is_changed()
            own.append(self._alike(piece, texts.other(piece) if is_changed else piece))
        if not texts.has_one_shape and self._is_changed() and self._chance(_OFTEN):
            own = texts.reshaped(own)
        if size == 0 and len(place) == 1 and self._places.lengths.get(place, set()) != {1}:
            return ""
        return "".join(own)

    def _items(self, model: list[Value], type_: Type, place: Place, size: int) -> list[Value]:
        random, inner = self._random, (part_type(type_, Step.ITEM), (*place, Step.ITEM), size - 1)
        if type_ is ANY and inner[1] not in self._places.seen:
            return []
        length = self._length(len(model), place, size)
        kept = sorted(random.sample(range(len(model)), min(length, len(model))))
        items = [self._varied(model[i], *inner) for i in kept]
        while len(items) < length:
            is_repeat = items and not isinstance(items[0], Sym) and self._chance(_SELDOM)
            new = random.choice(items) if is_repeat else self._drawn(*inner)
            items.insert(random.randint(0, len(items)), new)
        if self._is_changed():
            random.shuffle(items)
        return items

    def _dictionary(self, model: FrozenDict, type_: Type, place: Place, size: int) -> FrozenDict:
        fields, held = self._places.fields.get(place, []), part_type(type_, Step.HELD)
        keys = part_type(type_, Step.KEY), (*place, Step.KEY), size - 1
        others = [key for key in model if key not in fields]
        length = self._length(len(others), place, size) if others else 0
        entries = []
        for key in [key for key in model if key in fields] + others[:length]:
            value = self._varied(model[key], held, self._places.of_key(key, place), size - 1)
            entries.append((key if key in fields else self._varied(key, *keys), value))
        for _ in range(length - len(others)):
            if (key := self._drawn(*keys)) not in fields:
                entries.append((key, self._drawn(held, (*place, Step.HELD), size - 1)))
        self._random.shuffle(entries)
        return FrozenDict(entries)

    def _length(self, old: int, place: Place, size: int) -> int:
        """A new length. Rows of a matrix get the same, and so mostly do lists that had the same."""
        lengths, is_inner = self._places.lengths.get(place, set()), len(place) > 1
        if place in self._places.matrix_rows and place in self._lengths:
            return self._lengths[place]
        if is_inner and len(lengths) == 1 and self._chance(_OFTEN):
            new = old
        elif old in self._lengths and self._chance(_OFTEN):
            new = self._lengths[old]
        elif self._is_bold or size <= 0:
            wanted = max(0, size)
            most = max(wanted, max(lengths, default=0) * wanted // _LARGEST_SIZE)
            new = self._random.randint(max(0, wanted - 2), most)
        else:
            new = max(0, old + self._random.choice([-1, 0, 0, 1]))
        if is_inner and lengths and 0 not in lengths:
            new = max(1, new)
        self._lengths[place] = self._lengths[old] = new
        return new

    def _record(self, model: Value, type_: Type, size: int) -> Value:
        """A value of a data type. Unless it is a plain record, its shape is drawn anew."""
        constructors, random = self._types.constructors[type_], self._random
        leaves: list[str | None] = [name for name, own in constructors.items() if type_ not in own]
        if type_ in self._types.optional:
            leaves.append(None)
        nodes = [name for name in constructors if name not in leaves]
        goes_on = nodes and size > 0 and (self._chance(_MOSTLY) or not leaves)
        name = random.choice(nodes) if goes_on else random.choice(leaves or [None])
        if name is None or size < -_LARGEST_SIZE:
            return None
        subtree_sizes = [size - 1]
        for _ in range(constructors[name].count(type_) - 1):  # with more branches, some are smaller
            subtree_sizes += (size - 1) // 2, 0
        is_plain = not nodes and isinstance(model, Record) and model[0] == name
        fields = []
        for i, field in enumerate(constructors[name]):
            own_size = random.choice(subtree_sizes) if field is type_ else min(size, 3) - 1
            if is_plain:
                fields.append(self._varied(model[i + 1], field, (name, i), size - 1))
            else:
                fields.append(self._drawn(field, (name, i), own_size))
        return Record((name, *fields))

    def _alike(self, old: Value, new: Value) -> Value:
        """Mostly what a number or a word has already become in this row, or else the new one."""
        earlier = self._changed.setdefault((type(old), old), new)
        return earlier if self._chance(_MOSTLY) else new

    def _is_changed(self) -> bool:
        return self._chance(_MOSTLY if self._is_bold else _SOMETIMES)

    def _chance(self, share: float) -> bool:
        return self._random.random() < share


def _is_same(a: Value, b: Value) -> bool:
    return type(a) is type(b) and bool(a == b)


def _is_inside_a_word(part: str, text: Value) -> bool:
    return isinstance(text, str) and part != text and part in text and part not in pieces(text)
