"""The two jobs of transfer. The second is asked for only if nothing else has given a sure body."""

from contextlib import suppress
from dataclasses import dataclass, replace

from refold.analysis.python.transfer.calls import fitting_calls
from refold.analysis.python.transfer.copies import copy_of
from refold.analysis.python.transfer.nearness import Near, nearness
from refold.analysis.python.transfer.problem import Candidate, Problem, Runner, Source
from refold.analysis.python.transfer.verdict import (
    LEAST_SPARE,
    Inputs,
    Solution,
    probes_for,
    solutions,
    spare_bits,
)
from refold.budget import Budget
from refold.jobs import Job, Result

_STEPS_FOR_ALL_SOURCES, _STEPS_FOR_A_SOURCE = 600_000, 25_000
_NEAREST = 5
_CHEAPEST_EDIT, _FOR_RIVALS = 3.0, 3.0
_ROUNDS = (5.0, 40_000), (8.0, 80_000), (16.0, 160_000)
"""Each body gets its edits up to a cost, within so many steps, before any gets dearer ones."""
_STEPS_TO_START = 40_000


@dataclass(frozen=True)
class Transferred(Result):
    solutions: tuple[Solution, ...] = ()
    probes: tuple[Inputs, ...] = ()
    """The inputs that their answers are for."""
    nearest: tuple[Near, ...] = ()
    rivals: tuple[Source, ...] = ()
    """The sources that take the values of the examples."""


@dataclass(frozen=True)
class Calling(Job[Transferred]):
    """Tries each source as it is."""

    EMPTY = Transferred()
    problem: Problem
    sources: tuple[Source, ...]

    @property
    def title(self) -> str:
        return f"Looking for a function that {self.problem.function.name} can call"

    def _run(self, budget: Budget) -> Transferred:
        problem, found, near = self.problem, list[Candidate](), list[Near]()
        reserve = budget.steps - _STEPS_FOR_ALL_SOURCES
        for source in self.sources:
            if budget.steps <= reserve:
                break
            with budget.at_most(_STEPS_FOR_A_SOURCE):
                runner = Runner(source.function.excerpt, problem, budget)
                if own := nearness(problem, source, runner):
                    near.append(own)
                if source.function.name not in problem.parameters:
                    found += fitting_calls(problem, source, runner)
        rivals = tuple(
            dict.fromkeys([*(one.source for one in near), *(one.source for one in found)])
        )
        found += _unchanged(near, found, problem)
        nearest = sorted(near, key=lambda one: -one.score)[:_NEAREST]
        return replace(
            _tested(found, rivals, problem, budget), nearest=tuple(nearest), rivals=rivals
        )


def _tested(
    found: list[Candidate], rivals: tuple[Source, ...], problem: Problem, budget: Budget
) -> Transferred:
    passing = solutions(found, rivals, problem, budget)
    return Transferred(passing, probes_for(problem) if passing else ())


def _unchanged(near: list[Near], found: list[Candidate], problem: Problem) -> list[Candidate]:
    """Copies of the sources that fit as they are, in case the stub's file cannot import them."""
    copies = []
    for one in near:
        fitting = [own for own in found if own.source is one.source]
        if fitting and (code := copy_of(one.source.function, one.order, problem)):
            copies.append(Candidate(one.source, code, fitting[0].bits, code))
    return copies


@dataclass(frozen=True)
class Adapting(Job[Transferred]):
    """Edits the nearest sources."""

    EMPTY = Transferred()
    problem: Problem
    called: Transferred
    steps: int
    """Once it has taken so many, it starts no further round."""

    @property
    def title(self) -> str:
        return f"Adapting a function for {self.problem.function.name}"

    def _run(self, budget: Budget) -> Transferred:
        from refold.analysis.python.transfer.adaptation import Adaptation, starts  # slow to import

        problem, rivals, started = self.problem, self.called.rivals, []
        reserve = budget.steps - self.steps
        for near in self.called.nearest:
            affordable = spare_bits(near.source, rivals, problem) - LEAST_SPARE
            if affordable <= _CHEAPEST_EDIT:
                continue
            for code, is_copy in starts(near, problem):
                with budget.at_most(_STEPS_TO_START), suppress(SyntaxError):
                    started.append((Adaptation(near, code, is_copy, problem, budget), affordable))
        found: list[Candidate] = []
        for dearest, steps in _ROUNDS:
            for adaptation, affordable in started:
                if budget.steps > reserve:
                    with budget.at_most(steps):
                        adaptation.work(min(dearest, affordable))
            found = [one for adaptation, _ in started for one in adaptation.candidates]
            if any(one.bits + _FOR_RIVALS <= dearest for one in found):
                break
        found += (solution.candidate for solution in self.called.solutions)
        return _tested(found, rivals, problem, budget)
