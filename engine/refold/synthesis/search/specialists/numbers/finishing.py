"""Makes a fitted sum into a piece of the goal's type that gives the very outputs.

3/4 x, rounded down, becomes `x * 3 // 4` for an integer, and `int(x * 0.75)` or
`math.floor(x * 0.75)` for a float. A fit for which no spelling gives the outputs is dropped.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import RATIONAL, Constants
from refold.synthesis.search.specialists.numbers.pieces import computed
from refold.synthesis.search.specialists.numbers.products import ROOT
from refold.synthesis.search.specialists.numbers.spelling import Speller, Summand
from refold.synthesis.search.specialists.numbers.targets import (
    FLOOR,
    USUAL_PLACES,
    Target,
)
from refold.terms.loops import free_variables
from refold.terms.term import Op
from refold.terms.types import FLOAT, INT

_FAST_GROWING = Op.POW, "math.comb", "math.factorial", "prod"


def finished(
    goal: Goal, constants: Constants, summands: Sequence[Summand], target: Target
) -> Iterator[Piece]:
    """The cheapest spelling that gives the very outputs, for each primitive that rounds so."""
    rounding = target.rounding
    is_whole = goal.type_ is INT and rounding in (None, FLOOR) and _is_integral(summands)
    if goal.type_ is INT and not is_whole and _outgrows_floats(summands):
        return
    speller = Speller(goal, constants, is_whole)
    heads: Sequence[str | None] = [None] if is_whole or not rounding else rounding.heads
    for head in heads:
        if piece := speller.cheapest(summands, partial(_rounded, goal, head, target)):
            yield piece
    if is_whole and not rounding and goal.is_task and _may_be_fractional(summands):
        speller = Speller(goal, constants, is_whole=False)
        if piece := speller.cheapest(summands, partial(_if_equal, goal)):
            yield piece


def _if_equal(goal: Goal, piece: Piece) -> Piece | None:
    """Whatever its type: an assertion that an area is 24 does not rule out 24.0."""
    return piece if goal.outputs == piece.values else None


def _rounded(goal: Goal, head: str | None, target: Target, piece: Piece) -> Piece | None:
    """The piece, rounded by a primitive, if it then gives the outputs and their type."""
    if head and target.rounding:
        places = target.rounding.places
        if _has_integers(piece) or (places != USUAL_PLACES and _is_exact(goal, piece)):
            return None  # nothing shows that it is rounded
        piece = computed(goal, head, piece, *([goal.literal(places)] if places else []))
    is_of_type = _has_integers(piece) == (goal.type_ is INT)  # a doctest tells 2 from 2.0
    return piece if is_of_type and goal.outputs == piece.values else None


def _is_exact(goal: Goal, piece: Piece) -> bool:
    """Whether it gives the outputs as it is, and needs no conversion to an integer."""
    return goal.outputs == piece.values and not (goal.type_ is INT and goal.variables(FLOAT))


def _has_integers(piece: Piece) -> bool:
    return all(type(value) is int for value in piece.values)


def _may_be_fractional(summands: Sequence[Summand]) -> bool:
    """As `a * b / 2` may. A closed form in one integer is taken to be always whole."""
    first, *others = summands
    used = free_variables(*(power.factor.piece.term for power in first.powers))
    divides = first.coefficient.ratio.denominator > 1 or any(p.exponent < 0 for p in first.powers)
    return divides and not others and len(used) > 1


def _outgrows_floats(summands: Sequence[Summand]) -> bool:
    """As `round(2 ** n / 3)` does, which is wrong for n = 60."""
    pieces = [power.factor.piece for summand in summands for power in summand.powers]
    return any(_has_integers(one) and one.term.head in _FAST_GROWING for one in pieces)


def _is_integral(summands: Sequence[Summand]) -> bool:
    """Whether the sum can be worked out without floats."""
    powers = [power for summand in summands for power in summand.powers]
    return (
        all(summand.coefficient.unit == RATIONAL for summand in summands)
        and all(abs(power.exponent) != ROOT for power in powers)
        and all(_has_integers(power.factor.piece) for power in powers)
    )
