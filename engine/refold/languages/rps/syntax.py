"""A declaration as it was written: its terms, and where each part of them stands."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from refold.languages.source import Fault, Span
from refold.terms.program import Constructor, Equation, Example, Trace
from refold.terms.term import Path, Term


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
    term: Term
    place: Place

    def part(self, position: int) -> Written:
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
            yield (written := stack.pop())
            stack += reversed(written.parts)

    @property
    def root(self) -> Span:
        """The name of a call, the condition of an `if`, or else the whole."""
        parts = self.place.parts
        leads = len(parts) > len(self.term.args) or (parts and self.term.partial)
        return parts[0].span if leads else self.place.span


@dataclass(frozen=True)
class Import:
    path: str


@dataclass(frozen=True)
class Data:
    constructors: tuple[Constructor, ...]


@dataclass(frozen=True, eq=False)
class Declaration:
    """Offsets count from its own keyword, so it stays valid while the text around it changes."""

    keyword: str
    name: str
    content: Import | Data | Example | Trace | Equation | None
    """None if it could not be read."""
    head: Span
    """Its name, with any parameters."""
    end: int
    left: tuple[Written, ...] = ()
    """The patterns, parameters, inputs or constructors."""
    right: Written | None = None
    faults: tuple[Fault, ...] = ()

    @cached_property
    def written(self) -> tuple[Written, ...]:
        return (*self.left, self.right) if self.right else self.left


@dataclass(frozen=True)
class Located:
    """A declaration in a file."""

    declaration: Declaration
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + self.declaration.end)

    @property
    def head(self) -> Span:
        return self.declaration.head.shifted(self.start)


class Unreadable(Exception):
    def __init__(self, span: Span, message: str, code: str = "syntax") -> None:
        super().__init__(message)
        self.fault = Fault(span, code, message)
