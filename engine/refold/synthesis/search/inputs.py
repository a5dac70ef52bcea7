"""Makes further inputs like those of the examples, on which candidates can show how they differ.

For the examples `f([3, 14], "ab")` and `f([8], "c d")`, it may give `f([], "")`, `f([5], "b")` and
`f([0, 11, 6], "a c")`. They have the same types, draw on the same numbers and letters, and grow.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from random import Random
from string import ascii_lowercase

from refold.synthesis.search.library_inputs import value_like
from refold.synthesis.search.task_types import ATOM, TaskTypes
from refold.terms.frozen import FrozenDict, Record, Value, frozen
from refold.terms.program import Program, claim
from refold.terms.term import App, Sym, Term
from refold.terms.types import BOOL, FLOAT, INT, STR, Type

_LARGEST_SIZE = 6
_SHARE_OF_NODES = 0.85
"""How often a tree goes on, where its size allows that."""

_Pool = dict[Type, list[Value]]
"""The values of each type that the examples have for one parameter, with all their parts."""


def further_inputs(
    rows: Sequence[tuple[Term, ...]], program: Program, count: int
) -> list[tuple[Term, ...]]:
    types = TaskTypes(program, [value for row in rows for value in row])
    takes = [types.of(column) for column in zip(*rows, strict=True)]
    inputs = Inputs(types, takes, [tuple(map(frozen, row)) for row in rows])
    return [tuple(map(types.term, row, takes)) for row in inputs.sample(count)]


class Inputs:
    def __init__(
        self, types: TaskTypes, takes: Sequence[Type], rows: Sequence[Sequence[Value]]
    ) -> None:
        self._types, self._takes, self._rows = types, takes, rows
        self._random = Random(0)
        names = (self._pool(App("Tuple", tuple(takes)), [row]).get(ATOM, []) for row in rows)
        self._names_repeat = any(len(set(own)) < len(own) for own in names)
        """If not, bare names only mark places, and new inputs get distinct ones too."""
        self._taken: set[str] = set()

    def sample(self, count: int) -> list[tuple[Value, ...]]:
        """Up to so many rows that no example has, from small to large."""
        pools = [
            self._pool(type_, [row[position] for row in self._rows])
            for position, type_ in enumerate(self._takes)
        ]
        found: dict[tuple[Value, ...], None] = {}
        for attempt in range(2 * count):
            size = ceil(attempt % count * _LARGEST_SIZE / count)
            self._taken = set(self._types.program.functions)
            typed = zip(self._takes, pools, strict=True)
            row = tuple(self._value(type_, size, pool) for type_, pool in typed)
            if row not in self._rows:
                found[row] = None
            if len(found) == count:
                break
        return list(found)

    def _pool(self, type_: Type, values: Sequence[Value]) -> _Pool:
        pool: _Pool = {}
        queue = [(type_, value) for value in values]
        for own, value in queue:  # which grows
            pool.setdefault(own, []).append(value)
            if isinstance(value, FrozenDict):
                queue += [
                    part for entry in value.items() for part in zip(own.args, entry, strict=False)
                ]
            elif isinstance(value, frozenset) and own.args:
                queue += [(own.args[0], item) for item in sorted(value, key=repr)]
            elif not isinstance(value, tuple):
                continue
            elif own in self._types.constructors:
                queue += zip(self._types.constructors[own][value[0]], value[1:], strict=False)
            elif own.head == "Tuple":
                queue += zip(own.args, value, strict=False)
            elif own.args:
                queue += [(own.args[0], item) for item in value]
        return pool

    def _value(self, type_: Type, size: int, pool: _Pool) -> Value:
        """`size` falls with each level of nesting, also below 0, which ends any recursion."""
        seen = pool.get(type_, [])
        if type_ is BOOL:
            return self._random.random() < 0.5
        if type_ is INT:
            return self._integer(seen, max(0, size))
        if type_ is FLOAT:
            return self._integer(seen, max(0, size)) + self._random.choice([0.0, 0.0, 0.5])
        if type_ is STR:
            return self._text(seen)[: 3 * max(0, size)]
        if type_ in self._types.constructors:
            return self._record(type_, size, pool)
        if type_.head == "Tuple":
            return tuple(self._value(part, size, pool) for part in type_.args)
        if type_.head in ("List", "Set", "Dict"):
            return self._collection(type_, size, pool)
        if type_ is ATOM and any(seen) and not self._names_repeat:
            return Sym(claim(ascii_lowercase, self._taken))
        return value_like(self._random.choice(seen), self._random) if seen else None

    def _integer(self, seen: Sequence[Value], size: int) -> int:
        """In the range of those that are seen. Half of them are also small."""
        low, high = _range_of(tuple(seen))
        small = max(low, min(high, 2 * size))
        return self._random.randint(low, self._random.choice([high, small]))

    def _text(self, seen: Sequence[Value]) -> str:
        """One that is seen, with its punctuation kept and its letters drawn anew."""
        model = self._random.choice([text for text in seen if text] or ["ab"])
        letters = "".join(text for text in seen if text) or "ab"
        return "".join(self._random.choice(letters) if c.isalnum() else c for c in model)

    def _collection(self, type_: Type, size: int, pool: _Pool) -> Value:
        seen, wanted = pool.get(type_, []), max(0, size)
        longest = max((len(value) for value in seen if value), default=0)
        most = max(wanted, longest * wanted // _LARGEST_SIZE)
        length = self._random.randint(max(0, wanted - 2), most)
        if type_ not in self._takes and all(seen):  # no example has an empty one inside
            length = max(1, length)
        columns = [
            [self._value(part, size - 1, pool) for _ in range(length)] for part in type_.args
        ]
        if type_.head == "Dict":
            return FrozenDict(zip(*columns, strict=True))
        return tuple(columns[0]) if type_.head == "List" else frozenset(columns[0])

    def _record(self, type_: Type, size: int, pool: _Pool) -> Value:
        constructors, random = self._types.constructors[type_], self._random
        leaves: list[str | None] = [name for name, own in constructors.items() if type_ not in own]
        if type_ in self._types.optional:
            leaves.append(None)
        nodes = [name for name in constructors if name not in leaves]
        goes_on = nodes and size > 0 and (random.random() < _SHARE_OF_NODES or not leaves)
        name = random.choice(nodes) if goes_on else random.choice(leaves or [None])
        if name is None or size < -_LARGEST_SIZE:
            return None
        subtree_sizes = [size - 1]
        for _ in range(constructors[name].count(type_) - 1):  # with more branches, some are smaller
            subtree_sizes += (size - 1) // 2, 0
        fields = []
        for field in constructors[name]:
            own_size = random.choice(subtree_sizes) if field is type_ else min(size, 3) - 1
            fields.append(self._value(field, own_size, pool))
        return Record((name, *fields))


@lru_cache(maxsize=64)
def _range_of(numbers: tuple[Value, ...]) -> tuple[int, int]:
    """The least and the greatest, widened to include 0 to 6. Huge ones are left out."""
    usual = [int(number) for number in numbers if number is not None and abs(number) < 10**18]
    return min([0, *usual]), max([6, *usual])
