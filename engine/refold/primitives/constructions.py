"""The call that makes a date, a duration, a decimal or a path. That is how such a value is written.

datetime(2031, 3, 7, 9, 30)     datetime.of(2031, 3, 7, 9, 30)
timedelta(seconds=7200)         timedelta.of_hours(2)
"""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

from refold.terms.library_values import LibraryValue, Path, PureWindowsPath
from refold.terms.term import App, Lit, Scalar

_UNITS = "hours", "minutes", "seconds"


def construction(value: LibraryValue) -> App:
    match value:
        case datetime():
            return _call("datetime.of", value.year, value.month, value.day, *_clock(value))
        case date():
            return _call("date.of", value.year, value.month, value.day)
        case time():
            return _call("time.of", *_clock(value))
        case timezone():
            return _call("timezone.of", value.utcoffset(None))
        case timedelta():
            return _duration(value)
        case Decimal():
            return _call("decimal.of", str(value))
        case Path():
            return _call("path.of", value.as_posix())
        case PureWindowsPath():
            return _call("path.windows", value.as_posix())
    return _call("path.posix", value.as_posix())


def _call(name: str, *args: Scalar) -> App:
    return App(name, tuple(map(Lit, args)))


def _clock(value: datetime | time) -> tuple[Scalar, ...]:
    fields = value.hour, value.minute, value.second, value.microsecond
    if isinstance(value.tzinfo, timezone):
        return *fields, value.tzinfo
    if value.microsecond:
        return fields
    return fields[:3] if value.second else fields[:2]


def _duration(value: timedelta) -> App:
    """In the largest unit that it is a whole number of."""
    if value.microseconds:
        return _call("timedelta.of", value.days, value.seconds, value.microseconds)
    if not value.seconds:
        return _call("timedelta.of", value.days)
    unit = next(unit for unit in _UNITS if not value % timedelta(**{unit: 1}))
    return _call(f"timedelta.of_{unit}", value // timedelta(**{unit: 1}))
