"""Sums and products over the usual ranges, as factors for a formula.

For `n` they include `sum((2 * i - 1) ** 3 for i in range(1, n + 1))`, the cubes of the first n
odd numbers. For `a` and `b` they include `sum(i for i in range(a, b + 1) if i % 2 == 0)`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import is_mentioned
from refold.synthesis.search.specialists.numbers.pieces import price_of
from refold.synthesis.search.specialists.numbers.polynomials import closed_form
from refold.terms.loops import loop_over
from refold.terms.spelling import plus
from refold.terms.term import Lit, Op, Term, Var, app
from refold.terms.types import FLOAT

_LONGEST = 300
_EXPONENTS = {1: 0.0, 2: 0.5, 3: 1.0, 4: 2.0, 5: 2.5}
_HIGHEST_CLOSED = 2
"""Sums of higher powers have closed forms too, but a loop is easier to read."""

_BITS_OF_A_SERIES = 4
_BITS_OF_A_PRODUCT = 1.5
_WORTH_OF_A_MENTION = 1.5
_ITEMS_FOR_A_STEP = 16
_STEPS_FOR_A_SERIES = 15


@dataclass(frozen=True)
class _Progression:
    """The values of `item`, as the loop's variable runs through `source`."""

    item: Term
    source: Term
    rows: Sequence[Sequence[int]]
    bits: float
    first_items: tuple[int, ...] = ()
    """The first three, if it has as many items as the variable says."""
    highest_exponent: int = max(_EXPONENTS)


def series(goal: Goal, counts: Sequence[Piece]) -> Iterator[tuple[Piece, float]]:
    """Each with its bits. `counts` has the one variable that ends the range, or its two ends."""
    if not all(0 <= value <= _LONGEST for count in counts for value in count.values):
        return
    i = goal.new_variable("i")
    if len(counts) == 1:
        progressions = list(_up_to(counts[0], i))
    elif len(counts) == 2:
        progressions = list(_between(counts[0], counts[1], i))
    else:
        return
    for own in progressions:
        for exponent, bits in _EXPONENTS.items():
            if exponent > own.highest_exponent:
                break
            if exponent > 1 and is_mentioned(goal, exponent):
                bits -= _WORTH_OF_A_MENTION
            bits += _BITS_OF_A_SERIES + own.bits
            if own.first_items and exponent <= _HIGHEST_CLOSED:
                yield _closed(goal, counts[0], [item**exponent for item in own.first_items]), bits
                continue
            power = own.item if exponent == 1 else app(Op.POW, own.item, Lit(exponent))
            sums = [sum([item**exponent for item in row]) for row in own.rows]
            yield _reduced(goal, "sum", power, i, own, sums), bits
        bits = _BITS_OF_A_SERIES + own.bits + _BITS_OF_A_PRODUCT
        yield _reduced(goal, "prod", own.item, i, own, list(map(prod, own.rows))), bits
        if goal.type_ is FLOAT and all(0 not in row for row in own.rows):
            inverses = [sum([1 / item for item in row]) for row in own.rows]
            yield _reduced(goal, "sum", app(Op.DIV, Lit(1), own.item), i, own, inverses), bits


def _up_to(count: Piece, i: Var) -> Iterator[_Progression]:
    n, ends = count.term, count.values
    naturals, double = app("range", Lit(1), plus(n, 1)), app(Op.MUL, Lit(2), i)
    yield _Progression(i, naturals, [range(1, end + 1) for end in ends], 0, (1, 2, 3))
    yield _Progression(double, naturals, [range(2, 2 * end + 1, 2) for end in ends], 0.5, (2, 4, 6))
    yield _Progression(
        plus(double, -1), naturals, [range(1, 2 * end, 2) for end in ends], 0.5, (1, 3, 5)
    )
    for first in 1, 2:
        source = app("range", Lit(first), plus(n, 1), Lit(2))
        yield _Progression(i, source, [range(first, end + 1, 2) for end in ends], 1.5)
    falling = app("range", n, Lit(0), Lit(-2))
    yield _Progression(i, falling, [range(end, 0, -2) for end in ends], 1.5, highest_exponent=1)


def _between(low: Piece, high: Piece, i: Var) -> Iterator[_Progression]:
    source = app("range", low.term, plus(high.term, 1))
    rows = [range(first, last + 1) for first, last in zip(low.values, high.values, strict=True)]
    yield _Progression(i, source, rows, 0)
    for parity, op in enumerate([Op.EQ, Op.NE]):
        test = app(op, app(Op.MOD, i, Lit(2)), Lit(0))
        kept = [[item for item in row if item % 2 == parity] for row in rows]
        yield _Progression(i, loop_over(Op.FILTER, i, test, source), kept, 1)


def _closed(goal: Goal, n: Piece, first_terms: Sequence[int]) -> Piece:
    """The sum of n terms of a quadratic, from the differences of the first three."""
    a, b, c = first_terms
    return closed_form(goal, n, (0, a, b - a, c - 2 * b + a))


def _reduced(
    goal: Goal, head: str, body: Term, i: Var, own: _Progression, values: Sequence[float]
) -> Piece:
    goal.budget.spend(_STEPS_FOR_A_SERIES + sum(map(len, own.rows)) // _ITEMS_FOR_A_STEP)
    term = app(head, own.source if body is i else loop_over(Op.MAP, i, body, own.source))
    return Piece(term, price_of(goal, term), tuple(values))
