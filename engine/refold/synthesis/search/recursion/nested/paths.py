"""Finds loops that follow a path of keys down a nested dictionary, and stop where one is missing.

    f({"a": {"b": 1}}, "a.b") = 1           f({"a": {"b": 1}}, "a.c") = None

Each list in the bank is tried as the keys. `path.split(".")` leads to the first output, and to
nothing in the second example, so None is the default.
"""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import product
from operator import getitem

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.enumeration.bank import Variable
from refold.synthesis.search.expressions import FAILED, Expression, Values, attempt
from refold.synthesis.search.loops.sources import sources
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import FrozenDict, Value
from refold.terms.loops import fold_over, free_variables
from refold.terms.program import Definition, Equation, fresh
from refold.terms.term import FALSE, NIL, TRUE, App, Lit, Op, Term, Var, app

_COST, _FOR_A_CONSTANT = 7, 3
_SOURCES = 12
_USUAL_DEFAULTS = None, False, 0, -1, ""


def lookups(problem: Problem, _effort: int) -> Iterator[Solution]:
    bank = problem.bank
    tables = [own for own in bank.variables if any(map(_is_nested, own.values[: bank.shown]))]
    if tables and len(bank.variables) > 1:
        for table, source in product(tables, sources(bank)[:_SOURCES]):
            yield from _along(problem, table, source.expression)


def _along(problem: Problem, table: Variable, source: Expression) -> Iterator[Solution]:
    outputs, paths = problem.outputs, source.values[: problem.bank.shown]
    ends = tuple(map(_end, table.values, paths))
    if all(end is FAILED or len(path) < 2 for end, path in zip(ends, paths, strict=True)):
        return
    whole, keys, cost = table.term, term_of(source), _COST + source.cost
    if tuple(map(partial(attempt, reduce, getitem), paths, table.values)) == outputs:
        yield Solution(_unguarded(problem, whole, keys), cost)
        for own in problem.table.parameters:  # one that is left over may be the default
            if own not in free_variables(whole, keys):
                yield Solution(_guarded(problem, whole, keys, whole, own), cost + VARIABLE)
    elif tuple(end is not FAILED for end in ends) == outputs:
        yield Solution(_guarded(problem, whole, keys, TRUE, FALSE), cost + _FOR_A_CONSTANT)
    elif all(end is FAILED or end == output for end, output in zip(ends, outputs, strict=True)):
        missing = [row for row, end in enumerate(ends) if end is FAILED]
        for default, price in _defaults(problem, missing):
            yield Solution(_guarded(problem, whole, keys, whole, default), cost + price)


def _defaults(problem: Problem, rows: list[int]) -> Iterator[tuple[Term, int]]:
    """What gives the outputs of these rows, with its cost."""
    outputs: Values = tuple(problem.outputs[row] for row in rows)
    for own in problem.bank.variables:
        if tuple(own.values[row] for row in rows) == outputs:
            yield own.term, VARIABLE
    for constant in _USUAL_DEFAULTS:
        if all(type(own) is type(constant) and own == constant for own in outputs):
            yield Lit(constant), _FOR_A_CONSTANT


def _unguarded(problem: Problem, table: Term, keys: Term) -> Definitions:
    """Where no example misses a key. It goes through lists too."""
    name, parameters = problem.table.name, problem.table.parameters
    inner, key = (Var(fresh([wish], {own.name for own in parameters})) for wish in ("value", "key"))
    body = fold_over(inner, key, app(Op.INDEX, inner, key), table, keys)
    return (Definition.of(name, parameters, body),)


def _guarded(
    problem: Problem, table: Term, keys: Term, at_the_end: Term, default: Term
) -> Definitions:
    name, parameters = problem.table.name, problem.table.parameters
    helper = fresh([f"{name}_loop"], {*problem.taken, name})
    key, rest = (Var(fresh([wish], {own.name for own in parameters})) for wish in ("key", "rest"))
    fixed = free_variables(default)
    goes_on = app(Op.AND, app("isinstance", table, App("Dict")), app(Op.IN, key, table))
    again = app(helper, app(Op.INDEX, table, key), rest, *fixed)
    equations = (
        Equation((table, NIL, *fixed), at_the_end),
        Equation((table, app(Op.CONS, key, rest), *fixed), app(Op.IF, goes_on, again, default)),
    )
    call = app(helper, table, keys, *fixed)
    return Definition.of(name, parameters, call), Definition(helper, equations)


def _end(value: Value, keys: Values) -> Value:
    for key in keys:
        if not isinstance(value, FrozenDict) or key not in value:
            return FAILED
        value = value[key]
    return value


def _is_nested(value: Value) -> bool:
    return isinstance(value, FrozenDict) and any(isinstance(v, FrozenDict) for v in value.values())
