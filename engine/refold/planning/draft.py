"""All that has been learned about a domain so far. A strategy is written from this."""

from dataclasses import dataclass

from refold.planning.data_types import Kind
from refold.planning.explanation import Explanation, Slot
from refold.planning.queries import Link, Query
from refold.terms.strips import Action, Literal


@dataclass(frozen=True)
class Stage:
    """The goals of one kind. They are a set, unless they have an order, which makes a list."""

    kind: Kind
    preferences: tuple[Query, ...] = ()
    """What a goal that is taken early looks like."""
    order: tuple[str, Link] | None = None
    """An argument of the goals, and the relation along which they are sorted by it."""


@dataclass(frozen=True)
class Chore:
    """Before an operator takes the chance away, do this for as long as the conditions match."""

    before: str
    action: Action
    conditions: Query
    """Over that operator's parameters, and variables of its own."""


@dataclass(frozen=True)
class Draft:
    stages: tuple[Stage, ...]
    explanations: tuple[Explanation, ...] = ()
    thorough: tuple[Slot, ...] = ()
    """The effects whose methods look ahead to every sub-goal."""
    chores: tuple[Chore, ...] = ()
    guards: tuple[tuple[Slot, Literal], ...] = ()
    """An effect's methods are a last resort, except where this holds."""
