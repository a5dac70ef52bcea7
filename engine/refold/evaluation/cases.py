"""Equations with patterns, restated as one conditional term: the form that a trace has.

def len([]) = 0                      len(xs) = if xs == [] then 0 else 1 + len(xs[1:])
def len([x, *xs]) = 1 + len(xs)
"""

from collections.abc import Callable
from dataclasses import dataclass

from refold.budget import Budget
from refold.terms.matching import substitute
from refold.terms.program import Definition, Equation, Program, fresh
from refold.terms.spelling import drop
from refold.terms.term import (
    NIL,
    OMEGA,
    WILDCARD,
    App,
    Lit,
    Op,
    Term,
    Var,
    app,
    is_constructor,
    same_symbol,
)
from refold.terms.values import is_list
from refold.terms.walk import Recursion, run


@dataclass(frozen=True)
class _Row:
    """An equation on its way down the decision tree."""

    number: int
    tests: dict[Term, Term]
    """For each part of the arguments, the pattern that it has yet to match."""
    body: Term


Selector = Callable[[Term, Term, int], Term]
"""Given a value and the pattern that it matches, the term for one of its parts."""


def by_position(whole: Term, pattern: Term, position: int) -> Term:
    """The default selector: `whole[position]`, or `whole[1:]` for the rest of a list."""
    is_rest = pattern.head is Op.CONS and position == 1
    return drop(whole) if is_rest else app(Op.INDEX, whole, Lit(position))


def as_conditional(
    definition: Definition, program: Program, budget: Budget, select: Selector = by_position
) -> Equation:
    """The definition as one equation, whose patterns are all variables."""
    parameters = _parameters(definition)
    rows = [_row(n, e, parameters, select) for n, e in enumerate(definition.equations)]
    tree = _Tree(program, budget, lists_only=True)
    body = run(tree.decide(rows, {}))
    if len(tree.reached) < len(rows):  # an equation is there for values that are not lists
        body = run(_Tree(program, budget, lists_only=False).decide(rows, {}))
    return Equation(parameters, body)


def _parameters(definition: Definition) -> tuple[Term, ...]:
    """A variable for each parameter, named as in some equation if one names it."""
    chosen: list[str] = []
    for column in zip(*(equation.patterns for equation in definition.equations), strict=True):
        given = [p.name for p in column if isinstance(p, Var) and p is not WILDCARD]
        if any(map(is_list, column)):
            usual = ["xs", "ys", "zs"]
        elif any(p.head for p in column):
            usual = ["t", "u", "v"]
        else:
            usual = ["n", "m", "k"]
        chosen.append(fresh([*given, *usual], [*chosen, *definition.mentions]))
    return tuple(map(Var, chosen))


def _row(number: int, equation: Equation, parameters: tuple[Term, ...], select: Selector) -> _Row:
    tests: dict[Term, Term] = {}
    bound: dict[Term, Term] = {}
    pending = list(zip(parameters, equation.patterns, strict=True))[::-1]
    while pending:
        part, pattern = pending.pop()
        if isinstance(pattern, Var):
            bound[pattern] = part
            continue
        tests[part] = pattern
        fields = [select(part, pattern, i) for i in range(len(pattern.args))]
        pending += list(zip(fields, pattern.args, strict=True))[::-1]
    return _Row(number, tests, substitute(equation.body, bound))


class _Tree:
    """Builds the decision tree. With `lists_only`, what is not `[]` is taken to be a list."""

    def __init__(self, program: Program, budget: Budget, lists_only: bool) -> None:
        self.program, self.budget, self.lists_only = program, budget, lists_only
        self.reached: set[int] = set()

    def decide(self, rows: list[_Row], excluded: dict[Term, int]) -> Recursion[Term]:
        """The conditional that picks the first row that matches.

        `excluded` counts the constructors that each part is already known not to have.
        """
        self.budget.spend(1 + len(rows))
        if not rows:
            return OMEGA
        if not rows[0].tests:
            self.reached.add(rows[0].number)
            return rows[0].body
        part, pattern = next(iter(rows[0].tests.items()))
        column = [row.tests[part] for row in rows if part in row.tests]
        if is_list(pattern) and self.lists_only and all(map(is_list, column)):
            empty = yield self.decide(_given(rows, part, NIL), excluded)
            other = yield self.decide(_given(rows, part, app(Op.CONS, NIL, NIL)), excluded)
            return other if empty is OMEGA else app(Op.IF, app(Op.EQ, part, NIL), empty, other)
        then: Term = yield self.decide(_given(rows, part, pattern), excluded)
        rest = [r for r in rows if not same_symbol(r.tests.get(part, OMEGA), pattern)]
        ruled_out = excluded.get(part, 0)
        if not rest and (pattern.head is Op.TUPLE or self._siblings(pattern) == ruled_out):
            return then
        otherwise = yield self.decide(rest, excluded | {part: ruled_out + 1})
        return app(Op.IF, _test(part, pattern), then, otherwise)

    def _siblings(self, pattern: Term) -> int | None:
        """How many other constructors the pattern's data type has, if it has a data type."""
        own = self.program.data.get(str(pattern.head))
        if own is None:
            return None
        return sum(other.type is own.type for other in self.program.constructors) - 1


def _given(rows: list[_Row], part: Term, shape: Term) -> list[_Row]:
    """The rows that can still apply once `part` is known to have the root of `shape`."""
    return [
        _Row(row.number, {p: test for p, test in row.tests.items() if p is not part}, row.body)
        for row in rows
        if same_symbol(row.tests.get(part, shape), shape)
    ]


def _test(part: Term, pattern: Term) -> Term:
    """The condition that a part has the root of the pattern."""
    if not pattern.args:
        return app(Op.EQ, part, pattern)
    if is_constructor(pattern.head):
        return app("isinstance", part, App(str(pattern.head)))
    if pattern.head is Op.CONS:
        return app(Op.AND, app("isinstance", part, App("List")), app(Op.NE, part, NIL))
    length = app(Op.EQ, app("len", part), Lit(len(pattern.args)))
    return app(Op.AND, app("isinstance", part, App("Tuple")), length)
