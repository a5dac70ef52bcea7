"""Measures the utility of chunks, and selects those that pay. The paper leaves this open (§5).

A chunk's *utility* is the matching that it saves the rules, less its own. Both are measured, by
proving problems with the chunk and without it. One that saves 6,198 steps and spends 4,400 has a
utility of 1,798. If it also spares 4 nodes, at 1,000 each, its *merit* is 5,798. Chunks are kept
greedily by merit.

A chunk gets no credit for the only problem that it was learned from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from refold.budget import Budget
from refold.chunking.lemmas import lemmas
from refold.chunking.merging import Catalogue
from refold.chunking.training import STEPS_FOR_A_PROOF, Lesson, Sources, merged
from refold.proving.figure import Figure
from refold.proving.prove import Effort, effort_of, figure_of
from refold.proving.search import STEPS_PER_BUDGET_STEP, Search
from refold.proving.theory import Chunk, Problem, Rule, Theory
from refold.proving.triggers import triggering_premises

_WORTH_KEEPING = 1 / 400
"""The share of all work that a chunk has to save. Less is as likely to be luck."""
_NODE_BONUS = 1_000
"""What an explored node counts for, beside its matching."""
_MAX_CANDIDATES = 250
_SPARE_STEPS = 1_000
"""What a trial with a chunk may take beyond twice the work without it."""
_RARE = 1 / 25
"""A chunk that applies to a smaller share of the problems gives too little evidence."""
_PROBLEMS_BEFORE_JUDGING = 4
"""The number of problems in which a chunk may apply before it has to be ahead."""


@dataclass(frozen=True)
class _Trial:
    """A finished search on one problem."""

    search: Search
    effort: Effort

    @property
    def step_limit(self) -> int:
        """The budget for the same search with one more chunk. Beyond it, that is a loss."""
        return _SPARE_STEPS + 2 * self.effort.matching // STEPS_PER_BUDGET_STEP


class UtilityMeter:
    """Measures chunks on the problems that were proved, beside those that have been kept."""

    def __init__(
        self, theory: Theory, lessons: Sequence[Lesson], budget: Budget, beside: Sequence[Rule] = ()
    ) -> None:
        self._kept = list(beside)
        self._budget = budget
        figures = {n.problem: figure_of(theory, n.problem, budget) for n in lessons if n.proof}
        self._figures = {p: figure for p, figure in figures.items() if isinstance(figure, Figure)}
        self._trials = {problem: self._trial(problem) for problem in self._figures}
        self.total = sum(
            t.effort.matching + _NODE_BONUS * t.effort.explored for t in self._trials.values()
        )
        """All the work at the start, in the units of merit."""

    def measure(self, rule: Rule, sources: Sequence[Problem], give_up_early: bool = False) -> Chunk:
        """The chunk with its counts. `sources` are the problems that it was learned from.

        With `give_up_early`, a chunk that seldom applies or starts badly is not tried further.
        """
        others = (p for p in self._trials if [p] != sources)
        # Where it does not apply, the search stays the same, and need not be run again.
        probes = {problem: self._probe(self._trials[problem], rule) for problem in others}
        applying = [problem for problem, (applies, _) in probes.items() if applies]
        wasted = sum(steps for applies, steps in probes.values() if not applies)
        is_rare = len(applying) < _RARE * len(probes)
        saved = spent = spared = 0
        for number, problem in enumerate(applying):
            cost_so_far = spent + wasted * number / len(applying)
            is_behind = number >= _PROBLEMS_BEFORE_JUDGING and saved < cost_so_far
            if give_up_early and (is_behind or is_rare):
                break
            before = self._trials[problem]
            after = self._trial(problem, before.step_limit, rule).effort
            spent += after.on_chunks[rule]
            saved += before.effort.matching - (after.matching - after.on_chunks[rule])
            spared += before.effort.explored - after.explored
        return Chunk(rule, len(sources), saved, spent + wasted, spared)

    def keep(self, rule: Rule) -> None:
        """Measure all further chunks beside this one."""
        self._kept.append(rule)
        self._trials = {problem: self._trial(problem) for problem in self._trials}

    def _probe(self, trial: _Trial, rule: Rule) -> tuple[bool, int]:
        """Whether a chunk would have applied, and what it costs to find out."""
        with self._budget.at_most(trial.step_limit):
            bindings, steps = trial.search.matches(rule)
            return bool(bindings), steps
        return False, trial.step_limit * STEPS_PER_BUDGET_STEP

    def _trial(self, problem: Problem, steps: int = STEPS_FOR_A_PROOF, *more: Rule) -> _Trial:
        """A search with the kept chunks and any `more`, of at most so many steps."""
        chunks = [*self._kept, *more]
        search = Search(
            self._figures[problem], problem.givens, [problem.goal], self._budget, chunks
        )
        with self._budget.at_most(steps):
            search.run()
        return _Trial(search, effort_of(search))


def worth_keeping(
    theory: Theory, lessons: Sequence[Lesson], budget: Budget, saved: Sequence[Rule] = ()
) -> list[Chunk]:
    """The chunks to add to the `saved` ones. Each pays most beside those that come before it."""
    sources = candidates(theory, lessons, budget, saved)
    meter = UtilityMeter(theory, lessons, budget, saved)
    least = meter.total * _WORTH_KEEPING

    # Measure each candidate alone.
    origins: Sources = {}
    merits: dict[Rule, int] = {}
    for rule, problems in islice(sources.items(), _MAX_CANDIDATES):
        for variant in _variants(theory, rule):
            chunk = meter.measure(variant, problems, give_up_early=True)
            origins[variant], merits[variant] = problems, _merit(chunk)
            if chunk.frequency == 1 and chunk.saved <= 0:
                break

    # Merits mostly fall as chunks are kept, so only the best is measured again. It is kept if it
    # is then still the best.
    kept: list[Chunk] = []
    while True:
        merits = {rule: merit for rule, merit in merits.items() if merit > least}
        if not merits:
            return kept
        best = max(merits, key=merits.__getitem__)
        chunk = meter.measure(best, origins[best])
        merits[best] = _merit(chunk)
        if merits[best] > least and merits[best] == max(merits.values()):
            meter.keep(best)
            kept.append(chunk)
            del merits[best]


def candidates(
    theory: Theory, lessons: Sequence[Lesson], budget: Budget, saved: Sequence[Rule] = ()
) -> Sources:
    """The chunks, their cores and the lemmas: the most frequent first, then the smallest."""

    def parts(lesson: Lesson) -> Iterator[Rule]:
        yield from (macro.core for macro in lesson.macros if macro.core)
        yield from lemmas(lesson.proof, theory, budget)

    sources = merged(Catalogue(theory, budget, saved), lessons, parts)
    rules = sorted(sources, key=lambda rule: (-len(sources[rule]), len(rule.premises)))
    return {rule: sources[rule] for rule in rules if rule not in saved}


def _merit(chunk: Chunk) -> int:
    """A chunk's utility plus a bonus for each node spared, or 0 if it does not pay.

    The bonus prefers chunks with a large re-ordering effect (§6).
    """
    return chunk.utility + _NODE_BONUS * chunk.spared if chunk.utility > 0 else 0


def _variants(theory: Theory, rule: Rule) -> Iterator[Rule]:
    """The chunk as it is tried at each of its premises."""
    for first in triggering_premises(theory, rule):
        yield replace(rule, premises=tuple(dict.fromkeys((first, *rule.premises))))
