"""The job that fills the holes of one function."""

from dataclasses import dataclass

from refold.analysis.python.holes.solution import Solution, Surroundings
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt


@dataclass(frozen=True)
class Filled(Result):
    solutions: tuple[Solution, ...] = ()
    """They behave differently, and the best is first."""
    obstacle: str = ""
    """Why there is none."""


@dataclass(frozen=True)
class HoleFilling(Job[Filled]):
    EMPTY = Filled()
    excerpt: Excerpt
    examples: tuple[Example, ...]
    docstring: str
    around: Surroundings

    @property
    def title(self) -> str:
        return f"Filling the holes of {self.excerpt.name}"

    def _run(self, budget: Budget) -> Filled:
        from refold.analysis.python.holes.filling import Filler  # slow to import

        filler = Filler(self.excerpt, self.examples, self.docstring, self.around, budget)
        solutions = tuple(filler.solutions())
        return Filled(solutions, "" if solutions else filler.obstacle)
