"""The slow work on a `.rules` file. Most jobs are about one problem, or one chunk."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from refold.budget import Budget, Exhausted, StopReason
from refold.chunking.learners import pclearn
from refold.chunking.merging import Catalogue
from refold.chunking.training import STEPS_FOR_A_PROOF, Lesson, merged, study
from refold.chunking.utility import UtilityMeter
from refold.jobs import Job, Result
from refold.proving.figure import Figure
from refold.proving.prove import Attempt, figure_of, prove
from refold.proving.search import Search
from refold.proving.theory import Chunk, Problem, Rule, Theory
from refold.proving.tracing import derivation
from refold.proving.universe import TooLarge
from refold.terms.term import Term


@dataclass(frozen=True)
class Proved(Result):
    attempt: Attempt | None = None


@dataclass(frozen=True)
class Proving(Job[Proved]):
    """The job that proves one problem."""

    EMPTY = Proved()
    theory: Theory
    problem: Problem
    chunks: tuple[Rule, ...]

    @property
    def title(self) -> str:
        return f"Proving {self.problem.name}"

    def check(self, seconds: float) -> Proved:
        return self.run(Budget(seconds))

    def _run(self, budget: Budget) -> Proved:
        attempt = prove(self.theory, self.problem, self.chunks, budget)
        stop = attempt.obstacle if isinstance(attempt.obstacle, StopReason) else None
        return Proved(replace(attempt, figure=None), stop=stop)


@dataclass(frozen=True)
class Studied(Result):
    lesson: Lesson | None = None


@dataclass(frozen=True)
class Studying(Job[Studied]):
    """The job that proves one problem, and learns a chunk at each control decision node."""

    EMPTY = Studied()
    theory: Theory
    problem: Problem

    @property
    def title(self) -> str:
        return f"Learning chunks from {self.problem.name}"

    def _run(self, budget: Budget) -> Studied:
        return Studied(study(self.theory, self.problem, pclearn, budget))


@dataclass(frozen=True)
class Weighed(Result):
    firsts: Mapping[Rule, Rule] = field(default_factory=dict)
    """For each chunk that was learned, the first that is the same: a saved one, if there is one."""
    frequencies: Mapping[Rule, int] = field(default_factory=dict)
    measured: Mapping[Rule, Chunk] = field(default_factory=dict)
    """Of those firsts, as many as the budget allowed."""


@dataclass(frozen=True)
class Weighing(Job[Weighed]):
    """The job that merges equal chunks, and measures the utility of each."""

    EMPTY = Weighed()
    theory: Theory
    lessons: tuple[Lesson, ...]
    saved: tuple[Rule, ...]

    @property
    def title(self) -> str:
        return "Measuring the utility of chunks"

    def _run(self, budget: Budget) -> Weighed:
        catalogue = Catalogue(self.theory, budget, self.saved)
        sources = merged(catalogue, self.lessons)
        measured: dict[Rule, Chunk] = {}
        frequencies = {rule: len(problems) for rule, problems in sources.items()}
        weighed = Weighed(catalogue.firsts, frequencies, measured)
        try:
            meter = UtilityMeter(self.theory, self.lessons, budget)
            for rule in sorted(sources, key=lambda rule: -frequencies[rule]):
                measured[rule] = meter.measure(rule, sources[rule])
        except Exhausted as stop:
            return replace(weighed, stop=stop.reason)
        return weighed


@dataclass(frozen=True)
class Verified(Result):
    unfounded: tuple[int, ...] = ()
    """The positions of the conclusions that do not follow."""


@dataclass(frozen=True)
class Verifying(Job[Verified]):
    """The job that checks that a saved chunk follows from the rules."""

    EMPTY = Verified()
    theory: Theory
    chunk: Rule

    @property
    def title(self) -> str:
        return f"Checking the chunk {self.chunk.name}"

    def check(self, seconds: float) -> Verified:
        return self.run(Budget(seconds))

    def _run(self, budget: Budget) -> Verified:
        try:
            _, ends = derivation(self.theory, self.chunk, budget)
        except TooLarge:
            return Verified(stop=StopReason.STEPS)
        return Verified(tuple(position for position, end in enumerate(ends) if end is None))


@dataclass(frozen=True)
class Matched(Result):
    bindings: Mapping[Rule, list[tuple[Term, ...]]] = field(default_factory=dict)
    """For each chunk, what its individuals can stand for: one binding for each set of them."""


@dataclass(frozen=True)
class Matching(Job[Matched]):
    """The job that finds where saved chunks apply in one problem."""

    EMPTY = Matched()
    theory: Theory
    problem: Problem
    chunks: tuple[Rule, ...]

    @property
    def title(self) -> str:
        return f"Looking for chunks in {self.problem.name}"

    def _run(self, budget: Budget) -> Matched:
        figure = figure_of(self.theory, self.problem, budget)
        if not isinstance(figure, Figure):
            return Matched()
        try:
            search = Search(figure, self.problem.givens, (), budget)
        except TooLarge:
            return Matched()
        with budget.at_most(STEPS_FOR_A_PROOF):
            search.run()
        found = {chunk: search.matches(chunk)[0] for chunk in self.chunks}
        return Matched({c: list({frozenset(b): b for b in found[c]}.values()) for c in found})
