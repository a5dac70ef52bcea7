"""Gathers the *fields* of a goal: the texts that show one value, and occur in every output.

For ("3/17/2031", "12/1/2029") and the outputs ("17 Mar", "1 Dec"), they are `str(d.day)` and
`format(d, "%b")`, where `d` is the input, read as a date.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import repeat

from refold.synthesis.search.expected import Inexact
from refold.synthesis.search.specialists.formats.columns import Column, column_of, occurs
from refold.synthesis.search.specialists.formats.moment_changes import changes_of, dates_shown
from refold.synthesis.search.specialists.formats.moment_fields import fields_of
from refold.synthesis.search.specialists.formats.number_fields import NumberFields
from refold.synthesis.search.specialists.formats.number_reading import Number
from refold.synthesis.search.specialists.formats.numerals import Marks, Series
from refold.synthesis.search.specialists.formats.padding import paddings
from refold.synthesis.search.specialists.formats.signs import may_show_a_value, may_spell_a_value
from refold.synthesis.search.specialists.formats.sources import Sources
from refold.synthesis.search.specialists.formats.specifications import as_percentage, shown
from refold.terms.types import FLOAT, INT

_LONGEST_OUTPUT = 120
_MOST_SERIES = 5
_MOST_SOLVED = 3
_FEW_RUNS = 3
_HALF = 0.5001
_STEPS_FOR_A_MOMENT = 150


class Fields:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._outputs, self._budget = sources, sources.outputs, sources.goal.budget
        self._is_short = max(map(len, self._outputs)) <= _LONGEST_OUTPUT
        self.shows_values = self._is_short and all(map(may_show_a_value, self._outputs))
        self.numbers = NumberFields(self._outputs, sources.counts, self._budget)

    def deduced(self) -> list[Column]:
        found: list[Column] = []
        for text in self._sources.texts if self._is_short else ():
            found += paddings(text, self._outputs, self._sources.counts)
        if self.shows_values:
            found += self._of_moments()
            found += self._of_numbers(found)
        distinct: dict[object, Column] = {}
        for field in sorted(found, key=lambda field: field.cost):
            if occurs(field, self._outputs):
                distinct.setdefault(field.term, field)
        return list(distinct.values())

    def solved(self, known: Sequence[Column]) -> Iterator[Column]:
        """Those for numerals that only the general search can explain."""
        solve, counts = self._sources.goal.solve, self._sources.counts
        for series in self._to_explain(known)[:_MOST_SOLVED]:
            near = tuple(Inexact(one.value, _HALF * 10**-one.places) for one in series.numerals)
            if all(one.after.startswith("%") for one in series.numerals):
                for piece in solve(FLOAT, tuple(value / 100 for value in near)):
                    yield from as_percentage(column_of(piece), series, counts)
            pieces = []
            if not any(one.places for one in series.numerals):
                pieces = solve(INT, tuple(map(round, near)))
            for piece in pieces or solve(FLOAT, near):
                yield from shown(column_of(piece), series, counts)

    def _of_moments(self) -> list[Column]:
        given = self._sources.moments
        has_dates = any(moment.has("Ymd") for moment in given)
        dates = dates_shown(self._outputs, self._budget) if has_dates else []
        found = []
        for moment in given:
            self._budget.spend(_STEPS_FOR_A_MOMENT)
            for one in moment, *changes_of(moment, self._outputs, dates, self._sources.offsets):
                self._budget.spend(_STEPS_FOR_A_MOMENT)
                found += fields_of(one, self._outputs)
        return found

    def _of_numbers(self, known: Sequence[Column]) -> list[Column]:
        """A number is read out of text only if an output has something that is not in that text."""
        sources, found = self._sources, []
        for number in sources.operands:
            found += self.numbers.of(number, self.numbers.series)
        series = self._to_explain(known)
        if series or all(map(may_spell_a_value, self._outputs)):
            for number in sources.read:
                found += self.numbers.of(number, series)
        if series := self._to_explain([*known, *found]):
            dates = [moment.column for moment in sources.moments if moment.has("Y")]
            years = [Number(date.then("date.year", bits=2)) for date in dates[:1]]
            for number in *sources.computed, *years:
                found += self.numbers.of(number, series)
        return found

    def _to_explain(self, known: Sequence[Column]) -> list[Series]:
        """The numerals that no field shows yet, and that are not copied from a text."""
        explained = {tuple(text.strip(" %") for text in field.values) for field in known}
        rest = [series for series in self.numbers.series if series.texts not in explained]
        new = [series for series in rest if not self._is_copied(series)]
        return new if len(new) <= _MOST_SERIES else []

    def _is_copied(self, series: Series) -> bool:
        self._budget.spend(10 * len(self._outputs) * len(self._sources.texts))
        return any(
            all(map(_is_within, series.texts, text.values, repeat(series.marks)))
            for text in self._sources.texts
        )


def _is_within(numeral: str, text: str, marks: Marks) -> bool:
    """A text with many runs of digits is a code, and then each run may be copied on its own."""
    runs = re.findall(r"\d+", text)
    if len(runs) > _FEW_RUNS:
        return all(run in runs for run in re.findall(r"\d+", numeral))
    return numeral in marks.pattern.findall(text)
