"""Chooses what to extract from two functions: which of their statements, with which holes.

    check(order)            log(cart)           differs
    total = 0               total = 1           common, but for a hole
    for x in order: …       for x in cart: …    common

All three statements are tried as the region, and so are the last two. Of the plans that are safe,
the one wins that shares most code for the fewest parameters.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from refold.budget import Budget
from refold.languages.python.nodes import is_packed
from refold.refactoring.choice.holes import Hole, HoleFinder, Passing
from refold.refactoring.choice.reuse import can_be_called, parameter_in
from refold.refactoring.comparison.draft import present
from refold.refactoring.comparison.parts import ITSELF, Part
from refold.refactoring.comparison.sites import LEFT, RIGHT, SIDES, Pairing, Site, is_absent
from refold.refactoring.safety.motion import only_names
from refold.refactoring.safety.region import Region
from refold.refactoring.text import has_own_lines
from refold.refactoring.unsafe import Unsafe
from refold.terms.term import Term

_COST_OF_A_RESULT = 2
_LEAST_SHARED = 3
_LEAST_COVERAGE = 0.45
_STEPS_FOR_A_NODE = 5
_CUTS = 3
"""How many places are tried for the start of the common part, and for its end."""


@dataclass(frozen=True)
class Plan:
    """An extraction before it is written: the region of each side, and their holes."""

    pairing: Pairing
    sites: Sequence[Site]
    regions: tuple[Region, Region]
    holes: list[Hole]
    callee: int | None = None
    """The side that is the common function already, if one is."""

    @cached_property
    def inputs(self) -> list[Term]:
        """The variables that the callers may have to pass, in the order of their parameters."""
        wanted = {self.pairing.common(side, own) for side in SIDES for own in self._needed(side)}
        every = *self.pairing.bodies[0].variables, *self.pairing.to_left.values()
        return [variable for variable in dict.fromkeys(every) if variable in wanted]

    def _needed(self, side: int) -> list[Term]:
        """The variables of one side that the common function reads before it assigns them.

        A hole is given the same variables on both sides, even if only one side reads them.
        """
        region = self.regions[side]
        read = list(region.exposed)
        if region.is_recursive:
            read += region.body.parameters
        for hole in self.holes:
            owns = (self.pairing.own(side, variable) for variable in hole.variables)
            read += [
                v for v in owns if v and not region.own_flow.is_bound(v, hole.site.parts[side])
            ]
        return [variable for variable in read if variable in region.bound_at_start]

    @cached_property
    def flagged(self) -> set[Site]:
        """The statements that stand under the flag."""
        return {hole.site for hole in self.holes if hole.passing is Passing.FLAG}

    @property
    def parameters(self) -> int:
        """The number of parameters that the holes take."""
        return len({hole.key for hole in self.holes})

    @property
    def flagged_side(self) -> int:
        """The side for which the flag is true."""
        return RIGHT if all(is_absent(site.parts[LEFT]) for site in self.flagged) else LEFT

    @cached_property
    def shared(self) -> float:
        """The nodes that will be written once and not twice."""
        whole = sum(part.term.size for region in self.regions for part in region.statements)
        return whole / 2 - sum(hole.size for hole in self.holes)

    @cached_property
    def gain(self) -> float:
        """The shared nodes, less the cost of the parameters, the results and a flag's branches."""
        passings = {hole.key: hole.passing for hole in self.holes}
        passed = len(self.inputs) + _COST_OF_A_RESULT * len(self.regions[0].outputs) ** 2
        branches = sum(hole.size for hole in self.holes if hole.passing is Passing.FLAG)
        return (
            self.shared
            - sum(passing.value for passing in passings.values())
            - passed
            - 2 * branches
        )

    @property
    def coverage(self) -> float:
        """The share of the two bodies that is common."""
        return 2 * self.shared / sum(body.block.term.size for body in self.pairing.bodies)

    @property
    def covers_enough(self) -> bool:
        return self.coverage >= _LEAST_COVERAGE

    @property
    def is_useful(self) -> bool:
        """Whether it does some work, and is much of the two bodies or pays for its parameters."""
        left = self.regions[0]
        if self.shared < _LEAST_SHARED or all(only_names(s, left) for s in left.statements):
            return False
        return self.covers_enough or self.gain > 0

    @property
    def rank(self) -> tuple[bool, float]:
        """What plans are ranked by. The greatest wins."""
        return self.covers_enough, self.gain


def plan(pairing: Pairing, callees: Sequence[int], budget: Budget) -> Plan:
    """The best plan. One in which a side of `callees` is the common function comes first.

    If none is safe and useful, this raises `Unsafe` with the reason against the widest.
    """
    for side in callees:
        with suppress(Unsafe):
            return _plan(pairing, pairing.site.below, side)
    best, reasons = None, []
    for sites in _runs(pairing.site.below):
        most = sum(min(part.term.size for part in site.parts) for site in sites)
        if best and best.rank >= (True, most):
            continue
        budget.spend(_STEPS_FOR_A_NODE * most)
        try:
            found = _plan(pairing, sites)
        except Unsafe as reason:
            reasons.append(reason)
            continue
        if found.is_useful and (best is None or found.rank > best.rank):
            best = found
    if best is None:
        raise reasons[0] if reasons else Unsafe("they have next to nothing in common")
    return best


def _runs(sites: Sequence[Site]) -> Iterator[Sequence[Site]]:
    """The runs of statements to try. Besides the whole, one may start or end at a difference."""

    def cuts(sites: Sequence[Site]) -> list[int]:
        after = [n + 1 for n, site in enumerate(sites) if not site.is_common]
        useful = [n for n in after if n < len(sites) and not any(map(is_absent, sites[n].parts))]
        return [0, *useful[:_CUTS]]

    for start in cuts(sites):
        for end in cuts(sites[::-1]):
            run = sites[start : len(sites) - end]
            if any(not any(map(is_absent, site.parts)) for site in run):
                yield run


def _plan(pairing: Pairing, sites: Sequence[Site], callee: int | None = None) -> Plan:
    """The plan that extracts these statements. Raises `Unsafe` if there is none."""
    left, right = (Region(body, present(sites, side)) for side, body in enumerate(pairing.bodies))
    for region in left, right:
        region.check()
        ends = region.statements[0], region.statements[-1]
        if not all(has_own_lines(region.body.source, statement.node) for statement in ends):
            raise Unsafe(f"the statements of {region.body.node.name} share their lines")
    _check_alike(pairing, left, right)
    regions = left, right

    def allows(hole: Hole) -> bool:
        return callee is None or parameter_in(hole, regions[callee], callee) is not None

    holes = HoleFinder(pairing, regions, allows).statements(sites)
    if holes is None:
        raise Unsafe("what they differ in cannot be passed to a function")
    if callee is not None and not can_be_called(pairing, regions, holes, callee):
        raise Unsafe("neither is an instance of the other")
    found = Plan(pairing, sites, regions, holes, callee)
    last = sites[-1].parts
    if any(map(is_absent, last)) and any(isinstance(part.node, ast.Return) for part in last):
        raise Unsafe("only one of them ends with a result")
    for side in SIDES:
        region = found.regions[side]
        owns = (pairing.own(side, variable) for variable in found.inputs)
        if any(own in region.exposed and own not in region.bound_at_start for own in owns):
            raise Unsafe(f"{region.body.node.name} uses a variable that may not be set")
    return found


def _check_alike(pairing: Pairing, left: Region, right: Region) -> None:
    """Raises `Unsafe` unless one function could be called in place of either region."""
    if left.yields != right.yields:
        raise Unsafe("only one of them is a generator")
    if left.awaits != right.awaits:
        raise Unsafe("only one of them awaits")
    if set(left.outputs) != {pairing.to_left[variable] for variable in right.outputs}:
        raise Unsafe("they go on with different variables")
    if left.gives_value != right.gives_value:
        raise Unsafe("only one of them gives a result")
    if left.outputs and left.gives_value:
        raise Unsafe("they may leave the common part in more than one way")
    if left.is_recursive or right.is_recursive:
        same = list(left.body.parameters) == [pairing.to_left[v] for v in right.body.parameters]
        if not (same and _can_recurse(left) and _can_recurse(right)):
            raise Unsafe("they would recurse through twice as many frames")


def _can_recurse(region: Region) -> bool:
    """Whether the common function can call itself wherever this region calls its function."""
    body = region.body
    positional = len(body.node.args.posonlyargs) + len(body.node.args.args)

    def is_plain_call(name: Part) -> bool:
        match name.above and name.above.node:
            case ast.Call(called, items, []) if called is name.node and not name.is_sealed:
                return is_packed(items) and len(items) == positional == len(body.parameters)
        return False

    is_whole = body.function.is_direct and not region.before and not region.after
    return is_whole and all(is_plain_call(part) for part in region.parts if part.term is ITSELF)
