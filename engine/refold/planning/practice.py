"""Learning by doing: try the draft on problems, and repair it where it fails or goes a long way."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from refold.budget import Budget
from refold.planning.data_types import DataTypes
from refold.planning.draft import Draft, Stage
from refold.planning.execution import Run, run
from refold.planning.explanation import MAX_LENGTH, Explanation, explain
from refold.planning.exploration import Episode
from refold.planning.methods import Experience
from refold.planning.revisions import (
    batches,
    chores,
    goal_orders,
    guards,
    manners,
    restraints,
    shortcuts,
)
from refold.planning.situation import Situation
from refold.planning.strips import Literal, Problem
from refold.planning.universal import TooLarge, shortest_plan
from refold.planning.variants import wandered
from refold.planning.writing import Writer
from refold.terms.term import Lit

_PLANNING_STEPS, _RUN_STEPS, _WRITING_STEPS = 100_000, 200_000, 150
_GAIN = 0.98
"""Plans have to shrink to this share of their length for a longer strategy to be worth it."""
_UNDOING = 4
"""What it costs to undo a goal, in actions. In a large problem, many others fall with it."""
_HEAT = 3
"""A revision that has gained nothing on this many problems is dropped."""


class Score(NamedTuple):
    """Lower is better."""

    unsolved: int = 0
    unmet: int = 0
    length: float = 0


class Learner:
    def __init__(self, types: DataTypes, budget: Budget) -> None:
        self._types, self._domain, self._budget = types, types.domain, budget
        self.draft = Draft(tuple(map(Stage, types.goal_kinds)))
        self.written = lru_cache(8)(self._write)
        self._problems: list[Problem] = []
        self._episodes: list[Episode] = []
        self._seen: list[Explanation] = []
        self._asked: set[tuple[Problem, Literal]] = set()
        self._runs: dict[Draft, dict[Problem, Run]] = {}
        self._experience = cache(partial(Experience, types=types))

    def study(self, episodes: Iterable[Episode]) -> bool:
        """Shortest first. An episode adds methods only if those so far cannot do without it."""
        before = self.draft
        for episode in sorted(episodes, key=lambda episode: episode.explanation.size):
            self._seen.append(episode.explanation)
            if not self._achieves(self.draft, episode):
                self._absorb(episode)
        return self.draft is not before

    def practise(self, problems: Iterable[Problem]) -> None:
        """Until these and the earlier problems are solved, or nothing helps."""
        self._problems += problems
        while True:
            lessons = map(self._learn_from_failure, self._failures(self.draft))
            if not (any(islice(lessons, _HEAT)) or self._repair() or any(lessons)):
                return

    def shortenings(self) -> Iterator[Draft]:
        """Drafts with ever shorter plans. Practice goes on from the plain, sturdier one."""
        draft, types = self.draft, self._types
        problems = self._variants() + self._problems
        for revise in chain(
            goal_orders(draft, types),
            shortcuts(draft, self._seen, types),
            chores(draft, types, harmless=True),
            batches(draft, self._seen, types),
            manners(self._experience(draft.explanations, draft.manners), types.kinds.values()),
        ):
            if self._beats(candidate := revise(draft), draft, problems):
                yield (draft := candidate)

    def _variants(self) -> list[Problem]:
        largest = self._problems[-_HEAT:]
        variants = (
            wandered(self._domain, p, seed, self._budget) for seed in (0, 1) for p in largest
        )
        return [variant for variant in variants if self._run(self.draft, variant).solved]

    def _write(self, draft: Draft) -> Writer:
        writer = Writer(draft, self._experience(draft.explanations, draft.manners))
        self._budget.spend(_WRITING_STEPS * len(writer.scheme.program.definitions))
        return writer

    def _run(self, draft: Draft, problem: Problem, longest: float = inf) -> Run:
        if problem not in (runs := self._runs.setdefault(draft, {})):
            program = self.written(draft).scheme.program
            result = Run((), problem.goals, (), 0, "it takes too long")
            with self._budget.at_most(_RUN_STEPS):
                result = run(program, self._domain, problem, self._budget, longest=longest)
            runs[problem] = result
        return runs[problem]

    def _failures(self, draft: Draft) -> Iterator[Problem]:
        return (problem for problem in self._problems if not self._run(draft, problem).solved)

    def _achieves(self, draft: Draft, episode: Episode) -> bool:
        writer = self.written(draft)
        if function := writer.functions.get(self._types.kinds[episode.explanation.effect]):
            program, args = writer.scheme.program, tuple(map(Lit, episode.goal.args))
            with self._budget.at_most(_RUN_STEPS):
                done = run(program, self._domain, episode.problem, self._budget, function, args)
                return done.obstacle is None
        return False

    def _absorb(self, episode: Episode) -> None:
        """Add its methods, if they then do what it showed, and all that they did before."""
        old = self.draft
        for draft in self._readings(episode):
            lost = (earlier for earlier in self._episodes if not self._achieves(draft, earlier))
            if self._achieves(draft, episode) and not any(self._achieves(old, e) for e in lost):
                self.draft = draft
                self._episodes.append(episode)
                return

    def _readings(self, episode: Episode) -> Iterator[Draft]:
        """The draft with the episode's methods, read in the plainest ways first."""
        old, shared = self.draft, explain(self._domain, episode.plan, episode.goal, shared=True)
        trees = dict.fromkeys([episode.explanation, shared])
        drafts = [replace(old, explanations=(*old.explanations, tree)) for tree in trees]
        yield from drafts
        kinds = {self._types.kinds[node.effect] for node in shared.nodes()}
        for revise in manners(self._experience(drafts[0].explanations, old.manners), kinds):
            yield revise(drafts[0])

    def _learn_from_failure(self, failed: Problem) -> bool:
        """Plan for a goal at which a run got stuck. If there is no plan, it was a dead end."""
        for problem, goal in self._counterexamples(failed, self._run(self.draft, failed)):
            for narrow in True, False:
                plan, single = None, replace(problem, goals=(goal,))
                with self._budget.at_most(_PLANNING_STEPS), suppress(TooLarge):
                    plan = shortest_plan(self._domain, single, self._budget, narrow)
                if plan and len(plan) <= MAX_LENGTH:
                    if self.study(
                        [Episode(problem, goal, plan, explain(self._domain, plan, goal))]
                    ):
                        return True
                    break
        return False

    def _counterexamples(self, problem: Problem, result: Run) -> Iterator[tuple[Problem, Literal]]:
        """The last goal and the last sub-goal that a run tried, each where it began."""
        untried = [(goal, len(result.plan)) for goal in result.unmet[:1]]
        own = [attempt for attempt in result.attempts if attempt[0] in result.unmet[:1]]
        for goal, step in [*(own[-1:] or untried), *result.attempts[-1:]]:
            situation = Situation(self._domain, problem)
            for action in result.plan[:step]:
                situation.apply(action)
            if (question := (situation.as_problem(), goal)) not in self._asked:
                self._asked.add(question)
                yield question

    def _repair(self) -> bool:
        """Take the revision that does best, or the first that solves every problem."""
        draft, types = self.draft, self._types
        failures = list(self._failures(draft))
        runs = [self._run(draft, problem) for problem in failures]
        blamed = {action.name for result in runs for action in result.plan}
        blamed.update(r.obstacle[0].name for r in runs if isinstance(r.obstacle, tuple))
        orders = chain(goal_orders(draft, types), shortcuts(draft, self._seen, types))
        experience = self._experience(draft.explanations, draft.manners)
        usual = chain(orders, manners(experience, experience.methods), chores(draft, types))
        rarer = chain(restraints(experience, blamed), chores(draft, types, spoiling=True))
        for revisions in usual, rarer, guards(draft, experience, blamed):
            for revise in revisions if failures else ():
                if self._beats(candidate := revise(draft), self.draft, self._problems, failures):
                    self.draft = candidate
                    if not (failures := list(self._failures(candidate))):
                        break
            if self.draft != draft:
                return True
        return False

    def _beats(
        self,
        candidate: Draft,
        draft: Draft,
        problems: Sequence[Problem],
        failures: Sequence[Problem] = (),
    ) -> bool:
        """A race: on the failures, and then from the largest problem down. With none, on length."""
        others = [problem for problem in reversed(problems) if problem not in failures]
        new = old = Score()
        for count, problem in enumerate([*failures, *others], 1):
            theirs = self._run(draft, problem)
            must_be_short = theirs.solved and not failures
            ours = self._run(
                candidate, problem, 1.5 * len(theirs.plan) + 8 if must_be_short else inf
            )
            if theirs.solved and not ours.solved:
                return False
            new, old = _add(new, ours, not failures), _add(old, theirs, not failures)
            heat = min(_HEAT, len(failures)) or _HEAT * (1 if new != old else 3)
            if count >= heat and new >= old:
                return False
        return new < old._replace(length=old.length * _GAIN)


def _add(score: Score, result: Run, with_length: bool) -> Score:
    length = score.length + (len(result.plan) + _UNDOING * result.undone) * with_length
    return Score(score.unsolved + (not result.solved), score.unmet + len(result.unmet), length)
