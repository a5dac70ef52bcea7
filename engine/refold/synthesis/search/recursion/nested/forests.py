"""The nodes of the examples, as the rows of a smaller task.

`f(Node("a", [Node("b", [])]), 5)` has two nodes. A body sees the fields of one, and the other
parameters: ("a", [Node("b", [])], 5) in the first row, and ("b", [], 5) in the second. If the
calls count the 5 down, the second row has 4.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import FAILURES, Values
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.recursion.nested.nesting import Nesting
from refold.synthesis.search.recursion.nested.nestings import nestings
from refold.synthesis.search.recursion.problem import Problem
from refold.terms.frozen import Value
from refold.terms.program import Definition, Equation, claim
from refold.terms.spelling import plus
from refold.terms.term import App, Term, Var
from refold.terms.types import ANY, INT, list_of

_COST = 4
"""Of the recursion itself. A function that is given a tree seldom stays at its root."""

_FOR_A_COUNTER, _FOR_NO_ROOT = 4, 2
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
        self,
        problem: Problem,
        position: int,
        nesting: Nesting,
        shifts: Mapping[int, int],
        parent: Nesting | None = None,
    ) -> None:
        """With a `parent`, the parameter is such a tree, and `nesting` is that of its children.

        The root is then no node itself, and a body sees the fields of a node's parent too.
        """
        self.problem, self.nesting, self.parent = problem, nesting, parent
        self._position, self._shifts = position, shifts
        self.cost = _COST + _FOR_A_COUNTER * len(shifts) + (_FOR_NO_ROOT if parent else 0)
        self.parts = [*nesting.parts, *(parent.fields if parent else ())]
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
        for part, values in zip(self.parts, columns, strict=False):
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
    def blank(self) -> Term | None:
        """A parameter that is "" in all the examples."""
        bank = self.problem.bank
        blanks = (own.term for own in bank.variables if set(own.values[: bank.shown]) == {""})
        return next(blanks, None)

    @property
    def top(self) -> Term:
        """The list that the function loops over: a tree's children, or the nodes of a forest."""
        if self.nesting.is_forest and not self.parent:
            return self.nesting.listed(self.problem.table.parameters[self._position])
        return (self.parent or self.nesting).inner.term

    @property
    def below(self) -> Term:
        """What the function is called on for a node of a forest."""
        return self.nesting.node if self.parent else self.nesting.inner.term

    def call(self, argument: Term, passed: Mapping[Term, Term] | None = None) -> Term:
        """`passed` has new values for other parameters."""
        table = self.problem.table
        arguments = [plus(own, self._shifts.get(i, 0)) for i, own in enumerate(table.parameters)]
        arguments = [(passed or {}).get(own, own) for own in arguments]
        arguments[self._position] = argument
        return App(table.name, tuple(arguments))

    def definitions(self, body: Term) -> Definitions:
        patterns: list[Term] = list(self.problem.table.parameters)
        if self.parent or not self.nesting.is_forest:
            patterns[self._position] = (self.parent or self.nesting).node
        return (Definition(self.problem.table.name, (Equation(tuple(patterns), body),)),)

    def _roots(self, row: Values) -> list[Node]:
        whole = row[self._position]
        roots = self.parent.children(whole) if self.parent else self.nesting.roots(whole)
        return [self._node(root, whole, row) for root in roots]

    def _node(self, value: Value, above: Value, row: Values) -> Node:
        nesting, passed = self.nesting, list(row)
        for position, shift in self._shifts.items():
            passed[position] += shift
        children = [self._node(child, value, tuple(passed)) for child in nesting.children(value)]
        own = [part.of(value) for part in nesting.parts]
        own += [part.of(above) for part in self.parts[len(own) :]]
        own += [row[position] for position in self._others]
        return Node(value, tuple(own), nesting.is_leaf(value), children)


def forests(problem: Problem) -> Iterator[Forest]:
    """For each parameter that is nested. An integer beside it may count the levels."""
    bank, parameters = problem.bank, problem.table.parameters
    vocabulary, types = bank.vocabulary, bank.vocabulary.takes
    columns = [own.values[: bank.shown] for own in bank.variables]
    counters = [i for i, own in enumerate(types) if own is INT and None not in columns[i]]
    for position, parameter in enumerate(parameters):
        taken, type_, trees = {own.name for own in parameters}, types[position], columns[position]
        for nesting in nestings(parameter, type_, trees, taken, vocabulary):
            yield Forest(problem, position, nesting, {})
            for counter in counters:
                yield Forest(
                    problem, position, nesting, {counter: -1 if any(columns[counter]) else 1}
                )
            if nesting.head and not nesting.is_forest:
                children = list(map(nesting.inner.of, trees))
                for own in nestings(parameter, list_of(type_), children, taken, vocabulary):
                    if own.head:
                        yield Forest(problem, position, own, {}, nesting)
