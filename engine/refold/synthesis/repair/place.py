"""A part of a function that an edit may replace."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from refold.terms.term import Path, Term
from refold.terms.types import Type

Option = tuple[Term, float]
"""A term for a place, and its cost in bits: the less likely it is, the more."""


class Role(Enum):
    VALUE = auto()
    TEST = auto()
    """An expression of which only the truth counts."""
    STRUCTURE = auto()
    """A statement, a block or an equation."""


@dataclass(frozen=True, eq=False)
class Place:
    """A part of the function, with what the examples show of it."""

    path: Path
    term: Term
    parent: Term
    role: Role
    examples: frozenset[int]
    """Those that pass through it."""
    type: Type
    scope: Mapping[Term, Type]
    """The variables that have a value there."""
