"""Explains a numeral in the outputs as a count of marks, words, parts or matches.

For ("a, b, c", "d") and the outputs ("3 items", "1 item"), the numerals are 3 and 1. They are
`len(s.split(", "))`. If no list has the right lengths, a filter may make it so.
"""

import re
from collections.abc import Iterator

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.loop import Loop
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import Lit, app

_COUNT = 6
_NUMERAL = re.compile(r"\D*(0|[1-9][0-9]?)\D*")


def numerals(rows: Rows) -> tuple[int, ...]:
    """The one small number in each output, unless some output has none, or all have the same."""
    found = [_NUMERAL.fullmatch(output) for output in rows.outputs]
    numbers = tuple(int(match[1]) for match in found if match)
    return numbers if len(numbers) == len(found) and len(set(numbers)) > 1 else ()


def counts_of_marks(rows: Rows, wanted: tuple[int, ...]) -> Iterator[Piece]:
    for text in rows.texts:
        for mark in dict.fromkeys(re.findall(r"[\W_]", "".join(text.values))):
            if tuple(value.count(mark) for value in text.values) == wanted:
                cost = text.cost + 2 + cuts.delimiter_cost(mark)
                yield _as_text(Piece(app("count", text.term, Lit(mark)), cost), wanted)


def counts_of_items(loop: Loop, wanted: tuple[int, ...]) -> Iterator[Piece]:
    lengths = tuple(map(len, loop.items.values))
    if lengths == wanted:
        yield _as_text(Piece(app("len", loop.items.term), loop.items.cost), wanted)
    elif all(count <= length for count, length in zip(wanted, lengths, strict=True)):
        loop.goal.budget.spend(len(loop.filters) * len(wanted))
        for truths, tests in loop.filters.items():
            if tuple(map(sum, loop.by_row(truths))) == wanted:
                items = loop.filtered(tests[0])
                yield _as_text(Piece(app("len", items.term), items.cost), wanted)


def _as_text(count: Piece, wanted: tuple[int, ...]) -> Piece:
    return Piece(app("str", count.term), count.cost + _COUNT, tuple(map(str, wanted)))
