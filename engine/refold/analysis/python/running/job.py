"""The job that runs one function's examples."""

from dataclasses import dataclass

from refold.analysis.python.running.history import History, history_of
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.python.reading.holes import holes_in
from refold.sandbox.evaluator import Evaluator
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.verdicts import Status, Verdict, verdict_on

_MOST_OUT_OF_STEPS = 3
"""After so many examples that run on and on, the others get few steps."""

_FEW_STEPS, _STEPS_TO_A_HOLE = 10_000, 100_000


@dataclass(frozen=True)
class Ran(Result):
    verdicts: tuple[Verdict, ...] = ()
    histories: tuple[History, ...] = ()
    """For each example. Only one that fails has rows."""
    has_holes: bool = False
    """Then there are no verdicts."""


@dataclass(frozen=True)
class Running(Job[Ran]):
    EMPTY = Ran()
    excerpt: Excerpt
    examples: tuple[Example, ...]

    @property
    def title(self) -> str:
        return f"Running the examples of {self.excerpt.name}"

    def check(self, seconds: float) -> Ran:
        return self.run(Budget(seconds))

    def _run(self, budget: Budget) -> Ran:
        evaluator = Evaluator(self.excerpt, budget)
        if self._has_holes(evaluator):
            return Ran(has_holes=True)
        program = evaluator.load()
        verdicts: list[Verdict] = []
        histories = []
        for example in self.examples:
            if verdicts.count(Verdict(Status.OUT_OF_STEPS)) < _MOST_OUT_OF_STEPS:
                verdicts.append(verdict_on(example, program))
            else:
                verdicts.append(verdict_on(example, program, _FEW_STEPS))
            fails = verdicts[-1].status is Status.FAILS
            histories.append(history_of(example, evaluator) if fails else ())
        return Ran(tuple(verdicts), tuple(histories))

    def _has_holes(self, evaluator: Evaluator) -> bool:
        """A `...` that may be a value is a hole if a failing example passes through it."""
        possible = holes_in(evaluator.tree)
        if not possible or any(hole.is_certain for hole in possible):
            return bool(possible)
        program = evaluator.load(traced=True)
        for example in self.examples:
            verdict = verdict_on(example, program, _STEPS_TO_A_HOLE, is_thorough=False)
            if verdict.fails and any(hole.node in program.passed for hole in possible):
                return True
        return False
