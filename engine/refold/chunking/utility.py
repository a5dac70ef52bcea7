"""What each chunk saves in matching, against what it costs. The paper leaves this open (§5).

Both are measured, by proving problems with the chunk and without it. A chunk gets no credit for
the only problem that it was learned from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from refold.budget import Budget
from refold.chunking.merging import Catalogue
from refold.chunking.shortcuts import shortcuts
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
_GRACE = 1_000
_RARE = 1 / 25
"""A chunk that applies to a smaller share of the problems gives too little evidence."""
_PATIENCE = 4
"""The number of problems in which a chunk may apply before it has to be ahead."""


@dataclass(frozen=True)
class _Trial:
    search: Search
    effort: Effort

    @property
    def allowance(self) -> int:
        """With a chunk, work that goes on beyond this is a loss, and need not be finished."""
        return _GRACE + 2 * self.effort.matching // STEPS_PER_BUDGET_STEP


class Scales:
    """Weighs chunks on the problems that were proved, beside those that have been kept."""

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

    def weigh(self, rule: Rule, sources: Sequence[Problem], in_haste: bool = False) -> Chunk:
        """In haste, it gives up on a chunk that seldom applies, or that starts badly."""
        others = (p for p in self._trials if [p] != sources)
        probes = {problem: self._probe(self._trials[problem], rule) for problem in others}
        applying = [problem for problem, (applies, _) in probes.items() if applies]
        idle = sum(steps for applies, steps in probes.values() if not applies)
        saved = spent = spared = 0
        for number, problem in enumerate(applying):
            is_behind = number >= _PATIENCE and saved < spent + idle * number / len(applying)
            if in_haste and (is_behind or len(applying) < _RARE * len(probes)):
                break
            before = self._trials[problem]
            after = self._trial(problem, before.allowance, rule).effort
            spent += after.on_chunks[rule]
            saved += before.effort.matching - (after.matching - after.on_chunks[rule])
            spared += before.effort.explored - after.explored
        return Chunk(rule, len(sources), saved, spent + idle, spared)

    def keep(self, rule: Rule) -> None:
        self._kept.append(rule)
        self._trials = {problem: self._trial(problem) for problem in self._trials}

    def _probe(self, trial: _Trial, rule: Rule) -> tuple[bool, int]:
        """Whether a chunk would have applied, and what it costs to find out."""
        with self._budget.at_most(trial.allowance):
            bindings, steps = trial.search.matches(rule)
            return bool(bindings), steps
        return False, trial.allowance * STEPS_PER_BUDGET_STEP

    def _trial(self, problem: Problem, steps: int = STEPS_FOR_A_PROOF, *more: Rule) -> _Trial:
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
    """Greedily: the next is the chunk that pays most beside those that have been kept."""
    sources = candidates(theory, lessons, budget, saved)
    scales, kept = Scales(theory, lessons, budget, saved), []
    least = scales.total * _WORTH_KEEPING
    origins: Sources = {}
    merits: dict[Rule, int] = {}
    for rule, problems in islice(sources.items(), _MAX_CANDIDATES):
        for variant in _variants(theory, rule):
            chunk = scales.weigh(variant, problems, in_haste=True)
            origins[variant], merits[variant] = problems, _merit(chunk)
            if chunk.frequency == 1 and chunk.saved <= 0:
                break
    while merits := {rule: merit for rule, merit in merits.items() if merit > least}:
        best = max(merits, key=merits.__getitem__)  # merits mostly fall, so only this is renewed
        merits[best] = _merit(chunk := scales.weigh(best, origins[best]))
        if merits[best] == max(merits.values()) > least:
            scales.keep(best)
            kept.append(chunk)
            del merits[best]
    return kept


def candidates(
    theory: Theory, lessons: Sequence[Lesson], budget: Budget, saved: Sequence[Rule] = ()
) -> Sources:
    """The chunks, their cores and the shortcuts: the most frequent first, and then the smallest."""

    def parts(lesson: Lesson) -> Iterator[Rule]:
        yield from (macro.core for macro in lesson.macros if macro.core)
        yield from shortcuts(lesson.proof, theory, budget)

    sources = merged(Catalogue(theory, budget, saved), lessons, parts)
    rules = sorted(sources, key=lambda rule: (-len(sources[rule]), len(rule.premises)))
    return {rule: sources[rule] for rule in rules if rule not in saved}


def _merit(chunk: Chunk) -> int:
    """Of the chunks that pay, those with a large re-ordering effect are preferred (§6)."""
    return chunk.utility + _NODE_BONUS * chunk.spared if chunk.utility > 0 else 0


def _variants(theory: Theory, rule: Rule) -> Iterator[Rule]:
    """The chunk as it is tried at each of its premises."""
    for first in triggering_premises(theory, rule):
        yield replace(rule, premises=tuple(dict.fromkeys((first, *rule.premises))))
