"""A loop over a list of texts, which is made into a map or a filter.

Over `s.split()` in the rows ("a b", "c"), the variable `word` has the values ("a", "b", "c").
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from typing import TypeVar

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.text.conditions import Conditions, by_truths, tests_on
from refold.terms.loops import loop_over
from refold.terms.term import Op

_MAP, _FILTER = 3, 4
_MOST_ITEMS = 120

_T = TypeVar("_T")


@dataclass(frozen=True)
class Loop:
    """A list, with a variable for its items."""

    items: Piece
    goal: Goal

    @cached_property
    def item(self) -> Piece:
        """Its values are the items of all the rows, one after another."""
        values = tuple(chain(*self.items.values))
        if all(len(value) == 1 for value in values):
            name = "c"
        else:
            name = "word" if all(map(str.isalpha, values)) else "part"
        return Piece(self.goal.new_variable(name), 0, values)

    @cached_property
    def filters(self) -> Conditions:
        tests = list(tests_on(self.item)) if len(self.item.values) <= _MOST_ITEMS else []
        self.goal.budget.spend(len(tests) * (8 + len(self.item.values) // 6))
        return by_truths(tests)

    def by_row(self, values: Sequence[_T]) -> list[tuple[_T, ...]]:
        """Values for the items, in the rows that those come from."""
        rest = iter(values)
        return [tuple(islice(rest, len(own))) for own in self.items.values]

    def filtered(self, test: Piece) -> Piece:
        term = loop_over(Op.FILTER, self.item.term, test.term, self.items.term)
        return Piece(term, self.items.cost + _FILTER + test.cost)

    def mapped(self, body: Piece, items: Piece) -> Piece:
        if body.term is self.item.term:
            return items
        term = loop_over(Op.MAP, self.item.term, body.term, items.term)
        return Piece(term, items.cost + _MAP + body.cost)
