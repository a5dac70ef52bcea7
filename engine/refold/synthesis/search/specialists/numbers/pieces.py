"""Builds pieces together with their values, and prices those that were fitted."""

from dataclasses import replace
from functools import reduce
from math import inf, isqrt

from refold.primitives.registry import PRIMITIVES
from refold.synthesis.search.expected import Inexact
from refold.synthesis.search.expressions import attempt
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.terms.frozen import Value
from refold.terms.term import Head, Lit, Op, Term
from refold.terms.types import FLOAT, INT, Type

_BITS_OF_A_FAMILY = 8
"""About one numeric function in 250 is the simplest member of one of the families here."""

_WEIGHT_OF_SPELLING = 1 / 3
_STEPS_FOR_A_PIECE = 4
_MOST_OPERANDS = 200
_EFFORT_FOR_ONE_OPERAND = 4
"""Twice as many take four times the effort, so that most of it is left for fitting."""


def computed(goal: Goal, head: Head, *args: Piece) -> Piece:
    """A primitive on these arguments, with its value in each row, or `FAILED`."""
    goal.budget.spend(_STEPS_FOR_A_PIECE + len(goal.outputs) // 4)
    function = PRIMITIVES[head].guarded
    rows = zip(*(arg.values for arg in args), strict=True)
    return replace(goal.apply(head, *args), values=tuple(attempt(function, *row) for row in rows))


def chained(goal: Goal, head: Head, pieces: list[Piece]) -> Piece:
    """`a * b * c`, or the like, for one piece or more."""
    return reduce(lambda left, right: computed(goal, head, left, right), pieces)


def shifted(goal: Goal, piece: Piece, amount: int) -> Piece:
    """`piece + amount`, or with a minus."""
    if amount == 0:
        return piece
    return computed(goal, Op.ADD if amount > 0 else Op.SUB, piece, goal.literal(abs(amount)))


def constant(goal: Goal, output: Value) -> Piece:
    """The literal for an output. Within a tolerance, it is the shortest."""
    return goal.literal(float(output.shortest()) if isinstance(output, Inexact) else output)


def numeric_variables(goal: Goal) -> list[Piece]:
    """In the order in which they are declared, as far as they have one type."""
    return [*goal.variables(FLOAT), *goal.variables(INT)]


def count_of(goal: Goal, largest: float = inf) -> Piece | None:
    """The one integer variable, if it may be a count or a position in a sequence."""
    match goal.variables(INT):
        case [n] if all(0 <= value <= largest for value in n.values):
            return n
    return None


def cheap_operands(goal: Goal, type_: Type) -> list[Piece]:
    """As many as the effort allows to be looked at, in each of the rows."""
    count = min(isqrt(goal.effort // _EFFORT_FOR_ONE_OPERAND), _MOST_OPERANDS)
    operands = goal.operands(type_, count)
    goal.budget.spend(len(operands) * (_STEPS_FOR_A_PIECE + len(goal.outputs) // 8))
    return operands


def price_of(goal: Goal, term: Term) -> int:
    """Of a term that was not built from pieces."""
    if isinstance(term, Lit):
        return goal.prices.literal(term.value)
    if term.head is None:
        return VARIABLE
    if term.head is Op.LAMBDA:
        return price_of(goal, term.args[1])
    return goal.prices.operation(term.head) + sum(price_of(goal, arg) for arg in term.args)


def fitted(piece: Piece, freedom: float) -> Piece:
    """The piece at the cost of a member of a family, in which `freedom` bits have picked it out.

    A formula is thought of as a whole, so it is likelier than its operations would be one by one.
    Their prices still count for a part, since those are what the task's words bear on.
    """
    as_a_member = _BITS_OF_A_FAMILY + freedom
    blended = as_a_member + _WEIGHT_OF_SPELLING * (piece.cost - as_a_member)
    return replace(piece, cost=min(piece.cost, round(blended)))
