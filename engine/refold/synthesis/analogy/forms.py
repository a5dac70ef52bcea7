"""Puts definitions in a form that can be compared: without their names and fixed parameters.

    def power(b, n) = if n == 0 then 1 else b * power(b, n - 1)

has the form `if n == 0 then 1 else b * SELF(n - 1)`. A parameter like `b`, which every recursive
call passes on unchanged, is *fixed*, and the others are *moving*. A fixed one is a constant as far
as the recursion goes, so `power(b, n)` and `fac(n)` have one scheme. In an abstract scheme, the
fixed parameters are the variables.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from refold.budget import Budget
from refold.evaluation.cases import as_conditional
from refold.terms.matching import substitute
from refold.terms.program import Definition, Equation, Program, claim, fresh
from refold.terms.term import WILDCARD, App, Op, Term, Var, same_symbol, subterms
from refold.terms.walk import path_to, put, rewrite, variables

SELF = "\nself"
"""The symbol of a recursive call. With its line break, it can be no name of a user's."""

CASES = "\ncases"
"""The symbol that joins the bodies of all the equations into one term."""

RIGID = (Op.IF, SELF, CASES)
"""The symbols of control flow, for which no function variable may stand."""


@dataclass(frozen=True)
class Form:
    """A definition, with equations that have only its moving parameters and call `SELF`."""

    definition: Definition
    fixed: dict[int, Var] = field(hash=False)
    """The fixed parameters, by their positions in the definition."""
    moving: tuple[int, ...]
    """The positions of the other parameters, in the order that the equations have them."""
    equations: tuple[Equation, ...]

    @cached_property
    def term(self) -> Term:
        return App(CASES, tuple(equation.body for equation in self.equations))

    @property
    def is_recursive(self) -> bool:
        return self.definition.name in self.definition.mentions

    def reordered(self, order: Sequence[int]) -> Form:
        """The form with its moving parameters in this order."""
        if list(order) == sorted(order):
            return self
        equations = Definition(SELF, self.equations).permuted(SELF, order).equations
        return Form(self.definition, self.fixed, tuple(self.moving[i] for i in order), equations)


def form_of(definition: Definition) -> Form:
    """The form of a definition, with its equations and patterns as they are written."""
    fixed = _fixed_parameters(definition)
    moving = tuple(i for i in range(definition.arity) if i not in fixed)

    def rule(node: Term) -> Term:
        if _is_recursive_call(node, definition):
            return App(SELF, tuple(node.args[i] for i in moving))
        return node

    def restate(equation: Equation) -> Equation:
        renaming: dict[Term, Term] = {equation.patterns[i]: v for i, v in fixed.items()}
        used = {
            *(v.name for v in variables(*equation.patterns, *fixed.values())),
            *definition.mentions,
        }
        patterns = tuple(_without_wildcards(equation.patterns[i], used) for i in moving)
        return Equation(patterns, rewrite(equation.body, rule, renaming))

    return Form(definition, fixed, moving, tuple(map(restate, definition.equations)))


def _fixed_parameters(definition: Definition) -> dict[int, Var]:
    """The fixed parameters by their positions, each with one name for all the equations."""
    equations = definition.equations
    calls = [
        (equation, node)
        for equation in equations
        for node in subterms(equation.body)
        if _is_recursive_call(node, definition)
    ]
    if not calls:
        return {}
    fixed: dict[int, Var] = {}
    for i in range(definition.arity):
        column = [equation.patterns[i] for equation in equations]
        is_passed_on = all(call.args[i] is equation.patterns[i] for equation, call in calls)
        if is_passed_on and all(isinstance(pattern, Var) for pattern in column):
            others = variables(*(p for e in equations for j, p in enumerate(e.patterns) if j != i))
            usual = [v.name for v in variables(*column) if v is not WILDCARD]
            taken = {*(v.name for v in (*others, *fixed.values())), *definition.mentions}
            fixed[i] = Var(fresh([*usual, "a"], taken))
    return fixed


def _is_recursive_call(node: Term, definition: Definition) -> bool:
    return node.head == definition.name and len(node.args) == definition.arity


def _without_wildcards(pattern: Term, used: set[str]) -> Term:
    """The pattern with a new variable for each `_`: the other definition may need that part."""
    while WILDCARD in subterms(pattern):
        name = claim("xyz", used)
        pattern = put(pattern, path_to(pattern, WILDCARD), Var(name))
    return pattern


def conditional_form_of(definition: Definition, program: Program, budget: Budget) -> Form:
    """The form with one equation and no patterns, which can be compared with any other."""
    (first, *others) = definition.equations
    if not others and all(isinstance(p, Var) and p is not WILDCARD for p in first.patterns):
        return form_of(definition)
    return form_of(Definition(definition.name, (as_conditional(definition, program, budget),)))


def in_terms_of(form: Form, model: Form, fixed: dict[Term, Term]) -> Term | None:
    """The bodies of `form` over the variables of `model`, if they have the same patterns."""
    if len(form.equations) != len(model.equations) or len(form.moving) != len(model.moving):
        return None
    bodies = []
    for own, other in zip(form.equations, model.equations, strict=True):
        renaming = dict(fixed)
        pairs = list(zip(own.patterns, other.patterns, strict=True))
        for a, b in pairs:  # which grows
            if isinstance(a, Var) and isinstance(b, Var):
                renaming[a] = b
            elif isinstance(a, Var) or not same_symbol(a, b):
                return None
            pairs += zip(a.args, b.args, strict=True)
        bodies.append(substitute(own.body, renaming))
    return App(CASES, tuple(bodies))


def conditions(term: Term) -> list[Term]:
    return [node.args[0] for node in subterms(term) if node.head is Op.IF]
