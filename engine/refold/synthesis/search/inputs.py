"""Makes further inputs by varying the examples' own, so that candidates can show how they differ.

For `f([3, 14], "ab-7")` and `f([8], "cde-12")`, it may give `f([14, 5, 3], "cdb-408")`. Numbers
stay in their range, texts keep their shape, and records their keys, in another order. Lists are
shuffled, lengthened, shortened and given repeats. What is alike within an example, such as an item
and its copy in a list, or the lengths of a matrix's rows, mostly stays alike.
"""

from collections.abc import Sequence
from itertools import cycle

from refold.synthesis.task_types import TaskTypes
from refold.synthesis.variation.values import Row, Variation
from refold.terms.frozen import Value, frozen
from refold.terms.program import Program
from refold.terms.term import Term
from refold.terms.types import Type

_FIRST_SIZES = 4, 6, 4, 5
_LATER_SIZES = 0, 1, 2, 3, 1, 4, 2, 5, 3, 6, 4
_ATTEMPTS_FOR_A_ROW = 3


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
        self._rows = [tuple(row) for row in rows]
        self._variation = Variation(types, takes, self._rows)
        full = [row for row in self._rows if not any(map(_is_empty, row))]
        self._models = cycle(full or self._rows)
        self._sizes = cycle(_LATER_SIZES)
        self._found: dict[Row, None] = {}
        self._attempts = 0

    def sample(self, count: int) -> list[Row]:
        """Up to so many rows that no example has. A larger sample starts with a smaller one.

        The first four differ in all they can, and have nothing empty. Then come small ones, and
        ones that differ little from an example.
        """
        while self._rows and len(self._found) < count:
            if self._attempts >= _ATTEMPTS_FOR_A_ROW * max(count, len(_LATER_SIZES)):
                break
            self._attempts += 1
            row = self._next()
            if row not in self._rows:
                self._found[row] = None
        return list(self._found)[:count]

    def _next(self) -> Row:
        model, made = next(self._models), len(self._found)
        if made < len(_FIRST_SIZES) and self._attempts <= len(_LATER_SIZES):
            return self._variation.row(model, _FIRST_SIZES[made], is_bold=True)
        size = next(self._sizes)
        return self._variation.row(model, size, is_bold=size < 2 or self._attempts % 2 == 0)


def _is_empty(value: Value) -> bool:
    return isinstance(value, str | tuple | frozenset | dict) and not value
