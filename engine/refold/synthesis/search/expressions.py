"""Expressions as the search holds them: with their cost, and their value in every row.

A row is one example's inputs. For `f([3, 1]) = 2` and `f([5]) = 1`, the expression `len(xs)` has
the values `(2, 1)`. Terms are made only of the few expressions that turn out to fit.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import itemgetter

from refold.primitives.primitive import Inverse
from refold.synthesis.search.pairings import on_itself, surcharge
from refold.synthesis.words.operations import CONSTANT, VARIABLE, label_of
from refold.terms.frozen import Value
from refold.terms.term import Op, Term
from refold.terms.types import Type
from refold.terms.values import Refused

FAILURES = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError, Refused)
"""What an operation raises where it has no result."""

FAILED = object()
"""The value in a row where an expression has none."""

Values = tuple[Value, ...]
"""One for each row."""


@dataclass(frozen=True, eq=False)
class Component:
    """An operation at fixed types: a primitive, a constructor, or a function of the user's."""

    template: Term
    """What it is written as, with `placeholders` for its arguments."""
    function: Callable[..., Value]
    takes: tuple[Type, ...]
    gives: Type
    cost: int = 0
    commutes: bool = False
    constructs: str | None = None
    """The constructor that it is, or `LIST`. Only those are applied to nothing but constants."""
    inverse: Inverse | None = None
    selects: bool = False
    """Whether it takes a field of a record, or a part of a tuple."""
    root: str | None = None
    """For a primitive, its name in the counts. Others are not counted, and nor are conversions."""

    def price(self, args: Sequence[Expression]) -> int:
        """Its cost on these arguments, without theirs."""
        if self.root is None:
            return self.cost
        cost = self.cost + surcharge(self.template, self.commutes, tuple([a.root for a in args]))
        if len(args) == 2 and args[0] is args[1]:
            cost += on_itself(self.root)
        return cost


LIST = "a list"


@dataclass(frozen=True, eq=False)
class Loop:
    """A map, a filter or both, over the items of an expression's one argument."""

    item: Term
    """The pattern that each item is bound to."""
    index: Term
    """The variable for its position."""
    test: Expression | None
    change: Expression | None
    stops: bool = False
    """Whether it ends at the first item that fails the test."""


class Expression:
    __slots__ = ("args", "cost", "operation", "partial", "root", "uses", "values")

    def __init__(
        self,
        operation: Component | Term | Loop | None,
        args: Sequence[Expression],
        cost: int,
        values: Values = (),
        uses: int = 0,
        partial: bool = False,
    ) -> None:
        self.operation = operation
        """A term is a leaf, and None is `if`, with a test and two branches as the arguments."""
        self.args, self.cost, self.values = args, cost, values
        self.uses = uses
        """The variables in it, with a bit for each."""
        self.partial = partial
        """Whether some row has no value."""
        self.root: str = VARIABLE if uses else CONSTANT
        """What it counts as, where it is an argument."""
        if isinstance(operation, Component):
            self.root = operation.root or (args[0].root if len(args) == 1 else self.root)
        elif isinstance(operation, Loop):
            self.root = label_of(Op.MAP if operation.change else Op.FILTER)

    @property
    def is_given(self) -> bool:
        """Whether it is a variable, or a field of one."""
        if isinstance(self.operation, Component) and self.operation.selects:
            return self.args[0].is_given
        return self.uses.bit_count() == 1 and not self.args

    @property
    def is_built(self) -> bool:
        """Whether it is written out part by part, as `[x, 0]` is."""
        return isinstance(self.operation, Component) and self.operation.constructs is not None

    def with_extra_cost(self, extra: int) -> Expression:
        cost = self.cost + extra
        return Expression(self.operation, self.args, cost, self.values, self.uses, self.partial)


def combine(operation: Component | Loop | None, cost: int, *args: Expression) -> Expression:
    """An expression that is known to fit, so that its values are not worked out.

    `cost` is that of the operation alone.
    """
    uses = 0
    for arg in args:
        uses |= arg.uses
    return Expression(operation, args, cost + sum(arg.cost for arg in args), (), uses)


def applying(component: Component, *args: Expression) -> Expression:
    """The same for a component, at its price."""
    return combine(component, component.price(args), *args)


def attempt(function: Callable[..., Value], *args: Value) -> Value:
    """The result, or else `FAILED`."""
    try:
        return function(*args)
    except FAILURES:
        return FAILED


def cost_of(expression: Expression) -> int:
    return expression.cost


def compiled(expression: Expression) -> Callable[[Sequence[Value]], Value]:
    """The expression as a function of its variables' values. It may raise one of `FAILURES`."""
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
