"""Proposes the cuts that bring a text nearer to a piece that is wanted of it.

For "b" in "a, b; c", they include `s.split(",")[1]` and `s.split(";")[0]`, which both keep the
piece. They are read off one row, and the caller tries them on the others.
"""

import re
from collections.abc import Iterator, Sequence

from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.cuts import Cut
from refold.synthesis.search.specialists.text.places import (
    MARKS,
    Place,
    Texts,
    folded,
    occurrences,
)

_USUAL_AFFIX = re.compile(r"[\W_]*[^\W\d_]{0,5}[\W_]*")
"""One that is believed though only one row has it."""

_TOKENS = {r"\d+": 2, r"\w+": 3, "[A-Za-z]+": 4, "[A-Z][a-z]+": 5}
_BOUNDARIES = {r"\d+": 4, "[A-Z]": 6}
"""The usual patterns for a piece, and for what lies between pieces, with their costs."""

_MOST_PARTS = 4
_NEAR, _FURTHEST = 2, 30
_LONGEST_AFFIX = 16


def narrowing(texts: Texts, wanted: Texts, lead: int, delimiters: Sequence[str]) -> Iterator[Cut]:
    """The cuts that keep the wanted piece in the `lead` row."""
    text = texts[lead]
    found = occurrences(text, wanted[lead])[:2]
    together = "".join(texts)
    yield cuts.STRIP
    for delimiter in delimiters:
        if delimiter in together:
            fewest = min(own.count(delimiter) for own in texts)
            yield from _at_delimiter(text, found, delimiter, min(fewest, _MOST_PARTS))
    yield from _by_patterns(text, folded(wanted[lead]))
    yield from _trimming(texts, wanted)
    for place in found:
        yield from _by_width(place)


def _at_delimiter(text: str, found: Sequence[Place], delimiter: str, most: int) -> Iterator[Cut]:
    """`most` is how many parts may be counted off an end."""
    separator = None if delimiter == " " else delimiter
    for place in found:
        if separator is None:
            count = len(text.split())
            before = len(f"{place.before}_".split()) - 1
            after = len(f"_{place.after}".split()) - 1
        else:
            count = text.count(separator) + 1
            before, after = place.before.count(separator), place.after.count(separator)
        if before + after + 1 == count:
            yield cuts.part(separator, before)
            yield cuts.part(separator, -1 - after)
        elif separator is None or separator in place.piece:
            yield from _stretches(separator, before, after, count)
        if before:
            yield cuts.after_first(delimiter)
        if after or count == 1:
            yield cuts.without_last(delimiter, 1)
        if after:
            yield cuts.before_last(delimiter)
        if before or count == 1:
            yield cuts.without_first(delimiter, 1)
        # So many parts are counted off only to leave a rest that has more of them.
        has_more = before + after + 1 < count or (before and after)
        if has_more and 1 < before <= most:
            yield cuts.without_first(delimiter, before)
        if has_more and 1 < after <= most:
            yield cuts.without_last(delimiter, after)


def _stretches(separator: str | None, before: int, after: int, count: int) -> Iterator[Cut]:
    """For a piece of several parts, with so many parts before it and after it."""
    starts = (before, before - count) if before else (None,)
    stops = (-after, count - after) if after else (None, count)
    yield from (cuts.parts(separator, start, stop) for start in starts for stop in stops)
    if before and after:
        yield cuts.parts(separator, None, count - after)
        yield cuts.parts(separator, before - count, None)


def _by_patterns(text: str, wanted: str) -> Iterator[Cut]:
    for patterns, find, cut in (
        (_TOKENS, re.findall, cuts.match),
        (_BOUNDARIES, re.split, cuts.between_matches),
    ):
        for pattern, cost in patterns.items():
            pieces = find(pattern, text)
            indices = [index for index, piece in enumerate(pieces) if wanted in piece.lower()]
            for index in indices[:2]:
                yield cut(pattern, cost, index)
                yield cut(pattern, cost, index - len(pieces))


def _trimming(texts: Texts, wanted: Texts) -> Iterator[Cut]:
    """Removes punctuation from the ends, or an affix that is the same wherever there is one."""
    befores, afters = [], []
    for text, piece in zip(texts, wanted, strict=True):
        if piece:
            start = folded(text).find(folded(piece))
            befores.append(text[:start])
            afters.append(text[start + len(piece) :])
    for method, ends in ("strip", befores + afters), ("lstrip", befores), ("rstrip", afters):
        marks = "".join(dict.fromkeys("".join(ends)))
        if MARKS.fullmatch(marks) or marks == "0":
            yield cuts.stripped(method, marks)
    for method, ends in ("removeprefix", befores), ("removesuffix", afters):
        affixes = list(filter(None, ends))
        if len(set(affixes)) != 1 or len(affixes[0]) > _LONGEST_AFFIX:
            continue
        if len(affixes) > 1 or _USUAL_AFFIX.fullmatch(affixes[0]):
            yield cuts.without_affix(method, affixes[0], recurs=len(affixes) > 1)


def _by_width(place: Place) -> Iterator[Cut]:
    before, width, after = len(place.before), len(place.piece), len(place.after)
    if min(before, after) > _FURTHEST:
        return
    if width == 1:
        yield cuts.character(before)
        yield cuts.character(-1 - after)
    starts = (before, -width - after) if before else (None,)
    stops = (-after, before + width) if after else (None,)
    yield from (cuts.characters(start, stop) for start in starts for stop in stops)
    if not before and not after:
        yield cuts.characters(None, width)
        yield cuts.characters(-width, None)
    if before and after:
        if before <= _NEAR:
            yield cuts.characters(before, None)
        if after <= _NEAR:
            yield cuts.characters(None, -after)
