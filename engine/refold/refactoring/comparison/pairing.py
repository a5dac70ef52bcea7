"""Anti-unifies two Python functions, and finds the result's variables in their code.

    total = 0                   product = 1                     total = y
    for x in xs:                for n in numbers:               for x in xs:
        total = total + x           product = product * n           total = F(total, x)

The statements are aligned first, and the right body's variables get the names of the left ones
that they stand opposite. What still differs becomes a variable of the anti-instance, on the right.
"""

import ast
from collections.abc import Mapping

from refold.budget import Budget
from refold.refactoring.comparison.parts import BLOCK, ITSELF, Body, Part, name_of
from refold.refactoring.comparison.sites import Pairing, Site
from refold.synthesis.analogy.alignment import GAP, aligned, counterparts, one_to_one
from refold.synthesis.analogy.anti_unification import Binding, first_order, second_order
from refold.synthesis.analogy.second_order import projections
from refold.terms.matching import substitute
from refold.terms.program import claim
from refold.terms.term import Op, Term, Var, subterms

_STEPS_FOR_SECOND_ORDER = 20_000

_Place = tuple[Term, Part]
"""A part, with its term as it was anti-unified."""


def paired(left: Body, right: Body, budget: Budget, at_least: float = 0) -> Pairing | None:
    """Two bodies side by side. None if the share of their common symbols is below `at_least`."""
    ours, theirs = aligned(left.block.term, right.block.term, BLOCK, budget)
    votes, shared = counterparts(ours, theirs, budget)
    if 2 * shared < at_least * (ours.size + theirs.size):
        return None
    to_left = _to_left(left, right, votes)
    theirs = substitute(theirs, to_left)
    heads = {part.term.head: part for part in (*left.parts, *right.parts) if part.term.head}
    rigid = {head for head, part in heads.items() if _is_rigid(part)}
    calls = {head for head, part in heads.items() if isinstance(part.node, ast.Call)}
    ranked = []
    with budget.at_most(_STEPS_FOR_SECOND_ORDER):
        ranked = second_order(ours, theirs, budget, rigid, closures=True, calls=calls)
    best = next((one for one in ranked if one.term.head == BLOCK), None)
    best = best or first_order(ours, theirs, budget)
    bindings = {binding.variable: binding for binding in best.bindings}
    site = _site(best.term, (ours, left.block), (theirs, right.block), bindings)
    return Pairing((left, right), site, to_left)


def _is_rigid(part: Part) -> bool:
    """Whether no function variable may stand for a part's head, as for that of a loop."""
    return not isinstance(part.node, ast.expr | ast.AugAssign)


def _to_left(left: Body, right: Body, votes: list[tuple[Term, Term]]) -> dict[Term, Term]:
    """For each variable of the right body, its counterpart in the left, or else a new variable.

    Variables go by their use, then by their names, and then by their place as parameters. In a
    recursion the places come first, since its calls rely on them.
    """
    by_place = list(zip(left.parameters, right.parameters, strict=False))
    by_name = [(variable, variable) for variable in right.variables if variable in left.variables]
    outer = {*left.scope.values(), *right.scope.values()}
    pairs = [*votes, *by_name, *by_place]
    if ITSELF in subterms(left.block.term):
        pairs = by_place + pairs
    found = one_to_one([(a, b) for a, b in pairs if (a in outer) == (b in outer)])
    taken = left.names | (right.names - {name_of(variable) for variable in right.variables})
    return {v: found.get(v) or Var(claim([name_of(v)], taken)) for v in right.variables}


def _site(general: Term, left: _Place, right: _Place, bindings: Mapping[Term, Binding]) -> Site:
    """The site of a subterm of the anti-instance, given where that stands in each body."""
    parts = left[1], right[1]
    if general in bindings:
        return Site(parts, (), general)
    if general.head is not Op.CALL:
        if isinstance(parts[0].node, ast.expr) and left[0] is right[0]:
            return Site(parts)
        below = zip(general.args, _below(left), _below(right), strict=True)
        return Site(parts, tuple(_site(*one, bindings) for one in below))
    variable, *arguments = general.args
    holes = projections(len(arguments))
    sides = []
    for place, value in zip((left, right), bindings[variable].sides, strict=True):
        inside = [(value, place), *zip(value.args, _below(place), strict=False)]
        sides.append([inner for hole in holes for term, inner in inside if term is hole])
    if any(len(side) != len(holes) for side in sides):  # an argument is used twice
        return Site(parts, (), variable)
    below = zip(arguments, sides[0], sides[1], strict=True)
    return Site(parts, tuple(_site(*one, bindings) for one in below), variable)


def _below(place: _Place) -> list[_Place]:
    """The places of a term's arguments. A gap of the alignment gets a part with no node."""
    term, parts = place[0], iter(place[1].below)
    return [(arg, Part(GAP) if arg is GAP else next(parts)) for arg in term.args]
