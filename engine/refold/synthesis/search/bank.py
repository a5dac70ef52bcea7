"""Bottom-up enumeration: all expressions by rising cost, keeping one for each behaviour.

With the variable `n`, whose values in the rows are (2, 5), the bank holds, among others:

    cost 1      n (2, 5)         0 (0, 0)         1 (1, 1)
    cost 3      n + 1 (3, 6)     n + n (4, 10)    n * n (4, 25)

`n * 1` is tried and dropped, since `n` has its values already. That is observational equivalence.
Variables and constants are always kept.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, count, product
from operator import itemgetter

from refold.budget import Budget
from refold.synthesis.search.expected import Inexact, is_inexact
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Component,
    Expression,
    Values,
    attempt,
)
from refold.synthesis.search.vocabulary import Vocabulary, number_cost, text_cost
from refold.terms.frozen import Value, frozen
from refold.terms.term import Lit, Term
from refold.terms.types import BOOL, NUMBERS, Type

_MAX_COST = 23
_MAX_CONSTANT_COST = 11
"""Of an expression in a bank that has no variables."""

_BATCH = 50
"""How many expressions are tried between two pauses."""

_CONTAINERS = {"List", "Dict", "Set", "Str"}
_ROOM_FOR_A_CONTAINER = 8
"""How much of the vocabulary's room, which bounds memory, a container takes. A number takes one."""


def alternatives_kept(type_: Type) -> int:
    """How many expressions to keep for the same outputs. Predicates often agree by chance."""
    return 10 if type_ is BOOL else 3


@dataclass(frozen=True)
class Variable:
    term: Term
    type_: Type
    values: Values
    cost: int = 1


class Bank:
    def __init__(
        self,
        vocabulary: Vocabulary,
        variables: Sequence[Variable],
        rows: int,
        shown: int,
        budget: Budget,
    ) -> None:
        """The first `shown` rows have outputs. The others only keep different expressions apart."""
        self.vocabulary, self.variables, self.budget = vocabulary, variables, budget
        self.rows, self.shown = rows, shown
        self.container_cost_limit = _MAX_COST
        """The highest cost up to which lists, strings and the like are built. `Items` lowers it."""
        self.overhead = 0
        """What the loops around its expressions cost. `Items` sets it."""
        self.entries: dict[Type, list[Expression]] = {}
        self._by_cost: dict[tuple[Type, int], list[Expression]] = {}
        self._behaviours: dict[Type, set[Values]] = {}
        self._by_outputs: dict[Type, dict[Values, list[Expression]]] = {}
        self._in_order: dict[Type, tuple[int, list[Values]]] = {}
        """For numbers, the keys of `_by_outputs` in order, and how many it had then."""
        self._tried = self._cost = 0
        self._counter = count(1)
        self._growth = self._grow()

    def grow(self, effort: int) -> None:
        """Enumerate until this many expressions have been tried in all, or no more are of use."""
        while self._tried < effort and self.affords(self._cost) and next(self._growth, False):
            self._tried += _BATCH
            self.budget.spend(_BATCH * (1 + self.rows // 10))

    def affords(self, cost: int) -> bool:
        """Whether an expression of this cost could still be part of a rival of the best program."""
        return self.overhead + cost <= self.vocabulary.ceiling

    def of(self, type_: Type) -> list[Expression]:
        """Its expressions of a type, cheapest first."""
        return self.entries.get(type_, [])

    def given(self, type_: Type) -> list[Expression]:
        """Its variables of a type."""
        return [entry for entry in self.of(type_)[:30] if entry.uses and not entry.args]

    def giving(self, type_: Type, outputs: Values) -> list[Expression]:
        """The cheapest few expressions that have these values in the shown rows."""
        by_outputs = self._by_outputs.get(type_, {})
        if not (self.vocabulary.has_floats and is_inexact(outputs)):
            return by_outputs.get(outputs, [])
        is_ordered = type_ in NUMBERS and outputs[0] is not None
        candidates = self._near(type_, outputs[0]) if is_ordered else list(by_outputs)
        self.budget.spend(len(candidates) // 8)
        return [entry for values in candidates if values == outputs for entry in by_outputs[values]]

    def literal(self, value: Value) -> Expression:
        """The expression for any number or string, whether or not the bank holds it."""
        if isinstance(value, Inexact):
            value = value.shortest()
        cost = text_cost(value) if isinstance(value, str) else number_cost(value)
        return Expression(Lit(value), (), cost, (value,) * self.rows)

    def _near(self, type_: Type, first: Value) -> list[Values]:
        """The shown values of the expressions that give this number in the first row."""
        by_outputs = self._by_outputs.get(type_, {})
        known, in_order = self._in_order.get(type_, (0, []))
        if known < len(by_outputs):
            numbers = (values for values in by_outputs if isinstance(values[0], int | float))
            without_nan = (values for values in numbers if values[0] == values[0])
            in_order = sorted(without_nan, key=itemgetter(0))
            self._in_order[type_] = len(by_outputs), in_order
        least, most = (first.least, first.most) if isinstance(first, Inexact) else (first, first)
        start = bisect_left(in_order, least, key=itemgetter(0))
        return in_order[start : bisect_right(in_order, most, key=itemgetter(0))]

    def _add(self, type_: Type, expression: Expression) -> None:
        self._behaviours.setdefault(type_, set()).add(expression.values)
        self.entries.setdefault(type_, []).append(expression)
        self._by_cost.setdefault((type_, expression.cost), []).append(expression)
        outputs = expression.values[: self.shown]
        alike = self._by_outputs.setdefault(type_, {}).setdefault(outputs, [])
        if len(alike) < alternatives_kept(type_):
            alike.append(expression)

    def _leaves(self) -> Iterator[tuple[Type, Expression]]:
        for bit, variable in enumerate(self.variables):
            yield (
                variable.type_,
                Expression(variable.term, (), variable.cost, variable.values, 1 << bit),
            )
        for constant in self.vocabulary.constants:
            values = (frozen(constant.term),) * self.rows
            yield constant.type_, Expression(constant.term, (), constant.cost, values)

    def _grow(self) -> Iterator[bool]:
        """Enumerates everything, and yields after each batch so that it can be paused."""
        leaves = list(self._leaves())
        # Without variables, only constructors can make anything new.
        usable = [c for c in self.vocabulary.components if self.variables or c.constructs]
        highest = _MAX_COST if self.variables else _MAX_CONSTANT_COST
        for cost in range(1, highest + 1):
            self._cost = cost
            for type_, leaf in leaves:
                if leaf.cost == cost:  # kept even if it agrees with another: rows are few
                    self._add(type_, leaf)
            for component in usable:
                if component.gives.head in _CONTAINERS and cost > self.container_cost_limit:
                    continue
                if all(map(self.entries.get, component.takes)):
                    yield from self._apply(component, cost)

    def _apply(self, component: Component, cost: int) -> Iterator[bool]:
        """Tries a component on all arguments that bring it to a cost. It is the innermost loop."""
        is_container = component.gives.head in _CONTAINERS
        size = self.rows * (_ROOM_FOR_A_CONTAINER if is_container else 1)
        extra_rows = self.rows - self.shown
        most_failures = extra_rows + self.shown // 2
        function = component.function
        behaviours = self._behaviours.setdefault(component.gives, set())
        for args in self._arguments(component, cost):
            uses, partial = 0, False  # a bit for each variable, and whether it fails in some row
            for arg in args:
                uses |= arg.uses
                partial |= arg.partial
            if not (uses or component.constructs):
                continue
            if not next(self._counter) % _BATCH:
                yield True
                if is_container and self.vocabulary.room < 0:
                    break
            columns = [arg.values for arg in args]
            if not partial:
                try:
                    values = tuple(map(function, *columns))
                except FAILURES:
                    partial = True
            if partial:
                rows = zip(*columns, strict=True)
                values = tuple([FAILED if FAILED in r else attempt(function, *r) for r in rows])
                if values.count(FAILED) > most_failures:
                    continue
            if values not in behaviours:
                self.vocabulary.room -= size
                self._add(component.gives, Expression(component, args, cost, values, uses, partial))

    def _arguments(self, component: Component, cost: int) -> Iterator[tuple[Expression, ...]]:
        """All those whose costs add up. Of arguments that commute, only one order is given."""
        left, arity = cost - component.cost, len(component.takes)
        if left < arity:
            return
        commutes = component.commutes and len(set(component.takes)) == 1
        for cuts in combinations(range(1, left), arity - 1):
            costs = [end - start for start, end in zip((0, *cuts), (*cuts, left), strict=True)]
            if commutes and costs != sorted(costs, reverse=True):
                continue
            pools = [self._by_cost.get(key, []) for key in zip(component.takes, costs, strict=True)]
            if commutes and len(set(costs)) == 1:
                yield from combinations_with_replacement(pools[0], arity)
            else:
                yield from product(*pools)
