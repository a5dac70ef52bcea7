"""Further inputs like those of the examples, on which candidates can show how they differ."""

from collections.abc import Sequence
from functools import partial
from random import Random
from string import ascii_lowercase

from refold.synthesis.search.sorts import ATOM, Sort, Sorts, Value, native
from refold.terms.program import Program, claim
from refold.terms.term import App, Sym, Term
from refold.types.inference import BOOL, INT, STR

_LONGEST = 6


def further_inputs(
    rows: Sequence[tuple[Term, ...]], program: Program, count: int
) -> list[tuple[Term, ...]]:
    sorts = Sorts(program, [value for row in rows for value in row])
    takes = [sorts.of(column) for column in zip(*rows, strict=True)]
    inputs = Inputs(sorts, takes, [tuple(map(native, row)) for row in rows])
    return [tuple(map(sorts.term, row, takes)) for row in inputs.sample(count)]


class Inputs:
    def __init__(
        self, sorts: Sorts, signature: Sequence[Sort], rows: Sequence[Sequence[Value]]
    ) -> None:
        self._sorts, self._signature, self._rows = sorts, signature, rows
        self._random = Random(0)
        names = (self._pool(App("Tuple", tuple(signature)), [row]).get(ATOM, []) for row in rows)
        self._names_repeat = any(len(set(own)) < len(own) for own in names)
        """If not, names only mark places, and what is done with equal ones is no concern."""
        self._taken: set[str] = set()

    def sample(self, count: int) -> list[tuple[Value, ...]]:
        """New ones, from small to large. Each argument draws on what the examples give it."""
        pools = [
            self._pool(sort, [row[i] for row in self._rows])
            for i, sort in enumerate(self._signature)
        ]
        found: dict[tuple[Value, ...], None] = {}
        for attempt in range(2 * count):
            size = -(-(attempt % count) * _LONGEST // count)
            self._taken = set(self._sorts.program.functions)
            row = tuple(
                self._value(sort, size, pool)
                for sort, pool in zip(self._signature, pools, strict=True)
            )
            if row not in self._rows and len(found) < count:
                found[row] = None
        return list(found)

    def _pool(self, sort: Sort, values: Sequence[Value]) -> dict[Sort, list[Value]]:
        pool: dict[Sort, list[Value]] = {}
        for kind, value in (queue := [(sort, value) for value in values]):  # which grows
            pool.setdefault(kind, []).append(value)
            if not isinstance(value, tuple):
                continue
            if kind in self._sorts.constructors:
                queue += zip(self._sorts.constructors[kind][value[0]], value[1:], strict=False)
            elif kind.head == "Tuple":
                queue += zip(kind.args, value, strict=False)
            elif kind.head == "Dict":
                queue += [part for pair in value for part in zip(kind.args, pair, strict=True)]
            elif kind.args:
                queue += [(kind.args[0], item) for item in value]
        return pool

    def _value(self, sort: Sort, size: int, pool: dict[Sort, list[Value]]) -> Value:
        random, seen = self._random, pool.get(sort, [])
        left, size = size, max(0, size)  # what is left goes on falling, which ends a recursion
        if sort is BOOL:
            return random.random() < 0.5
        if sort is INT:
            numbers = [int(n) for n in seen if n is not None and abs(n) < 10**18] or [0]
            low, high = min(0, *numbers), max(6, *numbers)
            return random.randint(low, random.choice([high, max(low, min(high, 2 * size))]))
        if sort is STR:
            text = random.choice([s for s in seen if s] or ["ab"])
            letters = "".join(s for s in seen if s) or "ab"
            return "".join(c if not c.isalnum() else random.choice(letters) for c in text)[
                : 3 * size
            ]
        if sort in self._sorts.constructors:
            return self._constructed(sort, left, pool)
        if sort.head == "Tuple":
            return tuple(self._value(part, left, pool) for part in sort.args)
        if sort is ATOM and any(seen) and not self._names_repeat:
            return Sym(claim(ascii_lowercase, self._taken))
        if sort.head not in ("List", "Set", "Dict"):
            return random.choice(seen) if seen else None
        longest = max((len(value) for value in seen if value), default=0)
        length = random.randint(max(0, size - 2), max(size, longest * size // _LONGEST))
        if sort not in self._signature and all(seen):  # no example has an empty one inside
            length = max(1, length)
        columns = [[self._value(part, left - 1, pool) for _ in range(length)] for part in sort.args]
        if sort.head == "Dict":
            return tuple(dict(zip(*columns, strict=True)).items())
        return tuple(columns[0] if sort.head == "List" else sorted(set(columns[0]), key=repr))

    def _constructed(self, sort: Sort, size: int, pool: dict[Sort, list[Value]]) -> Value:
        all_ = self._sorts.constructors[sort]
        ends: list[str | None] = [name for name, fields in all_.items() if sort not in fields]
        ends += [None] * (sort in self._sorts.optional)
        nodes = [name for name in all_ if name not in ends]
        goes_on = nodes and size > 0 and (self._random.random() < 0.85 or not ends)
        name = self._random.choice(nodes) if goes_on else self._random.choice(ends or [None])
        if name is None or size < -_LONGEST:
            return None
        branches = max(1, all_[name].count(sort))
        below = partial(self._random.choice, [size - 1, *[(size - 1) // 2, 0] * (branches - 1)])
        sizes = (below() if f is sort else min(size, 3) - 1 for f in all_[name])
        return (name, *(self._value(f, n, pool) for f, n in zip(all_[name], sizes, strict=True)))
