"""Makes near copies of a definition, for examples that give no computation to anti-unify with.

    def total([]) = 0     def total([x, *xs]) = x + total(xs)

With two changes, 1 for 0 and `*` for `+`, this becomes the product of a list.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, permutations, product

from refold.terms.program import Definition, Equation
from refold.terms.term import (
    COMPARISONS,
    FALSE,
    NIL,
    TRUE,
    WILDCARD,
    App,
    Head,
    Lit,
    Op,
    Path,
    Term,
)
from refold.terms.walk import at, put, variables

_FAMILIES: list[list[Head]] = [
    [Op.ADD, Op.MUL, Op.SUB, Op.FLOOR_DIV, Op.MOD, "max", "min"],
    [*COMPARISONS],
    [Op.AND, Op.OR],
]
"""An operator is only changed to another of its family."""
OPERATORS = [head for family in _FAMILIES for head in family]
ORDER_MATTERS = {Op.ADD, Op.SUB, Op.FLOOR_DIV, Op.MOD}
NEUTRAL = [Lit(0), Lit(1), TRUE, FALSE, NIL, Lit("")]
_MAX_PARAMETERS = 3


@dataclass(frozen=True)
class _Operator:
    """A change to a binary operation, which keeps its operands."""

    head: Head
    swaps_operands: bool = False


def variations(source: Definition, changes: int) -> Iterator[Definition]:
    """The copies with this many operators or leaves changed. The recursion stays as it is."""
    options: dict[tuple[int, Path], list[Term | _Operator]] = {}
    for number, equation in enumerate(source.equations):
        for path in _sites(equation.body, source.name, len(source.equations) == 1):
            if others := _alternatives(at(equation.body, path), equation):
                options[number, path] = others
    for sites in combinations(options, changes):
        for choice in product(*(options[site] for site in sites)):
            bodies = [equation.body for equation in source.equations]
            for (number, path), new in reversed(list(zip(sites, choice, strict=True))):
                bodies[number] = put(bodies[number], path, _changed(at(bodies[number], path), new))
            pairs = zip(source.equations, bodies, strict=True)
            yield Definition(source.name, tuple(Equation(e.patterns, body) for e, body in pairs))


def _sites(body: Term, name: str, starts_with_guard: bool) -> Iterator[Path]:
    """The places that may change, outer ones first: not a recursive call, nor the guard."""
    paths: list[Path] = [()]
    for path in paths:  # which grows
        node = at(body, path)
        if node.head != name:
            yield path
            has_guard = starts_with_guard and not path and node.head is Op.IF
            first = 1 if has_guard else 0
            paths += [(*path, i) for i in range(first, len(node.args))]


def _alternatives(node: Term, equation: Equation) -> list[Term | _Operator]:
    """What a node may be changed to: another leaf, or another operator."""
    if not node.args:
        leaves = [*NEUTRAL, *variables(*equation.patterns)]
        return [leaf for leaf in leaves if leaf not in (node, WILDCARD)]
    for family in _FAMILIES:
        if node.head in family and len(node.args) == 2:
            others = [_Operator(head) for head in family if head != node.head]
            swapped = [_Operator(h, swaps_operands=True) for h in family if h in ORDER_MATTERS]
            return [*others, *swapped]
    return []


def _changed(node: Term, new: Term | _Operator) -> Term:
    if isinstance(new, Term):
        return new
    return App(new.head, node.args[::-1] if new.swaps_operands else node.args)


def argument_orders(source: Definition, name: str) -> Iterator[Definition]:
    """Copies under another name, with the parameters in each order if they are few."""
    if source.arity > _MAX_PARAMETERS:
        yield source.permuted(name, range(source.arity))
        return
    for order in permutations(range(source.arity)):
        yield source.permuted(name, order)
