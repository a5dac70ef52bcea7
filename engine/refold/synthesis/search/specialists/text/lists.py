r"""The lists of texts that a loop may run over: the words, parts or matches of an operand.

For "a b, c", they include `s.split()`, `s.split(", ")`, `re.findall(r"\w+", s)`, and the words of
one part, `s.split(", ")[0].split()`.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.places import Texts
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import Lit, Op, app

_SPLIT, _MATCHES, _CHUNKS, _CHARACTERS, _JOIN, _ITEM = 3, 6, 9, 5, 3, 3
_PATTERNS = {
    r"\d+": 2,
    r"\d": 2,
    "[A-Z]": 5,
    r"\w+": 3,
    "[A-Za-z]+": 4,
    "[a-z]": 5,
    "[A-Z][a-z]*": 5,
    "[A-Za-z0-9]+": 5,
}
_CHUNK_SIZES = 2, 3, 4
_LONGEST_SPELLED = 40
"""Of a text whose characters are looped over."""

_MOST_DELIMITERS = 4
_MOST_TEXTS = 3
_STRETCHES = {
    (1, None, None): 4,
    (None, -1, None): 4,
    (None, None, -1): 4,
    (None, 2, None): 8,
    (None, 3, None): 9,
}
_USUAL_SEPARATORS = "", " ", ", ", "\n", "; "


def lists_of(rows: Rows) -> list[Piece]:
    """The cheapest first, and one for each behaviour. Each has several items in some row."""
    found = list(rows.lists)
    for text in rows.texts[:_MOST_TEXTS]:
        found += (*_splits(text), *_matches(text), *_spellings(text))
        for part in parts_of(text):
            found += _splits(part)
    rows.budget.spend(len(found) * (5 + 2 * len(rows.outputs)))
    distinct: dict[object, Piece] = {}
    for items in sorted(found, key=lambda items: items.cost):
        if max(map(len, items.values)) > 1:
            distinct.setdefault(items.values, items)
    return list(distinct.values())


def stretches(items: Piece) -> Iterator[Piece]:
    """The list itself, without its first or its last item, backwards, and its first few."""
    yield items
    for bounds, cost in _STRETCHES.items():
        term = app(Op.SLICE, items.term, *map(Lit, bounds))
        values = tuple(own[slice(*bounds)] for own in items.values)
        if max(map(len, values)) > 1:
            yield Piece(term, items.cost + cost, values)


def separators(outputs: Texts) -> list[str]:
    """What may stand between the items of the outputs."""
    runs = (run for output in outputs for run in re.findall(r"[\W_]+| (?:and|or) ", output))
    usual = [own for own in _USUAL_SEPARATORS if any(own in output for output in outputs)]
    return list(dict.fromkeys([*usual, *(end for run in runs for end in (run, run[0], run[-1]))]))


def joined_by(separator: str, items: Piece, values: Texts) -> Piece:
    """An unusual separator costs what its characters would in a constant, and as much again."""
    cost = _JOIN if separator in _USUAL_SEPARATORS else _JOIN - 1 + 2 * len(separator)
    return Piece(app("join", Lit(separator), items.term), items.cost + cost, values)


def list_pieces(rows: Rows) -> Iterator[Piece]:
    """The ends of each list that is a variable, and its stretches joined."""
    for whole in rows.lists:
        if all(whole.values):
            for index in 0, -1, 1:
                with suppress(IndexError):
                    values = tuple(own[index] for own in whole.values)
                    cost = whole.cost + _ITEM + abs(index)
                    yield Piece(cuts.item(whole.term, index), cost, values)
        for items in stretches(whole):
            for separator in separators(rows.outputs):
                yield joined_by(separator, items, tuple(map(separator.join, items.values)))


def delimiters_in(texts: Texts) -> list[str | None]:
    """The punctuation that the most rows have. None is any white space."""
    runs = [dict.fromkeys(re.findall(r"[^\w\s] ?|_|\s", text)) for text in texts]
    marks = list(dict.fromkeys(run for own in runs for run in own))
    marks.sort(key=lambda mark: -sum(mark in own for own in runs))
    return [None if mark == " " else mark for mark in marks[:_MOST_DELIMITERS]]


def _splits(text: Piece) -> Iterator[Piece]:
    for delimiter in delimiters_in(text.values):
        values = tuple(tuple(value.split(delimiter)) for value in text.values)
        cost = text.cost + _SPLIT + cuts.delimiter_cost(delimiter)
        yield Piece(cuts.split(delimiter, text.term), cost, values)
        if delimiter == "\n":
            lines = tuple(tuple(value.splitlines()) for value in text.values)
            yield Piece(app("str.splitlines", text.term), cost - 1, lines)


def _matches(text: Piece) -> Iterator[Piece]:
    for pattern, cost in _PATTERNS.items():
        values = tuple(tuple(re.findall(pattern, value)) for value in text.values)
        yield Piece(app("re.findall", Lit(pattern), text.term), text.cost + _MATCHES + cost, values)


def _spellings(text: Piece) -> Iterator[Piece]:
    """Its characters, singly and in groups."""
    if max(map(len, text.values)) > _LONGEST_SPELLED:
        return
    yield Piece(app("list", text.term), text.cost + _CHARACTERS, tuple(map(tuple, text.values)))
    for size in _CHUNK_SIZES:
        values = tuple(
            tuple(value[start : start + size] for start in range(0, len(value), size))
            for value in text.values
        )
        yield Piece(app("chunks", text.term, Lit(size)), text.cost + _CHUNKS, values)


def parts_of(text: Piece) -> Iterator[Piece]:
    """The first, the last and the second, at each of its usual delimiters."""
    for delimiter in delimiters_in(text.values):
        for index in 0, -1, 1:
            with suppress(IndexError):
                yield cuts.part(delimiter, index).of(text)
