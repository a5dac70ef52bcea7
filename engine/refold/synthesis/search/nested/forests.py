"""The nodes of the examples, as the rows of a smaller task.

`f(Node("a", [Node("b", [])]), 5)` has two nodes. A body sees the fields of one, and the other
parameters: ("a", [Node("b", [])], 5) in the first row, and ("b", [], 5) in the second. If the
calls count the 5 down, the second row has 4.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.expressions import FAILURES, Values
from refold.synthesis.search.nested.nesting import Nesting
from refold.synthesis.search.nested.nestings import nestings
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.problem import Problem
from refold.terms.frozen import Value
from refold.terms.program import Definition, Equation, claim
from refold.terms.spelling import plus
from refold.terms.term import App, Term, Var
from refold.terms.types import ANY, INT

_COST = 4
"""Of the recursion itself. A function that is given a tree seldom stays at its root."""

_FOR_A_COUNTER = 4
_EXTRA_NODES = 8
"""Of made-up inputs, which only keep different expressions apart."""


@dataclass(eq=False)
class Node:
    value: Value
    row: Values
    is_leaf: bool
    children: list[Node]

    def with_all_below(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.with_all_below()


class Forest:
    """A recursion on one parameter. It passes the others on, each with its shift added."""

    def __init__(
        self, problem: Problem, position: int, nesting: Nesting, shifts: dict[int, int]
    ) -> None:
        self.problem, self.nesting = problem, nesting
        self._position, self._shifts = position, shifts
        self.cost = _COST + _FOR_A_COUNTER * len(shifts)
        self._others = [i for i in range(len(problem.table.parameters)) if i != position]
        rows = list(zip(*(own.values for own in problem.bank.variables), strict=True))
        self.roots = list(map(self._roots, rows[: problem.bank.shown]))
        """For each example."""
        self.nodes = [n for roots in self.roots for root in roots for n in root.with_all_below()]
        self._made_up: list[Node] = []
        for row in rows[problem.bank.shown :]:
            with suppress(*FAILURES):
                self._made_up += (n for root in self._roots(row) for n in root.with_all_below())
        self._taken = {own.name for own in problem.table.parameters}

    def bank(self, nodes: Sequence[Node]) -> Bank:
        """With a row for each of these nodes."""
        outer, cases = self.problem.bank, {node.is_leaf for node in nodes}
        extra = [node for node in self._made_up if node.is_leaf in cases][:_EXTRA_NODES]
        columns = list(zip(*(node.row for node in (*nodes, *extra)), strict=True))
        variables = []
        for part, values in zip(self.nesting.parts, columns, strict=False):
            type_ = outer.vocabulary.types.narrowed(ANY, values[: len(nodes)])
            variables.append(Variable(part.term, type_, values, part.cost))
        for position, values in zip(self._others, columns[len(variables) :], strict=True):
            own = outer.variables[position]
            variables.append(Variable(own.term, own.type_, values, VARIABLE))
        bank = Bank(outer.vocabulary, variables, len(nodes) + len(extra), len(nodes), outer.budget)
        bank.overhead = self.cost
        return bank

    def new_variable(self, wish: str) -> Var:
        return Var(claim([wish], set(self._taken)))

    @property
    def top(self) -> Term:
        """The list that the function loops over: a tree's children, or the nodes of a forest."""
        if self.nesting.is_forest:
            return self.nesting.listed(self.problem.table.parameters[self._position])
        return self.nesting.inner.term

    def call(self, argument: Term) -> Term:
        table = self.problem.table
        arguments = [plus(own, self._shifts.get(i, 0)) for i, own in enumerate(table.parameters)]
        arguments[self._position] = argument
        return App(table.name, tuple(arguments))

    def definitions(self, body: Term) -> Definitions:
        patterns: list[Term] = list(self.problem.table.parameters)
        if not self.nesting.is_forest:
            patterns[self._position] = self.nesting.node
        return (Definition(self.problem.table.name, (Equation(tuple(patterns), body),)),)

    def _roots(self, row: Values) -> list[Node]:
        return [self._node(root, row) for root in self.nesting.roots(row[self._position])]

    def _node(self, value: Value, row: Values) -> Node:
        nesting, passed = self.nesting, list(row)
        for position, shift in self._shifts.items():
            passed[position] += shift
        children = [self._node(child, tuple(passed)) for child in nesting.children(value)]
        own = *(part.of(value) for part in nesting.parts), *(row[i] for i in self._others)
        return Node(value, own, nesting.is_leaf(value), children)


def forests(problem: Problem) -> Iterator[Forest]:
    """For each parameter that is nested. An integer beside it may count the levels."""
    bank, parameters = problem.bank, problem.table.parameters
    columns = [own.values[: bank.shown] for own in bank.variables]
    types = bank.vocabulary.takes
    counters = [i for i, own in enumerate(types) if own is INT and None not in columns[i]]
    for position, parameter in enumerate(parameters):
        taken = {own.name for own in parameters}
        for nesting in nestings(
            parameter, types[position], columns[position], taken, bank.vocabulary
        ):
            yield Forest(problem, position, nesting, {})
            for counter in counters:
                shift = -1 if any(columns[counter]) else 1
                yield Forest(problem, position, nesting, {counter: shift})
