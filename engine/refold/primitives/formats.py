"""Values as text: format specifications, padding, and dates that are written out or read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from refold.primitives.primitive import BUILT_IN, METHOD, Overload, Primitive, Python

FORMAT, PARSE = "text.format", "datetime.parse"

ALIGNMENTS = {"ljust": "<", "rjust": ">"}
"""The methods that a format specification can stand for. `^` does not round as `center` does."""

MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September"]
MONTHS += ["October", "November", "December"]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

_PORTABLE = re.compile(r"(?:[^%\0]|%[aAbBdfGHIjmMpSuUVwWyYz%])*")
"""The formats of dates that mean the same on every platform."""

_LONGEST_DATE = 200
_STEPS_TO_PARSE = 10
_LONGEST_COUNT = 9
"""In digits. A longer width or precision is too large, whatever its other digits are."""


def has_directives(specification: object) -> bool:
    """Whether it is the format of a date or a time, such as "%d %B"."""
    return isinstance(specification, str) and re.search("%[A-Za-z]", specification) is not None


def _format(value: object, specification: str) -> str:
    if isinstance(value, date | time):
        return format(value, _portable(specification))
    if not isinstance(value, int | float | str | Decimal):
        raise TypeError
    return format(value, specification)


def _portable(layout: str) -> str:
    if not _PORTABLE.fullmatch(layout):
        raise ValueError("the format has a directive that differs between platforms")
    return layout


def _strptime(text: str, layout: str) -> datetime:
    if max(len(text), len(layout)) > _LONGEST_DATE:
        raise ValueError("the text is too long for a date")
    if "%d" in layout and not re.search("%[YyG]", layout):  # newer versions of Python object
        raise ValueError("the format has a day but no year")
    try:
        return datetime.strptime(text, _portable(layout))
    except re.error:
        raise ValueError("the format has a directive twice") from None


def _parse(text: str, *layouts: str) -> datetime:
    for layout in layouts:
        with suppress(ValueError):
            return _strptime(text, layout)
    raise ValueError("the text has none of the formats")


def _floor(moment: datetime, unit: timedelta) -> datetime:
    return moment - (moment - datetime.min) % unit


def _ceil(moment: datetime, unit: timedelta) -> datetime:
    return moment + (datetime.min - moment) % unit


def _ordinal_suffix(number: int) -> str:
    return "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def _names(table: str, summary: str, names: Sequence[str]) -> Primitive:
    return Primitive(
        f"calendar.{table}(number)",
        summary,
        lambda number: names[number],
        Overload("Int -> Str", enumerated=False),
        python=Python(templates=(f"@calendar.{table}[{{0}}]",)),
    )


def _length_formatted(value: object, specification: str) -> int:
    """The width and the precision, which are all that can make the text long."""
    if isinstance(value, date | time):
        return len(specification)
    counts = re.findall(r"\d+", specification)
    return sum(int(count.lstrip("0")[:_LONGEST_COUNT] or 0) for count in counts)


def _padding(name: str, summary: str) -> Primitive:
    return Primitive(
        f"str.{name}(text, width, fill?)",
        summary,
        getattr(str, name),
        Overload("Str, Int -> Str", enumerated=False),
        Overload("Str, Int, Str -> Str", enumerated=False),
        python=METHOD,
        items=lambda _text, width, *_fill: width,
    )


PRIMITIVES = [
    Primitive(
        f"{FORMAT}(value, specification)",
        "Formatted for display, with a width, decimal places, commas, a percent sign or a base",
        _format,
        Overload("Num, Str -> Str", enumerated=False),
        *(
            Overload(f"{type_}, Str -> Str", enumerated=False)
            for type_ in ("Str", "Decimal", "Date", "Datetime", "Time")
        ),
        python=BUILT_IN,
        items=_length_formatted,
        example=('text.format(1234.5, ",.2f")', '"1,234.50"'),
    ),
    Primitive(
        "str.zfill(text, width)",
        "Padded with leading zeros",
        str.zfill,
        Overload("Str, Int -> Str", enumerated=False),
        python=METHOD,
        items=lambda _text, width: width,
    ),
    _padding("rjust", "Aligned to the right, by padding on the left"),
    _padding("ljust", "Aligned to the left, by padding on the right"),
    _padding("center", "Centered, by padding on both sides"),
    Primitive(
        "text.ordinal_suffix(number)",
        "The suffix of its ordinal: st, nd, rd or th",
        _ordinal_suffix,
        Overload("Int -> Str", enumerated=False),
        python=Python(
            templates=(
                '"th" if 11 <= {0.} % 100 <= 13'
                ' else {1: "st", 2: "nd", 3: "rd"}.get({0.} % 10, "th")',
            )
        ),
    ),
    _names("month_name", "The name of the month, from 1", ["", *MONTHS]),
    _names("month_abbr", "The short name of the month", ["", *(name[:3] for name in MONTHS)]),
    _names("day_name", "The name of the weekday, from 0 for Monday", WEEKDAYS),
    _names("day_abbr", "The short name of the weekday", [name[:3] for name in WEEKDAYS]),
    Primitive(
        "datetime.strptime(text, format)",
        "The date and time that are parsed from a text in this format",
        _strptime,
        Overload("Str, Str -> Datetime", enumerated=False),
        python=Python(templates=("@datetime.datetime.strptime({0}, {1})",)),
        steps=lambda *_: _STEPS_TO_PARSE,
    ),
    Primitive(
        f"{PARSE}(text, format, …)",
        "The date and time that are parsed with the first of several formats that fits",
        _parse,
        *(Overload(f"Str{', Str' * n} -> Datetime", enumerated=False) for n in (1, 2, 3)),
        steps=lambda _text, *layouts: _STEPS_TO_PARSE * len(layouts),
    ),
    Primitive(
        "datetime.floor(moment, unit)",
        "Rounded down to the start of an interval, such as a quarter of an hour",
        _floor,
        Overload("Datetime, Timedelta -> Datetime", enumerated=False),
        python=Python(templates=("{0.} - ({0.} - @datetime.datetime.min) % {1.}",)),
    ),
    Primitive(
        "datetime.ceil(moment, unit)",
        "Rounded up to the end of such an interval",
        _ceil,
        Overload("Datetime, Timedelta -> Datetime", enumerated=False),
        python=Python(templates=("{0.} + (@datetime.datetime.min - {0.}) % {1.}",)),
    ),
]
