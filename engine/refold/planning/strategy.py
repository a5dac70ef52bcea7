"""What learning gives: a strategy with the evidence for it, or the reason why there is none.

For the clearblock sample, a `Strategy` holds

    program            solve, all_cleartop, get_cleartop, and the selectors that they call
    structures         top_of takes a sequence apart, and next_cleartop a set
    initial_programs   that of get_cleartop, as deep as the plans went
    folded             get_cleartop, whose recursion the folder found in that initial program
    loops              all_cleartop and solve, whose recursion was not learned
"""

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
    """The size of a problem, and whether the strategy solved it."""

    objects: int
    solved: bool


class Node(NamedTuple):
    """A state of a universal plan."""

    distance: int
    atoms: tuple[Literal, ...]
    optimal: tuple[tuple[Action, int], ...]
    """The optimal actions, each with the index of the node that it leads to."""


@dataclass(frozen=True)
class Explored:
    """A universal plan, as it is shown."""

    problem: str
    legal: int
    """The number of states that the problem can reach."""
    solvable: int
    """The number of those that can reach the goal."""
    nodes: tuple[Node, ...]
    """The solvable states, or only those nearest to the goal if there are many."""


@dataclass(frozen=True)
class Strategy:
    """A program that solves a domain's problems, with how it came about and how it has done."""

    program: Program
    explored: Explored | None
    structures: tuple[tuple[str, Structure], ...]
    """The selectors that take a data type apart, by name."""
    initial_programs: tuple[Trace, ...]
    folded: tuple[str, ...]
    """The functions whose recursion was found by folding their initial programs."""
    loops: tuple[str, ...]
    """The functions whose recursion was given: they repeat a step until nothing is left to do."""
    training: tuple[Trial, ...]
    """The trials on the problems that it was learned from."""
    further: tuple[Trial, ...]
    """The trials on the other problems."""


class Declined(Enum):
    """Why no strategy is offered."""

    TOO_LARGE = "every problem is too large to plan for; add a few with two to six objects"
    NO_PLAN = "the problems that are small enough have no plan, or need no action"
    NO_PATTERN = "what worked on the smallest problems does not carry over to the others"
