"""Finds loops that list each value of their state. The outputs give examples for the step.

    f([3, None, 5, None]) = [3, 3, 5, 5]

shows that the state 3 and the item None give 3, that 3 and 5 give 5, and so on. So the step is a
smaller task. The start is then whatever gives the first item of each output.
"""

from collections.abc import Iterator
from itertools import islice

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import Expression, Values, attempt, compiled
from refold.synthesis.search.loops.sources import Source, sources
from refold.synthesis.search.recursion.favourites import offer_arithmetic
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.terms import term_of
from refold.terms.loops import fold_over
from refold.terms.program import Definition, claim
from refold.terms.term import NIL, NONE, Lit, Op, Var, app

_COST = 11
_STARTS, _STEPS = 8, 3
_STATE_OR_ITEM = 1
"""Their cost. They are nearly sure to be used."""

_FEWEST_ROWS = 3
_SHARE_OF_EFFORT = 4


class Scans:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._outer = problem, problem.bank
        taken = {own.name for own in problem.table.parameters}
        self._state, self._item, self._result = (
            Var(claim([wish], taken)) for wish in ("current", "x", "result")
        )
        self._type = problem.bank.vocabulary.gives.args[0]
        self._inputs = list(zip(*(own.values for own in self._outer.variables), strict=True))
        self._deducer: Deducer | None = None

    def found(self, effort: int) -> Iterator[Solution]:
        outputs = self._problem.outputs
        source = next(filter(self._is_as_long, sources(self._outer)[:1]), None)
        if source is None or not self._outer.affords(_COST + source.expression.cost):
            return
        rows: list[Values] = []
        for inputs, items, states in zip(
            self._inputs, source.expression.values, outputs, strict=False
        ):
            later = items[len(items) + 1 - len(states) :]
            rows += ((*own, *inputs) for own in zip(states[1:], states, later, strict=False))
        if len(rows) < _FEWEST_ROWS:
            return
        wanted, *columns = zip(*rows, strict=True)
        self._deducer = deducer = self._deducer or Deducer(self._bank(source, columns), loops=0)
        deducer.grow(effort // _SHARE_OF_EFFORT)
        steps = deducer.explain(self._type, wanted, 2, is_whole=True)[:_STEPS]
        for step in steps or deducer.with_cases(self._type, wanted):
            if step.uses & 1:
                for start in self._starts(source, step):
                    cost = _COST + source.expression.cost + step.cost + start.cost
                    yield Solution(self._written(source, start, step), cost)

    def _is_as_long(self, source: Source) -> bool:
        """Or one shorter in each example, where the outputs list the start too."""
        pairs = zip(self._problem.outputs, source.expression.values, strict=False)
        return {len(states) - len(items) for states, items in pairs} in ({0}, {1})

    def _lists_its_start(self, source: Source) -> bool:
        return len(self._problem.outputs[0]) > len(source.expression.values[0])

    def _bank(self, source: Source, columns: list[Values]) -> Bank:
        outer = self._outer
        typed = [(self._state, self._type), (self._item, source.item)]
        variables = [
            Variable(*own, values, _STATE_OR_ITEM)
            for own, values in zip(typed, columns, strict=False)
        ]
        for own, values in zip(outer.variables, columns[len(typed) :], strict=True):
            variables.append(Variable(own.term, own.type_, values))
        bank = Bank(outer.vocabulary, variables, len(columns[0]), len(columns[0]), outer.budget)
        bank.overhead = _COST + source.expression.cost
        offer_arithmetic(bank, Op.ADD, 0, 1)
        return bank

    def _starts(self, source: Source, step: Expression) -> Iterator[Expression]:
        """The cheapest that fits, if there is one."""
        outer, function = self._outer, compiled(step)
        none = Expression(NONE, (), outer.literal(None).cost, (None,) * outer.rows)
        for start in *outer.of(self._type)[:_STARTS], none:
            firsts = start.values
            if not self._lists_its_start(source):
                rows = zip(start.values, source.expression.values, self._inputs, strict=False)
                firsts = tuple(
                    attempt(function, (state, *items[:1], *inputs))
                    for state, items, inputs in islice(rows, outer.shown)
                )
            pairs = zip(firsts, self._problem.outputs, strict=False)
            if all(states[0] == first for first, states in pairs if states):
                yield start
                return

    def _written(self, source: Source, start: Expression, step: Expression) -> Definitions:
        table, first, new = self._problem.table, term_of(start), term_of(step)
        listed = app(Op.CONS, first, NIL) if self._lists_its_start(source) else NIL
        state, starts = app(Op.TUPLE, self._state, self._result), app(Op.TUPLE, first, listed)
        both = app(Op.TUPLE, new, app(Op.ADD, self._result, app(Op.CONS, new, NIL)))
        fold = fold_over(state, self._item, both, starts, term_of(source.expression))
        return (Definition.of(table.name, table.parameters, app(Op.INDEX, fold, Lit(1))),)
