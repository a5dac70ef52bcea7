"""Holes: the places where two bodies differ, and how the common function is told what goes there.

    Left                Right               Passed as       The left passes
    total = 0           total = 1           a value:        0
    if x < best:        if x > best:        an operator:    operator.lt
    key = x.price       key = len(x)        a function:     lambda x: x.price
    print(x)            (nothing)           a flag:         True

A difference that cannot be passed safely is widened to the expression or statement around it.
"""

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from refold.languages.python.nodes import Def
from refold.refactoring.choice.operators import is_operator
from refold.refactoring.comparison.draft import can_insert
from refold.refactoring.comparison.parts import BLOCK, ITSELF, Part
from refold.refactoring.comparison.sites import SIDES, Pairing, Site, is_absent
from refold.refactoring.safety.motion import (
    can_come_first,
    can_hoist,
    can_move,
    can_pass,
    free_variables,
    is_fixed,
    is_inert,
    is_stable,
    keeps_closures,
)
from refold.refactoring.safety.region import Region
from refold.terms.matching import substitute
from refold.terms.term import Sym, Term, Var


class Passing(Enum):
    """How a hole is passed. The value is what that costs a reader, in nodes."""

    VALUE = 3
    OPERATOR = 5
    FUNCTION = 9
    FLAG = 12


@dataclass(frozen=True, eq=False)
class Hole:
    """A site where the two bodies differ, which becomes a parameter of the common function."""

    passing: Passing
    site: Site
    key: Hashable
    """Holes with the same key share a parameter."""
    arguments: tuple[Site, ...] = ()
    """Parts of it that stay in the common function."""
    variables: tuple[Term, ...] = ()
    """The variables that the rest of it needs from the common function."""

    @property
    def size(self) -> float:
        """The nodes that are not shared, as the mean of the two sides."""
        whole = sum(part.term.size for part in self.site.parts if not is_absent(part))
        shared = sum(part.term.size for site in self.arguments for part in site.parts)
        return (whole - shared) / 2


Holes = list[Hole] | None
"""None if there is no safe way."""


class HoleFinder:
    """Finds the cheapest safe holes for two regions, among those that `allows` accepts."""

    def __init__(
        self, pairing: Pairing, regions: tuple[Region, Region], allows: Callable[[Hole], bool]
    ) -> None:
        self._pairing, self._regions, self._allows = pairing, regions, allows
        self._repeats = Counter(map(_terms, pairing.site.walk()))

    def statements(self, sites: Sequence[Site]) -> Holes:
        """The holes of some statements at the top level of the bodies."""
        return self._block(sites, self._pairing.site.parts[0])

    def _block(self, sites: Sequence[Site], left: Part) -> Holes:
        """The holes of some statements of the block `left`. Each may go under a flag."""
        return _joined(self._cheapest(self._holes(site), self._flag(site, left)) for site in sites)

    def _holes(self, site: Site) -> Holes:
        """The cheapest holes that cover all that differs in a site."""
        if site.is_common:
            return []
        if site.variable is None and site.parts[0].term.head == BLOCK:
            return self._block(site.below, site.parts[0])
        inner = _joined(map(self._holes, site.below)) if site.variable is None else None
        if all(isinstance(part.node, ast.AugAssign) for part in site.parts):
            return inner or self._in_place(site)
        if not all(isinstance(p.node, ast.expr) and not p.is_sealed for p in site.parts):
            return inner
        if _is_message(site):
            return None
        if site.is_callee:  # a function that gives a function is hard to read
            return self._cheapest(inner, self._value(site))
        return self._cheapest(inner, self._value(site), *self._functions(site))

    def _cheapest(self, *options: Holes) -> Holes:
        """The allowed option that costs least. A difference that repeats shares its price."""

        def cost(holes: list[Hole]) -> float:
            prices = {h.key: h.passing.value / self._repeats[_terms(h.site)] for h in holes}
            return sum(prices.values()) + sum(hole.size + len(hole.variables) for hole in holes)

        safe = (holes for holes in options if holes is not None and all(map(self._allows, holes)))
        return min(safe, key=cost, default=None)

    def _value(self, site: Site) -> Holes:
        """The site as a hole that the callers evaluate."""
        if site.parts[0].above and isinstance(site.parts[0].above.node, ast.Expr):
            return None  # it is there for its effect
        sides = list(zip(site.parts, self._regions, strict=True))
        if all(is_stable(*side) for side in sides):
            return [Hole(Passing.VALUE, site, _terms(site))]
        is_single = self._repeats[_terms(site)] == 1
        if is_single and all(is_stable(*side) or can_come_first(*side) for side in sides):
            return [Hole(Passing.VALUE, site, site)]
        return None

    def _functions(self, site: Site) -> Iterable[Holes]:
        """The site as a hole that is called, for each sensible choice of its arguments."""
        if site.variable is not None and site.below:
            if all(is_operator(site, site.below, side) for side in SIDES):
                yield self._function(site, site.below, Passing.OPERATOR)
            compound = [
                a for a in site.below if not a.is_common or (a.parts[0].below and not a.is_callee)
            ]
            yield self._function(site, compound, Passing.FUNCTION)
            if len(compound) < len(site.below) and any(map(_calls_variable, site.parts)):
                yield self._function(site, site.below, Passing.FUNCTION)
        yield self._function(site, (), Passing.FUNCTION)

    def _function(self, site: Site, arguments: Sequence[Site], passing: Passing) -> Holes:
        """The site as a function of these arguments, followed by the holes inside those."""
        needed: dict[Term, None] = {}
        for side, region in enumerate(self._regions):
            whole, hoisted = site.parts[side], [a.parts[side] for a in arguments]
            rest = _rest(whole, hoisted)
            if not can_hoist(whole, hoisted, region) or not all(map(can_move, rest)):
                return None
            if hoisted and hoisted != [whole] and not can_move(Part(whole.term, whole.node)):
                return None
            used = [v for part in rest for v in free_variables(part) if v in whole.scope.values()]
            passed = [variable for variable in used if not is_fixed(variable, region)]
            if not keeps_closures(whole, set(passed), region):
                return None
            needed |= dict.fromkeys(self._pairing.common(side, variable) for variable in passed)
        if not all(self._can_pass(variable, site) for variable in needed):
            return None
        key = tuple(self._abstracted(site, side, arguments, list(needed)) for side in SIDES)
        hole = Hole(passing, site, key, tuple(arguments), tuple(needed))
        return _joined([[hole], *map(self._holes, arguments)])

    def _can_pass(self, variable: Term, site: Site) -> bool:
        owns = (self._pairing.own(side, variable) for side in SIDES)
        sides = zip(owns, site.parts, self._regions, strict=True)
        return all(own and can_pass(own, part, region) for own, part, region in sides)

    def _abstracted(
        self, site: Site, side: int, arguments: Sequence[Site], variables: Sequence[Term]
    ) -> Term:
        """One side's function as a term, whatever it is applied to. It is half of a hole's key."""
        whole = site.parts[side]
        marks: dict[Part, Term] = {a.parts[side]: Var(str(n)) for n, a in enumerate(arguments)}
        term = marks.get(whole) or whole.term.with_args(marks.get(p, p.term) for p in whole.below)
        owns = (self._pairing.own(side, variable) for variable in variables)
        return substitute(term, {own: Var(f"#{n}") for n, own in enumerate(owns) if own})

    def _in_place(self, site: Site) -> Holes:
        """`x += y` as the hole in `x = operator.iadd(x, y)`, if `x` can be evaluated twice."""
        if len(site.below) != 2 or not site.below[0].is_common:
            return None
        for side, region in enumerate(self._regions):
            target = site.below[0].parts[side]
            if not is_operator(site, site.below, side):
                return None
            if not all(is_inert(part, region) for part in target.below):
                return None
        key = tuple(part.term.head for part in site.parts)
        return _joined(
            [[Hole(Passing.OPERATOR, site, key, site.below)], self._holes(site.below[1])]
        )

    def _flag(self, site: Site, left: Part) -> Holes:
        """The site as a flag: the statements of both sides move, and stand under an `if`."""
        if site.is_common or not can_insert(self._pairing, site, left):
            return None
        if any(isinstance(above.node, Def) for above in left.ancestors()):
            return None
        inside = (inner for part in site.parts for inner in part.inside)
        if any(p.term is ITSELF or isinstance(p.node, ast.Global | ast.Nonlocal) for p in inside):
            return None
        return [Hole(Passing.FLAG, site, Passing.FLAG)]


def _joined(options: Iterable[Holes]) -> Holes:
    """The holes of all the options, or None if one has no safe way."""
    found = []
    for holes in options:
        if holes is None:
            return None
        found += holes
    return found


def _rest(whole: Part, hoisted: list[Part]) -> list[Part]:
    """The parts of an expression that move into a lambda, when the hoisted ones stay."""
    if not hoisted:
        return [whole]
    if hoisted == [whole]:
        return []
    return [part for part in whole.below if part not in hoisted]


def _terms(site: Site) -> tuple[Term, Term]:
    return site.parts[0].term, site.parts[1].term


def _calls_variable(part: Part) -> bool:
    return isinstance(part.node, ast.Call) and isinstance(part.below[0].term, Var)


def _is_message(site: Site) -> bool:
    """Whether a site is in a call of `_`. Tools collect the texts to translate from those."""
    call = site.parts[0].above
    called = call and isinstance(call.node, ast.Call) and call.below[0].term
    return isinstance(called, Sym) and called.name.partition(" ")[0] in ("_", "gettext")
