"""The work that can take long. A job holds all that it depends on, so it is its own cache key.

Jobs hold terms and no positions: moving a declaration, or editing another, leaves them equal.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from refold.budget import Budget, Exhausted, StopReason


@dataclass(frozen=True, kw_only=True)
class Result:
    stop: StopReason | None = None


R = TypeVar("R", bound=Result)


class Job(Generic[R]):
    EMPTY: ClassVar[Any]
    """A result that has nothing."""

    @property
    def title(self) -> str:
        raise NotImplementedError

    def run(self, budget: Budget) -> R:
        try:
            return self._run(budget)
        except Exhausted as stop:
            return self.stopped(stop.reason)
        except MemoryError:
            pass  # what the job holds is freed only once this block is left
        return self.stopped(StopReason.MEMORY)

    def check(self, seconds: float) -> R | None:
        """As much of the work as can lead to an error or a warning. Most jobs have none."""
        return None

    def stopped(self, reason: StopReason) -> R:
        empty: R = self.EMPTY
        return replace(empty, stop=reason)

    def _run(self, budget: Budget) -> R:
        raise NotImplementedError


AnyJob = Job[Any]
Runner = Callable[[AnyJob], Result | None]
"""Gives a job's result, or None if there is none yet."""


def run_now(job: AnyJob) -> Result:
    result: Result = job.run(Budget())
    return result
