"""Fits linear recurrences with small coefficients and starts: Fibonacci's numbers and their kin.

For `f(4) = 12` and `f(6) = 70`, each term is twice the last plus the one before, from 0 and 1:

    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + 2 * b
    return a

The outputs may also be the lists of the first terms.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from operator import mul

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import is_mentioned
from refold.synthesis.search.specialists.numbers.pieces import count_of, fitted, price_of, shifted
from refold.synthesis.search.specialists.numbers.targets import MARGIN, are_usable, bits_told
from refold.terms.loops import fold_over
from refold.terms.spelling import plus
from refold.terms.term import NIL, Lit, Op, Term, app

_LAST_POSITION, _LAST_RECURSIVE = 200, 15
_COEFFICIENTS = {
    2: {1: 0.3, 2: 2.0, 3: 4.0, -1: 4.5},
    3: {1: 0.5, 0: 2.0, 2: 4.0},
    4: {1: 0.0},
}
"""By the order, and each with its bits."""

_BITS_OF_AN_ORDER = {2: 1, 3: 2, 4: 4}
_STARTS = {0: 1.2, 1: 1.2, 2: 2.5, 3: 3.5}
_BITS_OF_COUNTING_FROM_ONE = 2
_WEIGHT_OF_A_LOOP = 0.5
"""The share of its price that a loop is taken at, since its variables are no choice."""

_ITEMS_FOR_A_STEP = 4


@dataclass(frozen=True)
class _Recurrence:
    coefficients: tuple[int, ...]
    """That of the oldest term first."""
    starts: tuple[int, ...]

    def bits(self, goal: Goal) -> float:
        order = len(self.starts)
        of_order = 0 if is_mentioned(goal, order) else _BITS_OF_AN_ORDER[order]
        of_coefficients = sum(_COEFFICIENTS[order][one] for one in self.coefficients)
        return of_order + of_coefficients + sum(_STARTS[one] for one in self.starts)


def nth_terms(goal: Goal) -> Iterator[Piece]:
    n = count_of(goal, _LAST_POSITION)
    if n is None or not are_usable(goal.outputs):
        return
    known = dict(zip(n.values, goal.outputs, strict=True))
    room = bits_told(list(known.values())) - MARGIN
    for shift, bits in {0: 0, -1: _BITS_OF_COUNTING_FROM_ONE}.items():
        if min(known) + shift >= 0:
            terms = {position + shift: value for position, value in known.items()}
            found = list(_through(goal, terms, room - bits))
            for one in found:
                loop = _loop(goal, one, shifted(goal, n, shift), bits, collects=False)
                yield loop
                if max(known) <= _LAST_RECURSIVE and (recursion := _recursion(goal, one, n, shift)):
                    yield Piece(recursion, loop.cost)
            if found:  # counting from 1 would give the same again
                return


def first_terms(goal: Goal) -> Iterator[Piece]:
    n = count_of(goal, _LAST_POSITION)
    if n is None or None in goal.outputs:
        return
    longest = max(goal.outputs, key=len)
    shifts = {len(terms) - count for terms, count in zip(goal.outputs, n.values, strict=True)}
    are_prefixes = all(terms == longest[: len(terms)] for terms in goal.outputs)
    if are_prefixes and shifts in ({0}, {1}) and are_usable(longest) and longest:
        for found in _through(goal, dict(enumerate(longest)), bits_told(longest) - MARGIN):
            yield _loop(goal, found, shifted(goal, n, min(shifts)), 0, collects=True)


def _through(goal: Goal, terms: dict[int, int], room: float) -> Iterator[_Recurrence]:
    """Those that have these terms at these positions, and take at most `room` bits."""
    last = max(terms)
    for order, choices in _COEFFICIENTS.items():
        for coefficients in product(choices, repeat=order):
            if not coefficients[0] or sum(coefficients) < 2 or last <= order:
                continue  # it has a lower order, or does not grow, or is never applied
            goal.budget.spend((len(_STARTS) ** order + last) // _ITEMS_FOR_A_STEP)
            weights = _weights(coefficients, last)
            for starts in product(_STARTS, repeat=order):
                if sum(map(mul, weights[last], starts)) != terms[last] or not any(starts):
                    continue
                found = _Recurrence(coefficients, starts)
                fits = all(sum(map(mul, weights[i], starts)) == terms[i] for i in terms)
                if fits and found.bits(goal) <= room and not _is_plain(weights, starts):
                    yield found


@cache
def _weights(coefficients: tuple[int, ...], last: int) -> list[tuple[int, ...]]:
    """For each position, how many times its term has each of the starts in it."""
    order = len(coefficients)
    weights = [tuple(1 if i == j else 0 for j in range(order)) for i in range(order)]
    while len(weights) <= last:
        columns = zip(*weights[-order:], strict=True)
        weights.append(tuple(sum(map(mul, coefficients, column)) for column in columns))
    return weights


def _is_plain(weights: Sequence[Sequence[int]], starts: Sequence[int]) -> bool:
    """Whether it is a geometric sequence, perhaps plus a constant, which has a closed form."""
    terms = [sum(map(mul, own, starts)) for own in weights[: len(starts) + 2]]
    steps = [later - earlier for earlier, later in pairwise(terms)]
    triples = zip(steps, steps[1:], steps[2:], strict=False)
    return all(a * c == b * b for a, b, c in triples) and all(steps)


def _loop(goal: Goal, found: _Recurrence, count: Piece, bits: float, collects: bool) -> Piece:
    state = [goal.new_variable(name) for name in "abcd"[: len(found.starts)]]
    following: list[Term] = [*state[1:], _combination(found.coefficients, state)]
    starts: list[Term] = list(map(Lit, found.starts))
    if collects:
        terms = goal.new_variable("terms")
        following.insert(0, app(Op.ADD, terms, app(Op.CONS, state[0], NIL)))
        state, starts = [terms, *state], [NIL, *starts]
    pattern, step, start = (app(Op.TUPLE, *parts) for parts in (state, following, starts))
    loop = fold_over(pattern, goal.new_variable("i"), step, start, app("range", count.term))
    term = app(Op.INDEX, loop, Lit(0))
    return fitted(
        Piece(term, round(_WEIGHT_OF_A_LOOP * price_of(goal, term))), found.bits(goal) + bits
    )


def _recursion(goal: Goal, found: _Recurrence, n: Piece, shift: int) -> Term | None:
    """The same as it is taught, with a call for each earlier term."""
    order = len(found.starts)
    calls = [goal.call(plus(n.term, position - order)) for position in range(order)]
    if None in calls or n.term.args:
        return None
    body = _combination(found.coefficients[::-1], list(filter(None, calls))[::-1])
    for position, start in reversed(list(enumerate(found.starts))):
        body = app(Op.IF, app(Op.EQ, n.term, Lit(position - shift)), Lit(start), body)
    return body


def _combination(coefficients: Sequence[int], state: Sequence[Term]) -> Term:
    """As `a + 2 * b`, or `3 * b - a`."""
    pairs = sorted(zip(coefficients, state, strict=True), key=lambda pair: pair[0] < 0)
    total: Term | None = None
    for coefficient, variable in pairs:
        if coefficient:
            part = variable if abs(coefficient) == 1 else app(Op.MUL, Lit(coefficient), variable)
            total = (
                part if total is None else app(Op.ADD if coefficient > 0 else Op.SUB, total, part)
            )
    assert total is not None
    return total
