"""The values of the standard library that a literal can hold, beside numbers and strings.

    date(2031, 3, 7)            Date            Decimal("4.50")         Decimal
    datetime(2031, 3, 7, 9)     Datetime        PurePath("a/b.txt")     Path
    time(9, 30)                 Time            timezone.utc            Timezone
    timedelta(days=2)           Timedelta

None of them can change, and none gives access to a file or the clock.
"""

import sys
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from pathlib import PurePath, PurePosixPath, PureWindowsPath

__all__ = [
    "LIBRARY_CLASSES",
    "LibraryValue",
    "Path",
    "PurePath",
    "PurePosixPath",
    "PureWindowsPath",
]

LibraryValue = date | time | timedelta | timezone | Decimal | PurePath

if sys.platform == "win32":
    _NativePath = PureWindowsPath
    _PATH_NAME = "WindowsPath"
else:
    _NativePath = PurePosixPath
    _PATH_NAME = "PosixPath"


class Path(_NativePath):
    """Stands for `pathlib.Path`. It compares and prints like that, but has no way to a file."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"{_PATH_NAME}({self.as_posix()!r})"


LIBRARY_CLASSES: dict[type, str] = {
    date: "Date",
    datetime: "Datetime",
    time: "Time",
    timedelta: "Timedelta",
    timezone: "Timezone",
    Decimal: "Decimal",
    Path: "Path",
    PurePosixPath: "Path",
    PureWindowsPath: "Path",
}
"""With the name of each one's type."""
