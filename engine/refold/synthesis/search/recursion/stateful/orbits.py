"""Finds `while` loops on a number: a step is repeated until a test holds.

From 20, the step `n // 2` has the *orbit* 20, 10, 5, 2, 1, and `n == 1` ends it. The result may be
the number of steps (4), the last number (1), or the orbit itself. Only an orbit shows the step, as
a smaller task. For the other two, each step in the bank is run as far as the outputs say.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise, product

from refold.primitives.primitive import X
from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import (
    FAILED,
    Component,
    Expression,
    Loop,
    Values,
    attempt,
    combine,
    compiled,
)
from refold.synthesis.search.recursion.favourites import variable
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.program import Definition
from refold.terms.spelling import plus
from refold.terms.term import COMPARISONS, NIL, App, Lit, Op, Term, app
from refold.terms.types import BOOL, INT, NUMBERS

_COST, _COST_IF_SHOWN = 12, 7
_LEAST_TEST, _FOR_HALVING = 6, 6
_LONGEST_TO_AN_END = 20
_FACTORS, _SHIFTS = (1, 3, 5), (1, -1)
_LONGEST, _LARGEST = 200, 10**12
_EFFORT_FOR_A_STEP, _MOST_STEPS, _TESTS = 20, 400, 40
_SHARE_OF_EFFORT = 4
_FEWEST_ROWS, _MOST_ROWS = 4, 24

_Orbit = Sequence[Value]


class Orbits:
    """Of the parameter at one position."""

    def __init__(self, problem: Problem, position: int) -> None:
        self._problem, self._outer, self._position = problem, problem.bank, position
        rows = zip(*(own.values for own in self._outer.variables), strict=True)
        self._inputs = list(islice(rows, self._outer.shown))
        self._variable = self._outer.variables[position]
        self._tests: dict[Expression, Callable[[Values], Value]] = {}
        self._deducer: Deducer | None = None

    def found(self, effort: int) -> Iterator[Solution]:
        if not self._outer.affords(_COST + _LEAST_TEST):
            return
        tests = filter(self._is_a_bound, self._using_it(BOOL))
        self._tests = {test: compiled(test) for test in islice(tests, _TESTS)}
        if self._outer.vocabulary.gives in NUMBERS:
            yield from self._hidden(min(_MOST_STEPS, effort // _EFFORT_FOR_A_STEP))
        else:
            yield from self._shown(effort // _SHARE_OF_EFFORT)

    def _using_it(self, type_: Term) -> Iterator[Expression]:
        own = (entry for entry in self._outer.of(type_) if entry.uses >> self._position & 1)
        return (entry for entry in own if entry.args and _is_plain(entry))

    def _is_a_bound(self, test: Expression) -> bool:
        """Whether it compares the number itself, or a remainder of it."""
        term, number = term_of(test), self._variable.term
        sides = (side.args[0] if side.head is Op.MOD else side for side in term.args)
        return term.head in COMPARISONS and number in sides

    def _hidden(self, count: int) -> Iterator[Solution]:
        outputs, number = self._problem.outputs, self._variable.term
        are_counts = all(type(own) is int and 0 <= own <= _LONGEST for own in outputs)
        steps = list(islice(self._using_it(self._variable.type_), count))
        for step in *self._by_parity(), *steps:
            if not self._outer.affords(_COST + step.cost + _LEAST_TEST):
                continue
            function, again = compiled(step), self._call(step)
            for is_counted in (True, False) if are_counts else (False,):
                orbits = self._orbits(function, is_counted)
                for test in self._ending(orbits):
                    cases = (Lit(0), app(Op.ADD, Lit(1), again)) if is_counted else (number, again)
                    yield self._solution(test, *cases, _COST + step.cost)

    def _by_parity(self) -> Iterator[Expression]:
        """Steps that halve an even number, and make an odd one even."""
        if self._variable.type_ is not INT:
            return
        prices, number = self._outer.vocabulary.prices, variable(self._outer, self._position)
        is_even = app(Op.EQ, app(Op.MOD, X, Lit(2)), Lit(0))
        for factor, shift in product(_FACTORS, _SHIFTS):
            multiple, cost = X, _FOR_HALVING
            if factor > 1:
                multiple, cost = app(Op.MUL, Lit(factor), X), cost + prices.literal(factor)
            step = app(Op.IF, is_even, app(Op.FLOOR_DIV, X, Lit(2)), plus(multiple, shift))
            function = partial(_halved_or_made_even, factor, shift)
            yield combine(Component(step, function, (INT,), INT), cost, number)

    def _orbits(self, step: Callable[[Values], Value], is_counted: bool) -> list[_Orbit]:
        """Each as far as its output says. It is empty unless all get there, and some go round."""
        orbits: list[_Orbit] = []
        for inputs, output in zip(self._inputs, self._problem.outputs, strict=True):
            orbit = [inputs[self._position]]
            longest = output if is_counted else _LONGEST_TO_AN_END
            while (len(orbit) - 1 if is_counted else orbit[-1]) != output:
                self._outer.budget.spend()
                new = attempt(step, self._row(inputs, orbit[-1]))
                if (
                    new in (FAILED, None, *orbit[-2:])
                    or abs(new) > _LARGEST
                    or len(orbit) > longest
                ):
                    return []
                orbit.append(new)
            orbits.append(orbit)
        return orbits if max(map(len, orbits)) > 2 else []

    def _shown(self, effort: int) -> Iterator[Solution]:
        outputs, number, type_ = self._problem.outputs, self._variable.term, self._variable.type_
        pairs = list(zip(self._inputs, outputs, strict=True))
        if any(orbit[:1] != (inputs[self._position],) for inputs, orbit in pairs):
            return
        steps = {self._row(own, a): b for own, orbit in pairs for a, b in pairwise(orbit)}
        rows = list(steps)[:_MOST_ROWS]
        if len(rows) < _FEWEST_ROWS:
            return
        self._deducer = deducer = self._deducer or Deducer(self._bank(rows), loops=0)
        deducer.grow(effort)
        wanted = tuple(steps[row] for row in rows)
        for step in deducer.explain(type_, wanted, 2)[:1] or deducer.with_cases(type_, wanted):
            longer = app(Op.CONS, number, self._call(step))
            for test in self._ending(outputs):
                yield self._solution(
                    test, app(Op.CONS, number, NIL), longer, _COST_IF_SHOWN + step.cost
                )

    def _bank(self, rows: Sequence[Values]) -> Bank:
        outer, columns = self._outer, zip(*rows, strict=True)
        variables = [
            replace(own, values=c) for own, c in zip(outer.variables, columns, strict=True)
        ]
        bank = Bank(outer.vocabulary, variables, len(rows), len(rows), outer.budget)
        bank.overhead = _COST_IF_SHOWN
        return bank

    def _ending(self, orbits: Sequence[_Orbit]) -> Iterator[Expression]:
        """The cheapest two tests that hold at the end of each orbit, and nowhere before."""
        if not orbits:
            return iter(())
        self._outer.budget.spend(len(self._tests))
        pairs = list(zip(self._inputs, orbits, strict=True))
        wanted = [(self._row(own, orbit[-1]), True) for own, orbit in pairs]
        wanted += [(self._row(own, n), False) for own, orbit in pairs for n in orbit[-2::-1]]
        fitting = (
            test
            for test, function in self._tests.items()
            if all(attempt(function, row) is verdict for row, verdict in wanted)
        )
        return islice(fitting, 2)

    def _row(self, inputs: Values, number: Value) -> Values:
        return *inputs[: self._position], number, *inputs[self._position + 1 :]

    def _call(self, step: Expression) -> Term:
        table = self._problem.table
        return App(table.name, self._row(tuple(table.parameters), term_of(step)))

    def _solution(self, test: Expression, then: Term, otherwise: Term, cost: int) -> Solution:
        table, body = self._problem.table, app(Op.IF, term_of(test), then, otherwise)
        return Solution((Definition.of(table.name, table.parameters, body),), cost + test.cost)


def _halved_or_made_even(factor: int, shift: int, number: int) -> int:
    return factor * number + shift if number % 2 else number // 2


def _is_plain(expression: Expression) -> bool:
    """Whether it has no loop, and so can be compiled."""
    return not isinstance(expression.operation, Loop) and all(map(_is_plain, expression.args))
