r"""Proposes regular expressions that match some pieces, from what those have in common.

"12:30" and "9:05" have the shape `\d+:\d+`. All their characters are in `[\d:]+`, and if a comma
follows each, `[^,]+` takes them too.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from refold.synthesis.search.specialists.patterns.parts import literal
from refold.synthesis.search.specialists.text.places import Place


class Pattern(NamedTuple):
    """A regular expression, or a part of one."""

    text: str
    cost: int


_AS_MUCH, _AS_LITTLE = Pattern(".*", 2), Pattern(".*?", 3)
_COMMON_LETTERS = "[a-z]", "[A-Za-z]"
"""They are everywhere, so they cannot mark where a piece ends."""

_FURTHER_WORD = 2
"""So many words are a width of a kind."""

_MOST_TOKENS = 7
FEW_MARKS = re.compile(r"[\W_]{1,4}")

_CLASSES = {
    r"\d": 2,
    "[A-Z]": 3,
    "[a-z]": 4,
    "[A-Za-z]": 4,
    r"\w": 3,
    r"\S": 4,
    r"\D": 4,
}
"""Of characters, with their costs."""

_TOKENIZERS = (
    {r"\d+": 2, "[A-Z][a-z]+": 4, "[A-Z]+": 3, "[a-z]+": 3},
    {r"\d+": 2, "[A-Za-z]+": 3},
    {r"\d[\d.,]*\d|\d": 3, "[A-Za-z]+": 3},
    {r"\w+": 2},
)
"""Each says what runs a text is made of, from the finest to the coarsest."""

_NUMBER = r"\d[\d.,]*\d|\d"


def escaped(text: str) -> str:
    return literal(text).text


def bodies(places: Sequence[Place]) -> Iterator[Pattern]:
    """Shapes, runs of a class, and runs with a known first or last character."""
    pieces = [place.piece for place in places]
    yield from _shapes(pieces, may_count=not any(place.broken_words for place in places))
    runs = list(_runs(pieces))
    runs.append(_AS_LITTLE if any(place.after for place in places) else _AS_MUCH)
    stops = "".join(dict.fromkeys(place.after.lstrip(" ")[:1] for place in places))
    if stops and not any(stop.isalnum() or stop in "".join(pieces) for stop in stops):
        runs.append(Pattern(f"[^{in_class(stops)}]+", 2 + len(stops)))
    yield from runs
    for first in classes([piece[0] for piece in pieces]):
        for run in runs:
            if run.text != f"{first.text}+":
                yield Pattern(first.text + run.text.replace("]+", "]*"), first.cost + run.cost)
    for last in classes([piece[-1] for piece in pieces]):
        if last.text not in _COMMON_LETTERS:
            for run in _AS_MUCH, _AS_LITTLE:
                yield Pattern(run.text + last.text, _AS_LITTLE.cost + last.cost)


def _shapes(pieces: Sequence[str], may_count: bool) -> Iterator[Pattern]:
    r"""Those that the pieces share, run by run, as `\d+-\d+` and `\d{3}-\d{4}`."""
    for costs in _TOKENIZERS:
        runs = list(costs)
        tokenizer = re.compile("|".join(f"({run})" for run in runs) + "|.", re.DOTALL)
        rows = [list(tokenizer.finditer(piece)) for piece in pieces]
        kinds = {tuple(token.lastindex or token[0] for token in row) for row in rows}
        if len(kinds) > 1 or len(rows[0]) > _MOST_TOKENS:
            continue
        if _NUMBER in runs and any(token[0] in ".," for token in rows[0]):
            continue  # the pattern for a number would take that mark too
        loose, exact = [], []
        for column in zip(*rows, strict=True):
            group, texts = column[0].lastindex, [token[0] for token in column]
            if group is None:
                loose.append(Pattern(escaped(texts[0]), 1))
                exact.append(loose[-1])
            else:
                run = runs[group - 1]
                loose.append(Pattern(r"[\d.,]+" if run == _NUMBER else run, costs[run]))
                exact.append(_exactly(loose[-1], texts))
        # The runs after the first are half foreseen, once a pattern is written for a shape.
        cost = loose[0].cost + (sum(token.cost for token in loose[1:]) + 1) // 2
        cost += _FURTHER_WORD * max(pieces[0].count(" ") - 1, 0)
        yield Pattern("".join(token.text for token in loose), cost)
        if may_count:
            yield Pattern("".join(token.text for token in exact), cost + 1)


def _exactly(run: Pattern, texts: Sequence[str]) -> Pattern:
    """The run with its width, or as it is written, if that is always the same."""
    if len(texts) > 1 and len(set(texts)) == 1 and texts[0].isalpha():
        return Pattern(texts[0], run.cost)
    width = len(texts[0])
    if run.text not in (r"\d+", "[A-Z]+") or any(len(text) != width for text in texts):
        return run
    return Pattern(run.text[:-1] + (f"{{{width}}}" if width > 1 else ""), run.cost)


def _runs(pieces: Sequence[str]) -> Iterator[Pattern]:
    """Classes that have all the characters of the pieces, repeated."""
    together = "".join(pieces)
    for name, cost in _CLASSES.items():
        others = "".join(dict.fromkeys(re.sub(name, "", together)))
        if not others:
            yield Pattern(f"{name}+", cost)
        elif name not in (r"\S", r"\D") and FEW_MARKS.fullmatch(others):
            members = name.strip("[]") + in_class(others)
            yield Pattern(f"[{members}]+", cost + len(others))


def in_class(marks: str) -> str:
    """As they are written between square brackets."""
    ordered = marks.replace("-", "") + ("-" if "-" in marks else "")
    return "".join(map(_as_member, ordered))


def _as_member(mark: str) -> str:
    return escaped(mark) if mark in "\\^[]" or mark.isspace() else mark


def classes(characters: Sequence[str]) -> Iterator[Pattern]:
    """The narrowest that has all these characters, if there is one."""
    if len(set(characters)) == 1 and not characters[0].isalnum():
        if characters[0]:
            yield Pattern(escaped(characters[0]), 1)
        return
    for name in r"\d", "[A-Z]", "[a-z]", "[A-Za-z]":
        if all(re.fullmatch(name, character) for character in characters):
            yield Pattern(name, _CLASSES[name])
            return
