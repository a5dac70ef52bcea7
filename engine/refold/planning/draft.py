"""A draft: all that has been learned about a domain so far. `writing.py` makes a program of it.

The rocket's last draft has
    explanations   at(?c, ?place) by `unload`, after `load` and `fly`, and its simpler cases
    stages         one: all the goals at(?c, ?place), in any order
    interleaved    before `fly`, `load` all the cargo that has to go where the rocket is going

Plans give the explanations. `revisions.py` proposes the rest, and `practice.py` decides. A draft
never changes, so what is worked out from one can be cached under it.
"""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from refold.planning.data_types import GoalClass
from refold.planning.explanation import Explanation
from refold.planning.queries import Link, Query
from refold.planning.strips import Action, Literal, OperatorLiteral


class Order(NamedTuple):
    """An order for goals: each comes after those whose key the link leads to from its own."""

    key: str
    """A variable, which stands for one object for each goal."""
    link: Link
    key_query: Query
    """The conditions that bind the key. There are none if it is an argument of the goals."""


@dataclass(frozen=True)
class Stage:
    """A part of the strategy that achieves all the goals of one class.

    They are a set, unless they have an order, which makes them a list.
    """

    goal_class: GoalClass
    preferences: tuple[Query, ...] = ()
    """Conditions on a goal of the set. One that meets an earlier query is taken sooner."""
    order: Order | None = None


@dataclass(frozen=True)
class InterleavedAction:
    """An action that is repeated before each use of an operator, while its conditions match.

    It takes a chance that the operator would take away. If it is an action of that same operator,
    it comes afterwards, so that the goal under way is served first.
    """

    operator: str
    action: Action
    conditions: Query
    """A query over that operator's parameters, and variables of its own."""
    interferes: bool = False
    """Whether it changes what that operator needs, whose arguments must then be chosen again."""


class MacroOption(Enum):
    """Another way to make macros of the same explanations, for when the usual way fails."""

    FULL_REGRESSION = "regress every sub-goal, even one whose objects are known"
    STEPWISE = "on a path, achieve what a step needs only on reaching that step"
    OPEN_GATES = "on a path, prefer a way whose gates are open already"


MacroOptions = tuple[tuple[MacroOption, GoalClass | OperatorLiteral], ...]
"""Options, each with what it is for: an effect for full regression, and else a class's path."""


@dataclass(frozen=True)
class Draft:
    """The explanations that macros are made of, and the revisions that practice has accepted."""

    stages: tuple[Stage, ...]
    """In the order in which they are run."""
    explanations: tuple[Explanation, ...] = ()
    options: MacroOptions = ()
    interleaved: tuple[InterleavedAction, ...] = ()
    guards: tuple[tuple[OperatorLiteral, Literal], ...] = ()
    """Effects whose macros are a last resort, except where the literal holds."""
