"""Definitions in a form that can be compared: without their names, and their fixed parameters.

A parameter that every recursive call passes on unchanged is fixed. It is a constant as far as the
recursion goes, so `power(b, n)` and `fac(n)` have one scheme. In an abstract scheme, the fixed
parameters are the variables.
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
CASES = "\ncases"
"""Symbols that no name can be."""

RIGID = (Op.IF, SELF, CASES)


@dataclass(frozen=True)
class Form:
    definition: Definition
    fixed: dict[int, Var] = field(hash=False)
    """By their positions in the definition."""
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
        if list(order) == sorted(order):
            return self
        equations = Definition(SELF, self.equations).permuted(SELF, order).equations
        return Form(self.definition, self.fixed, tuple(self.moving[i] for i in order), equations)


def form_of(definition: Definition) -> Form:
    name = definition.name
    calls = {
        equation: [
            n for n in subterms(equation.body) if n.head == name and len(n.args) == definition.arity
        ]
        for equation in definition.equations
    }
    fixed: dict[int, Var] = {}
    for i in range(definition.arity if any(calls.values()) else 0):
        column = [equation.patterns[i] for equation in calls]
        is_passed_on = all(c.args[i] is e.patterns[i] for e, own in calls.items() for c in own)
        if is_passed_on and all(isinstance(pattern, Var) for pattern in column):
            others = variables(*(p for e in calls for j, p in enumerate(e.patterns) if j != i))
            usual = [v.name for v in variables(*column) if v is not WILDCARD]
            taken = {*(v.name for v in (*others, *fixed.values())), *definition.mentions}
            fixed[i] = Var(fresh([*usual, "a"], taken))
    moving = tuple(i for i in range(definition.arity) if i not in fixed)

    def restate(equation: Equation) -> Equation:
        def rule(node: Term) -> Term:
            is_call = node.head == name and len(node.args) == definition.arity
            return App(SELF, tuple(node.args[i] for i in moving)) if is_call else node

        renaming: dict[Term, Term] = {equation.patterns[i]: v for i, v in fixed.items()}
        used = {
            *(v.name for v in variables(*equation.patterns, *fixed.values())),
            *definition.mentions,
        }
        patterns = tuple(_without_wildcards(equation.patterns[i], used) for i in moving)
        return Equation(patterns, rewrite(equation.body, rule, renaming))

    return Form(definition, fixed, moving, tuple(map(restate, definition.equations)))


def _without_wildcards(pattern: Term, used: set[str]) -> Term:
    """Another definition may need what this one ignores."""
    while WILDCARD in subterms(pattern):
        name = claim("xyz", used)
        pattern = put(pattern, path_to(pattern, WILDCARD), Var(name))
    return pattern


def conditional_form_of(definition: Definition, program: Program, budget: Budget) -> Form:
    """With one equation and no patterns, so that it can be compared with any other."""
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
