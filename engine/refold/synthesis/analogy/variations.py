"""Near copies of a definition, for examples that give no computation to anti-unify with."""

from collections.abc import Iterator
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
_ORDER_MATTERS = {Op.ADD, Op.SUB, Op.FLOOR_DIV, Op.MOD}
_NEUTRAL = [Lit(0), Lit(1), TRUE, FALSE, NIL, Lit("")]
_MAX_PARAMETERS = 3


def variations(source: Definition, changes: int) -> Iterator[Definition]:
    """With this many operators or leaves changed. The recursion itself stays as it is."""
    options = {
        (number, path): others
        for number, equation in enumerate(source.equations)
        for path in _sites(equation.body, source.name, len(source.equations) == 1)
        if (others := _alternatives(at(equation.body, path), equation))
    }
    for sites in combinations(options, changes):
        for choice in product(*(options[site] for site in sites)):
            bodies = [equation.body for equation in source.equations]
            for (number, path), new in reversed(list(zip(sites, choice, strict=True))):
                bodies[number] = put(bodies[number], path, _changed(at(bodies[number], path), new))
            pairs = zip(source.equations, bodies, strict=True)
            yield Definition(source.name, tuple(Equation(e.patterns, body) for e, body in pairs))


def _sites(body: Term, name: str, starts_with_guard: bool) -> Iterator[Path]:
    """Outer ones first. Not the arguments of a recursive call, nor the test that ends it."""
    paths: list[Path] = [()]
    for path in paths:  # which grows
        node = at(body, path)
        if node.head != name:
            yield path
            is_guard = starts_with_guard and not path and node.head is Op.IF
            paths += [(*path, i) for i in range(is_guard, len(node.args))]


def _alternatives(node: Term, equation: Equation) -> list[Term | tuple[Head, bool]]:
    """Other leaves, or other operators with whether they swap their arguments."""
    if not node.args:
        return [
            leaf
            for leaf in (*_NEUTRAL, *variables(*equation.patterns))
            if leaf not in (node, WILDCARD)
        ]
    family = next((f for f in _FAMILIES if node.head in f and len(node.args) == 2), [])
    swaps = [(head, True) for head in family if head in _ORDER_MATTERS]
    return [*((head, False) for head in family if head != node.head), *swaps]


def _changed(node: Term, new: Term | tuple[Head, bool]) -> Term:
    return new if isinstance(new, Term) else App(new[0], node.args[:: -1 if new[1] else 1])


def argument_orders(source: Definition, name: str) -> Iterator[Definition]:
    """Copies under another name, with the parameters in each order."""
    few = source.arity <= _MAX_PARAMETERS
    for order in permutations(range(source.arity)) if few else [tuple(range(source.arity))]:
        yield source.permuted(name, order)
