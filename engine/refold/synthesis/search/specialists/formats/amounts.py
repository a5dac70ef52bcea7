"""Reads an amount that a text gives in several units.

"1:30"          int(s.split(":")[0]) * 60 + int(s.split(":")[1])
"1h 30m", "2h"  sum(int(p[:-1]) * {"d": 1440, "h": 60, "m": 1}[p[-1]] for p in re.findall(…, s))
"1.5K", "12"    float(s.rstrip("KMB")) * {"K": 1000, "M": 1000000, "B": 1000000000}.get(s[-1], 1)
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from refold.synthesis.search.specialists.formats.columns import Column, call
from refold.synthesis.search.specialists.formats.number_reading import is_usable, pattern_for
from refold.synthesis.search.specialists.formats.numerals import numerals
from refold.terms.loops import loop_over
from refold.terms.term import NONE, Lit, Op, Var, app
from refold.terms.values import from_python

_WEIGHTS: dict[int, list[tuple[int, ...]]] = {
    2: [(60, 1), (3600, 60), (12, 1), (24, 1), (7, 1), (16, 1)],
    3: [(3600, 60, 1), (1440, 60, 1)],
    4: [(86400, 3600, 60, 1)],
}
"""For so many numbers in a row, the usual sizes of their units. The likeliest come first."""

_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
"""By the first letter of a unit of time."""

_UNIT_OF_TIME = re.compile(f" ?[{''.join(_SECONDS)}]")
_WITH_A_SUFFIX = re.compile(r"\d+(?:\.\d+)? ?([A-Za-z]?B?)")
_TO_ADD_UP = 4
_TO_LOOK_UP_UNITS = 12


def amounts_in(text: Column, part: Var) -> list[Column]:
    """In the smallest of its units, or in a smaller one. `part` is a variable for a loop."""
    found = *_by_units(text, part), *_by_suffix(text), *_by_positions(text)
    return list(filter(is_usable, found))


def _by_positions(text: Column) -> Iterator[Column]:
    rows = [re.findall(r"\d+", value) for value in text.values]
    count = len(rows[0])
    if count not in _WEIGHTS or any(len(row) != count for row in rows):
        return
    if all(re.fullmatch(r"[\d:]+", value) for value in text.values):
        parts = text.then("split", ":", bits=4)
    else:
        parts = call("re.findall", r"\d+", text, bits=8)
    numbers = [parts.then(Op.INDEX, position).then("int", bits=1) for position in range(count)]
    for rank, weights in enumerate(_WEIGHTS[count]):
        if all(_is_reduced(row, weights) for row in rows):
            yield _total(numbers, weights, _TO_ADD_UP + rank)


def _is_reduced(row: Sequence[str], weights: Sequence[int]) -> bool:
    """Whether each number is less than one of the unit before it."""
    later = zip(row[1:], weights[1:], weights, strict=False)
    return all(len(text) <= 2 and int(text) * own < larger for text, own, larger in later)


def _by_units(text: Column, part: Var) -> Iterator[Column]:
    rows = [numerals(value) for value in text.values]
    found = [numeral for row in rows for numeral in row]
    units = [match[0] for numeral in found if (match := _UNIT_OF_TIME.match(numeral.after))]
    seen = {unit.strip() for unit in units}
    if len(units) < len(found) or len(seen) < 2:
        return
    number = pattern_for([numeral.text for numeral in found])
    space = " ?" if any(" " in unit for unit in units) else ""
    conversion = float if any(numeral.places for numeral in found) else int
    finest = min(_SECONDS[letter] for letter in seen)
    for unit in (own for own in _SECONDS.values() if own <= finest):
        sizes = {letter: own // unit for letter, own in _SECONDS.items() if own >= unit}
        if "w" not in seen:
            del sizes["w"]
        parts = call("re.findall", f"{number}{space}[{''.join(sizes)}]", text)
        count = app(conversion.__name__, app(Op.SLICE, part, NONE, Lit(-1), NONE))
        size = app(Op.INDEX, from_python(sizes), app(Op.INDEX, part, Lit(-1)))
        term = app("sum", loop_over(Op.MAP, part, app(Op.MUL, count, size), parts.term))
        values = (sum(conversion(p[:-1]) * sizes[p[-1]] for p in row) for row in parts.values)
        yield Column(term, tuple(values), {**text.steps, term: _TO_LOOK_UP_UNITS})


def _by_suffix(text: Column) -> Iterator[Column]:
    """A number with a letter for thousands or millions, and perhaps a "B" for bytes after that."""
    found = [_WITH_A_SUFFIX.fullmatch(value) for value in text.values]
    suffixes = {match[1] for match in found if match}
    if not all(found) or len(suffixes) < 2:
        return
    if all(suffix.endswith("B") for suffix in suffixes):
        text = text.then("str.removesuffix", "B", bits=1)
        scales = [(1024, "KMGT"), (1000, "KMGT")]
    else:
        scales = [(1000, "KMB"), (1000, "kMG"), (1000, "kmb"), (1024, "KMGT")]
    for rank, (base, letters) in enumerate(scales):
        sizes = {letter: base**power for power, letter in enumerate(letters, start=1)}
        last = text.then(Op.INDEX, -1)
        term = app("get", from_python(sizes), last.term, Lit(1))
        size = Column(term, tuple(sizes.get(own, 1) for own in last.values), last.steps)
        number = text.then("str.rstrip", letters).then("float")
        yield number.then(Op.MUL, size, bits=_TO_LOOK_UP_UNITS + rank)


def _total(numbers: Sequence[Column], weights: Sequence[int], bits: int) -> Column:
    products = [
        number if weight == 1 else number.then(Op.MUL, weight)
        for number, weight in zip(numbers, weights, strict=True)
    ]
    total = reduce(lambda left, right: left.then(Op.ADD, right), products)
    return total.paying(total.term, bits)
