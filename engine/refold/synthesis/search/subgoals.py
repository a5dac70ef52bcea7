"""What the ways of deducing need of the deducer, which in turn is made of them."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Component, Expression, Values, applying
from refold.terms.types import Type

FULL_DEPTH = 3
"""The depth at which a task's own outputs are explained."""


class Solver(Protocol):
    """A `Deducer`, which describes these."""

    bank: Bank

    @property
    def effort(self) -> int: ...

    def grow(self, effort: int) -> None: ...

    def explain(
        self, type_: Type, outputs: Values, depth: int, is_whole: bool = False, below: int = 0
    ) -> list[Expression]: ...

    def with_cases(self, type_: Type, outputs: Values) -> list[Expression]: ...


def applied(
    solver: Solver, component: Component, columns: Sequence[Values], depth: int
) -> Iterator[Expression]:
    """The component applied to expressions with these values, if there are any.

    Of a sole argument all the alternatives are kept, and of several only the cheapest.
    """
    args: list[Expression] = []
    below = component.cost + len(columns) - 1
    for type_, column in zip(component.takes, columns, strict=True):
        found = solver.explain(type_, column, depth, not component.constructs, below)
        if len(columns) == 1:
            yield from (applying(component, one) for one in found)
        if len(columns) == 1 or not found:
            return
        args.append(found[0])
    yield applying(component, *args)
