"""What a specialist is given, and what it gives back.

A specialist finds one family of programs far sooner than enumeration would: text that is cut and
joined, say, or a formula. For the inputs ("a-b", "cd-e") it may be given the goal of type Str with
the outputs ("b", "e"). It looks at the operand `s`, and gives the piece `s.split("-")[1]`.

A goal is the task's own outputs, a part of them, or the body of a loop, with a row for each item.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

from refold.budget import Budget
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import FAILED, Expression, Values
from refold.synthesis.search.prices import Prices
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.program import fresh
from refold.terms.term import App, Head, Lit, Term, Var
from refold.terms.types import Type
from refold.terms.walk import variables


@dataclass(frozen=True)
class Piece:
    """A term over the goal's variables."""

    term: Term
    cost: int
    """In bits. A variable costs about 2, and an operation from 4 to 12."""
    values: Values = ()
    """One for each row, where they have been worked out."""


@dataclass(frozen=True)
class Goal:
    type_: Type
    outputs: Values
    """Frozen values, one for each row. A number with a tolerance is an `Inexact`."""
    effort: int
    """About how many steps to spend. Each round of the search asks again, with more."""
    is_task: bool
    """Whether the outputs are the examples' own."""
    prices: Prices
    _bank: Bank
    _solve: Callable[[Type, Values], list[Expression]]

    @property
    def budget(self) -> Budget:
        return self._bank.budget

    def call(self, argument: Term) -> Term | None:
        """A recursive call, if the goal is that of a whole function with one parameter."""
        if self.is_task and len(self._bank.variables) == 1 and not self._bank.overhead:
            return App(self._bank.vocabulary.name, (argument,))
        return None

    def variables(self, type_: Type) -> list[Piece]:
        """The parameters and loop variables of a type, and the fields of those that are records."""
        return [self._piece(one) for one in self._bank.given(type_) if self._is_total(one)]

    def operands(self, type_: Type, count: int) -> list[Piece]:
        """The cheapest expressions that depend on the variables, and have a value in each row."""
        usable = (one for one in self._bank.of(type_) if one.uses and self._is_total(one))
        return [self._piece(one) for one in islice(usable, count)]

    def solve(self, type_: Type, outputs: Values) -> list[Piece]:
        """The cheapest pieces with these values that a quick general search finds."""
        return [Piece(term_of(one), one.cost, outputs) for one in self._solve(type_, outputs)]

    def literal(self, value: Value) -> Piece:
        return Piece(Lit(value), self.prices.literal(value), (value,) * len(self.outputs))

    def apply(self, head: Head, *args: Piece) -> Piece:
        """A primitive or `Op.IF` on these arguments. Its values are not worked out."""
        cost = self.prices.operation(head) + sum(arg.cost for arg in args)
        return Piece(App(head, tuple(arg.term for arg in args)), cost)

    def new_variable(self, wish: str) -> Var:
        """One for a loop, which hides none of the goal's."""
        own = variables(*(variable.term for variable in self._bank.variables))
        return Var(fresh([wish], {variable.name for variable in own}))

    def _is_total(self, expression: Expression) -> bool:
        values = expression.values[: len(self.outputs)]
        return not any(value is None or value is FAILED for value in values)

    def _piece(self, expression: Expression) -> Piece:
        values = expression.values[: len(self.outputs)]
        return Piece(term_of(expression), expression.cost, values)


Specialist = Callable[[Goal], Iterable[Piece]]
"""Gives a few pieces that have the goal's outputs, and that differ on other inputs."""
