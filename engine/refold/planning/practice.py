"""Learning by doing: try the draft on problems, and revise it where it fails or goes a long way.

For the rocket:

    study      Episodes with one goal give the macros: load, fly, unload.
    practise   With two pieces of cargo, the run gets stuck on the second, as the fuel is gone.
               No plan achieves that goal from there, so it is a dead end, and no macro can help.
               Of the revisions, "load everything before flying" solves the problems, and is kept.
    shorten    Each further revision is kept if it makes the plans shorter.

Where a run gets stuck and a plan does exist, that plan is a new episode, and gives a new macro.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from refold.budget import Budget
from refold.planning.data_types import DataTypes
from refold.planning.draft import Draft, Stage
from refold.planning.execution import Run
from refold.planning.explanation import MAX_LENGTH, Explanation, explain
from refold.planning.exploration import Episode
from refold.planning.grounding import TooLarge
from refold.planning.interleaving import batches, interleavings
from refold.planning.perturbation import after_random_walk
from refold.planning.revisions import (
    Revision,
    goal_orders,
    goal_preferences,
    literal_guards,
    macro_options,
    subgoal_guards,
)
from refold.planning.situation import Situation
from refold.planning.strips import Action, Literal, Problem
from refold.planning.trials import Trials
from refold.planning.universal import shortest_plan

_PLANNING_STEPS = 100_000
_FAILURES_BEFORE_REVISING = 3
"""A new macro is sought in this many failures before revisions are tried, and in the rest after."""
_PERTURBED_PROBLEMS = 3


class Learner:
    """Holds the best draft so far, and improves it."""

    def __init__(self, types: DataTypes, budget: Budget) -> None:
        self._types, self._domain, self._budget = types, types.domain, budget
        self.draft = Draft(tuple(map(Stage, types.top_level_classes)))
        self.trials = Trials(types, budget)
        self._problems: list[Problem] = []
        self._adopted: list[Episode] = []
        """The episodes that the draft has its explanations from."""
        self._seen: list[Explanation] = []
        """The explanations of all the episodes, adopted or not."""
        self._planned_for: set[tuple[Problem, Literal]] = set()

    def study(self, episodes: Iterable[Episode]) -> bool:
        """Try to adopt each episode that the draft cannot do, shortest first. True on a change."""
        before = self.draft
        for episode in sorted(episodes, key=lambda episode: episode.explanation.size):
            self._seen.append(episode.explanation)
            if not self.trials.achieves(self.draft, episode):
                self._adopt(episode)
        return self.draft is not before

    def practise(self, problems: Iterable[Problem]) -> None:
        """Improve the draft until it solves these and the earlier problems, or nothing helps."""
        self._problems += problems
        while self._improve():
            pass

    def shortenings(self) -> Iterator[Draft]:
        """Drafts with ever shorter plans. `self.draft` is left as it is, since it is sturdier."""
        draft, types, trials = self.draft, self._types, self.trials
        problems = self._perturbed_problems() + self._problems
        revisions = chain(
            goal_orders(draft, types),
            goal_preferences(draft, self._seen, types),
            interleavings(draft, types, harmless_only=True),
            batches(draft, self._seen, types),
            macro_options(trials.experience(draft), trials.macros(draft), types.classes.values()),
        )
        for revise in revisions:
            revised = revise(draft)
            if trials.is_shorter(revised, draft, problems):
                draft = revised
                yield draft

    def _improve(self) -> bool:
        """Change the draft by a new macro or by revisions. False if none helps or is needed."""
        failures = self.trials.failures(self.draft, self._problems)
        if any(map(self._learn_from_failure, islice(failures, _FAILURES_BEFORE_REVISING))):
            return True
        if self._revise():
            return True
        return any(map(self._learn_from_failure, failures))  # the rest: it is one iterator

    def _adopt(self, episode: Episode) -> None:
        """Add an episode's macros, if the draft can then do it, and all that it could before."""
        old, achieves = self.draft, self.trials.achieves
        for new in self._drafts_with(episode):
            if not achieves(new, episode):
                continue
            if not any(not achieves(new, e) and achieves(old, e) for e in self._adopted):
                self.draft = new
                self._adopted.append(episode)
                return

    def _drafts_with(self, episode: Episode) -> Iterator[Draft]:
        """The ways to add an episode: as it is, with shared sub-goals, or with a macro option."""
        old = self.draft
        plain = replace(old, explanations=(*old.explanations, episode.explanation))
        yield plain
        shared = explain(self._domain, episode.plan, episode.goal, shared=True)
        if shared != episode.explanation:
            yield replace(old, explanations=(*old.explanations, shared))
        classes = {self._types.classes[node.effect] for node in shared.nodes()}
        experience, macros = self.trials.experience(plain), self.trials.macros(plain)
        for revise in macro_options(experience, macros, classes):
            yield revise(plain)

    def _learn_from_failure(self, failed: Problem) -> bool:
        """Study a plan for a goal at which the run got stuck. True if that changed the draft."""
        for problem, goal in self._counterexamples(failed, self.trials.run(self.draft, failed)):
            if plan := self._plan_for(problem, goal):
                episode = Episode(problem, goal, plan, explain(self._domain, plan, goal))
                if self.study([episode]):
                    return True
        return False

    def _plan_for(self, problem: Problem, goal: Literal) -> list[Action] | None:
        """A plan for one goal that is short enough to explain: by a quick search, or a full one."""
        single = replace(problem, goals=(goal,))
        for novel_only in True, False:  # the quick one drops states that bring nothing new
            plan = None
            with self._budget.at_most(_PLANNING_STEPS), suppress(TooLarge):
                plan = shortest_plan(self._domain, single, self._budget, novel_only)
            if plan and len(plan) <= MAX_LENGTH:
                return plan
        return None

    def _counterexamples(self, problem: Problem, result: Run) -> Iterator[tuple[Problem, Literal]]:
        """A run's first unmet goal and its last attempt, each from where it was attempted.

        Those that have been planned for before are left out.
        """
        attempts = []
        if result.unmet:
            goal = result.unmet[0]
            steps = [step for literal, step in result.attempts if literal == goal]
            attempts.append((goal, steps[-1] if steps else len(result.plan)))
        if result.attempts:
            attempts.append(result.attempts[-1])
        for goal, step in attempts:
            situation = Situation(self._domain, problem)
            for action in result.plan[:step]:
                situation.apply(action)
            counterexample = situation.as_problem(), goal
            if counterexample not in self._planned_for:
                self._planned_for.add(counterexample)
                yield counterexample

    def _revise(self) -> bool:
        """Take the best single revision from the first group in which any helps. True if one did.

        Each is applied to the draft as it was, and compared with the best so far, whose failures
        are `failures`. A revision that solves every problem is taken at once.
        """
        before = self.draft
        failures = list(self.trials.failures(before, self._problems))
        if not failures:
            return False
        for revisions in self._revision_groups(failures):
            for revise in revisions:
                revised = revise(before)
                if self.trials.solves_more(revised, self.draft, self._problems, failures):
                    self.draft = revised
                    failures = list(self.trials.failures(revised, self._problems))
                    if not failures:
                        break
            if self.draft != before:
                return True
        return False

    def _revision_groups(self, failures: Iterable[Problem]) -> list[Iterator[Revision]]:
        """The revisions that might mend these failures, in three groups.

        Orders, preferences and options help most often. Guards on sub-goals and interleavings that
        interfere are rarer. Guards on any literal come last, because there are so many.
        """
        draft, types = self.draft, self._types
        experience, macros = self.trials.experience(draft), self.trials.macros(draft)
        suspects: set[str] = set()  # the operators that the failed runs used, or tried to
        for problem in failures:
            result = self.trials.run(draft, problem)
            suspects.update(action.name for action in result.plan)
            if isinstance(result.obstacle, tuple):
                inapplicable, _false_precondition = result.obstacle
                suspects.add(inapplicable.name)
        usual = chain(
            goal_orders(draft, types),
            goal_preferences(draft, self._seen, types),
            macro_options(experience, macros, macros.keys()),
            interleavings(draft, types),
        )
        rarer = chain(
            subgoal_guards(macros, suspects), interleavings(draft, types, interfering=True)
        )
        return [usual, rarer, literal_guards(draft, macros, suspects, types)]

    def _perturbed_problems(self) -> list[Problem]:
        """The last few problems from other initial states, where the draft still solves them."""
        found = []
        for seed in 0, 1:
            for problem in self._problems[-_PERTURBED_PROBLEMS:]:
                perturbed = after_random_walk(self._domain, problem, seed, self._budget)
                if self.trials.run(self.draft, perturbed).solved:
                    found.append(perturbed)
        return found
