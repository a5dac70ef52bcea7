"""Runs the fits that suit a goal, and keeps the cheapest piece with its rivals."""

from collections.abc import Iterator
from itertools import islice

from refold.synthesis.search.specialists.goal import Goal, Piece, Specialist
from refold.synthesis.search.specialists.numbers.clamps import clamps
from refold.synthesis.search.specialists.numbers.formulas import formulas
from refold.synthesis.search.specialists.numbers.lines import lines
from refold.synthesis.search.specialists.numbers.multiples import multiples
from refold.synthesis.search.specialists.numbers.polynomials import polynomials
from refold.synthesis.search.specialists.numbers.recurrences import first_terms, nth_terms
from refold.synthesis.search.specialists.numbers.remainders import remainders
from refold.synthesis.search.specialists.numbers.segments import segments
from refold.synthesis.search.specialists.numbers.tiers import members, tiers
from refold.terms.term import Term
from refold.terms.types import BOOL, FLOAT, INT, list_of

_KEPT = 5
_RIVALRY = 8
"""A piece that costs so many more bits than another is no rival of it."""


def numbers(goal: Goal) -> Iterator[Piece]:
    found: list[Piece] = []
    with goal.budget.at_most(goal.effort):
        for fit in _fits_for(goal):
            for piece in fit(goal):
                found.append(piece)  # one by one, since the steps may run out
            if found and not goal.is_task:  # a part needs no rivals
                break
    found.sort(key=lambda piece: piece.cost)
    close: dict[Term, Piece] = {}
    for piece in found:
        if piece.cost < found[0].cost + _RIVALRY:
            close.setdefault(piece.term, piece)
    return islice(close.values(), _KEPT)


def _fits_for(goal: Goal) -> list[Specialist]:
    """The quickest first."""
    if goal.type_ is INT and goal.is_task:
        return [
            lines,
            remainders,
            multiples,
            clamps,
            tiers,
            polynomials,
            nth_terms,
            segments,
            formulas,
        ]
    if goal.type_ is INT:
        return [lines, remainders, multiples, clamps, tiers, polynomials, formulas]
    if goal.type_ is FLOAT:
        return [lines, multiples, clamps, tiers, segments, formulas]
    if goal.type_ is BOOL:
        return [members, tiers]
    return [first_terms] if goal.type_ is list_of(INT) else [tiers]
