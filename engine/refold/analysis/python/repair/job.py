"""The job that repairs a Python function."""

from dataclasses import dataclass

from refold.budget import Budget
from refold.jobs import Job
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.synthesis.repair.result import Repaired
from refold.synthesis.words.description import Description


@dataclass(frozen=True)
class Repairing(Job[Repaired]):
    EMPTY = Repaired()
    excerpts: tuple[Excerpt, ...]
    """The function, and then the helpers that may be edited too."""
    examples: tuple[Example, ...]
    of_callers: tuple[Example, ...]
    """Those of other functions that hold now, and that an edit might break."""
    description: Description

    @property
    def title(self) -> str:
        return f"Repairing {self.excerpts[0].name}"

    def _run(self, budget: Budget) -> Repaired:
        # These are slow to import, and `check` needs neither.
        from refold.analysis.python.repair.subject import Functions
        from refold.synthesis.repair.search import repair

        return repair(
            Functions(self.excerpts, self.examples, self.of_callers, self.description, budget),
            budget,
        )
