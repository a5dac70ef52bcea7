"""Names a fragment by a width that depends on the inputs.

For ("abcdef", 4) and ("ghijk", 2), the fragment ("abc", "g") is `s[:n - 1]`, and ("**", "***") is
`"*" * (len(s) - n)`.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text.lists import parts_of
from refold.synthesis.search.specialists.text.places import Texts
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.spelling import plus
from refold.terms.term import NONE, Lit, Op, app

_SLICE, _REPEAT, _LENGTH, _DIFFERENCE = 5, 7, 2, 3
_LARGEST_OFFSET = 20
_MOST_LENGTHS = 3


def by_width(rows: Rows, wanted: Texts) -> Iterator[Piece]:
    """The beginnings and ends of a text, and the repetitions of one character."""
    if len(set("".join(wanted))) == 1:
        character = Lit("".join(wanted)[0])
        parts = [part for text in rows.texts[:1] for part in parts_of(text)]
        for width in _numbers(rows, wanted, parts):
            if all(max(n, 0) == len(text) for n, text in zip(width.values, wanted, strict=True)):
                yield Piece(app(Op.MUL, character, width.term), _REPEAT + width.cost, wanted)
    if rows.numbers:
        for text in rows.texts:
            yield from _slices(rows, text, wanted)


def _slices(rows: Rows, text: Piece, wanted: Texts) -> Iterator[Piece]:
    is_start = all(map(str.startswith, text.values, wanted))
    if not is_start and not all(map(str.endswith, text.values, wanted)):
        return
    remove = str.removeprefix if is_start else str.removesuffix
    others = tuple(map(remove, text.values, wanted))
    for width in (*_numbers(rows, wanted), *_numbers(rows, others)):
        negative = Piece(app(Op.NEG, width.term), width.cost + 1, tuple(-n for n in width.values))
        for bound in width, negative:
            cut = (slice(n) if is_start else slice(n, None) for n in bound.values)
            if tuple(map(str.__getitem__, text.values, cut)) == wanted:
                bounds = (NONE, bound.term) if is_start else (bound.term, NONE)
                cost = text.cost + _SLICE + bound.cost
                yield Piece(app(Op.SLICE, text.term, *bounds, NONE), cost, wanted)


def _numbers(rows: Rows, like: Texts, parts: Sequence[Piece] = ()) -> Iterator[Piece]:
    """Numbers, lengths and their differences, and each moved to the length of the longest text."""
    plain = [*rows.numbers, *map(_length, rows.texts[:_MOST_LENGTHS])]
    rows.budget.spend(5 * len(plain) ** 2 + 10 * len(parts))
    for left, right in permutations(plain, 2):
        values = tuple(map(int.__sub__, left.values, right.values))
        cost = left.cost + right.cost + _DIFFERENCE
        yield Piece(app(Op.SUB, left.term, right.term), cost, values)
    lead = like.index(max(like, key=len))
    for number in (*plain, *map(_length, parts)):
        yield number
        offset = len(like[lead]) - number.values[lead]
        if 0 < abs(offset) <= _LARGEST_OFFSET:
            cost = number.cost + _DIFFERENCE + 1 + 2 * abs(offset).bit_length()
            yield Piece(plus(number.term, offset), cost, tuple(n + offset for n in number.values))


def _length(text: Piece) -> Piece:
    return Piece(app("len", text.term), text.cost + _LENGTH, tuple(map(len, text.values)))
