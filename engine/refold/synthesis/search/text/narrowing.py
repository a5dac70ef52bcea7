"""Proposes the cuts that bring a text nearer to a piece that is wanted of it.

For "b" in "a, b; c", the delimiters are ",", ";", ", " and "; ". The cuts include `s.split(",")[1]`
and `s.split(";")[0]`, which both keep the piece. They are read off one row, and the caller tries
them on the others.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from refold.synthesis.search.text import cuts
from refold.synthesis.search.text.cuts import Cut
from refold.synthesis.search.text.places import (
    LABELS,
    Place,
    Texts,
    folded,
    occurrences,
)

_MARKS = re.compile(r"[\W_]+")
_LAST_WORD = re.compile(r" ?[^\W\d_]+[\W_]*$")
_FIRST_WORD = re.compile(r"[\W_]*[^\W\d_]+ ?")

_USUAL_AFFIX = re.compile(r"[\W_]*[^\W\d_]{0,5}[\W_]*(?<=.)")
"""One that is believed though only one row has it."""

_TOKENS = {r"\d+": 2, r"\w+": 3, "[A-Za-z]+": 4, "[A-Z][a-z]+": 5}
_BOUNDARIES = {r"\d+": 4, "[A-Z]": 6}
"""The usual patterns for a piece, and for what lies between pieces, with their costs."""

_MOST_DELIMITERS = 24
_MOST_PARTS = 4
_FURTHEST = 30
_LONGEST_AFFIX = 16


def delimiters(texts: Texts, places: Sequence[Place]) -> list[str]:
    """Punctuation, the words next to the wanted pieces, and labels that recur."""
    near = [found[0] for place in places for found in _neighbours(place) if found]
    runs = [run for text in texts for run in _MARKS.findall(text)]
    marks = [mark for run in runs for mark in (*run, run, run.strip()) if mark]
    rows_with = Counter(label for text in texts for label in dict.fromkeys(LABELS.findall(text)))
    labels = [label for label, count in rows_with.items() if count > 1]
    # A word that only one row has is a delimiter only if no other row has a word in its place.
    words = [word for word in near if _recurs(word, texts) or _is_alone(word, near, places)]
    ordered = [*(run for run in near if _MARKS.fullmatch(run)), *words, *marks, *labels]
    return list(dict.fromkeys(ordered))[:_MOST_DELIMITERS]


def _neighbours(place: Place) -> Iterator[re.Match[str] | None]:
    yield re.search(r"[\W_]+$", place.before[-_LONGEST_AFFIX:])
    yield _MARKS.match(place.after)
    yield _LAST_WORD.search(place.before[-_LONGEST_AFFIX:])
    yield _FIRST_WORD.match(place.after)


def _recurs(word: str, texts: Texts) -> bool:
    return sum(word in text for text in texts) > 1


def _is_alone(word: str, near: Sequence[str], places: Sequence[Place]) -> bool:
    if not LABELS.search(word):
        return False
    befores = [place for place in places if place.before]
    afters = [place for place in places if place.after]
    return (len(befores) == 1 and befores[0].before.endswith(word)) or (
        len(afters) == 1 and afters[0].after.startswith(word)
    )


def narrowing(texts: Texts, wanted: Texts, lead: int, delimiters: Sequence[str]) -> Iterator[Cut]:
    """The cuts that keep the wanted piece in the `lead` row."""
    text = texts[lead]
    found = occurrences(text, wanted[lead])[:2]
    together = "".join(texts)
    yield cuts.STRIP
    for delimiter in delimiters:
        if delimiter in together:
            yield from _at_delimiter(text, found, delimiter)
    yield from _by_patterns(text, folded(wanted[lead]))
    yield from _trimming(texts, wanted)
    for place in found:
        yield from _by_width(place)


def _at_delimiter(text: str, found: Sequence[Place], delimiter: str) -> Iterator[Cut]:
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
        if 1 < before <= _MOST_PARTS:
            yield cuts.without_first(delimiter, before)
        if 1 < after <= _MOST_PARTS:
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
        start = folded(text).find(folded(piece))
        if piece:
            befores.append(text[:start])
            afters.append(text[start + len(piece) :])
    for method, ends in ("strip", befores + afters), ("lstrip", befores), ("rstrip", afters):
        marks = "".join(dict.fromkeys("".join(ends)))
        if _MARKS.fullmatch(marks) or marks == "0":
            yield cuts.trimmed(method, marks, 4 + 2 * len(marks) + int(method != "strip"))
    for method, ends in ("removeprefix", befores), ("removesuffix", afters):
        affix, *others = list(filter(None, ends)) or [""]
        if affix and others and set(others) == {affix} and len(affix) <= _LONGEST_AFFIX:
            yield cuts.trimmed(method, affix, 6 + min(len(affix), 4))
        elif not others and _USUAL_AFFIX.fullmatch(affix):
            yield cuts.trimmed(method, affix, 7 + len(affix))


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
        if before <= 2:
            yield cuts.characters(before, None)
        if after <= 2:
            yield cuts.characters(None, -after)
