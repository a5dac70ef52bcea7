"""Finds the numbers that are written in text.

The outputs ("1h 05m", "10h 30m") have two series of numerals: ("1", "10") and ("05", "30").
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from refold.synthesis.search.specialists.formats.columns import Texts

_MOST_IN_A_TEXT = 6
_LONGEST = 30
_MARK_WITHIN = re.compile(r"\d[.,' ]\d")
_LISTED = re.compile(r"\d\.\d+\.\d|\d,\d\d?(?!\d)")
"""Points or commas that are between numbers, and not within one."""


@dataclass(frozen=True)
class Marks:
    """A convention for writing numbers."""

    group: str
    """What is between the thousands, if anything."""
    point: str
    bits: int = 0

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        whole = r"\d+"
        if self.group:
            whole = rf"(?:[1-9]\d{{0,2}}(?:{re.escape(self.group)}\d{{3}})+(?!\d)|\d+)"
        fraction = rf"(?:{re.escape(self.point)}\d+)?" if self.point else ""
        return re.compile(rf"(?:(?<![\w.)])[-+])?{whole}{fraction}", re.ASCII)


ENGLISH = Marks(",", ".")
_NO_MARKS = Marks("", "")
_OTHERS = Marks(".", ",", 5), Marks(" ", ",", 6), Marks(" ", ".", 6), Marks("'", ".", 6)


@dataclass(frozen=True)
class Numeral:
    text: str
    value: float
    places: int
    before: str
    after: str
    """The rest of the text."""


@dataclass(frozen=True)
class Series:
    """A numeral from each row."""

    numerals: Sequence[Numeral]
    marks: Marks

    @property
    def texts(self) -> Texts:
        return tuple(numeral.text for numeral in self.numerals)


def conventions(texts: Texts) -> list[Marks]:
    """Those that the texts may follow, the most usual first."""
    found = [ENGLISH]
    if not any(_MARK_WITHIN.search(text) for text in texts):
        return found
    if any(_LISTED.search(text) for text in texts):
        found.append(_NO_MARKS)
    english = sum(len(ENGLISH.pattern.findall(text)) for text in texts)
    for marks in _OTHERS:
        if sum(len(marks.pattern.findall(text)) for text in texts) < english:
            found.append(marks)
    return found


def numerals(text: str, marks: Marks = ENGLISH) -> list[Numeral]:
    found = []
    for match in marks.pattern.finditer(text):
        plain = match[0].replace(marks.group, "")
        if marks.point:
            plain = plain.replace(marks.point, ".")
        if len(plain) <= _LONGEST:
            places = len(plain.partition(".")[2])
            around = text[: match.start()], text[match.end() :]
            found.append(Numeral(match[0], float(plain), places, *around))
    return found


def all_series(texts: Texts) -> list[Series]:
    """The numerals that have the same position in every text, counted from either end."""
    found: dict[tuple[Texts, tuple[float, ...]], Series] = {}
    for marks in conventions(texts):
        for series in _series(texts, marks):
            values = tuple(numeral.value for numeral in series.numerals)
            found.setdefault((series.texts, values), series)
    return list(found.values())


def _series(texts: Texts, marks: Marks) -> Iterator[Series]:
    rows = [numerals(text, marks) for text in texts]
    fewest = min(map(len, rows))
    if fewest <= _MOST_IN_A_TEXT:
        for position in (*range(fewest), *range(-fewest, 0)):
            yield Series([row[position] for row in rows], marks)
