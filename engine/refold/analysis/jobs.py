"""The work that can take long. A job holds all that it depends on, so it is its own cache key.

Jobs hold terms and no positions: moving a declaration, or editing another, leaves them equal.
"""

from collections.abc import Callable
from dataclasses import dataclass

from refold.budget import Budget, Exhausted, StopReason
from refold.learning.learn import learn
from refold.learning.task import Outcome, Task
from refold.terms.program import Evidence, Program
from refold.terms.verification import Failure, failure


@dataclass(frozen=True)
class Tested:
    failures: tuple[Failure | None, ...]
    """For each example or trace in turn, up to the one on which the budget ran out."""
    stop: StopReason | None = None


@dataclass(frozen=True)
class Learned:
    outcome: Outcome

    @property
    def stop(self) -> StopReason | None:
        return self.outcome if isinstance(self.outcome, StopReason) else None


@dataclass(frozen=True)
class Testing:
    name: str
    evidence: tuple[Evidence, ...]
    program: Program

    @property
    def title(self) -> str:
        return f"Testing {self.name}"

    def run(self, budget: Budget) -> Tested:
        failures: list[Failure | None] = []
        try:
            for item in self.evidence:
                failures.append(failure(item, self.program, budget))
        except Exhausted as stop:
            return Tested(tuple(failures), stop.reason)
        return Tested(tuple(failures))

    def stopped(self, reason: StopReason) -> Tested:
        return Tested((), reason)


@dataclass(frozen=True)
class Learning:
    task: Task

    @property
    def title(self) -> str:
        return f"Learning {self.task.name}"

    def run(self, budget: Budget) -> Learned:
        return Learned(learn(self.task, budget))

    def stopped(self, reason: StopReason) -> Learned:
        return Learned(reason)


Job = Testing | Learning
Result = Tested | Learned
Runner = Callable[[Job], Result | None]
"""Gives a job's result, or None if there is none yet."""
