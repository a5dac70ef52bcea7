"""What a repair gives back."""

from dataclasses import dataclass

from refold.jobs import Result
from refold.synthesis.task import Question
from refold.terms.term import Term


@dataclass(frozen=True)
class Repair:
    tree: Term
    """The edited function, which passes all the examples."""
    confident: bool = False


@dataclass(frozen=True)
class Slip:
    """An example that is likelier to be wrong than the function is."""

    case: int
    actual: Term | None
    """What the function gives for it."""
    contradicts: int | None = None
    """Another example, which holds and has the same inputs."""


@dataclass(frozen=True)
class Repaired(Result):
    repairs: tuple[Repair, ...] = ()
    """They behave differently, and the best is first."""
    question: Question | None = None
    slip: Slip | None = None
    is_too_large: bool = False
