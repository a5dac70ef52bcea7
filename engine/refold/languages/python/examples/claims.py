"""What a doctest or a test claims, as terms in which the stub is still called."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from refold.languages.python.interface import ExceptionClass
from refold.languages.source import Change, Span
from refold.terms.term import Term

STEPS = 20_000
"""For working out the values in one example."""


@dataclass(frozen=True)
class Place:
    path: str
    span: Span
    is_doctest: bool


@dataclass(frozen=True)
class Holds:
    """The claim that a term is true, as in an `assert`."""

    term: Term


@dataclass(frozen=True)
class Returns:
    """The claim that a term raises nothing, whatever its value is."""

    term: Term


@dataclass(frozen=True)
class Traceback:
    """The last line of a traceback, as a doctest has it."""

    name: str
    """With the module, if that is shown."""
    line: str
    flags: int


@dataclass(frozen=True)
class Raises:
    term: Term
    classes: tuple[ExceptionClass, ...]
    """Any of these will do, or a subclass."""
    spelling: str
    """How a body can write the first of them."""
    argument: Term | None = None
    """One for the exception, with which it has the message that is asked for."""
    pattern: str = ""
    """To be found in the message."""
    traceback: Traceback | None = None


class Form(Enum):
    """How a doctest shows values."""

    ECHOED = auto()
    PRINTED = auto()
    PRETTY = auto()  # by pprint, which sorts keys and breaks lines
    LINES = auto()  # each item printed in turn


@dataclass(frozen=True)
class Prints:
    term: Term
    """A tuple, with a tuple of values for each time that something is shown."""
    forms: tuple[Form, ...]
    want: str
    flags: int
    values: tuple[tuple[Term, Term], ...] = ()
    """Each term that is shown, with its value, as far as the text tells that."""


Check = Holds | Returns | Raises | Prints
"""It has no position, so a job can hold it."""


@dataclass(frozen=True)
class Claim:
    place: Place
    check: Check


class Bearing(IntEnum):
    """What a piece of a test has to do with a stub."""

    NONE = 0
    """Nothing, or the test does not count."""
    INDIRECT = 1
    """It runs other code, which may call the stub."""
    DIRECT = 2


@dataclass(frozen=True)
class Unusable:
    place: Place
    reason: str
    bearing: Bearing = Bearing.DIRECT
    correction: Change | None = None
    """A change that would make it usable."""
