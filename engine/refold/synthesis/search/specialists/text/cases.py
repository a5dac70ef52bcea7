"""Finds two or three cases, each a concatenation, that a plain test tells apart.

For ("a (b)", "c d", "e (f)") with the outputs ("b", "C D", "f"), no one concatenation fits. The
test `"(" in s` parts the rows, and each side has a cheap one. The cheapest tests are tried first.
"""

import re
from collections.abc import Iterator
from itertools import compress

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text.concatenation import concatenations
from refold.synthesis.search.specialists.text.conditions import conditions
from refold.synthesis.search.specialists.text.lists import list_pieces
from refold.synthesis.search.specialists.text.naming import names
from refold.synthesis.search.specialists.text.pieces import (
    CONDITIONAL,
    RIVAL_MARGIN,
    cheapest,
    conditional,
    constant,
)
from refold.synthesis.search.specialists.text.places import folded, has
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import App, Lit, Op, Term, Var, app

_FEWEST_ROWS = 3
_FEWEST_FOR_THREE_CASES = 4
_MOST_TESTS = 24
_LEAST_FOR_TWO_CASES = 4
_DEFAULT = 2

_DEAREST_FOR_ONE_ROW = 18
"""A case that serves one row alone is believed only if it is simple."""

_Positions = tuple[int, ...]


def with_cases(rows: Rows, limit: int) -> Iterator[Piece]:
    """Ever cheaper conditionals, each with its rivals."""
    if len(rows.outputs) < _FEWEST_ROWS and not any(map(_is_a_flag, rows.tests)):
        return
    search = _Search(rows)
    everywhere = tuple(range(len(rows.outputs)))
    depths = (1, 2) if len(everywhere) >= _FEWEST_FOR_THREE_CASES else (1,)
    for depth in depths:
        for piece in search.conditionals(everywhere, limit, depth):
            limit = min(limit, piece.cost + RIVAL_MARGIN)
            yield piece


def _is_a_flag(test: Piece) -> bool:
    """A parameter that is a truth value. It is the only test that two rows are enough for."""
    return isinstance(test.term, Var)


def with_a_default(rows: Rows, limit: int) -> Iterator[Piece]:
    """A piece of the first operand, or else one constant where that piece is empty."""
    for text in rows.texts[:1]:
        pairs = zip(text.values, rows.outputs, strict=True)
        default, *others = [own for value, own in pairs if not has(value, own)] or [""]
        if not default or any(other != default for other in others):
            continue
        wanted = tuple("" if output == default else output for output in rows.outputs)
        if not all(rows.outputs) or len(set(filter(None, wanted))) < min(2, len(wanted) - 1):
            continue
        if _has_a_word_of(text.values[rows.outputs.index(default)], default):
            continue
        otherwise = constant(rows, default)
        for piece in names(rows, wanted, limit - _DEFAULT - otherwise.cost):
            if _is_empty_only_without_a_match(piece.term):
                term = piece.term.with_args([*piece.term.args[:-1], otherwise.term])
            else:
                term = app(Op.OR, piece.term, otherwise.term)
            yield Piece(term, piece.cost + _DEFAULT + otherwise.cost, rows.outputs)


def _has_a_word_of(text: str, default: str) -> bool:
    """If so, that output was made of its input too, in some way that is not understood."""
    words = set(re.findall(r"\w\w+", folded(text)))
    return not words.isdisjoint(re.findall(r"\w+", folded(default)))


def _is_empty_only_without_a_match(term: Term) -> bool:
    match term:
        case App("re.extract", (Lit(str(pattern)), *_)):
            return "*" not in pattern
    return False


class _Search:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._plain: dict[_Positions, tuple[int, list[Piece]]] = {}
        """For some rows, the limit under which they were searched, and what was found."""

    def conditionals(self, chosen: _Positions, limit: int, depth: int) -> Iterator[Piece]:
        """With so many tests. A further test is asked only where the one before it fails."""
        tried = list(conditions(self._rows.only(chosen)).items())[: 2 * _MOST_TESTS]
        seen = set()
        for truths, (test, *other_tests) in tried:
            if len(self._rows.outputs) < _FEWEST_ROWS and not _is_a_flag(test):
                continue
            holding = tuple(compress(chosen, truths))
            failing = tuple(row for row in chosen if row not in holding)
            room = limit - test.cost - CONDITIONAL
            if (depth == 1 and failing in seen) or room < _LEAST_FOR_TWO_CASES:
                continue
            seen.add(holding)
            thens = self._concatenations(holding, room)
            if not thens:
                continue
            if depth == 1:
                elses = self._concatenations(failing, room - thens[0].cost)
            else:
                found = self.conditionals(failing, room - thens[0].cost, depth - 1)
                elses = sorted(found, key=lambda piece: piece.cost)[:2]
            if not elses:
                continue
            best = conditional(test, thens[0], elses[0])
            limit = min(limit, best.cost + RIVAL_MARGIN)
            yield best
            yield from (conditional(other, thens[0], elses[0]) for other in other_tests[:2])
            yield from (conditional(test, other, elses[0]) for other in thens[1:2])
            yield from (conditional(test, thens[0], other) for other in elses[1:2])

    def _concatenations(self, chosen: _Positions, limit: int) -> list[Piece]:
        if len(chosen) == 1:
            limit = min(limit, _DEAREST_FOR_ONE_ROW)
        searched, found = self._plain.get(chosen, (-1, []))
        if not found and searched < limit:
            rows = self._rows.only(chosen)
            found = cheapest(concatenations(rows.with_wholes(list_pieces(rows)), limit))
            self._plain[chosen] = limit, found
        return [piece for piece in found if piece.cost <= limit]
