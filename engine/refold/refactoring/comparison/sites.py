"""Two bodies side by side, as their anti-instance lays them out.

For `x < best` and `x > best` the anti-instance is `F(x, best)`. Its site holds the two comparisons
and the variable `F`, and has two common sites below it, one for each argument.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from refold.refactoring.comparison.parts import Body, Part
from refold.terms.term import Term

SIDES = LEFT, RIGHT = 0, 1
"""The two functions, as indices into every pair."""


@dataclass(frozen=True, eq=False)
class Site:
    """One subterm of the anti-instance, with the part that stands there in each body."""

    parts: tuple[Part, Part]
    below: tuple[Site, ...] = ()
    """The sites of the subterms, or else those of the variable's arguments."""
    variable: Term | None = None
    """The anti-instance's variable, if the two parts differ at their top."""

    @cached_property
    def is_common(self) -> bool:
        """Whether the two bodies agree in all of it."""
        return self.variable is None and all(site.is_common for site in self.below)

    @property
    def is_callee(self) -> bool:
        """Whether it is what a call calls."""
        call = self.parts[0].above
        return bool(call and isinstance(call.node, ast.Call) and call.below[0] is self.parts[0])

    def walk(self) -> Iterator[Site]:
        yield self
        for site in self.below:
            yield from site.walk()


@dataclass(frozen=True, eq=False)
class Pairing:
    """Two bodies, the site of their whole blocks, and how their variables correspond."""

    bodies: tuple[Body, Body]
    site: Site
    to_left: Mapping[Term, Term]
    """For each variable of the right body, its counterpart, or else one that the left lacks."""

    def common(self, side: int, variable: Term) -> Term:
        """What the common function calls a variable of one side. It uses the left side's names."""
        return self.to_left[variable] if side == RIGHT else variable

    def own(self, side: int, variable: Term) -> Term | None:
        """What one side calls a variable of the common function, if it has that."""
        if side == RIGHT:
            return next((right for right, left in self.to_left.items() if left is variable), None)
        return variable if variable in self.bodies[0].variables else None


def is_absent(part: Part) -> bool:
    """Whether a part is the gap opposite a statement that only the other side has."""
    return part.above is None and not part.term.head
