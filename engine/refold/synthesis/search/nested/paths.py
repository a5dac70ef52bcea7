"""Finds loops that follow a path of keys down a nested dictionary, and stop where one is missing.

    f({"a": {"b": 1}}, "a.b") = 1           f({"a": {"b": 1}}, "a.c") = None

Each list in the bank is tried as the keys. `path.split(".")` leads to the first output, and to
nothing in the second example, so None is the default.
"""

from collections.abc import Iterator
from itertools import product

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.expected import common_constant
from refold.synthesis.search.expressions import FAILED, Values
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.problem import Problem, Solution
from refold.synthesis.search.sources import sources
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import FrozenDict, Value
from refold.terms.loops import free_variables
from refold.terms.program import Definition, Equation, fresh
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Term, Var, app

_COST, _FOR_A_CONSTANT = 7, 3
_SOURCES = 12


def lookups(problem: Problem, _effort: int) -> Iterator[Solution]:
    bank, outputs = problem.bank, problem.outputs
    tables = [own for own in bank.variables if any(map(_is_nested, own.values[: bank.shown]))]
    if not tables or len(bank.variables) < 2:
        return
    for table, source in product(tables, sources(bank)[:_SOURCES]):
        paths = source.expression.values[: bank.shown]
        ends = tuple(map(_end, table.values, paths))
        if not any(
            end is not FAILED and len(path) > 1 for end, path in zip(ends, paths, strict=True)
        ):
            continue
        keys, cost = term_of(source.expression), _COST + source.expression.cost
        if tuple(end is not FAILED for end in ends) == outputs:
            yield Solution(_written(problem, table.term, keys, TRUE, FALSE), cost + _FOR_A_CONSTANT)
        elif all(end is FAILED or end == output for end, output in zip(ends, outputs, strict=True)):
            missing = [row for row, end in enumerate(ends) if end is FAILED]
            for default, price in _defaults(problem, missing):
                yield Solution(
                    _written(problem, table.term, keys, table.term, default), cost + price
                )


def _defaults(problem: Problem, rows: list[int]) -> Iterator[tuple[Term, int]]:
    """What gives the outputs of these rows, with its cost."""
    if not rows:
        return
    outputs: Values = tuple(problem.outputs[row] for row in rows)
    for own in problem.bank.variables:
        if tuple(own.values[row] for row in rows) == outputs:
            yield own.term, VARIABLE
    if set(outputs) == {None}:
        yield NONE, _FOR_A_CONSTANT
    elif isinstance(constant := common_constant(outputs), int | float | str):
        yield Lit(constant), problem.bank.literal(constant).cost


def _written(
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
