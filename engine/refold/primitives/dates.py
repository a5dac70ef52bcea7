"""Functions of dates, and of times of day."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta, timezone
from operator import attrgetter, methodcaller

from refold.primitives.primitive import Overload, Primitive, Python, standard

_DAYS = "Date", "Datetime"
_CLOCKS = "Datetime", "Time"
_monthrange = standard("calendar.monthrange")


def _written(*templates: str) -> Python:
    return Python(templates=templates)


def _constructor(name: str, least: int, most: int) -> Python:
    """The last of `most` arguments is the time zone."""
    holes = [*(f"{{{number}}}" for number in range(most - 1)), f"tzinfo={{{most - 1}}}"]
    counts = range(least, most + 1)
    return _written(*(f"@datetime.{name}({', '.join(holes[:count])})" for count in counts))


def _field(owner: str, name: str, summary: str, types: tuple[str, ...]) -> Primitive:
    overloads = (Overload(f"{type_} -> Int") for type_ in types)
    python = _written(f"{{0.}}.{name}")
    return Primitive(f"{owner}.{name}(value)", summary, attrgetter(name), *overloads, python=python)


def _method(call: str, summary: str, types: tuple[str, ...], gives: str) -> Primitive:
    name = call.partition("(")[0].rpartition(".")[2]
    overloads = (Overload(f"{type_} -> {gives}") for type_ in types)
    python = _written(f"{{0.}}.{name}()")
    return Primitive(call, summary, methodcaller(name), *overloads, python=python)


def _replacing(owner: str, name: str, types: tuple[str, ...]) -> Primitive:
    return Primitive(
        f"{owner}.with_{name}(value, {name})",
        f"With its {name} replaced",
        lambda value, number: value.replace(**{name: number}),
        *(Overload(f"{type_}, Int -> {type_}") for type_ in types),
        python=_written(f"{{0.}}.replace({name}={{1}})"),
    )


def _parser(class_: type[date | time], summary: str) -> Primitive:
    name = class_.__name__
    return Primitive(
        f"{name}.fromisoformat(text)",
        summary,
        class_.fromisoformat,
        Overload(f"Str -> {name.capitalize()}"),
        python=_written(f"@datetime.{name}.fromisoformat({{0}})"),
    )


def _days_from(start: date, stop: date) -> Iterator[date]:
    return (start + timedelta(count) for count in range((stop - start).days))


def _days_in_month(year: int, month: int) -> int:
    return int(_monthrange(year, month)[1])


def _end_of_month(day: date) -> date:
    return day.replace(day=_days_in_month(day.year, day.month))


PRIMITIVES = [
    Primitive(
        "date.of(year, month, day)",
        "The date",
        date,
        Overload("Int, Int, Int -> Date"),
        python=_written("@datetime.date({0}, {1}, {2})"),
    ),
    Primitive(
        "datetime.of(year, month, day, hour?, minute?, second?, microsecond?, tzinfo?)",
        "The date and time",
        datetime,
        Overload("Int, Int, Int -> Datetime"),
        python=_constructor("datetime", 3, 8),
    ),
    Primitive(
        "time.of(hour, minute?, second?, microsecond?, tzinfo?)",
        "The time of day",
        time,
        Overload("Int, Int -> Time"),
        Overload("Int, Int, Int -> Time"),
        python=_constructor("time", 1, 5),
    ),
    Primitive(
        "timezone.of(offset)",
        "The time zone that is so far ahead of UTC",
        timezone,
        Overload("Timedelta -> Timezone", enumerated=False),
        python=_written("@datetime.timezone({0})"),
    ),
    _parser(date, "The date that an ISO 8601 string spells"),
    _parser(datetime, "The date and time that an ISO 8601 string spells"),
    _parser(time, "The time of day that an ISO 8601 string spells"),
    _method("date.isoformat(value)", "As an ISO 8601 string", (*_DAYS, "Time"), "Str"),
    _field("date", "year", "The year", _DAYS),
    _field("date", "month", "The month, from 1", _DAYS),
    _field("date", "day", "The day of the month", _DAYS),
    _field("time", "hour", "The hour", _CLOCKS),
    _field("time", "minute", "The minute", _CLOCKS),
    _field("time", "second", "The second", _CLOCKS),
    _method(
        "date.weekday(day)", "The day of the week: 0 on Monday, 5 or 6 at the weekend", _DAYS, "Int"
    ),
    _method("date.isoweekday(day)", "The day of the week, from 1 on Monday", _DAYS, "Int"),
    _method("date.toordinal(day)", "The number of the day since the year 1", _DAYS, "Int"),
    _method("datetime.date(moment)", "Its date, without the time", ("Datetime",), "Date"),
    _method("datetime.time(moment)", "Its time of day, without the date", ("Datetime",), "Time"),
    Primitive(
        "date.week(day)",
        "The ISO week number",
        lambda day: day.isocalendar().week,
        *(Overload(f"{type_} -> Int") for type_ in _DAYS),
        python=_written("{0.}.isocalendar().week"),
    ),
    Primitive(
        "date.day_of_year(day)",
        "The day of the year, from 1",
        lambda day: day.timetuple().tm_yday,
        *(Overload(f"{type_} -> Int") for type_ in _DAYS),
        python=_written("{0.}.timetuple().tm_yday"),
    ),
    Primitive(
        "date.quarter(day)",
        "The quarter of the year, from 1",
        lambda day: (day.month - 1) // 3 + 1,
        *(Overload(f"{type_} -> Int") for type_ in _DAYS),
        python=_written("({0.}.month - 1) // 3 + 1"),
    ),
    Primitive(
        "datetime.combine(day, time)",
        "The date at that time of day",
        datetime.combine,
        Overload("Date, Time -> Datetime"),
        python=_written("@datetime.datetime.combine({0}, {1})"),
    ),
    *(_replacing("date", name, _DAYS) for name in ("year", "month", "day")),
    *(_replacing("time", name, _CLOCKS) for name in ("hour", "minute", "second", "microsecond")),
    Primitive(
        "datetime.start_of_day(moment)",
        "Midnight at the start of its day",
        lambda moment: moment.replace(hour=0, minute=0, second=0, microsecond=0),
        Overload("Datetime -> Datetime"),
        python=_written("{0.}.replace(hour=0, minute=0, second=0, microsecond=0)"),
    ),
    Primitive(
        "date.end_of_month(day)",
        "The last day of its month",
        _end_of_month,
        Overload("Date -> Date"),
        python=_written("{0.}.replace(day=@calendar.monthrange({0.}.year, {0.}.month)[1])"),
    ),
    Primitive(
        "date.days_between(start, end)",
        "The difference in days, from the start until the end",
        lambda start, end: (end - start).days,
        *(Overload(f"{type_}, {type_} -> Int") for type_ in _DAYS),
        python=_written("({1.} - {0.}).days"),
    ),
    Primitive(
        "date.years_between(start, end)",
        "The age: the whole years from the start, or birth, until the end",
        lambda start, end: (
            end.year - start.year - ((end.month, end.day) < (start.month, start.day))
        ),
        Overload("Date, Date -> Int"),
        python=_written(
            "{1.}.year - {0.}.year - (({1.}.month, {1.}.day) < ({0.}.month, {0.}.day))"
        ),
    ),
    Primitive(
        "date.range(start, stop)",
        "Each of the dates between the start and the stop, without the stop",
        _days_from,
        Overload("Date, Date -> List[Date]"),
        python=_written(
            "[{0.} + @datetime.timedelta(days=$offset) for $offset in @range(({1.} - {0.}).days)]"
        ),
        items=lambda start, stop: (stop - start).days,
    ),
    Primitive(
        "calendar.isleap(year)",
        "Whether it is a leap year",
        standard("calendar.isleap"),
        Overload("Int -> Bool", rarity=3),
        python=Python("calendar"),
    ),
    Primitive(
        "calendar.days_in_month(year, month)",
        "The number of days in the month",
        _days_in_month,
        Overload("Int, Int -> Int", rarity=3),
        python=_written("@calendar.monthrange({0}, {1})[1]"),
    ),
]
