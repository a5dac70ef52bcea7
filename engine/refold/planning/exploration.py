"""Experience from the smallest problems: each goal, from the states of their universal plans."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice
from typing import TypeVar

from refold.budget import Budget
from refold.planning.explanation import MAX_LENGTH, Explanation, Slot, explain
from refold.planning.strategy import Explored, Node
from refold.planning.strips import EQUAL, Action, Domain, Literal, Problem
from refold.planning.universal import Space, TooLarge, UniversalPlan

T = TypeVar("T")

MAX_STATES = 3_000
_STEPS, _SHOWN = 250_000, 14
_PROBLEMS, _MISSES, _GOALS, _STATES = 12, 2, 6, 30


@dataclass(frozen=True)
class Episode:
    """A goal in some situation, and why an optimal plan for it works."""

    problem: Problem
    goal: Literal
    plan: Sequence[Action]
    explanation: Explanation


@dataclass
class Exploration:
    plans: list[tuple[Space, UniversalPlan]] = field(default_factory=list)
    episodes: dict[Explanation, Episode] = field(default_factory=dict)
    states: list[Problem] = field(default_factory=list)
    coincidences: dict[Slot, bool] = field(default_factory=dict)
    """That two parameters stand for one object; and whether a legal state ever allowed it."""
    finished: int = 0
    """How many problems were small enough."""

    def shown(self) -> Explored | None:
        """The largest universal plan that can be shown whole, or else the smallest."""
        by_size = sorted(self.plans, key=lambda pair: len(pair[1].distances))
        whole = [pair for pair in by_size if len(pair[1].distances) <= _SHOWN]
        for space, universal in whole[-1:] or by_size[:1]:
            states, nodes = list(islice(universal.distances, _SHOWN)), []
            for state in states:
                edges = ((a, states.index(to)) for a, to in space.optimal(universal, state))
                nodes.append(Node(universal.distances[state], (*space.atoms(state),), (*edges,)))
            return Explored(space.problem.name, len(space), len(universal.distances), tuple(nodes))
        return None

    def solutions(self) -> Iterator[tuple[Problem, list[Action]]]:
        return ((s.problem, s.plan(universal, s.start) or []) for s, universal in self.plans)


def explore(domain: Domain, problems: Sequence[Problem], budget: Budget) -> Exploration:
    found = Exploration()
    misses = 0
    with budget.at_most(_STEPS):
        for problem in problems[:_PROBLEMS]:
            try:
                space = Space(domain, problem, budget)
                space.explore(MAX_STATES)
                found.finished += 1
                _study(space, domain, found, budget)
            except TooLarge:
                if (misses := misses + 1) == _MISSES:
                    break
    return found


def _study(space: Space, domain: Domain, found: Exploration, budget: Budget) -> None:
    """Dead ends are left out: no strategy has to know what to do there."""
    whole = space.universal_plan(space.problem.goals)
    if space.start not in whole.distances:
        return
    found.plans.append((space, whole))
    for (name, args), is_allowed in space.actions().items():
        for (p, a), (q, b) in combinations(domain.operator[name].binding(args).items(), 2):
            if a == b and not found.coincidences.get(slot := Slot(name, Literal(EQUAL, (p, q)))):
                found.coincidences[slot] = is_allowed
    found.states += map(space.starting_at, spread(list(whole.distances), _STATES))
    for goal in spread(space.problem.goals, _GOALS):
        universal = space.universal_plan([goal])
        states = [state for state in universal.choices if state in whole.distances]
        for state in dict.fromkeys([*spread(states, _STATES), space.start]):
            if (plan := space.plan(universal, state)) and len(plan) <= MAX_LENGTH:
                budget.spend(20 * len(plan))
                if (tree := explain(domain, plan, goal)) not in found.episodes:
                    found.episodes[tree] = Episode(space.starting_at(state), goal, plan, tree)


def spread(items: Sequence[T], most: int) -> list[T]:
    """Evenly spaced, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[step * (len(items) - 1) // (most - 1)] for step in range(most)]
