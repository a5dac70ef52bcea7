"""Bottom-up enumeration, cheapest first, keeping one expression for each behaviour on the rows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, count, product
from operator import itemgetter

from refold.budget import Budget
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Component,
    Expression,
    Values,
    attempt,
)
from refold.synthesis.search.inexact import Inexact, is_inexact
from refold.synthesis.search.sorts import Sort, Value, native
from refold.synthesis.search.vocabulary import Vocabulary, number_cost, text_cost
from refold.terms.term import Lit, Term
from refold.types.inference import BOOL, INT

_MAX_COST = 24
_MAX_CONSTANT_COST = 12
_BATCH = 50
_BULKY = {"List", "Dict", "Set", "Str"}
_BULK = 8


def rivals(sort: Sort) -> int:
    """How many expressions to keep for the same outputs. Predicates often agree by chance."""
    return 10 if sort is BOOL else 3


@dataclass(frozen=True)
class Variable:
    term: Term
    sort: Sort
    values: Values
    cost: int = 1


class Bank:
    """The first `shown` rows have outputs. The others only keep different expressions apart."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        variables: Sequence[Variable],
        rows: int,
        shown: int,
        budget: Budget,
    ) -> None:
        self.vocabulary, self.variables, self.budget = vocabulary, variables, budget
        self.rows, self.shown = rows, shown
        self.longest_bulky = _MAX_COST
        """The highest cost up to which lists and the like are built."""
        self.overhead = 0
        """What the loops around its expressions cost."""
        self.entries: dict[Sort, list[Expression]] = {}
        self._levels: dict[tuple[Sort, int], list[Expression]] = {}
        self._seen: dict[Sort, set[Values]] = {}
        self._by_shown: dict[Sort, dict[Values, list[Expression]]] = {}
        self._ordered: list[Values] = []
        self._tried = self._cost = self._ordered_count = 0
        self._counter = count(1)
        self._growth = self._grow()

    def grow(self, effort: int) -> None:
        """Until this many expressions have been tried in all, or no further one is of use."""
        while self._tried < effort and self.affords(self._cost) and next(self._growth, False):
            self._tried += _BATCH
            self.budget.spend(_BATCH * (1 + self.rows // 10))

    def affords(self, cost: int) -> bool:
        return self.overhead + cost <= self.vocabulary.ceiling

    def of(self, sort: Sort) -> list[Expression]:
        return self.entries.get(sort, [])

    def giving(self, sort: Sort, outputs: Values) -> list[Expression]:
        by_values = self._by_shown.get(sort, {})
        if not (self.vocabulary.is_tolerant and is_inexact(outputs)):
            return by_values.get(outputs, [])
        candidates = self._near(outputs[0]) if sort is INT else list(by_values)
        self.budget.spend(len(candidates) // 8)
        return [e for values in candidates if values == outputs for e in by_values[values]]

    def _near(self, first: Value) -> list[Values]:
        """The shown values of those numeric expressions that give this for the first row."""
        by_values = self._by_shown.get(INT, {})
        if len(by_values) != self._ordered_count:
            numbers = (values for values in by_values if isinstance(values[0], int | float))
            self._ordered, self._ordered_count = sorted(numbers, key=itemgetter(0)), len(by_values)
        if first is None:
            return list(by_values)
        least, most = (first.least, first.most) if isinstance(first, Inexact) else (first, first)
        start = bisect_left(self._ordered, least, key=itemgetter(0))
        return self._ordered[start : bisect_right(self._ordered, most, key=itemgetter(0))]

    def literal(self, value: Value) -> Expression:
        """Any number or string, whether or not the bank holds it."""
        if isinstance(value, Inexact):
            value = value.shortest()
        cost = text_cost(value) if isinstance(value, str) else number_cost(value)
        return Expression(Lit(value), (), cost, (value,) * self.rows)

    def _add(self, sort: Sort, expression: Expression) -> None:
        self._seen.setdefault(sort, set()).add(expression.values)
        self.entries.setdefault(sort, []).append(expression)
        self._levels.setdefault((sort, expression.cost), []).append(expression)
        alike = self._by_shown.setdefault(sort, {}).setdefault(expression.values[: self.shown], [])
        if len(alike) < rivals(sort):
            alike.append(expression)

    def _leaves(self) -> Iterator[tuple[Sort, Expression]]:
        constants = [
            (c.sort, Expression(c.term, (), c.cost, (native(c.term),) * self.rows))
            for c in self.vocabulary.constants
        ]
        for bit, v in enumerate(self.variables):
            yield v.sort, Expression(v.term, (), v.cost, v.values, 1 << bit)
        yield from constants

    def _grow(self) -> Iterator[bool]:
        """Pauses after each batch."""
        leaves = list(self._leaves())
        # Without variables, only constructors can make anything new.
        usable = [c for c in self.vocabulary.components if self.variables or c.constructs]
        for cost in range(1, _MAX_COST if self.variables else _MAX_CONSTANT_COST):
            self._cost = cost
            for sort, leaf in leaves:
                if leaf.cost == cost:  # kept even if it agrees with another: rows are few
                    self._add(sort, leaf)
            for component in usable:
                is_too_bulky = component.gives.head in _BULKY and cost > self.longest_bulky
                if not is_too_bulky and all(map(self.entries.get, component.takes)):
                    yield from self._apply(component, cost)

    def _apply(self, component: Component, cost: int) -> Iterator[bool]:
        """To all the arguments with which it has this cost. This is the search's innermost loop."""
        is_bulky = component.gives.head in _BULKY
        function, seen = component.function, self._seen.setdefault(component.gives, set())
        for args in self._arguments(component, cost):
            uses, partial = 0, False
            for arg in args:
                uses |= arg.uses
                partial |= arg.partial
            if not (uses or component.constructs):
                continue
            if not next(self._counter) % _BATCH:
                yield True
                if is_bulky and self.vocabulary.room < 0:
                    break
            columns = [arg.values for arg in args]
            try:
                values = () if partial else tuple(map(function, *columns))
            except FAILURES:
                partial = True
            if partial:
                rows = zip(*columns, strict=True)
                values = tuple([FAILED if FAILED in r else attempt(function, *r) for r in rows])
                if 2 * values.count(FAILED) > self.rows + self.rows - self.shown:
                    continue
            if values not in seen:
                self.vocabulary.room -= self.rows * (_BULK if is_bulky else 1)
                self._add(
                    component.gives,
                    Expression(component, args, cost, values, uses, partial),
                )

    def _arguments(self, component: Component, cost: int) -> Iterator[tuple[Expression, ...]]:
        left, arity = cost - component.cost, len(component.takes)
        for cuts in combinations(range(1, left), arity - 1) if left >= arity else ():
            costs = [b - a for a, b in zip((0, *cuts), (*cuts, left), strict=True)]
            if component.commutes and costs != sorted(costs, reverse=True):
                continue
            pools = [self._levels.get(key, []) for key in zip(component.takes, costs, strict=True)]
            if component.commutes and len(set(costs)) == 1:
                yield from combinations_with_replacement(pools[0], arity)
            else:
                yield from product(*pools)
