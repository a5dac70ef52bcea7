"""Finds loops that put each item on a list, unless it goes together with the last one there.

    f([(1, 3), (2, 6), (8, 10)]) = [(1, 6), (8, 10)]

The item (2, 6) passes a test against the last one, (1, 3), and so is merged into it. Each way to
merge, of those in `merges.py`, is run with each test.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Expression,
    compiled,
)
from refold.synthesis.search.loops.sources import Source, sources
from refold.synthesis.search.recursion.favourites import applied, offer_arithmetic
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.recursion.stateful.merges import (
    ITEM,
    LAST,
    Merge,
    may_give,
    merges,
    part,
    parts,
    width,
)
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.loops import fold_over
from refold.terms.matching import substitute
from refold.terms.program import Definition, claim
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.types import BOOL, STR, list_of
from refold.terms.values import make_list

_COST, _PART, _LEAST_TEST = 9, 1, 4
_SHARE_OF_EFFORT, _EFFORT_FOR_A_TEST = 2, 12
_MOST_ROWS = 20


class Stacks:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._outer = problem, problem.bank
        self._inputs = list(zip(*(own.values for own in self._outer.variables), strict=True))
        self._banks: dict[Term, Bank] = {}

    def found(self, effort: int) -> Iterator[Solution]:
        for source in self._sources():
            items = term_of(source.expression)
            if not self._outer.affords(_COST + source.expression.cost + _LEAST_TEST):
                return
            if items not in self._banks:
                self._banks[items] = self._bank(source)
            bank = self._banks[items]
            bank.grow(effort // _SHARE_OF_EFFORT)
            of_the_last = (1 << width(source.item)) - 1  # a bit for each of its variables
            of_the_item = of_the_last << width(source.item)
            tests = (t for t in bank.of(BOOL) if t.uses & of_the_last and t.uses & of_the_item)
            ways = list(merges(source.item, bank))
            for test in islice(tests, effort // _EFFORT_FOR_A_TEST):
                for way in ways:
                    cost = bank.overhead + way.cost + test.cost
                    if self._outer.affords(cost) and self._fits(source, way, test):
                        yield Solution(self._written(items, way, term_of(test)), cost)

    def _sources(self) -> list[Source]:
        """The likeliest list, as it is and sorted, if the outputs are shorter."""
        vocabulary, lists = self._outer.vocabulary, sources(self._outer)
        if not lists or not may_give(lists[0].item, vocabulary.gives):
            return []
        first, outputs = lists[0], self._problem.outputs
        shown = first.expression.values[: len(outputs)]
        growth = [len(output) - len(items) for items, output in zip(shown, outputs, strict=True)]
        if max(growth) > 0 or min(growth) == 0 or max(map(len, shown)) < 2:
            return []
        in_order = vocabulary.find("sorted", list_of(first.item))
        if in_order is None or vocabulary.gives is STR:
            return [first]
        ordered = applied(in_order, in_order.cost, first.expression)
        if FAILED in ordered.values[: len(shown)] or ordered.values[: len(shown)] == shown:
            return [first]
        return [first, Source(ordered, first.item)]

    def _bank(self, source: Source) -> Bank:
        """Its rows are neighbours, in both orders, and an item twice."""
        outer, item, lists = self._outer, source.item, source.expression.values
        rows = [
            (*parts(one, item), *parts(other, item), *inputs)
            for items, inputs in zip(lists[: outer.shown], self._inputs, strict=False)
            for a, b in pairwise(items)
            for one, other in ((a, b), (b, a), (a, a))
        ]
        rows = Random(0).sample(rows, min(len(rows), _MOST_ROWS))
        own = [Variable(LAST, item, (), _PART), Variable(ITEM, item, (), _PART)]
        if width(item) > 1:
            own = [Variable(part(v.term, i), item.args[i], (), _PART) for v in own for i in (0, 1)]
        columns = zip((*own, *outer.variables), zip(*rows, strict=True), strict=True)
        variables = [replace(variable, values=values) for variable, values in columns]
        bank = Bank(outer.vocabulary, variables, len(rows), len(rows), outer.budget)
        bank.overhead = _COST + source.expression.cost
        bank.needed = (1 << len(own)) - 1
        if width(item) == 1:
            offer_arithmetic(bank, Op.SUB, 1, 0)
            offer_arithmetic(bank, Op.ADD, 0, 1)
        return bank

    def _fits(self, source: Source, way: Merge, test: Expression) -> bool:
        passes, type_ = compiled(test), source.item
        rows = zip(source.expression.values, self._inputs, self._problem.outputs, strict=False)
        for items, inputs, output in rows:
            self._outer.budget.spend(2 + 2 * len(items))
            stack: list[Value] = []
            try:
                for item in items:
                    if stack:
                        row = (
                            *parts(way.latest_of(stack[-1]), type_),
                            *parts(item, type_),
                            *inputs,
                        )
                        if passes(row):
                            stack[-1:] = way.merge(stack[-1], item, row)
                            continue
                    stack.append(way.begin(item))
            except FAILURES:
                return False
            if tuple(stack) != tuple(output):
                return False
        return True

    def _written(self, items: Term, way: Merge, test: Term) -> Definitions:
        table = self._problem.table
        taken = {own.name for own in table.parameters}
        stack, item = Var(claim(["result"], taken)), Var(claim(["x"], taken))
        shorter: Term = app(Op.SLICE, stack, NONE, Lit(-1), NONE)
        if way.merged:
            shorter = app(Op.ADD, shorter, make_list([way.merged]))
        goes_on = app(Op.AND, app(Op.NE, stack, NIL), substitute(test, {LAST: way.latest}))
        step = app(Op.IF, goes_on, shorter, app(Op.ADD, stack, make_list([way.new])))
        pattern: Term = item
        new: dict[Term, Term] = {LAST: part(stack, -1), ITEM: item}
        if part(ITEM, 1) in subterms(step):
            pattern = App(Op.TUPLE, tuple(Var(claim([wish], taken)) for wish in "xy"))
            new |= {ITEM: pattern, **{part(ITEM, i): own for i, own in enumerate(pattern.args)}}
        body = fold_over(stack, pattern, substitute(step, new), NIL, items)
        if self._outer.vocabulary.gives is STR:
            body = app("join", Lit(""), body)
        return (Definition.of(table.name, table.parameters, body),)
