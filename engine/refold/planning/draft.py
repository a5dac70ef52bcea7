"""All that has been learned about a domain so far. A strategy is written from this."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from refold.planning.data_types import Kind
from refold.planning.explanation import Explanation, Slot
from refold.planning.queries import Link, Query
from refold.planning.strips import Action, Literal


class Order(NamedTuple):
    """Goals are sorted by a key, along a link."""

    key: str
    link: Link
    source: Query
    """What gives the key, unless that is an argument of the goals."""


@dataclass(frozen=True)
class Stage:
    """The goals of one kind. They are a set, unless they have an order, which makes a list."""

    kind: Kind
    preferences: tuple[Query, ...] = ()
    """What a goal that is taken early looks like."""
    order: Order | None = None


@dataclass(frozen=True)
class Chore:
    """Before an operator takes the chance away, do this for as long as the conditions match.

    If it is that same operator, this comes after it: the goal under way is served first.
    """

    operator: str
    action: Action
    conditions: Query
    """Over that operator's parameters, and variables of its own."""
    spoils: bool = False
    """Whether it changes what that operator needs, whose arguments must then be chosen again."""


class Manner(Enum):
    """A way to read what the plans did, where the plain way fails."""

    THOROUGH = "look ahead to every sub-goal"
    STEPWISE = "on a path, see to what a step needs only on reaching that step"
    CAUTIOUS = "on a path, prefer a way that is open already"


Manners = tuple[tuple[Manner, Kind | Slot], ...]
"""Each is for one effect's methods, or for the path that a kind has."""


@dataclass(frozen=True)
class Draft:
    stages: tuple[Stage, ...]
    explanations: tuple[Explanation, ...] = ()
    manners: Manners = ()
    chores: tuple[Chore, ...] = ()
    guards: tuple[tuple[Slot, Literal], ...] = ()
    """An effect's methods are a last resort, except where this holds."""
