"""Finds loops that keep a running number, and whose result is something about the values it took.

    f([True, True, False, True]) = 2

The *tally* goes up at each True and back to 0 otherwise, so it is 1, 2, 0, 1. The result is the
greatest of these. The two variables are learned one at a time: each way to keep a tally is run,
and then each reading is tried on its values.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise, permutations

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.expressions import FAILED, FAILURES, Expression, Values
from refold.synthesis.search.loops.items import Items
from refold.synthesis.search.loops.sources import Source, sources
from refold.synthesis.search.recursion.favourites import applied, as_a_test, variable
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.recursion.stateful.brackets import BRACKETS
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.loops import fold_over, free_variables
from refold.terms.matching import substitute
from refold.terms.program import Definition, Equation, claim, fresh
from refold.terms.spelling import drop, plus
from refold.terms.term import FALSE, NIL, Lit, Op, Term, Var, app
from refold.terms.types import BOOL, NUMBERS, pair_of
from refold.terms.walk import variables

_COST = 10
_EFFORT_FOR_ITEMS, _MOST_FOR_ITEMS = 4, 1_500
_TESTS, _PAIRED_TESTS, _AMOUNTS = 30, 6, 2
_FOR_A_FLOOR, _FOR_AN_END, _FOR_NEIGHBOURS = 5, 3, 2
_TALLY = Var("the tally")
_OF_STREAKS = "longest streak run consecutive successive contiguous unbroken"
_OF_STRETCHES = "contiguous consecutive subarray sublist stretch"
_OF_LEVELS = "balanced nested nesting depth deepest brackets parentheses"


@dataclass(frozen=True)
class _Update:
    term: Term
    """Of `_TALLY` and the item."""
    cost: int
    function: Callable[[Value, int], Value]
    """Of the tally, and the item's row."""
    start: int = 0
    may_fall: bool = True
    summary: str = _OF_LEVELS


_UP = _Update(plus(_TALLY, 1), 0, lambda tally, _: tally + 1)
_DOWN = _Update(plus(_TALLY, -1), 2, lambda tally, _: tally - 1)
_SAME = _Update(_TALLY, 0, lambda tally, _: tally)
_RESET = _Update(Lit(0), 1, lambda *_: 0, 0, False, _OF_STREAKS)
_ANEW = _Update(Lit(1), 1, lambda *_: 1, 1, False, _OF_STREAKS)


class Tallies:
    def __init__(self, problem: Problem) -> None:
        self._problem, self._vocabulary = problem, problem.bank.vocabulary
        self._items: dict[Values, Items] = {}
        self._lifts = {own: problem.lift(own) for own in (_OF_STREAKS, _OF_STRETCHES, _OF_LEVELS)}

    def found(self, effort: int) -> Iterator[Solution]:
        bank = self._problem.bank
        if not bank.affords(_COST + _FOR_AN_END - max(self._lifts.values())):
            return
        for source in _with_neighbours(sources(bank)[:1]):
            key = source.expression.values
            if key not in self._items:
                self._items[key] = Items(source, bank, True, lambda inner: Deducer(inner, 0))
            items = self._items[key]
            items.bank.grow(min(_MOST_FOR_ITEMS, effort // _EFFORT_FOR_ITEMS))
            for update in _updates(items):
                cost = _COST + source.expression.cost + update.cost - self._lifts[update.summary]
                if bank.affords(cost):
                    with suppress(*FAILURES):
                        yield from self._read(items, update, cost)

    def _read(self, items: Items, update: _Update, cost: int) -> Iterator[Solution]:
        """The readings of this tally that give the outputs."""
        readings = dict(_OF_BALANCE if self._vocabulary.gives is BOOL else _OF_SIZE)
        for example in items.longest_first:
            rows, output = items.groups[example], self._problem.outputs[example]
            items.bank.budget.spend(2 + len(rows) // 2)
            values = [update.start]
            for row in rows:
                values.append(update.function(values[-1], row))
            readings = {name: read for name, read in readings.items() if read(values) == output}
            if not readings:
                return
        for name in readings:
            if name == "balanced" and update.may_fall:
                yield Solution(self._balanced(items, update), cost)
            elif name == "last":
                yield Solution(self._folded(items, update, None), cost + _FOR_AN_END)
            elif name != "balanced":
                price = max(0, self._vocabulary.prices.operation(name) - _FOR_AN_END)
                yield Solution(self._folded(items, update, name), cost + price)

    def _folded(self, items: Items, update: _Update, extreme: str | None) -> Definitions:
        table, source, start = self._problem.table, term_of(items.source), Lit(update.start)
        taken = {own.name for own in variables(items.pattern, *table.parameters)}
        tally, best = Var(claim(["current"], taken)), Var(claim(["best"], taken))
        step = _with_tally(update, tally)
        body: Term
        if extreme:
            both = app(Op.TUPLE, step, app(extreme, best, step))
            state, starts = app(Op.TUPLE, tally, best), app(Op.TUPLE, start, start)
            body = app(Op.INDEX, fold_over(state, items.pattern, both, starts, source), Lit(1))
        else:
            body = fold_over(tally, items.pattern, step, start, source)
        if update.start:
            body = app(Op.IF, app(Op.EQ, app("len", source.args[0]), Lit(0)), Lit(0), body)
        return (Definition.of(table.name, table.parameters, body),)

    def _balanced(self, items: Items, update: _Update) -> Definitions:
        table = self._problem.table
        taken = {own.name for own in variables(items.pattern, *table.parameters)}
        tally, rest = Var(claim(["depth"], taken)), Var(claim(["rest"], taken))
        helper = fresh([f"{table.name}_loop"], {*self._problem.taken, table.name})
        step = _with_tally(update, tally)
        fixed = [own for own in table.parameters if own in free_variables(step)]
        again = app(Op.IF, app(Op.LT, step, Lit(0)), FALSE, app(helper, rest, *fixed, step))
        equations = (
            Equation((NIL, *fixed, tally), app(Op.EQ, tally, Lit(0))),
            Equation((app(Op.CONS, items.pattern, rest), *fixed, tally), again),
        )
        call = app(helper, term_of(items.source), *fixed, Lit(0))
        return Definition.of(table.name, table.parameters, call), Definition(helper, equations)


_Reading = Callable[[Sequence[Value]], Value]
_OF_SIZE: dict[str, _Reading] = {"max": max, "min": min, "last": lambda values: values[-1]}
_OF_BALANCE: dict[str, _Reading] = {"balanced": lambda values: min(values) == values[-1] == 0}


def _updates(items: Items) -> Iterator[_Update]:
    """Not those that only count or add, which need no state."""
    bank = items.bank

    def of_the_item(expressions: Sequence[Expression]) -> Iterator[Expression]:
        own = (one for one in expressions if items.depends_on_item(one) and not one.partial)
        return (one for one in own if items.index not in variables(term_of(one)))

    likeliest = islice(of_the_item(bank.of(BOOL)), _TESTS)
    tests = [as_a_test(test, bank.vocabulary.prices) for test in likeliest]
    if _are_neighbours(term_of(items.source)):
        yield from (_either(test, _UP, _ANEW) for test in tests)
        first, second = variable(bank, 0), variable(bank, 1)
        minus = bank.vocabulary.find(Op.SUB, *items.type_.args)
        if minus and minus.gives in NUMBERS:  # the greatest rise, or fall, from one item to a later
            yield from _of_an_amount(applied(minus, 0, second, first))
            yield from _of_an_amount(applied(minus, 0, first, second))
        return
    for type_ in NUMBERS:
        for amount in islice(of_the_item(bank.of(type_)), _AMOUNTS):
            yield from _of_an_amount(amount)
    for test in tests:
        for other in _RESET, _DOWN:
            yield _either(test, _UP, other)
        yield _either(test, _RESET, _UP)
    equalities = [test for test in tests if term_of(test).head is Op.EQ][:_PAIRED_TESTS]
    for opens, closes in permutations(equalities, 2):
        # Whoever counts one kind of item up counts another down, so that test comes cheaper.
        falls = _either(closes.with_extra_cost(-closes.cost // 2), _DOWN, _SAME)
        if _are_brackets(opens, closes):
            falls = replace(falls, cost=0)
        yield _either(opens, _UP, falls)


def _are_brackets(opens: Expression, closes: Expression) -> bool:
    """Whether they test for an opening bracket, and for the one that closes it."""
    marks = tuple(term_of(test).args[1] for test in (opens, closes))
    return any(marks == tuple(map(Lit, pair)) for pair in BRACKETS)


def _of_an_amount(amount: Expression) -> Iterator[_Update]:
    """A sum that starts again where it would pass 0."""
    total, cost = app(Op.ADD, _TALLY, term_of(amount)), amount.cost + _FOR_A_FLOOR

    def step(extreme: Callable[[Value, Value], Value], tally: Value, row: int) -> Value:
        return extreme(0, tally + amount.values[row])

    for name, extreme in ("max", max), ("min", min):
        yield _Update(
            app(name, Lit(0), total), cost, partial(step, extreme), 0, False, _OF_STRETCHES
        )


def _either(test: Expression, then: _Update, otherwise: _Update) -> _Update:
    verdicts = test.values

    def function(tally: Value, row: int) -> Value:
        return (then if verdicts[row] else otherwise).function(tally, row)

    term = app(Op.IF, term_of(test), then.term, otherwise.term)
    cost = test.cost + then.cost + otherwise.cost
    return replace(otherwise if then.may_fall else then, term=term, cost=cost, function=function)


def _with_tally(update: _Update, tally: Term) -> Term:
    return substitute(update.term, {_TALLY: tally})


def _with_neighbours(lists: Sequence[Source]) -> Iterator[Source]:
    """Each list, and the pairs of neighbours in it."""
    for source in lists:
        yield source
        items, own = term_of(source.expression), source.expression
        values = tuple(tuple(pairwise(v)) if type(v) is tuple else FAILED for v in own.values)
        cost = own.cost + _FOR_NEIGHBOURS
        pairs = Expression(app("zip", items, drop(items)), (), cost, values, own.uses)
        if any(value and value is not FAILED for value in values):
            yield Source(pairs, pair_of(source.item, source.item))


def _are_neighbours(source: Term) -> bool:
    return source.head == "zip" and source.args[1:] == (drop(source.args[0]),)
