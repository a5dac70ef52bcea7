"""A model says what a theory's objects and predicates mean in a figure."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

Strokes = tuple[tuple[int, int], ...]
"""The segments that show something in a picture, by the positions of their ends."""

Value = tuple[complex, ...]
"""Two objects are equal in a figure if their values are."""


class Mark(Enum):
    """How a picture shows that two objects are equal."""

    TICK = auto()
    ARROW = auto()
    ARC = auto()
    CIRCLE = auto()


@dataclass(frozen=True)
class Measure:
    """What a type of object means in a figure, such as a segment's length."""

    arity: int
    of: Callable[..., Value]
    """Gives an object's value from its points or, if `nested`, from the values of its parts."""
    strokes: Strokes = ()
    mark: Mark | None = None
    nested: bool = False
    unit: Callable[[float], Value] = lambda number: (number,)
    """The value that a number stands for."""


@dataclass(frozen=True)
class Test:
    """What a predicate means in a figure: `zero` is zero, and `positive` is positive."""

    arity: int
    zero: Callable[..., complex] | None = None
    positive: Callable[..., float] | None = None
    generic: bool = False
    """Whether it fails only in degenerate figures, so that any sketch can tell."""
    strokes: Strokes = ()
    mark: Mark | None = None


@dataclass(frozen=True)
class Model:
    """The measures and tests that a theory can name after `as`.

    The tables belong to a subclass, so that a model is compared and pickled by its name.
    """

    measures: ClassVar[Mapping[str, Measure]]
    tests: ClassVar[Mapping[str, Test]]
