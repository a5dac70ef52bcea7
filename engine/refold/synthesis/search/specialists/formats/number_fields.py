"""The texts that show a number, or a simple function of it, and that occur in the outputs.

For the numbers (135, 605) and the outputs ("2h 15m", "10h 5m"), they are `str(n // 60)` and
`str(n % 60)`. For (1, 12) and ("Jan", "Dec"), there is `calendar.month_abbr[n]`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from refold.budget import Budget
from refold.synthesis.search.specialists.formats.columns import Column, Texts, occurs, steps_for
from refold.synthesis.search.specialists.formats.number_reading import Number
from refold.synthesis.search.specialists.formats.numerals import Series, all_series
from refold.synthesis.search.specialists.formats.padding import paddings
from refold.synthesis.search.specialists.formats.quantities import Wanted, quantities
from refold.synthesis.search.specialists.formats.specifications import (
    as_percentage,
    in_other_bases,
    shown,
    with_exponent,
)
from refold.terms.term import Op

_MOST_QUANTITIES = 10
_STEPS_TO_DEDUCE = 120
_NAMES = {"month_name": 4, "month_abbr": 4, "day_name": 5, "day_abbr": 5}


@dataclass(frozen=True)
class NumberFields:
    outputs: Texts
    counts: Sequence[Column]
    """The integers that may be a width or a precision."""
    budget: Budget

    @cached_property
    def series(self) -> list[Series]:
        self.budget.spend(sum(10 + 2 * len(output) for output in self.outputs))
        return all_series(self.outputs)

    def of(self, number: Number, among: Sequence[Series]) -> list[Column]:
        """Those that are one of these series of numerals, or are no numerals at all."""
        found = [text for series in among for text in self._as_numerals(number, series)]
        found += self._of_itself(number.column)
        self.budget.spend(steps_for(found))
        return [text for text in found if occurs(text, self.outputs)]

    def _of_itself(self, number: Column) -> Iterator[Column]:
        """Those for which no numeral needs to be explained. They may not occur."""
        counts = self._counts_for(number)
        self.budget.spend(30)
        yield from with_exponent(number, self.outputs)
        if not all(type(value) is int for value in number.values):
            return
        plain = number.then("str", bits=3)
        yield replace(plain, is_copy=number.term.head == "int")
        padded = paddings(plain, self.outputs, counts)
        yield from (text for text in padded if text.term.head != "str.zfill")
        yield from in_other_bases(number, self.outputs, counts)
        if all(re.search("[A-Za-z]{2}", output) for output in self.outputs):
            yield from _in_words(number)

    def _as_numerals(self, number: Number, series: Series) -> Iterator[Column]:
        counts = self._counts_for(number.column)
        wanted = _wanted_by(series)
        self.budget.spend(_STEPS_TO_DEDUCE)
        found = sorted(quantities(number, wanted), key=lambda quantity: quantity.cost)
        self.budget.spend(5 * steps_for(found))
        for quantity in found[:_MOST_QUANTITIES]:
            yield from shown(quantity, series, counts)
        has_percent = all(numeral.after.startswith("%") for numeral in series.numerals)
        if has_percent and wanted.is_near(100 * value for value in number.column.values):
            yield from as_percentage(number.column, series, counts)

    def _counts_for(self, number: Column) -> list[Column]:
        return [count for count in self.counts if count.term is not number.term]


def _wanted_by(series: Series) -> Wanted:
    numerals = series.numerals
    is_alone = not re.search(r"\d", numerals[0].before + numerals[0].after)
    return Wanted([one.value for one in numerals], [one.places for one in numerals], is_alone)


def _in_words(number: Column) -> Iterator[Column]:
    yield number.then("text.ordinal_suffix", bits=4)
    for name, bits in _NAMES.items():
        yield number.then(f"calendar.{name}", bits=bits)
        if name.startswith("day"):
            yield number.then(Op.SUB, 1).then(f"calendar.{name}", bits=bits + 1)
