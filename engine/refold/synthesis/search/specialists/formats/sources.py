"""The numbers and moments that a goal has, as operands or within its texts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, permutations

from refold.synthesis.search.expressions import Values
from refold.synthesis.search.specialists.formats.amounts import amounts_in
from refold.synthesis.search.specialists.formats.columns import Column, call, column_of, steps_for
from refold.synthesis.search.specialists.formats.moment_reading import (
    Moment,
    moments_in,
    since_an_epoch,
)
from refold.synthesis.search.specialists.formats.number_reading import Number, is_usable, numbers_in
from refold.synthesis.search.specialists.goal import Goal
from refold.terms.loops import free_variables
from refold.terms.term import Op, Var
from refold.terms.types import (
    DATE,
    DATETIME,
    DECIMAL,
    FLOAT,
    INT,
    STR,
    TIME,
    TIMEDELTA,
    Type,
    list_of,
)

_MOST_OF_A_TYPE = 6
_FIRST_OPERANDS = 12
_LONGEST_TEXT = 200
_LONGEST_LIST = 4
_MOST_COMBINED = 3
_TO_COMBINE = 6
_MAY_BE_A_DATE = re.compile(r"\d|^[A-Za-z]{3,9}$")
_YEAR_APART = re.compile(r"\b\d{4}\b")
"""A date with such a year is unlikely to be mere numbers."""

_FIELDS = {DATE: "Ymd", DATETIME: "YmdHMSfz", TIME: "HMSf"}


@dataclass(frozen=True)
class Sources:
    goal: Goal
    rows: Sequence[int]
    """Those of the goal's that are to be explained."""

    @staticmethod
    def of(goal: Goal) -> "Sources":
        return Sources(goal, range(len(goal.outputs)))

    @cached_property
    def outputs(self) -> Values:
        return tuple(self.goal.outputs[row] for row in self.rows)

    @cached_property
    def texts(self) -> list[Column]:
        return [own for own in self._given(STR) if max(map(len, own.values)) <= _LONGEST_TEXT]

    @cached_property
    def counts(self) -> list[Column]:
        """The integers that may be a width or a precision."""
        return [column_of(own).only(self.rows) for own in self.goal.variables(INT)]

    @cached_property
    def offsets(self) -> list[Column]:
        """The integers that a moment may be moved by, also those that are given as text."""
        read = (text.then("int", bits=2) for text in self._with_digits)
        return [*self.counts, *(number for number in read if number.is_total)]

    @cached_property
    def operands(self) -> list[Number]:
        """The numbers that need not be read."""
        found = [Number(own) for own in (*self._items(), *self._given(INT))]
        found += [Number(own, own.then("decimal.of_float", bits=5)) for own in self._given(FLOAT)]
        found += [Number(own, own) for own in self._given(DECIMAL)]
        for duration in self._given(TIMEDELTA):
            found.append(Number(duration.then("timedelta.total_seconds").then("int", bits=4)))
            found.append(Number(duration.then("timedelta.days", bits=4)))
        return [number for number in found if is_usable(number.column)]

    @cached_property
    def read(self) -> list[Number]:
        """The numbers that are written in the texts."""
        found = []
        dates = [moment.written for moment in self.moments if moment.has("Ymd")]
        for text in self._with_digits:
            if text.values in dates and all(map(_YEAR_APART.search, text.values)):
                continue
            self.goal.budget.spend(sum(20 + 3 * len(value) for value in text.values))
            found += numbers_in(text)
        self.goal.budget.spend(3 * steps_for([number.column for number in found]))
        return found

    @cached_property
    def computed(self) -> list[Number]:
        """Amounts in several units, and what is worked out from two numbers or two moments."""
        part = self.goal.new_variable("part")
        found = [amount for text in self._with_digits for amount in amounts_in(text, part)]
        if len(self.read) <= _MOST_COMBINED:
            found += self._arithmetic()
        found += self._intervals()
        self.goal.budget.spend(20 + 3 * steps_for(found))
        return [Number(column) for column in found if is_usable(column)]

    @cached_property
    def moments(self) -> list[Moment]:
        found = [
            Moment(own, _FIELDS[type_], own) for type_ in _FIELDS for own in self._given(type_)
        ]
        found += self._assembled()
        for count in *self.counts, *(text.then("int", bits=4) for text in self._with_digits):
            found += since_an_epoch(count)
        texts = [text for text in self.texts if all(map(_MAY_BE_A_DATE.search, text.values))]
        if 1 < len(texts) <= _MOST_COMBINED:
            texts.append(reduce(lambda a, b: a.then(Op.ADD, " ").then(Op.ADD, b), texts))
        return found + [moment for text in texts for moment in moments_in(text, self.goal.budget)]

    @cached_property
    def _with_digits(self) -> list[Column]:
        return [text for text in self.texts if all(re.search(r"\d", own) for own in text.values)]

    @cached_property
    def _scalars(self) -> set[Var]:
        """The variables from which all else is deduced here, and not taken from the operands."""
        types = STR, INT, FLOAT, DECIMAL, TIMEDELTA, *_FIELDS
        pieces = (own for type_ in types for own in self.goal.variables(type_))
        return {own.term for own in pieces if isinstance(own.term, Var)}

    def _given(self, type_: Type) -> list[Column]:
        """The variables, and the cheap operands that come from others, such as `len(xs)`."""
        variables = self.goal.variables(type_)
        operands = self.goal.operands(type_, _FIRST_OPERANDS)
        self.goal.budget.spend(4 + 8 * len(operands))
        others = [own for own in operands if self._scalars.isdisjoint(free_variables(own.term))]
        distinct = list({own.term: own for own in (*variables, *others)}.values())
        return [column_of(own).only(self.rows) for own in distinct[:_MOST_OF_A_TYPE]]

    def _items(self) -> Iterator[Column]:
        """Those of a short list of integers that always has one length, such as a colour."""
        for piece in self.goal.variables(list_of(INT)):
            length, *others = set(map(len, piece.values))
            if not others and length <= _LONGEST_LIST:
                items = column_of(piece).only(self.rows)
                yield from (items.then(Op.INDEX, index, bits=3) for index in range(length))

    def _assembled(self) -> Iterator[Moment]:
        """A time of day or a date, if the variables are its fields."""
        for head, fields in ("time.of", "HM"), ("time.of", "HMS"), ("date.of", "Ymd"):
            if len(fields) == len(self.counts):
                moment = call(head, *self.counts, bits=_TO_COMBINE)
                if moment.is_total:
                    yield Moment(moment, fields, moment)

    def _arithmetic(self) -> Iterator[Column]:
        for first, second in combinations((number.column for number in self.read), 2):
            if first.values != second.values:
                for op in Op.ADD, Op.MUL, Op.SUB, Op.DIV:
                    yield first.then(op, second, bits=_TO_COMBINE)
                yield second.then(Op.SUB, first, bits=_TO_COMBINE)

    def _intervals(self) -> Iterator[Column]:
        """From one moment to a later one that is written elsewhere, in the same format."""
        for start, end in permutations(self.moments, 2):
            first, second = start.column, end.column
            if first.term.args[1:] != second.term.args[1:] or first.values == second.values:
                continue
            if start.has("Ymd"):
                yield first.then("date.days_between", second, bits=1)
            if start.has("H"):
                yield second.then(Op.SUB, first).then("timedelta.total_seconds").then("int", bits=2)
