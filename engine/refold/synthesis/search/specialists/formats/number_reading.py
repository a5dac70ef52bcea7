"""Reads numbers out of a text operand.

"$1,234.50"         float(s.replace(",", "").strip("$"))
"3 of 12"           int(re.findall(r"\\d+", s)[0]), and the same with [1]
"12:30"             int(s.split(":")[0]), and the same with [1]
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isfinite

from refold.synthesis.search.specialists.formats.columns import Column, call
from refold.synthesis.search.specialists.formats.numerals import (
    ENGLISH,
    Marks,
    conventions,
    numerals,
)
from refold.terms.term import Op

_MOST_POSITIONS = 4
_MOST_STRIPPED = 4
_LARGEST = 1e18

_TO_CONVERT = 4
_TO_BE_EXACT = 3
_TO_CLEAN = 2
_TO_SPLIT = 4
_TO_MATCH = 6


@dataclass(frozen=True)
class Number:
    column: Column
    """Of integers, floats or decimals."""
    exact: Column | None = None
    """The same as decimals, which round as people do."""

    def only(self, rows: Sequence[int]) -> "Number":
        return Number(self.column.only(rows), self.exact and self.exact.only(rows))


def is_usable(column: Column) -> bool:
    """Whether floats can stand for its numbers."""
    return column.is_total and all(abs(x) < _LARGEST and isfinite(x) for x in column.values)


def numbers_in(text: Column) -> list[Number]:
    """Those that it has in every row. A plainer way to read the same numbers comes first."""
    found: dict[Column, Number] = {}
    for marks in conventions(text.values):
        for numeral in _numerals(_in_english(text, marks), marks):
            number = _converted(numeral)
            if is_usable(number) and not any(_repeats(number, old) for old in found):
                exact = numeral.then("decimal.of", bits=_TO_CONVERT + _TO_BE_EXACT)
                found[number] = Number(number, exact if exact.is_total else None)
    return list(found.values())


def _repeats(new: Column, old: Column) -> bool:
    """Whether it is no rival of one that is read already."""
    return new.values == old.values and (new.term is old.term or new.cost > old.cost + 1)


def _converted(numeral: Column) -> Column:
    whole = numeral.then("int", bits=_TO_CONVERT)
    return whole if whole.is_total else numeral.then("float", bits=_TO_CONVERT)


def _in_english(text: Column, marks: Marks) -> Column:
    """Without marks between the thousands, and with points."""
    written = [numeral.text for value in text.values for numeral in numerals(value, marks)]
    for mark, replacement in (marks.group, ""), (marks.point, "."):
        if mark not in ("", replacement) and any(mark in numeral for numeral in written):
            text = text.then("replace", mark, replacement, bits=_TO_CLEAN + marks.bits // 2)
    return text


def _numerals(text: Column, marks: Marks) -> Iterator[Column]:
    rows = [numerals(value, Marks("", ".") if marks.point else marks) for value in text.values]
    if not all(rows):
        return
    if all(len(row) == 1 for row in rows):
        around = "".join(dict.fromkeys("".join(row[0].before + row[0].after for row in rows)))
        if _converted(text).is_total:
            yield text
            return
        if len(around) <= _MOST_STRIPPED and len({(r[0].before, r[0].after) for r in rows}) == 1:
            yield text.then("strip", around, bits=_TO_SPLIT)
            return
    written = [numeral.text for row in rows for numeral in row]
    run = r"[\d.]+" if marks.point else r"\d+"
    gaps = {gap for value in text.values for gap in re.split(run, value)[1:-1]}
    if len(gaps) == 1 and not any(row[0].before or row[-1].after for row in rows):
        parts = text.then("split", *gaps, bits=_TO_SPLIT)
    else:
        parts = call("re.findall", pattern_for(written), text, bits=_TO_MATCH)
    fewest = min(*map(len, rows), _MOST_POSITIONS)
    for position in range(fewest):
        yield parts.then(Op.INDEX, position, bits=1 + min(position, 2))
    if any(len(row) > 1 for row in rows):
        yield parts.then(Op.INDEX, -1, bits=2)


def pattern_for(written: Sequence[str]) -> str:
    """A regular expression for numerals such as these."""
    sign = "-?" if any(numeral.startswith("-") for numeral in written) else ""
    fraction = r"(?:\.\d+)?" if any(ENGLISH.point in numeral for numeral in written) else ""
    return rf"{sign}\d+{fraction}"
