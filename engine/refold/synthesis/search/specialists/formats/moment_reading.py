"""Reads dates and times out of a text operand. A *moment* is a date, a time of day, or both.

"7 Mar 2031"                    datetime.strptime(s, "%d %b %Y")
"due 3/17/2031!"                datetime.strptime(re.findall(r"\\d+/\\d+/\\d+", s)[0], "%m/%d/%Y")
"2031-03-07", "7 Mar 2031"      the first of ("%Y-%m-%d", "%d %b %Y") that fits
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from refold.budget import Budget
from refold.primitives.formats import PARSE
from refold.synthesis.search.specialists.formats.columns import Column, Texts, call
from refold.synthesis.search.specialists.formats.layouts import SPANS, Layouts, layouts
from refold.terms.term import Op

_ORDINAL_SUFFIX = r"(?<=\d)(st|nd|rd|th)\b"
_LEAP_YEAR = " 2000"
"""It is added to a day without a year, which `strptime` may refuse, or take to be in 1900."""

_EPOCHS = [
    (datetime(1970, 1, 1), "timedelta.of_seconds", range(10**8, 2**32)),
    (datetime(1899, 12, 30), "timedelta.of", range(20_000, 80_000)),
]
"""Each with its unit, and the counts that are likely to be moments."""

_MOST_LAYOUTS = 5
_MOST_READINGS = 12
_MOST_SPANS = 2
_WIDEST_MARGIN = 7
"""Readings that take so many bits more than the likeliest are not tried."""

_TO_PARSE = 4
_MOST_FOR_THE_LIKELIEST = 6
_FOR_ANOTHER_LAYOUT = 3
_TO_FIND = 6
_STEPS_TO_PARSE = 150


@dataclass(frozen=True)
class Moment:
    column: Column
    fields: str
    """Those that are known, out of "YmdHMSf"."""
    origin: Column
    """The text that it was read from, or else the operand that it is made from."""

    @property
    def written(self) -> Texts:
        return self.origin.values if isinstance(self.origin.values[0], str) else ()

    def has(self, fields: str) -> bool:
        return all(field in self.fields for field in fields)


def moments_in(text: Column, budget: Budget) -> list[Moment]:
    """The likeliest readings of the whole text, or else of the dates and times within it."""
    if any(re.search(_ORDINAL_SUFFIX, value) for value in text.values):
        text = call("re.sub", _ORDINAL_SUFFIX, "", text, bits=3)
    if any(re.search(r"[ap]\.m\.", value, re.IGNORECASE) for value in text.values):
        text = text.then("replace", ".", "", bits=3)
    whole = _readings(_with_leading_zero(text), budget)
    if whole and whole[0].column.term.head != PARSE:
        return whole
    parts = {part.values: part for part in reversed(list(_spans(text, budget)))}
    parts.pop(text.values, None)
    return [*whole, *(moment for part in parts.values() for moment in _readings(part, budget))]


def since_an_epoch(count: Column) -> Iterator[Moment]:
    """Integers as Unix time, or as the serial numbers that spreadsheets give to days."""
    for epoch, unit, usual in _EPOCHS:
        if count.is_total and all(value in usual for value in count.values):
            moment = call(Op.ADD, epoch, count.then(unit), bits=_TO_PARSE + 6)
            yield Moment(moment, "YmdHMS", count)


def _with_leading_zero(text: Column) -> Column:
    """Digits that run together may have lost one, as in "930" for 09:30."""
    odd = {len(value) for value in text.values if value.isdigit() and len(value) % 2}
    if len(odd) == 1 and 1 < (width := min(odd) + 1) <= min(map(len, text.values)) + 1:
        return text.then("str.zfill", width, bits=3)
    return text


def _readings(text: Column, budget: Budget) -> list[Moment]:
    rows = []
    for value in text.values:
        budget.spend(15 + len(value) // 2)
        rows.append(layouts(value))
        if not rows[-1]:
            return []
    covers = sorted(_covers(rows, _MOST_LAYOUTS, budget), key=lambda cover: cover[1])
    found: list[Moment] = []
    for formats, bits in covers[:_MOST_READINGS]:
        # Mostly, the texts dictate the formats. Only a choice among them is fitted to the outputs.
        least = covers[0][1]
        if bits <= least + _WIDEST_MARGIN:
            budget.spend(_STEPS_TO_PARSE + 10 * len(rows) * len(formats))
            found += _parsed(text, formats, bits - least + min(least, _MOST_FOR_THE_LIKELIEST))
    return found


def _covers(rows: Sequence[Layouts], most: int, budget: Budget) -> Iterator[tuple[list[str], int]]:
    """The lists of formats that have one for every row, with their bits."""
    if not rows:
        yield [], 0
        return
    for layout, bits in rows[0].items() if most else ():
        budget.spend(2)
        rest = [row for row in rows if layout not in row]
        for others, more in _covers(rest, most - 1, budget):
            yield [layout, *others], bits + _FOR_ANOTHER_LAYOUT + more


def _parsed(text: Column, formats: Sequence[str], bits: int) -> Iterator[Moment]:
    origin = text
    fields = [_fields(layout) for layout in formats]
    if any("d" in own and "Y" not in own for own in fields):
        if any("Y" in own for own in fields):
            return
        text = text.then(Op.ADD, _LEAP_YEAR)
        formats = [f"{layout} %Y" for layout in formats]
    head = PARSE if formats[1:] else "datetime.strptime"
    column = text.then(head, *formats, bits=_TO_PARSE + bits)
    if column.is_total:
        yield Moment(column, "".join(fields), origin)


def _fields(layout: str) -> str:
    alike = {"y": "Y", "b": "m", "B": "m", "I": "H", "j": "md"}
    return "".join(alike.get(letter, letter) for letter in re.findall("%(.)", layout))


def _spans(text: Column, budget: Budget) -> Iterator[Column]:
    """The dates and times that have the same position among those of every row."""
    for finder in SPANS:
        budget.spend(sum(4 + len(value) // 2 for value in text.values))
        rows = [[match[0] for match in finder.finditer(value)] for value in text.values]
        for position in range(min(*map(len, rows), _MOST_SPANS)):
            wanted = tuple(row[position] for row in rows)
            shapes = sorted(dict.fromkeys(map(_shape, wanted)), key=len, reverse=True)
            budget.spend(_STEPS_TO_PARSE)
            matches = call("re.findall", "|".join(shapes), text, bits=_TO_FIND)
            parts = (matches.then(Op.INDEX, index, bits=abs(index)) for index in (0, 1, -1, 2))
            yield from [part for part in parts if part.values == wanted][:1]


def _shape(text: str) -> str:
    """A regular expression for the texts that are laid out like this one."""

    def part(token: re.Match[str]) -> str:
        own = token[0]
        if own.isdigit():
            return rf"\d{{{len(own)}}}" if len(own) >= 4 else r"\d+"
        if own.lower() in ("am", "pm"):
            return "[ap]m" if own.islower() else "[AP]M"
        if own.isalpha() and len(own) >= 3:
            return "[A-Za-z]+"
        return r"\." if own == "." else own

    return re.sub(r"\d+|[A-Za-z]+|.", part, text)
