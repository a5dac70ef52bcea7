"""Expressions as the search holds them: with their cost, and their value in every row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from refold.synthesis.search.sorts import Sort, Value
from refold.terms.term import Term

FAILURES = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError)
FAILED = object()
"""The value in a row where an expression has none."""

Values = tuple[Value, ...]


@dataclass(frozen=True, eq=False)
class Component:
    """An operation that expressions are built from."""

    template: Term
    """What it is written as, over the projections."""
    function: Callable[..., Value]
    takes: tuple[Sort, ...]
    gives: Sort
    cost: int = 1
    commutes: bool = False
    constructs: str | None = None
    """The constructor that it is, if any. Only those are applied to nothing but constants."""


class Expression:
    __slots__ = ("args", "cost", "operation", "partial", "uses", "values")

    def __init__(
        self,
        operation: Component | Term | Loop | None,
        args: Sequence[Expression],
        cost: int,
        values: Values = (),
        uses: int = 0,
        partial: bool = False,
    ) -> None:
        self.operation, self.args, self.cost = operation, args, cost
        """A term is a leaf, and None is a conditional."""
        self.values, self.partial = values, partial
        self.uses = uses
        """A bit for each variable."""

    def dearer(self, by: int) -> Expression:
        return Expression(
            self.operation, self.args, self.cost + by, self.values, self.uses, self.partial
        )


@dataclass(frozen=True, eq=False)
class Loop:
    """Over the items of its one argument: those that pass a test, each changed in some way."""

    item: Term
    """A pattern."""
    index: Term
    test: Expression | None
    change: Expression | None
    stops: bool = False
    """Whether it ends at the first item that fails the test."""


def combine(operation: Component | Loop | None, cost: int, *args: Expression) -> Expression:
    """An expression that was deduced, so that its values are not needed."""
    uses = 0
    for arg in args:
        uses |= arg.uses
    return Expression(operation, args, cost + sum(arg.cost for arg in args), (), uses)


def attempt(function: Callable[..., Value], *args: Value) -> Value:
    try:
        return function(*args)
    except FAILURES:
        return FAILED


def cost_of(expression: Expression) -> int:
    return expression.cost


def compiled(expression: Expression) -> Callable[[Sequence[Value]], Value]:
    """A function of the variables' values. It raises one of `FAILURES` where it has none."""
    operation = expression.operation
    if isinstance(operation, Term):
        if expression.uses:
            return itemgetter(expression.uses.bit_length() - 1)
        constant = expression.values[0]
        return lambda _: constant
    parts = [compiled(arg) for arg in expression.args]
    if operation is None:
        test, then, otherwise = parts
        return lambda row: then(row) if test(row) else otherwise(row)
    assert isinstance(operation, Component)
    function = operation.function
    match parts:
        case [a]:
            return lambda row: function(a(row))
        case [a, b]:
            return lambda row: function(a(row), b(row))
    return lambda row: function(*[part(row) for part in parts])
