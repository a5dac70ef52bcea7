"""Finds recursions on two nested dictionaries at once, which merge them level by level.

    f({"a": {"x": 1, "y": 2}}, {"a": {"x": 5}}) = {"a": {"x": 5, "y": 2}}

Where both have a dictionary under a key, the function calls itself. Where both have something
else, the examples show what it makes of the two: here 1 and 5 give 5. That is a smaller task.
"""

from collections.abc import Iterator

from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import Values
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import FrozenDict, Value
from refold.terms.loops import loop_over
from refold.terms.program import Definition, fresh
from refold.terms.term import App, Op, Term, Var, app
from refold.terms.types import ANY

_COST = 11
_RIVALS = 2


def merges(problem: Problem, effort: int) -> Iterator[Solution]:
    table, outer = problem.table, problem.bank
    if len(table.parameters) != 2:
        return
    conflicts: list[Values] = []
    rows = list(zip(*(own.values for own in outer.variables), problem.outputs, strict=False))
    if not all(_is_merge(a, b, output, conflicts) for a, b, output in rows) or not any(
        map(_goes_down, rows)
    ):
        return
    first, second = table.parameters
    key, value = (Var(fresh([wish], {first.name, second.name})) for wish in ("key", "value"))
    old = app(Op.INDEX, first, key)
    both = app(Op.AND, _is_nested(value), _is_nested(app("get", first, key)))
    for leaf, cost in _resolutions(problem, old, value, conflicts, effort):
        if leaf is not value:
            leaf = app(Op.IF, app(Op.IN, key, first), leaf, value)
        entry = app(Op.TUPLE, key, app(Op.IF, both, app(table.name, old, value), leaf))
        entries = loop_over(Op.MAP, app(Op.TUPLE, key, value), entry, app("items", second))
        body = app(Op.UNION, first, app("dict", entries))
        yield Solution((Definition.of(table.name, table.parameters, body),), _COST + cost)


def _resolutions(
    problem: Problem, old: Term, new: Term, conflicts: list[Values], effort: int
) -> Iterator[tuple[Term, int]]:
    """What to make of two values under one key, with its cost. Mostly the later one wins."""
    if all(later == made for _, later, made in conflicts):
        yield new, 0
    if not conflicts:
        yield old, 1
        return
    vocabulary = problem.bank.vocabulary
    olds, news, outputs = zip(*conflicts, strict=True)
    type_ = vocabulary.types.narrowed(ANY, (*olds, *news, *outputs))
    variables = [Variable(old, type_, olds), Variable(new, type_, news)]
    deducer = Deducer(Bank(vocabulary, variables, len(olds), len(olds), problem.bank.budget), 0)
    deducer.grow(effort)
    found = [own for own in deducer.explain(type_, outputs, 1) if own.uses & 1]
    yield from ((term_of(own), own.cost) for own in found[:_RIVALS])


def _is_merge(first: Value, second: Value, output: Value, conflicts: list[Values]) -> bool:
    """Adds to `conflicts` each two leaves under one key, with what the output has there."""
    if not _are_dictionaries(first, second, output) or output.keys() != {*first, *second}:
        return False
    for key, made in output.items():
        if key not in first or key not in second:
            if made != (first | second)[key]:
                return False
        elif not _are_dictionaries(first[key], second[key]):
            conflicts.append((first[key], second[key], made))
        elif not _is_merge(first[key], second[key], made, conflicts):
            return False
    return True


def _goes_down(row: Values) -> bool:
    first, second, _ = row
    return any(_are_dictionaries(held, second.get(key)) for key, held in first.items())


def _are_dictionaries(*values: Value) -> bool:
    return all(isinstance(value, FrozenDict) for value in values)


def _is_nested(value: Term) -> Term:
    return app("isinstance", value, App("Dict"))
