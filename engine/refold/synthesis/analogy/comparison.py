"""Anti-unifies whole definitions, and tests whether one is an instance of another.

    def fac(n) = if n == 0 then 1 else n * fac(n - 1)
    def nsum(k) = if k == 0 then 0 else nsum(k - 1) - k

Both are put in a `Form` without their own names, and the second is restated over the variables of
the first. Each way to pair their parameters is tried, and the cheapest anti-instance wins:

    G(n) = if n == 0 then x else F(n, G(n - 1))
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, permutations

from refold.budget import Budget
from refold.synthesis.analogy.anti_unification import AntiInstance, first_order, second_order
from refold.synthesis.analogy.forms import (
    RIGID,
    Form,
    conditional_form_of,
    conditions,
    form_of,
    in_terms_of,
)
from refold.synthesis.analogy.second_order import second_order_matches
from refold.terms.matching import Substitution, substitute
from refold.terms.program import Definition, Program, claim
from refold.terms.term import Op, Sym, Term, Var, subterms
from refold.terms.walk import bottom_up, variables

_MAX_ORDERS = 6
_STEPS_FOR_AN_ORDER = 30_000
_STEPS_TO_MATCH = 2_000
_MAX_VARIABLES = 3
_MAX_MATCHED = 120
_LARGEST_DIFFERENCE = 7


@dataclass(frozen=True)
class Comparison:
    """Two definitions and their anti-instances."""

    forms: tuple[Form, Form]
    """The two definitions, with their moving parameters in matching order."""
    fixed: tuple[dict[int, Term], dict[int, Term]] = field(hash=False)
    """The symbol that stands for each fixed parameter in the anti-instances."""
    ranked: tuple[AntiInstance, ...]
    """The anti-instances, cheapest first."""

    @property
    def best(self) -> AntiInstance:
        return self.ranked[0]

    @property
    def shared(self) -> int:
        """How many symbols the two have in common."""
        own = {binding.variable for binding in self.best.bindings}
        patterns = sum(p.size for equation in self.forms[0].equations for p in equation.patterns)
        return patterns - 1 + _symbols(self.best.term, own)

    @property
    def is_close(self) -> bool:
        """Whether about as much is shared as differs."""
        few = len(self.best.bindings) <= _MAX_VARIABLES
        return few and self.keeps_structure and self.shared >= self.best.cost - 1

    @property
    def keeps_structure(self) -> bool:
        """Whether every test and recursive call is common, and the differences are small."""
        sides = [side for binding in self.best.bindings for side in binding.sides]
        is_local = not any(node.head in RIGID for side in sides for node in subterms(side))
        return is_local and all(
            binding.cost <= _LARGEST_DIFFERENCE for binding in self.best.bindings
        )


def compare(
    left: Definition, right: Definition, program: Program, budget: Budget
) -> Comparison | None:
    """The cheapest comparison, or None unless the two recurse on equally many parameters."""
    for a, b in _forms(left, right, program, budget):
        found = list(_comparisons(a, b, budget))
        if found:
            return min(found, key=lambda comparison: comparison.best.cost)
    return None


def instance(
    general: Definition, special: Definition, program: Program, budget: Budget
) -> Substitution | None:
    """The values of its fixed parameters that make `general` do what `special` does."""
    if max(general.size, special.size) > _MAX_MATCHED:
        return None
    for a, b in _forms(general, special, program, budget):
        constants: Substitution = {v: Sym(f"\n{v.name}") for v in b.fixed.values()}
        for order in _orders(b):
            term = in_terms_of(b.reordered(order), a, constants)
            if term is None:
                continue
            with budget.at_most(_STEPS_TO_MATCH):
                for found in second_order_matches(a.term, term, a.fixed.values(), RIGID, budget):
                    return found
    return None


def _forms(
    left: Definition, right: Definition, program: Program, budget: Budget
) -> Iterator[tuple[Form, Form]]:
    """The forms in which to compare two definitions: as written, and then as conditionals."""
    written = form_of(left), form_of(right)
    if len(written[0].moving) == len(written[1].moving):
        yield written
        a, b = (conditional_form_of(definition, program, budget) for definition in (left, right))
        if (a, b) != written:
            yield a, b


def _orders(form: Form) -> Iterator[tuple[int, ...]]:
    """The first few orders of a form's moving parameters."""
    return islice(permutations(range(len(form.moving))), _MAX_ORDERS)


def _tested(form: Form) -> list[bool]:
    """For each moving parameter, whether a pattern or a condition looks at it."""
    seen = variables(*conditions(form.term))
    columns = zip(*(equation.patterns for equation in form.equations), strict=True)
    return [any(p in seen or not isinstance(p, Var) for p in column) for column in columns]


def _comparisons(left: Form, right: Form, budget: Budget) -> Iterator[Comparison]:
    """A comparison for each way to pair the moving parameters, and the fixed ones."""
    patterns = (p for equation in left.equations for p in equation.patterns)
    taken = {v.name for v in variables(*patterns)} | {
        *left.definition.mentions,
        *right.definition.mentions,
    }

    def symbol(variable: Var) -> Term:
        return Sym(claim([variable.name], taken))

    # Fixed parameters become constants, and two that are paired become the same one.
    own = {position: symbol(variable) for position, variable in left.fixed.items()}
    spare = [symbol(variable) for variable in list(right.fixed.values())[len(own) :]]
    a = substitute(left.term, {left.fixed[position]: name for position, name in own.items()})
    others = [right.reordered(order) for order in _orders(right)]
    testing_alike = [other for other in others if _tested(other) == _tested(left)]
    for other in testing_alike or others:
        for paired in islice(permutations([*own.values(), *spare], len(right.fixed)), _MAX_ORDERS):
            b = in_terms_of(other, left, dict(zip(right.fixed.values(), paired, strict=True)))
            if b is not None:
                fixed = own, dict(zip(right.fixed, paired, strict=True))
                yield Comparison((left, other), fixed, _anti_instances(a, b, budget))


def _anti_instances(left: Term, right: Term, budget: Budget) -> tuple[AntiInstance, ...]:
    """The second-order anti-instances that keep the equations apart, or the first-order one."""
    found = []
    with budget.at_most(_STEPS_FOR_AN_ORDER):
        found = second_order(left, right, budget, RIGID)
    by_equations = tuple(one for one in found if one.term.head == left.head)
    return by_equations or (first_order(left, right, budget),)


def _symbols(term: Term, variables: set[Term]) -> int:
    """The size of an anti-instance, without these variables and their applications."""

    def count(node: Term, below: Sequence[int]) -> int:
        if node in variables or node.head is Op.CALL:
            return sum(below)
        return sum(below) + 1

    return bottom_up(term, count)
