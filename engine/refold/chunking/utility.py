"""What each chunk saves in matching, against what it costs. The paper leaves this open (§5).

Both are measured, by proving problems with the chunk and without it. A chunk gets no credit for
the only problem that it was learned from.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from refold.budget import Budget
from refold.chunking.merging import Catalogue
from refold.chunking.training import STEPS_FOR_A_PROOF, Lesson, merged
from refold.proving.figure import Figure
from refold.proving.prove import Effort, effort_of, figure_of
from refold.proving.search import Search
from refold.proving.triggers import triggering_premises
from refold.terms.rules import Chunk, Problem, Rule, Theory

_WORTH_KEEPING = 1 / 400
"""The share of all matching that a chunk has to save. Less is as likely to be luck."""
_RARE = 1 / 25
"""A chunk that applies to a smaller share of the problems gives too little evidence."""
_PATIENCE = 4
"""The number of problems in which a chunk may apply before it has to be ahead."""


@dataclass(frozen=True)
class _Trial:
    search: Search
    effort: Effort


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
        self.total = sum(trial.effort.matching for trial in self._trials.values())

    def weigh(self, rule: Rule, sources: Sequence[Problem], in_haste: bool = False) -> Chunk:
        """In haste, it gives up on a chunk that seldom applies, or that starts badly."""
        others = (p for p in self._trials if [p] != sources)
        probes = {problem: self._trials[problem].search.matches(rule) for problem in others}
        applying = [problem for problem, (bindings, _) in probes.items() if bindings]
        idle = sum(steps for bindings, steps in probes.values() if not bindings)
        saved = spent = 0
        for number, problem in enumerate(applying):
            is_behind = number >= _PATIENCE and saved < spent + idle * number / len(applying)
            if in_haste and (is_behind or len(applying) < _RARE * len(probes)):
                break
            after = self._trial(problem, rule)
            spent += (own := after.effort.on_chunks[rule])
            saved += self._trials[problem].effort.matching - (after.effort.matching - own)
        return Chunk(rule, len(sources), saved, spent + idle)

    def keep(self, rule: Rule) -> None:
        self._kept.append(rule)
        self._trials = {problem: self._trial(problem) for problem in self._trials}

    def _trial(self, problem: Problem, *more: Rule) -> _Trial:
        chunks = [*self._kept, *more]
        search = Search(
            self._figures[problem], problem.givens, [problem.goal], self._budget, chunks
        )
        with self._budget.at_most(STEPS_FOR_A_PROOF):
            search.run()
        return _Trial(search, effort_of(search))


def worth_keeping(
    theory: Theory, lessons: Sequence[Lesson], budget: Budget, saved: Sequence[Rule] = ()
) -> list[Chunk]:
    """The best chunk alone comes first. Each other has to pay beside those before it."""
    sources = merged(Catalogue(theory, budget, saved), lessons, with_cores=True)
    scales, kept = Scales(theory, lessons, budget, saved), []
    least = scales.total * _WORTH_KEEPING
    alone = [
        (scales.weigh(variant, problems, in_haste=True), problems)
        for rule, problems in sources.items()
        if rule not in saved
        for variant in (_variants(theory, rule) if problems[1:] else [rule])
    ]
    for chunk, problems in sorted(alone, key=lambda pair: -pair[0].utility):
        if chunk.utility > least and (chunk := scales.weigh(chunk.rule, problems)).utility > least:
            scales.keep(chunk.rule)
            kept.append(chunk)
    return kept


def _variants(theory: Theory, rule: Rule) -> Iterator[Rule]:
    """The chunk as it is tried at each of its premises."""
    for first in triggering_premises(theory, rule):
        yield replace(rule, premises=tuple(dict.fromkeys((first, *rule.premises))))
