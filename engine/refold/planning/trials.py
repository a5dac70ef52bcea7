"""Runs drafts on problems, and decides whether a revised draft is better than the one before.

The two run side by side, one problem after another, and the revised one drops out as soon as it
loses a problem or has shown no gain for a while. Most revisions are useless, and so cost little.

    problem         old draft     revised
    12 parcels      40 actions    31 actions
    10 parcels      33 actions    unsolved      so it is rejected, and the rest are not run
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partial
from math import inf
from typing import NamedTuple

from refold.budget import Budget
from refold.planning.data_types import DataTypes
from refold.planning.draft import Draft
from refold.planning.execution import Run, run
from refold.planning.experience import Experience
from refold.planning.exploration import Episode
from refold.planning.macros import Macros, linear_macros
from refold.planning.strips import Problem
from refold.planning.writing import WrittenDraft, write
from refold.terms.term import Lit

_RUN_STEPS = 200_000
_STEPS_PER_FUNCTION = 150
"""What writing one function of a draft costs."""
_GAIN = 0.98
"""Plans have to shrink to this share of their length for a longer strategy to be worth it."""
_UNDOING_COST = 4
"""What it costs to undo a goal, in actions. In a large problem, many others fall with it."""
_PATIENCE = 3
"""A revision that is no better after this many problems is rejected."""
_PATIENCE_WHILE_TIED = 9
"""The same, for one that is to shorten plans, and has made no difference at all so far."""


class _Score(NamedTuple):
    """The sum over some runs. Lower is better, and earlier fields count first."""

    unsolved: int = 0
    unmet: int = 0
    length: float = 0

    def plus(self, result: Run, with_length: bool) -> "_Score":
        unsolved, unmet, length = self
        if not result.solved:
            unsolved += 1
        if with_length:
            length += len(result.plan) + _UNDOING_COST * result.undone
        return _Score(unsolved, unmet + len(result.unmet), length)


class Trials:
    """Writes and runs the drafts for one domain, and remembers the results."""

    def __init__(self, types: DataTypes, budget: Budget) -> None:
        self._types, self._domain, self._budget = types, types.domain, budget
        self.written = lru_cache(8)(self._write)
        self._experience = cache(partial(Experience, types=types))
        self._macros = cache(linear_macros)
        self._runs: dict[Draft, dict[Problem, Run]] = {}

    def experience(self, draft: Draft) -> Experience:
        return self._experience(draft.explanations, draft.options)

    def macros(self, draft: Draft) -> Macros:
        return self._macros(self.experience(draft))

    def run(self, draft: Draft, problem: Problem, max_length: float = inf) -> Run:
        """What the draft does on a problem. A run that comes to its end is remembered."""
        runs = self._runs.setdefault(draft, {})
        if problem not in runs:
            program = self.written(draft).builder.program
            result = Run((), problem.goals, (), 0, "it takes too long")
            with self._budget.at_most(_RUN_STEPS):
                result = run(program, self._domain, problem, self._budget, max_length=max_length)
            if len(result.plan) > max_length:  # it was cut off, and might solve the problem
                return result
            runs[problem] = result
        return runs[problem]

    def failures(self, draft: Draft, problems: Sequence[Problem]) -> Iterator[Problem]:
        """The problems that the draft does not solve. Each is run only when it is reached."""
        return (problem for problem in problems if not self.run(draft, problem).solved)

    def achieves(self, draft: Draft, episode: Episode) -> bool:
        """Whether the draft's function for an episode's goal gets through, from its start."""
        builder, functions = self.written(draft)
        function = functions.get(self._types.classes[episode.explanation.effect])
        if function is None:
            return False
        args = tuple(map(Lit, episode.goal.args))
        with self._budget.at_most(_RUN_STEPS):
            done = run(builder.program, self._domain, episode.problem, self._budget, function, args)
            return done.obstacle is None
        return False  # it ran out of steps

    def solves_more(
        self, new: Draft, old: Draft, problems: Sequence[Problem], failures: Sequence[Problem]
    ) -> bool:
        """Whether the new draft gets further on the old one's failures, and loses no problem."""
        others = [problem for problem in reversed(problems) if problem not in failures]
        patience = min(_PATIENCE, len(failures))
        new_score = old_score = _Score()
        for count, problem in enumerate([*failures, *others], 1):
            before, after = self.run(old, problem), self.run(new, problem)
            if before.solved and not after.solved:
                return False
            new_score = new_score.plus(after, with_length=False)
            old_score = old_score.plus(before, with_length=False)
            if count >= patience and new_score >= old_score:
                return False
        return new_score < old_score

    def is_shorter(self, new: Draft, old: Draft, problems: Sequence[Problem]) -> bool:
        """Whether the new draft has shorter plans, and loses no problem. The last is run first."""
        new_score = old_score = _Score()
        for count, problem in enumerate(reversed(problems), 1):
            before = self.run(old, problem)
            max_length = 1.5 * len(before.plan) + 8 if before.solved else inf
            after = self.run(new, problem, max_length)
            if before.solved and not after.solved:
                return False
            new_score = new_score.plus(after, with_length=True)
            old_score = old_score.plus(before, with_length=True)
            patience = _PATIENCE_WHILE_TIED if new_score == old_score else _PATIENCE
            if count >= patience and new_score >= old_score:
                return False
        return new_score < old_score._replace(length=old_score.length * _GAIN)

    def _write(self, draft: Draft) -> WrittenDraft:
        """The draft as a program."""
        written = write(draft, self.experience(draft), self.macros(draft))
        self._budget.spend(_STEPS_PER_FUNCTION * len(written.builder.program.definitions))
        return written
