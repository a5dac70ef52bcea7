"""Reads an amount that a text gives in several units.

"1:30"          int(s.split(":")[0]) * 60 + int(s.split(":")[1])
"1h 30m", "2h"  the number before "h" times 60, and that before "m", where a missing one is 0
"""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from refold.synthesis.search.formats.columns import Column, call
from refold.synthesis.search.formats.number_reading import is_usable, pattern_for
from refold.synthesis.search.formats.numerals import numerals
from refold.terms.term import Op

_WEIGHTS: dict[int, list[tuple[int, ...]]] = {
    2: [(60, 1), (3600, 60), (12, 1), (24, 1), (7, 1), (16, 1)],
    3: [(3600, 60, 1), (1440, 60, 1)],
    4: [(86400, 3600, 60, 1)],
}
"""For so many numbers in a row, the usual sizes of their units. The likeliest come first."""

_SECONDS = {"w": 604800, "d": 86400, "h": 3600, "m": 60, "s": 1}
"""By the first letter of a unit of time."""

_UNIT = re.compile(r" ?[A-Za-z]")
_TO_ADD_UP = 4
_TO_FIND_A_UNIT = 4


def amounts_in(text: Column) -> list[Column]:
    """In the smallest of its units, or in a smaller one."""
    return [one for one in (*_by_units(text), *_by_positions(text)) if is_usable(one)]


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


def _by_units(text: Column) -> Iterator[Column]:
    found = [numeral for value in text.values for numeral in numerals(value)]
    written = [match[0] for numeral in found if (match := _UNIT.match(numeral.after))]
    letters = list(dict.fromkeys(unit.strip() for unit in written))
    if len(written) < len(found) or not {letter.lower() for letter in letters} <= _SECONDS.keys():
        return
    if len(letters) < 2:
        return
    letters.sort(key=lambda letter: -_SECONDS[letter.lower()])
    space = " ?" if any(" " in unit for unit in written) else ""
    pattern = pattern_for([numeral.text for numeral in found])
    conversion = "float" if any(numeral.places for numeral in found) else "int"
    numbers = [
        call("re.extract", f"({pattern}){space}{letter}", text, 1, "0").then(
            conversion, bits=_TO_FIND_A_UNIT
        )
        for letter in letters
    ]
    seconds = [_SECONDS[letter.lower()] for letter in letters]
    for unit in _SECONDS.values():
        if unit <= seconds[-1]:
            yield _total(numbers, [own // unit for own in seconds], 1)


def _total(numbers: Sequence[Column], weights: Sequence[int], bits: int) -> Column:
    products = [
        number if weight == 1 else number.then(Op.MUL, weight)
        for number, weight in zip(numbers, weights, strict=True)
    ]
    total = reduce(lambda left, right: left.then(Op.ADD, right), products)
    return total.paying(total.term, bits)
