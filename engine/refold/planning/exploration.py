"""Explores the smallest problems, and collects *episodes*: optimal plans for one goal each.

A problem's universal plan gives the states from which it can be solved. From a sample of those,
each goal is then planned for alone. For at(c1, moon), the rocket gives such episodes as

    with c1 in the rocket, on the moon     unload(c1, moon)
    with c1 in the rocket, on the earth    fly(earth, moon), unload(c1, moon)
    with c1 on the earth                   load(c1, earth), fly(earth, moon), unload(c1, moon)

Episodes with the same explanation teach the same, so only the first of them is kept.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import TypeVar

from refold.budget import Budget
from refold.planning.explanation import MAX_LENGTH, Explanation, explain
from refold.planning.grounding import TooLarge
from refold.planning.strategy import Explored, Node
from refold.planning.strips import EQUAL, Action, Domain, Literal, OperatorLiteral, Problem
from refold.planning.universal import Space, UniversalPlan

T = TypeVar("T")

_STEPS = 250_000
_MAX_STATES = 3_000
"""A problem with more legal states is too large to explore."""
_MAX_PROBLEMS = 12
_MAX_TOO_LARGE = 2
"""After this many problems that were too large, the larger ones are not tried."""
_SAMPLED_GOALS, _SAMPLED_STATES = 6, 30
_SHOWN_STATES = 14


@dataclass(frozen=True)
class Episode:
    """A goal, an optimal plan for it from the problem's initial state, and why that works."""

    problem: Problem
    goal: Literal
    plan: Sequence[Action]
    explanation: Explanation


@dataclass
class Exploration:
    """What exploring has found."""

    plans: list[tuple[Space, UniversalPlan]] = field(default_factory=list)
    """The universal plan of each explored problem that can be solved."""
    episodes: dict[Explanation, Episode] = field(default_factory=dict)
    states: list[Problem] = field(default_factory=list)
    """A sample of the legal states, each as the problem that starts there."""
    may_coincide: dict[OperatorLiteral, bool] = field(default_factory=dict)
    """For `?a = ?b` over an operator's parameters: whether such an action was ever applicable."""
    finished: int = 0
    """How many problems were small enough."""

    def shown(self) -> Explored | None:
        """The largest universal plan that can be shown whole, or else part of the smallest."""
        if not self.plans:
            return None
        by_size = sorted(self.plans, key=lambda pair: len(pair[1].distances))
        whole = [pair for pair in by_size if len(pair[1].distances) <= _SHOWN_STATES]
        space, universal = whole[-1] if whole else by_size[0]
        states = list(islice(universal.distances, _SHOWN_STATES))
        nodes = []
        for state in states:
            edges = [(action, states.index(to)) for action, to in space.optimal(universal, state)]
            nodes.append(Node(universal.distances[state], tuple(space.atoms(state)), tuple(edges)))
        return Explored(space.problem.name, len(space), len(universal.distances), tuple(nodes))

    def solutions(self) -> Iterator[tuple[Problem, list[Action]]]:
        """Each explored problem that can be solved, with an optimal plan for all its goals."""
        for space, universal in self.plans:
            yield space.problem, space.plan(universal, space.start) or []


def explore(domain: Domain, problems: Sequence[Problem], budget: Budget) -> Exploration:
    """What the problems show, for as long as they are small enough. Give the smallest first."""
    found = Exploration()
    too_large = 0
    with budget.at_most(_STEPS):
        for problem in problems[:_MAX_PROBLEMS]:
            try:
                space = Space(domain, problem, budget)
                space.explore(_MAX_STATES)
            except TooLarge:
                too_large += 1
                if too_large == _MAX_TOO_LARGE:
                    break
                continue
            found.finished += 1
            whole = space.universal_plan(problem.goals)
            if space.start in whole.distances:
                found.plans.append((space, whole))
                _note_coincidences(space, domain, found)
                sample = _spread(list(whole.distances), _SAMPLED_STATES)
                found.states += map(space.starting_at, sample)
                for episode in _episodes(space, whole, domain, found, budget):
                    found.episodes[episode.explanation] = episode
    return found


def _note_coincidences(space: Space, domain: Domain, found: Exploration) -> None:
    """Record which parameters of an operator can stand for one object in a legal state."""
    for action, is_applicable in space.actions().items():
        binding = domain.operator[action.name].binding(action.args)
        for first, second in combinations(binding, 2):
            if binding[first] == binding[second]:
                equality = OperatorLiteral(action.name, Literal(EQUAL, (first, second)))
                if not found.may_coincide.get(equality):
                    found.may_coincide[equality] = is_applicable


def _episodes(
    space: Space, whole: UniversalPlan, domain: Domain, found: Exploration, budget: Budget
) -> Iterator[Episode]:
    """The episodes with a new explanation. None starts in a dead end of the whole problem."""
    for goal in _spread(space.problem.goals, _SAMPLED_GOALS):
        universal = space.universal_plan([goal])
        states = [state for state in universal.choices if state in whole.distances]
        for state in dict.fromkeys([*_spread(states, _SAMPLED_STATES), space.start]):
            plan = space.plan(universal, state)
            if plan and len(plan) <= MAX_LENGTH:
                budget.spend(20 * len(plan))
                explanation = explain(domain, plan, goal)
                if explanation not in found.episodes:
                    yield Episode(space.starting_at(state), goal, plan, explanation)


def _spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many of the items, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]
