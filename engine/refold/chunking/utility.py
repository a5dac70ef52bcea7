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
from refold.proving.prove import effort_of, figure_of
from refold.proving.search import Search
from refold.proving.triggers import triggering_premises
from refold.terms.rules import Chunk, Problem, Rule, Theory

_WORTH_KEEPING = 1 / 400
"""The share of all matching that a chunk has to save. Less is as likely to be luck."""
_PATIENCE = 4
"""The number of problems in which a chunk may apply before it has to be ahead."""


@dataclass(frozen=True)
class _Trial:
    search: Search
    matching: int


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
        self.total = sum(trial.matching for trial in self._trials.values())

    def weigh(self, rule: Rule, sources: Sequence[Problem], patience: int | None = None) -> Chunk:
        saved = spent = applied = 0
        for problem, before in self._trials.items():
            if [problem] == sources:
                continue
            bindings, steps = before.search.matches(rule)
            if bindings:
                after = self._trial(problem, rule)
                steps = effort_of(after.search).on_chunks[rule]
                saved += before.matching - (after.matching - steps)
                applied += 1
            spent += steps
            if patience and applied >= patience and saved < spent:
                break
        return Chunk(rule, len(sources), saved, spent)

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
        return _Trial(search, effort_of(search).matching)


def worth_keeping(
    theory: Theory, lessons: Sequence[Lesson], budget: Budget, saved: Sequence[Rule] = ()
) -> list[Chunk]:
    """The best chunk alone comes first. Each other has to pay beside those before it."""
    sources = merged(Catalogue(theory, budget, saved), lessons, with_cores=True)
    scales, kept = Scales(theory, lessons, budget, saved), []
    least = scales.total * _WORTH_KEEPING
    alone = [
        (scales.weigh(variant, problems, _PATIENCE), problems)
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
