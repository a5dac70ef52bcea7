"""Runs edited copies of a function on its examples, as cheaply as will tell whether they pass.

Most copies fail the first example that the function failed, so those come first. An edit may make
a loop endless, so each run gets only a few times the steps that the function itself took.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from refold.budget import Budget
from refold.synthesis.repair.misses import Miss
from refold.synthesis.repair.subject import Inputs, Subject
from refold.terms.term import Term

_STEPS_AT_FIRST = 20_000
_LEAST_STEPS, _TIMES_AS_MANY = 600, 4
_STEPS_IF_PROMISING = 150_000
_STEPS_FOR_A_COPY = 30


class Progress(Enum):
    """How far a copy gets."""

    FAILS = auto()
    RUNS_ON = auto()
    """It was stopped, and might pass with more steps."""
    HELPS = auto()
    """It mends an example, and fails another."""
    PASSES = auto()


class Run(NamedTuple):
    """How an example fares."""

    holds: bool
    value: Term | None


@dataclass(frozen=True)
class Standing:
    """How one tree fares on each example. A run that was stopped is None."""

    runs: tuple[Run | None, ...]
    steps: tuple[int, ...]

    @property
    def failing(self) -> list[int]:
        """The quickest first."""
        cases = (case for case, run in enumerate(self.runs) if not (run and run.holds))
        return sorted(cases, key=self.steps.__getitem__)

    @property
    def passing(self) -> list[int]:
        return [case for case, run in enumerate(self.runs) if run and run.holds]


class Trials:
    def __init__(self, subject: Subject, budget: Budget, steps: int = _STEPS_AT_FIRST) -> None:
        """The function itself gets so many steps for each example."""
        self.subject, self.budget = subject, budget
        self.original = self.standing(subject.tree, steps)
        runs, taken = self.original.runs, self.original.steps
        finished = sorted(spent for run, spent in zip(runs, taken, strict=True) if run)
        usual = finished[len(finished) // 2] if finished else 0
        self._limits = [
            _LEAST_STEPS + _TIMES_AS_MANY * max(usual, spent if run else 0)
            for run, spent in zip(runs, taken, strict=True)
        ]

    @property
    def most_steps(self) -> int:
        """What the slowest example may take."""
        return max(self._limits)

    def standing(self, tree: Term, steps: int | None = None) -> Standing:
        runs, spent = [], []
        for case in range(len(self.subject.cases)):
            before = self.budget.steps
            holds = self.holds(tree, case, steps)
            spent.append(before - self.budget.steps)
            value = self.subject.cases[case].output if holds else None
            if holds is False:
                with self.budget.at_most(2 * spent[-1] + _LEAST_STEPS):
                    value = self.subject.actual(tree, case, self.budget)
            runs.append(None if holds is None else Run(holds, value))
        return Standing(tuple(runs), tuple(spent))

    def misses(self, standing: Standing) -> list[Miss]:
        found = []
        for position in standing.failing:
            case, run = self.subject.cases[position], standing.runs[position]
            found.append(Miss(case.inputs, case.output, run.value if run else None))
        return found

    def progress(self, tree: Term, order: list[int], patience: int) -> Progress:
        """`order` starts with an example that fails. Its steps are multiplied by `patience`."""
        self.budget.spend(_STEPS_FOR_A_COPY + tree.size)
        first, *others = order
        holds = self.holds(tree, first, self._limits[first] * patience)
        if not holds:
            return Progress.RUNS_ON if holds is None else Progress.FAILS
        for passed, case in enumerate(others):
            steps = self._limits[case] * patience * _TIMES_AS_MANY
            holds = self.holds(tree, case, max(steps, _STEPS_IF_PROMISING) if passed > 1 else steps)
            if not holds:
                return Progress.RUNS_ON if holds is None else Progress.HELPS
        return Progress.PASSES

    def holds(self, tree: Term, case: int, steps: int | None = None) -> bool | None:
        """None if it needs more steps."""
        with self.budget.at_most(steps or self._limits[case]):
            return self.subject.holds(tree, case, self.budget)
        return None

    def answer(self, tree: Term, inputs: Inputs, steps: int) -> Term | None:
        with self.budget.at_most(steps):
            return self.subject.answer(tree, inputs, self.budget)
        return None
