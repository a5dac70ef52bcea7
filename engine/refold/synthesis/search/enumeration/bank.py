"""Bottom-up enumeration: all expressions by rising cost, keeping one for each behaviour.

With the variable `n`, whose values in the rows are (2, 5), the bank holds, among others:

    cost 2      n (2, 5)
    cost 7      n + n (4, 10)
    cost 8      n + 1 (3, 6)     n * n (4, 25)

`n * 1` is tried and dropped, since `n` has its values already. That is observational equivalence.
Variables and constants are always kept.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations_with_replacement, product

from refold.budget import Budget
from refold.synthesis.search.enumeration.behaviours import Behaviours
from refold.synthesis.search.expected import Inexact
from refold.synthesis.search.expressions import FAILED, FAILURES, Component, Expression, Values
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.vocabulary.vocabulary import Takes, Vocabulary
from refold.synthesis.task_types import has_any
from refold.terms.frozen import Value, frozen
from refold.terms.term import Lit, Term, subterms
from refold.terms.types import Type

_MAX_COST = 60
_MAX_CONSTANT_COST = 33
"""Of an expression in a bank that has no variables."""

_BATCH = 50
"""How many expressions are tried between two pauses."""

_ROWS_FOR_A_STEP = 4
_CONTAINERS = {"List", "Dict", "Set", "Str"}
_ROOM_FOR_A_CONTAINER = 8
"""How much of the vocabulary's room, which bounds memory, a container takes. A number takes one."""

_EVERY_VARIABLE = -1

Arguments = tuple[Expression, ...]


@dataclass(frozen=True)
class Variable:
    term: Term
    type_: Type
    values: Values
    cost: int = VARIABLE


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
        self.needed = _EVERY_VARIABLE
        """Each operation must have one of these variables below it. It has a bit for each."""
        self.entries: dict[Type, list[Expression]] = {}
        self.cost = 0
        """That of the expressions which are being enumerated."""
        self._by_cost: dict[Type, dict[int, list[Expression]]] = {}
        self._seen: dict[Type, set[Values]] = {}
        self._behaviours = Behaviours(shown, vocabulary.is_inexact, budget)
        self._waiting: dict[int, list[tuple[Type, Expression]]] = {}
        """The leaves, by the cost at which they enter."""
        self._groups: list[tuple[int, list[Component]]] = []
        """Components that take the same types, with the least cost of arguments for them."""
        self._put_off: dict[tuple[Component, int], list[Arguments]] = {}
        """The arguments on which a component costs extra, by the cost that they then come to."""
        self.size = 0
        """How many expressions it has tried."""
        self._growth = self._grow()
        self.offer(self._leaves())

    def grow(self, effort: int, up_to: int = _MAX_COST) -> bool:
        """Enumerates until so many expressions have been tried in all, or no more are of use.

        Returns whether it has tried any.
        """
        before = self.size
        while self.size < effort and self.cost <= up_to and self.affords(self.cost):
            if not next(self._growth, False):
                break
            self.budget.spend()
        return self.size > before

    def offer(self, leaves: Iterable[tuple[Type, Expression]]) -> None:
        """Takes expressions that it cannot make itself. Each enters when its cost is reached."""
        for type_, leaf in leaves:
            self._waiting.setdefault(max(leaf.cost, self.cost), []).append((type_, leaf))

    @property
    def usable(self) -> list[Component]:
        """The components for which it has arguments."""
        return [component for _, group in self._groups for component in group]

    def affords(self, cost: int) -> bool:
        """Whether an expression of this cost could still be part of a rival of the best program."""
        return self.overhead + cost <= self.vocabulary.ceiling

    def of(self, type_: Type) -> list[Expression]:
        """Its expressions of a type, cheapest first."""
        return self.entries.get(type_, [])

    def given(self, type_: Type) -> list[Expression]:
        """Its variables of a type, and their fields."""
        return [entry for entry in self.of(type_)[:_BATCH] if entry.is_given]

    def giving(self, type_: Type, outputs: Values) -> list[Expression]:
        """The cheapest few expressions that have these values in the shown rows."""
        return self._behaviours.giving(type_, outputs)

    def uses(self, term: Term) -> int:
        """The variables in a term, with a bit for each."""
        parts = set(subterms(term))
        return sum(1 << bit for bit, own in enumerate(self.variables) if own.term in parts)

    def literal(self, value: Value) -> Expression:
        """The expression for any number or string, whether or not the bank holds it."""
        if isinstance(value, Inexact):
            value = value.shortest()
        return Expression(Lit(value), (), self.vocabulary.literal(value), (value,) * self.rows)

    def narrow(self, type_: Type, expression: Expression) -> Type:
        """The type that its shown values have: Int for `user["age"]`, which might have any.

        From then on it has no value in a further row where it would be of another type.
        """
        values, shown = expression.values, expression.values[: self.shown]

        def narrowed(type_: Type, values: Values) -> Type:
            return self.vocabulary.types.narrowed(type_, (v for v in values if v is not FAILED))

        narrow = narrowed(type_, shown)
        if narrow is not type_ and narrowed(type_, values) is not narrow:
            further = values[self.shown :]
            fitting = (v if narrowed(type_, (*shown, v)) is narrow else FAILED for v in further)
            expression.values, expression.partial = (*shown, *fitting), True
        return narrow

    def arguments(self, component: Component, cost: int) -> Iterator[Arguments]:
        """Those that it has not tried, and that bring a component to a cost or a little beyond."""
        return chain(self._put_off.get((component, cost), ()), self._adding_up(component, cost))

    def _due_arguments(self, component: Component, cost: int) -> Iterator[Arguments]:
        """Those that bring a component to just this cost. Dearer ones are put off."""
        yield from self._put_off.pop((component, cost), ())
        needed = self.needed
        takes_constants = component.constructs and needed == _EVERY_VARIABLE
        for args in self._adding_up(component, cost):
            if not (takes_constants or args[0].uses & needed or _any_uses(args, needed)):
                continue
            if extra := component.price(args) - component.cost:
                self._put_off.setdefault((component, cost + extra), []).append(args)
                self.budget.owe(1)
            else:
                yield args

    def _adding_up(self, component: Component, cost: int) -> Iterator[Arguments]:
        """By their own costs. Of arguments that commute, only one order is given."""
        pools = [self._by_cost[type_] for type_ in component.takes]
        left = cost - component.cost
        if len(pools) == 1:
            return zip(pools[0].get(left, ()))
        commutes = component.commutes and len(set(component.takes)) == 1
        choices: list[Iterable[Arguments]] = []
        for costs in _sums(pools, left):
            if commutes and costs != sorted(costs, reverse=True):
                continue
            if commutes and costs[0] == costs[-1]:
                choices.append(combinations_with_replacement(pools[0][costs[0]], len(pools)))
            else:
                choices.append(product(*map(dict.__getitem__, pools, costs)))
        return chain.from_iterable(choices)

    def _leaves(self) -> Iterator[tuple[Type, Expression]]:
        for bit, own in enumerate(self.variables):
            yield own.type_, Expression(own.term, (), own.cost, own.values, 1 << bit)
        for constant in self.vocabulary.constants:
            values = (frozen(constant.term),) * self.rows
            yield constant.type_, Expression(constant.term, (), constant.cost, values)

    def _add(self, type_: Type, expression: Expression) -> None:
        if type_ not in self.entries:
            self.entries[type_], self._by_cost[type_] = [expression], {}
            self._schedule(self.vocabulary.taking(type_))
        else:
            self.entries[type_].append(expression)
        self._by_cost[type_].setdefault(self.cost, []).append(expression)
        self._behaviours.add(type_, expression)

    def _schedule(self, groups: dict[Takes, list[Component]]) -> None:
        """Takes on those for which it now has all the types."""
        entries = self.entries
        self.budget.owe(len(groups))
        for takes, group in groups.items():
            if all(map(entries.get, takes)):
                self._groups.append((sum([entries[own][0].cost for own in takes]), group))

    def _grow(self) -> Iterator[bool]:
        """Enumerates everything, and yields after each batch so that it can be paused.

        It only owes its steps, since an end of the budget would end it for good.
        """
        for cost in range(1, 1 + (_MAX_COST if self.variables else _MAX_CONSTANT_COST)):
            self.cost = cost
            yield True
            for type_, leaf in self._waiting.pop(cost, ()):
                seen = self._seen.setdefault(type_, set())
                if not leaf.args or leaf.values not in seen:  # rows are few, so keep each variable
                    seen.add(leaf.values)
                    self._add(type_, leaf)
            for least, group in self._groups[:]:
                for component in group[:]:
                    if least + component.cost > cost:
                        break
                    self.budget.owe(2)
                    if self._may_apply(component):
                        yield from self._apply(component, cost)

    def _may_apply(self, component: Component) -> bool:
        """Without variables, only constructors can make anything new."""
        if component.gives.head in _CONTAINERS and self.cost > self.container_cost_limit:
            return False
        return bool(self.variables or component.constructs)

    def _apply(self, component: Component, cost: int) -> Iterator[bool]:
        """Tries a component on all arguments that bring it to a cost. It is the innermost loop."""
        gives, function = component.gives, component.function
        is_container, may_narrow = gives.head in _CONTAINERS, has_any(gives)
        size = self.rows * (_ROOM_FOR_A_CONTAINER if is_container else 1)
        seen = self._seen.setdefault(gives, set())
        for args in self._due_arguments(component, cost):
            uses, partial = 0, False  # a bit for each variable, and whether it fails in some row
            for arg in args:
                uses |= arg.uses
                partial |= arg.partial
            self.size += 1
            if not self.size % _BATCH:
                self.budget.owe(_BATCH * (2 + self.rows // _ROWS_FOR_A_STEP))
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
                values = self._where_defined(component, columns)
                partial = FAILED in values
            if values and values not in seen:
                seen.add(values)
                self.vocabulary.room -= size
                # That may be less than `cost`, where an argument was offered late.
                own = component.price(args) + sum([arg.cost for arg in args])
                expression = Expression(component, args, own, values, uses, partial)
                if may_narrow:
                    self._add_narrowed(gives, expression)
                else:
                    self._add(gives, expression)

    def _where_defined(self, component: Component, columns: Sequence[Values]) -> Values:
        """The values, with `FAILED` where there is none. It is empty if most shown rows fail."""
        values: list[Value] = []
        failures_left = self.shown // 2
        for row in zip(*columns, strict=True):
            try:
                value = FAILED if FAILED in row else component.function(*row)
            except FAILURES:
                value = FAILED
            if value is FAILED and len(values) < self.shown:
                failures_left -= 1
                if failures_left < 0:
                    return ()
            values.append(value)
        return tuple(values)

    def _add_narrowed(self, type_: Type, expression: Expression) -> None:
        narrow = self.narrow(type_, expression)
        seen = self._seen.setdefault(narrow, set())
        if narrow is type_ or expression.values not in seen:
            seen.add(expression.values)
            self._add(narrow, expression)


def _sums(pools: Sequence[Iterable[int]], total: int) -> Iterator[list[int]]:
    """The ways to take a cost from each pool so that they add up. Each pool is in rising order."""
    first, *others = pools
    for cost in list(first):
        if cost >= total:
            return
        if len(others) > 1:
            yield from ([cost, *rest] for rest in _sums(others, total - cost))
        elif total - cost in others[0]:
            yield [cost, total - cost]


def _any_uses(args: Arguments, variables: int) -> bool:
    return any(arg.uses & variables for arg in args)
