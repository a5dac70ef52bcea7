"""Deduces the moments that the outputs show, where they are not the one that was given.

For 10:47 and 16:02, the outputs ("10:30-11:00", "16:00-16:30") show the time rounded down to 30
minutes, and that plus 30 minutes. Others show a date some days later, or the ends of its week.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from itertools import product

from refold.budget import Budget
from refold.synthesis.search.specialists.formats.columns import Column, Texts, call
from refold.synthesis.search.specialists.formats.moment_reading import Moment, moments_in
from refold.terms.term import Lit, Op

_BUCKETS = {60: 2, 30: 2, 15: 2, 10: 3, 5: 3, 120: 4, 20: 5, 180: 5, 240: 5, 360: 5, 720: 7}
_BUCKETS |= {1: 3, 90: 7, 45: 7, 6: 7, 2: 7}
"""In minutes, with the bits of each. Of two that fit, the larger says more, so it comes first."""

_DIAL = 12 * 60
_CLOCK = re.compile(r"(?<![\d:/])(\d\d?)(?::(\d\d)|(?= ?[ap]m| ?-| to |h|$))", re.I | re.A)
_USUAL_DAYS = 1, 7, 14, 30, 60, 90
_TO_ROUND = 3
_TO_SHIFT, _TO_MOVE = 8, 4


def changes_of(
    moment: Moment, outputs: Texts, shown: Sequence[Moment], offsets: Sequence[Column]
) -> Iterator[Moment]:
    """`shown` are the dates that can be read in the outputs. `offsets` are given integers."""
    column = moment.column
    changed: list[Column] = []
    if moment.has("H") and isinstance(column.values[0], datetime):
        changed += _of_the_clock(column, outputs, offsets)
    if moment.has("Ymd"):
        changed += _later_days(column, shown)
        dates = [tuple(map(date.toordinal, other.column.values)) for other in shown]
        moved = _moved(column, offsets, ("timedelta.of", "timedelta.of_weeks"))
        changed += (day for day in moved if tuple(map(date.toordinal, day.values)) in dates)
        days = [set(map(int, re.findall(r"(?<!\d)\d\d?(?!\d)", output))) for output in outputs]
        if not _are_among(column, days):
            changed += (day for day in _landmarks(column) if _are_among(day, days))
    fields = moment.fields + "M" if moment.has("H") else moment.fields
    yield from (Moment(one, fields, moment.origin) for one in changed if one.is_total)


def dates_shown(outputs: Texts, budget: Budget) -> list[Moment]:
    moments = moments_in(Column(Lit(""), outputs, {}), budget)
    return [moment for moment in moments if moment.has("Ymd")]


def _of_the_clock(moment: Column, outputs: Texts, offsets: Sequence[Column]) -> Iterator[Column]:
    dials = [
        [(int(hour) * 60 + int(minute or 0)) % _DIAL for hour, minute in _CLOCK.findall(output)]
        for output in outputs
    ]
    if not all(dials):
        return
    seconds = [own.hour * 3600 + own.minute * 60 + own.second for own in moment.values]
    as_given = _offsets([own // 60 for own in seconds], dials)
    if as_given == [0] and all(len(dial) == 1 for dial in dials):
        return
    for offset in as_given:
        if offset and offset % 30 == 0:
            yield _shifted(moment, timedelta(minutes=offset), _TO_SHIFT)
            yield _shifted(moment, timedelta(minutes=offset - _DIAL), _TO_SHIFT)
    for moved in _moved(moment, offsets, ("timedelta.of_minutes", "timedelta.of_hours")):
        if 0 in _offsets([own.hour * 60 + own.minute for own in moved.values], dials):
            yield moved
    for size in _BUCKETS:
        yield from _in_buckets(moment, size, seconds, dials)


def _in_buckets(
    moment: Column, size: int, seconds: Sequence[int], dials: Sequence[Sequence[int]]
) -> Iterator[Column]:
    """The moment rounded to so many minutes, and the ends of a range around that."""
    half = size // 2
    ends = {-half: 3, half: 2, half - 1: 3, -size: 6, size - 1: 2, size: 1} if half else {}
    for way, lead in ("down", 0), ("nearest", size * 30), ("up", size * 60 - 1):
        minutes = [(own + lead) // (size * 60) * size for own in seconds]
        for offset in _offsets(minutes, dials):
            if offset == 0:
                yield _rounded(moment, size, way)
            for end, bits in ends.items():
                if end and end % _DIAL == offset:
                    yield _shifted(_rounded(moment, size, way), timedelta(minutes=end), bits)


def _offsets(minutes: Sequence[int], dials: Sequence[Sequence[int]]) -> list[int]:
    """The minutes by which a time that is shown is ahead, in every row."""
    offsets = dict.fromkeys((shown - minutes[0]) % _DIAL for shown in dials[0])
    rows = list(zip(minutes, dials, strict=True))
    return [one for one in offsets if all((own + one) % _DIAL in dial for own, dial in rows)]


def _rounded(moment: Column, size: int, way: str) -> Column:
    unit, bits = timedelta(minutes=size), _TO_ROUND + _BUCKETS[size]
    if way == "up":
        return moment.then("datetime.ceil", unit, bits=bits + 2)
    if way == "nearest":
        moment = moment.then(Op.ADD, unit / 2, bits=1)
    return moment.then("datetime.floor", unit, bits=bits)


def _shifted(moment: Column, offset: timedelta, bits: int) -> Column:
    return moment.then(Op.ADD if offset > timedelta() else Op.SUB, abs(offset), bits=bits)


def _moved(moment: Column, offsets: Sequence[Column], units: Sequence[str]) -> Iterator[Column]:
    """Forwards or backwards, by each offset in each unit."""
    for offset, unit, op in product(offsets, units, (Op.ADD, Op.SUB)):
        duration = offset.then(unit, bits=_TO_MOVE)
        if duration.is_total and (moved := moment.then(op, duration)).is_total:
            yield moved


def _later_days(moment: Column, shown: Sequence[Moment]) -> Iterator[Column]:
    found = {}
    for other in shown:
        rows = zip(moment.values, other.column.values, strict=True)
        days, *others = {date.toordinal(late) - date.toordinal(early) for early, late in rows}
        if days and not others and len(set(moment.values)) > 1:
            found[days] = 0 if abs(days) in _USUAL_DAYS else abs(days).bit_length()
    yield from (_shifted(moment, timedelta(days), 5 + bits) for days, bits in found.items())


def _landmarks(day: Column) -> Iterator[Column]:
    """The ends of its month and of its week, which starts on Monday or on Sunday."""
    yield day.then("date.end_of_month", bits=6)
    since_sunday = day.then("date.isoweekday").then(Op.MOD, 7, bits=1)
    for passed in day.then("date.weekday"), since_sunday:
        start = day.then(Op.SUB, call("timedelta.of", passed), bits=6)
        yield start
        for days, bits in (6, 1), (4, 3), (7, 3):
            yield _shifted(start, timedelta(days), bits)


def _are_among(day: Column, numbers: Sequence[set[int]]) -> bool:
    rows = zip(day.values, numbers, strict=True)
    return day.is_total and all(value.day in own for value, own in rows)
