"""Finds recursions that put a value at a path of keys, and make the dictionaries on the way.

    f({"a": {"b": 1}}, "a.c", 2) = {"a": {"b": 1, "c": 2}}          puts one value
    f({"a.b": 1, "a.c": 2}) = {"a": {"b": 1, "c": 2}}               puts each of a flat dictionary

Each list in the bank is tried as the path of the first. For the second, the keys are split at each
text in the bank, and at the marks in them.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product

from refold.synthesis.search.expressions import Values, attempt
from refold.synthesis.search.loops.sources import sources
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import FrozenDict, Value
from refold.terms.loops import fold_over
from refold.terms.program import Definition, claim, fresh
from refold.terms.spelling import drop
from refold.terms.term import NIL, App, Lit, Op, Term, Var, app
from refold.terms.types import STR

_COST = 12
_SOURCES = 12
_EMPTY = App(Op.DICT)


def placements(problem: Problem, _effort: int) -> Iterator[Solution]:
    outputs, table = problem.outputs, problem.table
    if not all(isinstance(own, FrozenDict) for own in outputs) or not any(map(_is_nested, outputs)):
        return
    name = fresh([f"{table.name}_put"], {*problem.taken, table.name})
    for body, cost in *_of_one(problem, name), *_of_all(problem, name):
        if body.head == name and set(body.args) == set(table.parameters):  # it needs no helper
            whole, keys, value = body.args
            yield Solution(
                (_putting(table.name, whole, keys, value, table.parameters),), _COST + cost
            )
        else:
            own = Var("table"), Var("keys"), Var("value")
            main = Definition.of(table.name, table.parameters, body)
            yield Solution((main, _putting(name, *own, own)), _COST + cost)


def _of_one(problem: Problem, put: str) -> Iterator[tuple[Term, int]]:
    bank = problem.bank
    pairs = [pair for pair in permutations(bank.variables, 2) if pair[0].type_.head == "Dict"]
    for (table, value), source in product(pairs, sources(bank)[:_SOURCES] if pairs else ()):
        rows = zip(
            table.values, source.expression.values, value.values, problem.outputs, strict=False
        )
        if all(attempt(_with, *row) == output for *row, output in rows):
            yield (
                app(put, table.term, term_of(source.expression), value.term),
                source.expression.cost,
            )


def _of_all(problem: Problem, put: str) -> Iterator[tuple[Term, int]]:
    bank = problem.bank
    taken = {own.name for own in problem.table.parameters}
    result, key, value = (Var(claim([wish], taken)) for wish in ("result", "key", "value"))
    for flat in bank.variables:
        tables = flat.values[: bank.shown]
        if flat.type_.head != "Dict" or flat.type_.args[0] is not STR or None in tables:
            continue
        marks = dict.fromkeys(
            m for own in tables for k in own for m in re.findall(r"[\W_]+", k or "")
        )
        for gap in *bank.given(STR), *map(bank.literal, marks):
            rows = zip(tables, gap.values, problem.outputs, strict=False)
            if all(attempt(_unflattened, *row) == output for *row, output in rows):
                step = app(put, result, app("split", key, term_of(gap)), value)
                entry, entries = app(Op.TUPLE, key, value), app("items", flat.term)
                yield fold_over(result, entry, step, _EMPTY, entries), gap.cost


def _putting(
    name: str, table: Term, keys: Term, value: Term, parameters: Sequence[Var]
) -> Definition:
    first = app(Op.INDEX, keys, Lit(0))
    below = {table: app("get", table, first, _EMPTY), keys: drop(keys)}
    inner = App(name, tuple(below.get(own, own) for own in parameters))
    put = app(Op.UNION, table, app(Op.DICT, first, inner))
    return Definition.of(name, parameters, app(Op.IF, app(Op.EQ, keys, NIL), value, put))


def _with(table: Value, keys: Values, value: Value) -> Value:
    if not keys:
        return value
    return FrozenDict(table | {keys[0]: _with(table.get(keys[0], FrozenDict()), keys[1:], value)})


def _unflattened(flat: Value, gap: str) -> Value:
    table = FrozenDict()
    for key, value in flat.items():
        table = _with(table, key.split(gap), value)
    return table


def _is_nested(table: Value) -> bool:
    return any(isinstance(held, FrozenDict) for held in table.values())
