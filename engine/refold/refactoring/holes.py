"""How the common function is told what differs: by a value, by a function, or by a flag.

A difference that cannot be passed safely is widened to the expression or statement around it.
"""

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum

from refold.languages.python.nodes import Def
from refold.refactoring.draft import can_insert
from refold.refactoring.operators import is_operator
from refold.refactoring.parts import BLOCK, ITSELF, Part
from refold.refactoring.sites import SIDES, Pairing, Site, is_absent
from refold.refactoring.stretch import Stretch
from refold.refactoring.timing import (
    can_come_first,
    can_hoist,
    can_move,
    can_pass,
    free_variables,
    is_fixed,
    is_inert,
    is_steady,
    keeps_closures,
)
from refold.terms.matching import substitute
from refold.terms.term import Sym, Term, Var


class Kind(Enum):
    """With what it costs a reader, in nodes."""

    VALUE = 3
    OPERATOR = 5
    FUNCTION = 9
    FLAG = 12


@dataclass(frozen=True, eq=False)
class Hole:
    kind: Kind
    site: Site
    key: Hashable
    """Holes with the same key share a parameter."""
    arguments: tuple[Site, ...] = ()
    """Parts of it that stay in the common function."""
    variables: tuple[Term, ...] = ()
    """Those that the rest of it needs from the common function."""

    @property
    def size(self) -> float:
        """Of the code that is not shared, for one side."""
        sizes = [part.term.size * (not is_absent(part)) for part in self.site.parts]
        return (sum(sizes) - sum(p.term.size for site in self.arguments for p in site.parts)) / 2


Holes = list[Hole] | None
"""None if there is no safe way."""


class Planner:
    def __init__(
        self, pairing: Pairing, stretches: tuple[Stretch, Stretch], allows: Callable[[Hole], bool]
    ) -> None:
        self._pairing, self._stretches, self._allows = pairing, stretches, allows
        self._repeats = Counter(map(_terms, pairing.site.walk()))

    def statements(self, sites: Sequence[Site]) -> Holes:
        return self._block(sites, self._pairing.site.parts[0])

    def _block(self, sites: Sequence[Site], left: Part) -> Holes:
        return _joined(self._cheapest(self._holes(site), self._flag(site, left)) for site in sites)

    def _holes(self, site: Site) -> Holes:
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
        def cost(holes: list[Hole]) -> float:
            prices = {h.key: h.kind.value / self._repeats[_terms(h.site)] for h in holes}
            return sum(prices.values()) + sum(hole.size + len(hole.variables) for hole in holes)

        safe = (holes for holes in options if holes is not None and all(map(self._allows, holes)))
        return min(safe, key=cost, default=None)

    def _value(self, site: Site) -> Holes:
        if site.parts[0].above and isinstance(site.parts[0].above.node, ast.Expr):
            return None  # it is there for its effect
        sides = list(zip(site.parts, self._stretches, strict=True))
        if all(is_steady(*side) for side in sides):
            return [Hole(Kind.VALUE, site, _terms(site))]
        is_single = self._repeats[_terms(site)] == 1
        if is_single and all(is_steady(*side) or can_come_first(*side) for side in sides):
            return [Hole(Kind.VALUE, site, site)]
        return None

    def _functions(self, site: Site) -> Iterable[Holes]:
        if site.variable is not None and site.below:
            if all(is_operator(site, site.below, side) for side in SIDES):
                yield self._function(site, site.below, Kind.OPERATOR)
            compound = [
                a for a in site.below if not a.is_common or (a.parts[0].below and not a.is_callee)
            ]
            yield self._function(site, compound, Kind.FUNCTION)
            if len(compound) < len(site.below) and any(map(_calls_variable, site.parts)):
                yield self._function(site, site.below, Kind.FUNCTION)
        yield self._function(site, (), Kind.FUNCTION)

    def _function(self, site: Site, arguments: Sequence[Site], kind: Kind) -> Holes:
        needed: dict[Term, None] = {}
        for side, stretch in enumerate(self._stretches):
            whole, hoisted = site.parts[side], [a.parts[side] for a in arguments]
            rest = [part for part in whole.below if part not in hoisted] if hoisted else [whole]
            rest = [] if hoisted == [whole] else rest
            if not can_hoist(whole, hoisted, stretch) or not all(map(can_move, rest)):
                return None
            if hoisted and hoisted != [whole] and not can_move(Part(whole.term, whole.node)):
                return None
            used = [v for part in rest for v in free_variables(part) if v in whole.scope.values()]
            passed = [variable for variable in used if not is_fixed(variable, stretch)]
            if not keeps_closures(whole, set(passed), stretch):
                return None
            needed |= dict.fromkeys(self._pairing.common(side, variable) for variable in passed)
        if not all(self._can_pass(variable, site) for variable in needed):
            return None
        key = tuple(self._abstracted(site, side, arguments, list(needed)) for side in SIDES)
        hole = Hole(kind, site, key, tuple(arguments), tuple(needed))
        return _joined([[hole], *map(self._holes, arguments)])

    def _can_pass(self, variable: Term, site: Site) -> bool:
        owns = (self._pairing.own(side, variable) for side in SIDES)
        sides = zip(owns, site.parts, self._stretches, strict=True)
        return all(own and can_pass(own, part, stretch) for own, part, stretch in sides)

    def _abstracted(
        self, site: Site, side: int, arguments: Sequence[Site], variables: Sequence[Term]
    ) -> Term:
        """One side's function, whatever it is applied to."""
        whole = site.parts[side]
        marks: dict[Part, Term] = {a.parts[side]: Var(str(n)) for n, a in enumerate(arguments)}
        term = marks.get(whole) or whole.term.with_args(marks.get(p, p.term) for p in whole.below)
        owns = (self._pairing.own(side, variable) for variable in variables)
        return substitute(term, {own: Var(f"#{n}") for n, own in enumerate(owns) if own})

    def _in_place(self, site: Site) -> Holes:
        """`x += y` is `x = operator.iadd(x, y)`, if it does no harm to evaluate `x` twice."""
        if len(site.below) != 2 or not site.below[0].is_common:
            return None
        for side, stretch in enumerate(self._stretches):
            target = site.below[0].parts[side]
            if not is_operator(site, site.below, side) or not all(
                is_inert(p, stretch) for p in target.below
            ):
                return None
        key = tuple(part.term.head for part in site.parts)
        return _joined([[Hole(Kind.OPERATOR, site, key, site.below)], self._holes(site.below[1])])

    def _flag(self, site: Site, left: Part) -> Holes:
        """The statements of both sides go into the common function, under an `if`."""
        if site.is_common or not can_insert(self._pairing, site, left):
            return None
        if any(isinstance(above.node, Def) for above in left.ancestors()):
            return None
        inside = (inner for part in site.parts for inner in part.inside)
        if any(p.term is ITSELF or isinstance(p.node, ast.Global | ast.Nonlocal) for p in inside):
            return None
        return [Hole(Kind.FLAG, site, Kind.FLAG)]


def _joined(options: Iterable[Holes]) -> Holes:
    found = []
    for holes in options:
        if holes is None:
            return None
        found += holes
    return found


def _terms(site: Site) -> tuple[Term, Term]:
    return site.parts[0].term, site.parts[1].term


def _calls_variable(part: Part) -> bool:
    return isinstance(part.node, ast.Call) and isinstance(part.below[0].term, Var)


def _is_message(site: Site) -> bool:
    """Tools collect the texts to translate from calls of `_`, so those stay whole."""
    call = site.parts[0].above
    called = call and isinstance(call.node, ast.Call) and call.below[0].term
    return isinstance(called, Sym) and called.name.partition(" ")[0] in ("_", "gettext")
