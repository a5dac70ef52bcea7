"""Tells whether what `print` shows of a stub's result is a date, a decimal or a path.

    >>> print(next_day(date(2031, 3, 7)))
    2031-03-08

That could be a string. It is a date if the type hint says so or, without one, if an argument is.
"""

from collections.abc import Callable
from datetime import date, datetime, time
from decimal import Decimal

from refold.terms.library_values import LibraryValue, Path, PurePosixPath
from refold.terms.term import Lit, Term, subterms
from refold.terms.values import Refused, from_python

_PARSERS: dict[type, Callable[[str], LibraryValue]] = {
    date: date.fromisoformat,
    datetime: datetime.fromisoformat,
    time: time.fromisoformat,
    Decimal: Decimal,
    Path: Path,
    PurePosixPath: PurePosixPath,
}
_PATHS = Path, PurePosixPath
"""Any text would be one, so it takes a hint."""


def printed_result(text: str, call: Term, hint: str | None) -> Term | None:
    """The value that prints as the text. `hint` is the name of the class in the type hint."""
    given = [node.value for node in subterms(call) if isinstance(node, Lit)]
    for class_, parse in _PARSERS.items():
        like = [value for value in given if type(value) is class_]
        is_suggested = like and class_ not in _PATHS and text not in map(str, like)
        if hint == class_.__name__ or (hint is None and is_suggested):
            try:
                if str(value := parse(text)) == text:
                    return from_python(value)
            except (ValueError, ArithmeticError, Refused):
                continue
    return None
