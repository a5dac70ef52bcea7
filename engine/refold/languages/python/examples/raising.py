"""Chooses what a body is to raise, where tests ask for an exception.

Tests ask for more or less: one for any `Exception`, another for a `ValueError` with some words in
its message. One `raise` is chosen for as many of them as it can serve.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from refold.languages.python.examples.claims import Raises
from refold.languages.python.examples.copies import exception_copy
from refold.languages.python.interface import ExceptionClass
from refold.terms.term import Lit, Term


@dataclass(frozen=True)
class Raise:
    """A `raise` statement."""

    exception: ExceptionClass
    spelling: str
    argument: Term | None

    @property
    def message(self) -> str:
        match self.argument:
            case Lit(str(text)):
                return text
        return ""

    def serves(self, check: Raises) -> bool:
        if check.traceback:
            return self.exception in check.classes and self.argument is check.argument
        classes = tuple(map(exception_copy, check.classes))
        is_matched = re.search(check.pattern, self.message) is not None
        return is_matched and issubclass(exception_copy(self.exception), classes)


@dataclass(frozen=True)
class Raising:
    """The stub raises an exception for these arguments."""

    inputs: tuple[Term, ...]
    statement: Raise
    checks: tuple[Raises, ...]


def raising(expected: Mapping[tuple[Term, ...], Sequence[Raises]]) -> Iterator[Raising]:
    """What to raise for each list of arguments, given the checks for each."""
    every = [check for checks in expected.values() for check in checks]
    statements = list(dict.fromkeys(map(_asked_by, every)))
    statements.sort(key=lambda statement: -sum(map(statement.serves, every)))
    for inputs, checks in expected.items():
        fitting = (own for own in statements if all(map(own.serves, checks)))
        yield Raising(inputs, next(fitting, _joined(checks)), tuple(checks))


def _asked_by(check: Raises) -> Raise:
    return Raise(check.classes[0], check.spelling, check.argument)


def _joined(checks: Sequence[Raises]) -> Raise:
    """Where each asks for other words in the message."""
    messages = dict.fromkeys(_asked_by(check).message for check in checks)
    return Raise(checks[0].classes[0], checks[0].spelling, Lit(" ".join(filter(None, messages))))
