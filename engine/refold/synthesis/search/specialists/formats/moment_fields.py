"""The texts that show one field of a moment.

Those of 7 March 2031 include "2031", "31", "03", "3", "March", "MAR", "Friday", "1" for the quarter
and "th". Only directives that every platform has are used, so "7" is `str(d.day)`, and not `%-d`.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from refold.primitives.formats import FORMAT
from refold.synthesis.search.specialists.formats.columns import Column, Subject, Texts, occurs
from refold.synthesis.search.specialists.formats.moment_reading import Moment
from refold.terms.matching import substitute
from refold.terms.term import WILDCARD, Lit, Op

_PADDED, _PLAIN = Lit("padded"), Lit("plain")
"""Styles. Fields of one style go together, as in "03/07" and "March 7", so each is paid once."""

_DIRECTIVES = [
    ("%Y", "Y", 1, None),
    ("%y", "Y", 3, None),
    ("%m", "m", 1, _PADDED),
    ("%b", "m", 1, _PLAIN),
    ("%B", "m", 1, _PLAIN),
    ("%d", "d", 1, _PADDED),
    ("%A", "Ymd", 2, None),
    ("%a", "Ymd", 2, None),
    ("%j", "Ymd", 6, None),
    ("%V", "Ymd", 6, None),
    ("%H", "H", 1, _PADDED),
    ("%I", "H", 2, _PADDED),
    ("%p", "H", 1, _PLAIN),
    ("%M", "M", 1, None),
    ("%S", "S", 1, None),
    ("%f", "f", 3, None),
    ("%z", "z", 3, None),
]
"""Each with the fields that it needs, its bits and its style."""

_SHORTENED = {"%a": 2, "%p": 1, "%f": 3}
"""The lengths to which some are cut, as for milliseconds."""

_TO_CHANGE = 3
_ORDINAL = re.compile(r"\d(st|nd|rd|th)")


def _on_a_dial(moment: Column) -> Column:
    return moment.then("time.hour").then(Op.SUB, 1).then(Op.MOD, 12).then(Op.ADD, 1)


def _period(field: str, length: int) -> Callable[[Column], Column]:
    """Counts from 1, as for the week of the month, the half of the year or the century."""
    return lambda m: m.then(field).then(Op.SUB, 1).then(Op.FLOOR_DIV, length).then(Op.ADD, 1)


def _simply(head: str) -> Callable[[Column], Column]:
    return lambda moment: moment.then(head)


_NUMBERS = [
    (_simply("date.month"), "m", 1, _PLAIN),
    (_simply("date.day"), "d", 1, _PLAIN),
    (_simply("time.hour"), "H", 2, _PLAIN),
    (_on_a_dial, "H", 2, _PLAIN),
    (_simply("time.minute"), "M", 5, None),
    (_simply("time.second"), "S", 5, None),
    (_simply("date.quarter"), "m", 3, None),
    (_simply("date.day_of_year"), "Ymd", 5, None),
    (_simply("date.week"), "Ymd", 5, None),
    (_simply("date.isoweekday"), "Ymd", 6, None),
    (_simply("date.weekday"), "Ymd", 7, None),
    (_period("date.day", 7), "d", 7, None),
    (_period("date.month", 6), "m", 8, None),
    (_period("date.year", 100), "Y", 6, None),
]


def numbers_of(moment: Moment) -> Iterator[Column]:
    """Its fields as integers, and what else is counted in a calendar."""
    if moment.has("Y"):
        yield moment.column.then("date.year", bits=2)
    for number_of, fields, bits, style in _NUMBERS:
        if moment.has(fields):
            number = number_of(moment.column)
            number = number.paying(number.term, bits)
            yield number.paying(style, 1) if style else number


def fields_of(moment: Moment, outputs: Texts) -> list[Column]:
    """Those that occur in the outputs."""
    texts = [*_by_directives(moment, outputs)]
    for number in numbers_of(moment):
        if number.term.head != "date.year":
            texts.append(number.then("str"))
        if _ORDINAL.search(outputs[0]):
            texts.append(number.then("text.ordinal_suffix", bits=2))
    tokens = [re.findall(r"\d+|[A-Za-z]+", text) for text in moment.written]
    found = []
    for text in texts:
        if occurs(text, outputs):
            is_copy = bool(tokens) and all(map(list.__contains__, tokens, text.values))
            field = substitute(text.term, {moment.column.term: WILDCARD})
            subject = Subject(moment.column.term, moment.origin.term, field)
            found.append(replace(text, is_copy=is_copy, subject=subject))
    return found


def _by_directives(moment: Moment, outputs: Texts) -> Iterator[Column]:
    first = moment.column.values[0]
    for directive, fields, bits, style in _DIRECTIVES:
        if not moment.has(fields) or format(first, directive)[:1].lower() not in outputs[0].lower():
            continue
        text = moment.column.then(FORMAT, directive, bits=bits)
        if style:
            text = text.paying(style, 1)
        yield text
        if directive in ("%b", "%B", "%a", "%A", "%p"):
            yield text.then("lower", bits=_TO_CHANGE)
        if directive in ("%b", "%B", "%a", "%A"):
            yield text.then("upper", bits=_TO_CHANGE)
        if length := _SHORTENED.get(directive):
            short = text.then(Op.SLICE, None, length, None, bits=_TO_CHANGE + 1)
            yield from (short, short.then("lower", bits=1))
