"""A declaration as it was written: its terms, and where each part of them stands."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from refold.languages.source import Fault, Span
from refold.languages.written import InFile, Written
from refold.terms.program import Constructor, Equation, Example, Trace


@dataclass(frozen=True)
class Import:
    path: str


@dataclass(frozen=True)
class Data:
    constructors: tuple[Constructor, ...]


@dataclass(frozen=True, eq=False)
class Declaration:
    """One declaration of a file.

    Offsets count from its own keyword, so it stays valid while the text around it changes.
    """

    keyword: str
    name: str
    content: Import | Data | Example | Trace | Equation | None
    """What it declares, or None if it could not be read."""
    head: Span
    """Its name, with any parameters."""
    end: int
    left: tuple[Written, ...] = ()
    """The patterns, parameters, inputs or constructors."""
    right: Written | None = None
    """The body, or an example's output."""
    faults: tuple[Fault, ...] = ()

    @cached_property
    def written(self) -> tuple[Written, ...]:
        return (*self.left, self.right) if self.right else self.left


class Located(InFile[Declaration]):
    """A declaration at its offset in a file."""

    @property
    def head(self) -> Span:
        return self.declaration.head.shifted(self.start)
