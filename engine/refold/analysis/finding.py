"""A finding is all that Refold has to say about a place. Every front end renders these."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from refold.budget import StopReason
from refold.languages.source import Fault, Span, spliced

DEFAULT_INK = "#808080"
"""The `color` of a picture's root element, which a front end may change to suit its theme."""


class Severity(IntEnum):
    """How much a finding matters. The first four are those of the protocol."""

    ERROR = 1
    WARNING = 2
    INFORMATION = 3
    HINT = 4
    SILENT = 5
    """No diagnostic: it shows only on hover."""


@dataclass(frozen=True)
class Text:
    """Plain text, never markup."""

    text: str
    strong: bool = False


@dataclass(frozen=True)
class Code:
    """Source text in the named language."""

    text: str
    language: str = "rps"


@dataclass(frozen=True)
class Table:
    """Rows of code below a header."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    """Each cell is code."""


@dataclass(frozen=True)
class Link:
    """A place in a file, with the words that lead to it."""

    text: str
    path: str
    span: Span


@dataclass(frozen=True)
class Picture:
    """A drawing, with a stand-in for where it cannot be shown."""

    svg: str
    text: str
    """What stands in its place where pictures cannot be drawn, if anything. Its lines are kept."""
    title: str = ""
    is_large: bool = False
    """Whether it needs more room than a hover has."""


Block = Text | Code | Table | Link | Picture
"""A part of an explanation."""


@dataclass(frozen=True)
class Edit:
    """New text for a span."""

    span: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """A change that a finding offers: a code action in the editor."""

    title: str
    edits: tuple[Edit, ...]
    preferred: bool = False
    path: str | None = None
    """The file that the edits are for, if that may be another."""
    creates: bool = False
    refactors: bool = False
    """Whether it reshapes working code, and mends nothing."""
    beside: tuple["Fix", ...] = ()
    """Changes to further files, each with its `path`. All are made, or none."""


@dataclass(frozen=True)
class Finding:
    """One thing that Refold has to say about a span, with its explanation and its fixes."""

    span: Span
    code: str
    severity: Severity
    message: str
    explain: Callable[[], Sequence[Block]] = tuple
    """The explanation, which is worked out only when someone asks for it."""
    fixes: tuple[Fix, ...] = ()
    also: tuple[Span, ...] = ()
    """Further places from which its hover and fixes can be reached."""
    related: tuple[Link, ...] = ()
    lens: str = ""
    """A few words to show above its line. A click on them applies the preferred fix, if any."""
    stop: StopReason | None = None
    """What cut the work short, if more time might give another result."""

    def covers(self, span: Span) -> bool:
        """Whether its hover and its fixes can be reached from a span."""
        return any(own.touches(span) for own in (self.span, *self.also))


def as_finding(fault: Fault) -> Finding:
    severity = Severity.ERROR if fault.is_error else Severity.WARNING
    return Finding(fault.span, fault.code, severity, fault.message)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    return spliced(text, ((edit.span, edit.text) for edit in edits))
