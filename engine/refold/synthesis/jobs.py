"""The jobs that learning a function takes, whatever language its examples are written in."""

from contextlib import suppress
from dataclasses import dataclass

from refold.budget import QUICK_STEPS, Budget, Exhausted
from refold.evaluation.verification import Failure, failure
from refold.jobs import Job, Result
from refold.synthesis.analogy.look_alikes import LookAlike, look_alikes
from refold.synthesis.analogy.memory import Entry
from refold.synthesis.by_analogy import sketches, transfer
from refold.synthesis.by_folding import fold_evidence
from refold.synthesis.tables import tables
from refold.synthesis.task import Choice, Obstacle, Outcome, Scheme, Task
from refold.terms.program import Definition, Evidence, Program


@dataclass(frozen=True)
class Tested(Result):
    failures: tuple[Failure | None, ...] = ()
    """For each example or trace in turn, up to the one on which the budget ran out."""

    @property
    def holds(self) -> bool:
        return not self.stop and not any(self.failures)


@dataclass(frozen=True)
class Testing(Job[Tested]):
    EMPTY = Tested()
    name: str
    evidence: tuple[Evidence, ...]
    program: Program

    @property
    def title(self) -> str:
        return f"Testing {self.name}"

    def check(self, seconds: float) -> Tested:
        return self.run(Budget(seconds))

    def _run(self, budget: Budget) -> Tested:
        failures: list[Failure | None] = []
        try:
            for item in self.evidence:
                failures.append(failure(item, self.program, budget))
        except Exhausted as stop:
            return Tested(tuple(failures), stop=stop.reason)
        return Tested(tuple(failures))


@dataclass(frozen=True)
class Folded(Result):
    outcome: Outcome | None = None
    sketches: tuple[Definition, ...] = ()


@dataclass(frozen=True)
class Folding(Job[Folded]):
    EMPTY = Folded()
    task: Task

    @property
    def title(self) -> str:
        return f"Folding {self.task.name}"

    def check(self, seconds: float) -> Folded | None:
        """Far enough to see that a trace does not fold, or that examples disagree."""
        budget = Budget(seconds, QUICK_STEPS)
        if self.task.traces:
            return self.run(budget)
        with suppress(Exhausted):
            if conflict := tables(self.task, budget).conflict:
                return Folded(conflict)
        return None

    def _run(self, budget: Budget) -> Folded:
        outcome = fold_evidence(self.task, budget)
        return Folded(outcome, sketches(self.task, outcome, budget))


@dataclass(frozen=True)
class Transferred(Result):
    scheme: Scheme | None = None


@dataclass(frozen=True)
class Transferring(Job[Transferred]):
    EMPTY = Transferred()
    task: Task
    sketches: tuple[Definition, ...]
    sources: tuple[Entry, ...]

    @property
    def title(self) -> str:
        return f"Looking for an analogy for {self.task.name}"

    def check(self, seconds: float) -> Transferred | None:
        return self.run(Budget(seconds, QUICK_STEPS)) if self.task.traces else None

    def _run(self, budget: Budget) -> Transferred:
        return Transferred(transfer(self.task, self.sketches, self.sources, budget))


@dataclass(frozen=True)
class Searched(Result):
    outcome: Choice | Obstacle | None = None


@dataclass(frozen=True)
class Searching(Job[Searched]):
    EMPTY = Searched()
    task: Task
    known: tuple[Scheme, ...]
    """What folding and transfer have found."""
    schemes: tuple[Definition, ...]

    @property
    def title(self) -> str:
        return f"Searching for {self.task.name}"

    def _run(self, budget: Budget) -> Searched:
        from refold.synthesis.by_search import (
            choose,  # slow to import, and seldom needed by `check`
        )

        return Searched(choose(self.task, self.known, self.schemes, budget))


@dataclass(frozen=True)
class Compared(Result):
    pairs: tuple[LookAlike, ...] = ()


@dataclass(frozen=True)
class Comparing(Job[Compared]):
    EMPTY = Compared()
    entries: tuple[tuple[Entry, tuple[Entry, ...]], ...]
    """Each of a file's definitions, with those of other files that are most like it."""
    data: Program

    @property
    def title(self) -> str:
        return "Comparing definitions"

    def _run(self, budget: Budget) -> Compared:
        return Compared(tuple(look_alikes(dict(self.entries), self.data, budget)))
