"""The job that repairs a function that is defined by equations."""

from dataclasses import dataclass

from refold.budget import Budget
from refold.jobs import Job
from refold.synthesis.repair.result import Repaired
from refold.synthesis.words.description import Description
from refold.terms.program import Evidence, Program


@dataclass(frozen=True)
class Repairing(Job[Repaired]):
    EMPTY = Repaired()
    editable: tuple[str, ...]
    """The function, and then the helpers that may be edited too."""
    evidence: tuple[Evidence, ...]
    program: Program
    description: Description

    @property
    def title(self) -> str:
        return f"Repairing {self.editable[0]}"

    def _run(self, budget: Budget) -> Repaired:
        # These are slow to import, and `check` needs neither.
        from refold.synthesis.repair.definitions import Definitions
        from refold.synthesis.repair.search import repair

        subject = Definitions(self.editable, self.evidence, self.program, self.description, budget)
        return repair(subject, budget)
