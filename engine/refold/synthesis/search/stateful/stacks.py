"""Finds loops that put each item on a list, unless it goes together with the last one there.

    f([(1, 3), (2, 6), (8, 10)]) = [(1, 6), (8, 10)]

The item (2, 6) passes a test against the last one, (1, 3), and so is merged into it. Each way to
merge is run with each test. There are four ways:

    [.., (a, b)] and (x, y)     [.., (a, max(b, y))], or another second part
    [.., (a, b)] and x          [.., (a, x)], where a new range is (x, x)
    [.., [a, b]] and x          [.., [a, b, x]], where a new group is [x]
    [.., b] and x               [..], as both cancel out
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Expression,
    Values,
    attempt,
    combine,
    compiled,
)
from refold.synthesis.search.favourites import offer_arithmetic
from refold.synthesis.search.problem import Problem, Solution
from refold.synthesis.search.sources import Source, sources
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.loops import fold_over
from refold.terms.matching import substitute
from refold.terms.program import Definition, claim
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.types import BOOL, STR, Type, list_of, pair_of
from refold.terms.values import make_list

_COST, _FOR_CANCELLING = 9, 4
_SOURCES, _SECOND_PARTS = 8, 6
_SHARE_OF_EFFORT, _EFFORT_FOR_A_TEST = 2, 12
_MOST_ROWS = 18
_LAST, _ITEM = Var("the last"), Var("the item")


def _part(whole: Term, position: int) -> Term:
    return app(Op.INDEX, whole, Lit(position))


def _listed(*items: Term) -> Term:
    return make_list(items)


@dataclass(frozen=True)
class _Way:
    """Its terms are of `_LAST` and `_ITEM`."""

    cost: int
    new: Term
    begin: Callable[[Value], Value]
    merged: Term | None
    """None if nothing is left of the two."""
    merge: Callable[[Value, Value, Values], Values]
    """Of the last, the item and the row of the test. It gives what replaces the last."""
    latest: Term = _LAST
    latest_of: Callable[[Value], Value] = lambda last: last
    """What an item is tested against."""


class Stacks:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._outer = problem, problem.bank
        self._inputs = list(zip(*(own.values for own in self._outer.variables), strict=True))
        self._banks: dict[Term, Bank] = {}

    def found(self, effort: int) -> Iterator[Solution]:
        for source in self._sources():
            items = term_of(source.expression)
            if not self._outer.affords(_COST + source.expression.cost + _FOR_CANCELLING):
                return
            if items not in self._banks:
                self._banks[items] = self._bank(source)
            bank = self._banks[items]
            bank.grow(effort // _SHARE_OF_EFFORT)
            width = _width(source.item)
            of_the_last, of_the_item = (1 << width) - 1, (1 << width) - 1 << width
            tests = (t for t in bank.of(BOOL) if t.uses & of_the_last and t.uses & of_the_item)
            ways = list(self._ways(source.item, bank))
            for test in islice(tests, effort // _EFFORT_FOR_A_TEST):
                for way in ways:
                    cost = bank.overhead + way.cost + test.cost
                    if self._outer.affords(cost) and self._fits(source, way, test):
                        yield Solution(self._written(items, way, term_of(test)), cost)

    def _sources(self) -> list[Source]:
        """The likeliest list, as it is and sorted, if the outputs are shorter."""
        lists, outputs = sources(self._outer)[:_SOURCES], self._problem.outputs
        if not lists:
            return []
        first, gives = lists[0], self._outer.vocabulary.gives
        pairs = list(zip(first.expression.values, outputs, strict=False))
        growth = {len(output) - len(items) for items, output in pairs}
        types = [
            list_of(own) for own in (first.item, list_of(first.item), pair_of(*[first.item] * 2))
        ]
        if (
            max(growth) > 0
            or min(growth) == 0
            or not (gives in types or gives is first.item is STR)
        ):
            return []
        in_order = self._outer.vocabulary.find("sorted", list_of(first.item))
        if in_order is None or gives is STR:
            return [first]
        ordered = combine(in_order, in_order.cost, first.expression)
        ordered.values = tuple(attempt(in_order.function, items) for items, _ in pairs)
        if FAILED in ordered.values or ordered.values == tuple(items for items, _ in pairs):
            return [first]
        return [first, Source(ordered, first.item)]

    def _bank(self, source: Source) -> Bank:
        """Its rows are neighbours, in both orders, and an item twice."""
        outer, item = self._outer, source.item
        rows = [
            (*_parts(one, item), *_parts(other, item), *inputs)
            for items, inputs in zip(
                source.expression.values[: outer.shown], self._inputs, strict=False
            )
            for a, b in pairwise(items)
            for one, other in ((a, b), (b, a), (a, a))
        ][:_MOST_ROWS]
        typed: list[tuple[Term, Type]] = [(_LAST, item), (_ITEM, item)]
        if _width(item) > 1:
            typed = [
                (_part(own, i), part) for own in (_LAST, _ITEM) for i, part in enumerate(item.args)
            ]
        costs = [1] * len(typed) + [own.cost for own in outer.variables]
        typed += [(own.term, own.type_) for own in outer.variables]
        columns = zip(typed, zip(*rows, strict=True), costs, strict=False)
        variables = [Variable(*own, values, cost) for own, values, cost in columns]
        bank = Bank(outer.vocabulary, variables, len(rows), len(rows), outer.budget)
        bank.overhead = _COST + source.expression.cost
        bank.needed = (1 << 2 * _width(item)) - 1
        if _width(item) == 1:
            offer_arithmetic(bank, Op.SUB, 1, 0)
        return bank

    def _ways(self, item: Type, bank: Bank) -> Iterator[_Way]:
        gives = self._outer.vocabulary.gives
        end = _part(_LAST, -1)
        if gives is list_of(list_of(item)):
            longer = app(Op.ADD, _LAST, _listed(_ITEM))
            yield _Way(
                0,
                _listed(_ITEM),
                lambda x: (x,),
                longer,
                lambda last, x, _: ((*last, x),),
                end,
                _end,
            )
        elif gives is list_of(pair_of(item, item)):
            new, longer = app(Op.TUPLE, _ITEM, _ITEM), app(Op.TUPLE, _part(_LAST, 0), _ITEM)
            yield _Way(
                0,
                new,
                lambda x: (x, x),
                longer,
                lambda last, x, _: ((last[0], x),),
                _part(_LAST, 1),
                _end,
            )
        elif _width(item) > 1:
            seconds = (own for own in bank.of(item.args[1]) if own.uses == _BOTH_SECOND_PARTS)
            yield from map(_with_second_part, islice(seconds, _SECOND_PARTS))
        else:
            yield _Way(_FOR_CANCELLING, _ITEM, lambda x: x, None, lambda *_: ())

    def _fits(self, source: Source, way: _Way, test: Expression) -> bool:
        passes, type_ = compiled(test), source.item
        rows = zip(source.expression.values, self._inputs, self._problem.outputs, strict=False)
        for items, inputs, output in rows:
            self._outer.budget.spend(2 + 2 * len(items))
            stack: list[Value] = []
            try:
                for item in items:
                    if stack:
                        row = (
                            *_parts(way.latest_of(stack[-1]), type_),
                            *_parts(item, type_),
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

    def _written(self, items: Term, way: _Way, test: Term) -> Definitions:
        table = self._problem.table
        taken = {own.name for own in table.parameters}
        stack, item = Var(claim(["result"], taken)), Var(claim(["x"], taken))
        shorter: Term = app(Op.SLICE, stack, NONE, Lit(-1), NONE)
        if way.merged:
            shorter = app(Op.ADD, shorter, _listed(way.merged))
        goes_on = app(Op.AND, app(Op.NE, stack, NIL), substitute(test, {_LAST: way.latest}))
        step = app(Op.IF, goes_on, shorter, app(Op.ADD, stack, _listed(way.new)))
        pattern: Term = item
        new: dict[Term, Term] = {_LAST: _part(stack, -1), _ITEM: item}
        if _part(_ITEM, 1) in subterms(step):
            pattern = App(Op.TUPLE, tuple(Var(claim([wish], taken)) for wish in "xy"))
            new |= {_ITEM: pattern, **{_part(_ITEM, i): own for i, own in enumerate(pattern.args)}}
        body = fold_over(stack, pattern, substitute(step, new), NIL, items)
        if self._outer.vocabulary.gives is STR:
            body = app("join", Lit(""), body)
        return (Definition.of(table.name, table.parameters, body),)


_BOTH_SECOND_PARTS = 0b1010


def _with_second_part(second: Expression) -> _Way:
    function, merged = compiled(second), app(Op.TUPLE, _part(_LAST, 0), term_of(second))
    return _Way(
        second.cost // 2,
        _ITEM,
        lambda x: x,
        merged,
        lambda last, _, row: ((last[0], function(row)),),
    )


def _width(item: Type) -> int:
    """How many variables stand for an item. A pair has one for each part."""
    return 2 if item.head == "Tuple" and len(item.args) == 2 else 1


def _parts(item: Value, type_: Type) -> Values:
    return tuple(item) if _width(type_) > 1 else (item,)


def _end(last: Value) -> Value:
    return last[-1]
