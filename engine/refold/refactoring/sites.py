"""Two bodies side by side, as their anti-instance lays them out."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from refold.refactoring.parts import Body, Part
from refold.terms.term import Term

SIDES = 0, 1


@dataclass(frozen=True, eq=False)
class Site:
    parts: tuple[Part, Part]
    below: tuple[Site, ...] = ()
    """The parts of what is common, or else the arguments of the variable."""
    variable: Term | None = None

    @cached_property
    def is_common(self) -> bool:
        return self.variable is None and all(site.is_common for site in self.below)

    @property
    def is_callee(self) -> bool:
        call = self.parts[0].above
        return bool(call and isinstance(call.node, ast.Call) and call.below[0] is self.parts[0])

    def walk(self) -> Iterator[Site]:
        yield self
        for site in self.below:
            yield from site.walk()


@dataclass(frozen=True, eq=False)
class Pairing:
    bodies: tuple[Body, Body]
    site: Site
    lefts: Mapping[Term, Term]
    """For each variable of the right body, its counterpart, or else one that the left lacks."""

    def common(self, side: int, variable: Term) -> Term:
        return self.lefts[variable] if side else variable

    def own(self, side: int, variable: Term) -> Term | None:
        if side:
            return next((right for right, left in self.lefts.items() if left is variable), None)
        return variable if variable in self.bodies[0].variables else None


def is_absent(part: Part) -> bool:
    """Whether this is the gap opposite a statement that only the other side has."""
    return part.above is None and not part.term.head
