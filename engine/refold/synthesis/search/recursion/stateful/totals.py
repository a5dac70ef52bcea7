"""Finds loops that keep a running total, and stop where it crosses a bound.

    f([3, 4, 5, 1], 8) = [3, 4]

The totals are 3, 7, 12 and 13, and 12 is the first above the bound 8. The result may be the items
before that one, their number, its position, or whether there is one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from operator import ge, gt, lt

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.enumeration.bank import Variable
from refold.synthesis.search.expressions import FAILED, Values, attempt
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.terms.frozen import Value
from refold.terms.loops import free_variables
from refold.terms.matching import substitute
from refold.terms.program import Definition, Equation, claim, fresh
from refold.terms.spelling import plus
from refold.terms.term import FALSE, NIL, TRUE, Lit, Op, Term, Var, app
from refold.terms.types import INT, NUMBERS, list_of

_COST = 16
_SUMMARY = "running cumulative total balance until exceeds"
_COMPARISONS = {Op.GT: (gt, 0), Op.GE: (ge, 1), Op.LT: (lt, 0)}
"""Each with its extra cost."""

_ITEM, _INDEX, _REST = Var("the item"), Var("its position"), Var("the result for the rest")


@dataclass(frozen=True)
class _Reading:
    of: Callable[[Values, int], Value]
    """Of the items, and the position at which the total crosses: their number if it never does."""
    if_never: Term
    at_the_crossing: Term
    before_it: Term = _REST


def _position(default: Value) -> _Reading:
    return _Reading(lambda items, at: at if at < len(items) else default, Lit(default), _INDEX)


_READINGS = (
    _Reading(lambda items, at: items[:at], NIL, NIL, app(Op.CONS, _ITEM, _REST)),
    _Reading(lambda _, at: at, _INDEX, _INDEX),
    _Reading(lambda items, at: at < len(items), FALSE, TRUE),
    _Reading(lambda items, at: at == len(items), TRUE, FALSE),
    _position(-1),
    _position(None),
)


def crossings(problem: Problem, _effort: int) -> Iterator[Solution]:
    bank, cost = problem.bank, _COST - problem.lift(_SUMMARY)
    lists = [own for own in bank.variables if own.type_ in map(list_of, NUMBERS)]
    numbers = [own for own in bank.variables if own.type_ in NUMBERS]
    zero = Variable(Lit(0), INT, (0,) * bank.rows)
    uses = [(zero, own) for own in numbers] + [(own, zero) for own in numbers] or [(zero, zero)]
    for items, (start, bound), op in product(lists, uses, _COMPARISONS):
        crosses, extra = _COMPARISONS[op]
        rows = zip(items.values[: bank.shown], start.values, bound.values, strict=False)
        places = [attempt(_crossing, crosses, *row) for row in rows]
        bank.budget.spend(4 * len(places))
        if FAILED in places or max(places) < 2:  # so far, the total is only an item
            continue
        for reading in _READINGS:
            results = map(reading.of, items.values, places)
            if all(map(_is_the_same, results, problem.outputs)):
                written = _written(problem, reading, items.term, start.term, op, bound.term)
                yield Solution(written, cost + extra + VARIABLE * len(numbers))


def _crossing(
    crosses: Callable[[Value, Value], bool], items: Values, start: Value, bound: Value
) -> int:
    _, *totals = accumulate(items, initial=start)
    return next((i for i, total in enumerate(totals) if crosses(total, bound)), len(items))


def _is_the_same(result: Value, output: Value) -> bool:
    return isinstance(result, bool) == isinstance(output, bool) and bool(result == output)


def _written(
    problem: Problem, reading: _Reading, items: Term, start: Term, op: Op, bound: Term
) -> Definitions:
    table = problem.table
    taken = {own.name for own in table.parameters}
    item, rest, total, index = (Var(claim([wish], taken)) for wish in ("x", "rest", "total", "i"))
    helper = fresh([f"{table.name}_loop"], {*problem.taken, table.name})
    fixed, new = free_variables(bound), app(Op.ADD, total, item)
    counters = [index] if reading.at_the_crossing is _INDEX else []
    again = app(helper, rest, *fixed, *(plus(own, 1) for own in counters), new)
    own: dict[Term, Term] = {_ITEM: item, _INDEX: index, _REST: again}
    step = app(Op.IF, app(op, new, bound), reading.at_the_crossing, reading.before_it)
    equations = (
        Equation((NIL, *fixed, *counters, total), substitute(reading.if_never, own)),
        Equation((app(Op.CONS, item, rest), *fixed, *counters, total), substitute(step, own)),
    )
    call = app(helper, items, *fixed, *(Lit(0) for _ in counters), start)
    return Definition.of(table.name, table.parameters, call), Definition(helper, equations)
