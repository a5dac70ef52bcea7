"""Fits polynomials in one integer, and writes them with their factors.

A polynomial whose values are integers is a sum of whole multiples of 1, n, C(n, 2) and C(n, 3). For
those that count things, the multiples are small: (35, 56, 84) at n = (5, 6, 7) has (0, 1, 2, 1).
That polynomial has the roots 0, -1 and -2, so it is written `n * (n + 1) * (n + 2) // 6`.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, gcd, lcm

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import (
    Coefficient,
    Constants,
    bits_of_number,
)
from refold.synthesis.search.specialists.numbers.pieces import computed, count_of, fitted, shifted
from refold.synthesis.search.specialists.numbers.products import Factor, Power
from refold.synthesis.search.specialists.numbers.spelling import Speller, Summand
from refold.synthesis.search.specialists.numbers.targets import MARGIN, are_usable, bits_told
from refold.terms.term import Op

Polynomial = list[Fraction]
"""The coefficients of 1, n, n² and so on."""

_BEGINNINGS = {(0, 1): 1.0, (1, 0): 2.0, (0, 0): 2.5, (0, 2): 4.0, (1, 1): 4.0, (0, -1): 5.0}
"""The multiples of 1 and of n, with their bits."""

_LARGEST_GUESSED = 24
"""Of the multiple of C(n, 2), where there is one of C(n, 3) to be solved for."""

_BITS_OF_A_DEGREE = 1
_STEPS_FOR_A_FIT, _STEPS_FOR_A_SPELLING = 150, 150
_BINOMIALS = (6, 0, 0, 0), (0, 6, 0, 0), (0, -3, 3, 0), (0, 2, -3, 1)
"""Six times 1, n, C(n, 2) and C(n, 3), as polynomials."""

_LINEAR_FACTORS = [(1, 0), *((1, k) for k in (1, -1, 2, -2, 3, -3)), (2, 1), (2, -1)]
"""As (2, 1) for `2 * n + 1`."""


def polynomials(goal: Goal) -> Iterator[Piece]:
    n = count_of(goal)
    if n is None or not are_usable(goal.outputs):
        return
    known = dict(zip(n.values, goal.outputs, strict=True))
    room = bits_told(list(known.values())) - MARGIN
    goal.budget.spend(_STEPS_FOR_A_FIT)
    for multiples, bits in _guesses(goal, known):
        if bits <= room and all(_at(multiples, position) == known[position] for position in known):
            yield fitted(closed_form(goal, n, multiples), bits)


def closed_form(goal: Goal, n: Piece, multiples: Sequence[int]) -> Piece:
    """The cheapest way to write the sum of these multiples of 1, n, C(n, 2) and C(n, 3)."""
    goal.budget.spend(_STEPS_FOR_A_SPELLING)
    scaled = ([k * part for part in own] for k, own in zip(multiples, _BINOMIALS, strict=False))
    whole = [Fraction(sum(column), 6) for column in zip(*scaled, strict=True)]
    speller = Speller(goal, Constants(goal), is_whole=True)
    sums = [[_factored(goal, speller, n, whole)]]
    if whole[0]:
        varying = _factored(goal, speller, n, [Fraction(0), *whole[1:]])
        sums.insert(0, [varying, Summand(Coefficient(whole[0]), ())])
    return min(map(speller.plainly, sums), key=lambda piece: piece.cost)


def _guesses(goal: Goal, known: dict[int, int]) -> Iterator[tuple[tuple[int, ...], float]]:
    """With their bits. The last multiple is solved for, in the row with the greatest n."""
    last = max(known)
    for (beginning, bits), middle in product(_BEGINNINGS.items(), [None, *range(_LARGEST_GUESSED)]):
        guessed = beginning if middle is None else (*beginning, middle)
        if last >= len(guessed):
            highest, remainder = divmod(known[last] - _at(guessed, last), comb(last, len(guessed)))
            if highest > 0 and not remainder:
                free = (*guessed[2:], highest)
                own = sum(_BITS_OF_A_DEGREE + bits_of_number(goal, one) for one in free)
                yield (*guessed, highest), bits + own


def _at(multiples: Sequence[int], position: int) -> int:
    return sum([multiple * comb(position, k) for k, multiple in enumerate(multiples)])


def _factored(goal: Goal, speller: Speller, n: Piece, polynomial: Polynomial) -> Summand:
    """As a fraction, times its simple linear factors, times what is left of it."""
    powers = []
    for slope, offset in _LINEAR_FACTORS:
        exponent = 0
        while quotient := _divided(polynomial, slope, offset):
            polynomial, exponent = quotient, exponent + 1
        if exponent:
            multiple = n if slope == 1 else computed(goal, Op.MUL, goal.literal(slope), n)
            powers.append(Power(Factor(shifted(goal, multiple, offset)), exponent))
    left = {degree: ratio for degree, ratio in enumerate(polynomial) if ratio}
    if len(left) == 1:
        return Summand(Coefficient(polynomial[0]), tuple(powers))
    numerators, denominators = zip(*(one.as_integer_ratio() for one in left.values()), strict=True)
    content = Fraction(gcd(*numerators), lcm(*denominators))
    rest = [
        Summand(
            Coefficient(ratio / content), (Power(Factor(n, position=0), degree),) if degree else ()
        )
        for degree, ratio in left.items()
    ]
    return Summand(Coefficient(content), (*powers, Power(Factor(speller.plainly(rest)), 1)))


def _divided(polynomial: Polynomial, slope: int, offset: int) -> Polynomial | None:
    """By `slope * n + offset`, if that leaves no remainder."""
    quotient = [Fraction(0)]
    for coefficient in reversed(polynomial):
        quotient.insert(0, (coefficient - offset * quotient[0]) / slope)
    return None if quotient[0] or not any(quotient) else quotient[1:]
