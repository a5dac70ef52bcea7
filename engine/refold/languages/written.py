"""What `.rps` and `.rules` are both made of: terms with their places, and names in backticks."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from refold.languages.source import Fault, Span
from refold.terms.term import Path, Term

QUOTED_NAME = r"`(?:[^`\r\n]|``)++`"


class Place:
    """Where a term was written. Equal terms are one object, so places form a tree of their own."""

    __slots__ = ("end", "parts", "start")

    def __init__(self, start: int, end: int, parts: tuple[Place, ...] = ()) -> None:
        self.start, self.end, self.parts = start, end, parts

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True, eq=False)
class Written:
    """A term, with where it and each of its parts stand in the text."""

    term: Term
    place: Place

    def part(self, position: int) -> Written:
        """One of the term's arguments, with its place."""
        # Count from the right: a call's first place is its name, which is a term's argument only
        # if it names a parameter. Parts that were implied, such as a last Ω, have no place.
        index = position + len(self.place.parts) - len(self.term.args)
        place = self.place.parts[index] if index >= 0 else self.place
        return Written(self.term.args[position], place)

    @property
    def parts(self) -> list[Written]:
        return [self.part(position) for position in range(len(self.term.args))]

    def at(self, path: Path) -> Written:
        found = self
        for position in path:
            found = found.part(position)
        return found

    def walk(self) -> Iterator[Written]:
        """Every part, in the order of the text."""
        stack = [self]
        while stack:
            written = stack.pop()
            yield written
            stack += reversed(written.parts)

    @property
    def root(self) -> Span:
        """The span of the name of a call, of the condition of an `if`, or else of the whole."""
        parts = self.place.parts
        has_a_name = len(parts) > len(self.term.args)
        if has_a_name or (parts and self.term.partial):
            return parts[0].span
        return self.place.span


class _Declaration(Protocol):
    @property
    def end(self) -> int: ...


D = TypeVar("D", bound=_Declaration)


@dataclass(frozen=True)
class InFile(Generic[D]):
    """A declaration, with the offset from which its own places count."""

    declaration: D
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + self.declaration.end)


class Unreadable(Exception):
    """Ends the reading of one declaration, with the fault to report."""

    def __init__(self, span: Span, message: str, code: str = "syntax") -> None:
        super().__init__(message)
        self.fault = Fault(span, code, message)


def read_name(text: str) -> str:
    """The name that a token spells: without backticks, and in Unicode's composed form."""
    unquoted = text[1:-1].replace("``", "`") if text.startswith("`") else str(text)
    return unicodedata.normalize("NFC", unquoted)


def in_backticks(name: str) -> str:
    return f"`{name.replace('`', '``')}`"
