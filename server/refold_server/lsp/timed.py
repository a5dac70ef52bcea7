"""A job with the time that it is allowed. With another allowance, it is another job."""

from dataclasses import dataclass

from refold.budget import Budget, StopReason
from refold.jobs import AnyJob, Job, Result


@dataclass(frozen=True)
class Timed(Job[Result]):
    job: AnyJob
    seconds: float

    @property
    def title(self) -> str:
        return self.job.title

    def run(self, budget: Budget) -> Result:
        result: Result = self.job.run(budget)
        return result

    def stopped(self, reason: StopReason) -> Result:
        result: Result = self.job.stopped(reason)
        return result
