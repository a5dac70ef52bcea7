"""What learning gives: a strategy with the evidence for it, or the reason why there is none."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from refold.planning.strips import Action, Literal
from refold.terms.program import Program, Trace


class Structure(Enum):
    """The data type that a selector takes apart."""

    SEQUENCE = "sequence"
    SET = "set"
    LIST = "list"


class Trial(NamedTuple):
    objects: int
    solved: bool


class Node(NamedTuple):
    """A state of a universal plan."""

    distance: int
    atoms: tuple[Literal, ...]
    optimal: tuple[tuple[Action, int], ...]
    """Each with the index of the node that it leads to."""


@dataclass(frozen=True)
class Explored:
    """A universal plan, as it is shown."""

    problem: str
    legal: int
    solvable: int
    nodes: tuple[Node, ...]
    """Only those nearest to the goal, if there are many."""


@dataclass(frozen=True)
class Strategy:
    program: Program
    explored: Explored | None
    structures: tuple[tuple[str, Structure], ...]
    initial_programs: tuple[Trace, ...]
    lessons: tuple[Trial, ...]
    further: tuple[Trial, ...]
    """On the problems that it was not learned from."""


class Declined(Enum):
    TOO_LARGE = "every problem is too large to plan for; add a few with two to six objects"
    NO_PLAN = "the problems that are small enough have no plan, or need no action"
    NO_PATTERN = "what worked on the smallest problems does not carry over to the others"
