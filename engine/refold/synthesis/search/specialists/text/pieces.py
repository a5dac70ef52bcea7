"""Constants and conditionals with their costs, and the choice among pieces."""

from collections.abc import Iterable

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text.places import has
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import Lit, Op, Term, app, subterms

NO_LIMIT = 1_000
"""A cost that no piece reaches."""

RIVAL_MARGIN = 4
"""A piece is a rival of the cheapest if it costs at most so much more."""

CONDITIONAL = 5

_MOST_RIVALS = 6
_CONSTANT, _WORTH_OF_A_SHARED_PART = 2, 3
_MOST_MARKS = 4
_LETTERS = 4, 4, 4, *[1] * 9
"""The cost of each letter of a constant. The first few all but settle a word."""

_COPIED_FROM_AN_INPUT = 10


def constant(rows: Rows, text: str) -> Piece:
    """It costs more if it may have been copied from the inputs, unless the words supply it."""
    letters = sum(map(str.isalnum, text))
    marks = min(len(text) - letters, _MOST_MARKS)
    cost = _CONSTANT + marks + sum(_LETTERS[:letters])
    prices = rows.goal.prices
    if letters and text.strip() in prices.suggested:
        cost = min(cost, prices.literal(text.strip()))
    elif _may_be_copied(rows, text.strip(" ,.-"), letters):
        cost += _COPIED_FROM_AN_INPUT
    return Piece(Lit(text), cost, (text,) * len(rows.outputs))


def _may_be_copied(rows: Rows, word: str, letters: int) -> bool:
    """One letter is often in all the inputs by chance."""
    if letters < min(2, len(rows.outputs)):
        return False
    return any(all(has(value, word) for value in text.values) for text in rows.texts)


def conditional(test: Piece, then: Piece, otherwise: Piece) -> Piece:
    """Often one case is a part of the other, as `s` is of `s + "/"`. That is paid for once."""
    cost = CONDITIONAL + test.cost + then.cost + otherwise.cost
    shorter, longer = sorted((then, otherwise), key=lambda piece: piece.cost)
    if not shorter.term.ground and shorter.term in subterms(longer.term):
        cost -= shorter.cost + _WORTH_OF_A_SHARED_PART
    return Piece(app(Op.IF, test.term, then.term, otherwise.term), cost)


def cheapest(pieces: Iterable[Piece]) -> list[Piece]:
    """The cheapest, and its rivals."""
    distinct: dict[Term, Piece] = {}
    for piece in sorted(pieces, key=lambda piece: piece.cost):
        distinct.setdefault(piece.term, piece)
    best = list(distinct.values())[:_MOST_RIVALS]
    return [piece for piece in best if piece.cost <= best[0].cost + RIVAL_MARGIN]
