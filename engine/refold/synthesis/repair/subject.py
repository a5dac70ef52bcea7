"""What a language gives to the repair: a function as a term, and a way to run edited copies of it.

Expressions have the same terms in every language: `a + 1` is `App(Op.ADD, (Var("a"), Lit(1)))`, and
a value is its own literal. Statements and equations have heads that only their language knows.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from refold.budget import Budget
from refold.synthesis.folding.tables import Table
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.operations import Operation
from refold.synthesis.repair.place import Option, Place, Role
from refold.synthesis.words.description import Description
from refold.terms.program import Program
from refold.terms.term import Term

MAX_NODES = 1_500
"""A larger function, with those that it calls, is not repaired."""

Inputs = tuple[Term, ...]


@dataclass(frozen=True)
class Case:
    """One of the examples that a repair must meet."""

    inputs: Inputs | None = None
    """None unless it is one call of the function, on values that have terms."""
    output: Term | None = None
    bits: float = 3.0
    """What it tells, if it lacks either of those."""


class Visit(NamedTuple):
    """One evaluation of a place."""

    variables: Mapping[Term, Term]
    value: Term | None


@dataclass(frozen=True)
class Kind:
    """A kind of edit."""

    options: Callable[[Place, Materials], Iterable[Option]]
    bits: float
    """The cost of its likeliest edits. That of each option is added to it."""
    roles: tuple[Role, ...] = (Role.VALUE, Role.TEST)


class Subject(Protocol):
    """A function under repair. Each method takes the `tree`, or an edited copy of it."""

    @property
    def tree(self) -> Term:
        """All the code that may be edited."""

    @property
    def cases(self) -> Sequence[Case]: ...

    @property
    def description(self) -> Description: ...

    @property
    def background(self) -> Program:
        """The data types of its values."""

    @property
    def kinds(self) -> Sequence[Kind]:
        """The language's own kinds of edit."""

    @property
    def operations(self) -> Sequence[Operation]:
        """The functions that an edit may call."""

    def holds(self, tree: Term, case: int, budget: Budget) -> bool: ...

    def actual(self, tree: Term, case: int, budget: Budget) -> Term | None:
        """The value that an example gets, if it gets one that has a term."""

    def answer(self, tree: Term, inputs: Inputs, budget: Budget) -> Term | None:
        """The function's value for other inputs, if it has one."""

    def places(self, tree: Term, steps: int, budget: Budget) -> list[Place]:
        """Its places, outer ones first. Each example is followed for so many steps."""

    def visits(self, tree: Term, place: Place, case: int, budget: Budget) -> list[Visit]:
        """The first two times that an example passes through a place."""

    def spelled(self, expression: Term, table: Table) -> Term | None:
        """An expression that the search has found for a table, if the language can write it."""

    def flaws(self, tree: Term) -> float:
        """How many signs of a slip it has, such as a variable that is never used."""
