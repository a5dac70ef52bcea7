"""Step 1: the universal plan of a small problem, which holds all its optimal plans (Schmid §3).

For the goal cleartop(c), with a on b and b on c:

    distance 0   cleartop(a), cleartop(b), cleartop(c)
    distance 1   cleartop(a), cleartop(b), on(b, c)      do puttable(b, c)
    distance 2   cleartop(a), on(a, b), on(b, c)         do puttable(a, b)

Applying an operator backwards can give a state that cannot exist, such as a block on itself. So
`Space.explore` first goes forwards, and finds the legal states: those that the problem can reach.
`Space.universal_plan` then follows the same edges backwards from the goal, breadth first.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from refold.budget import Budget
from refold.planning.grounding import TooLarge, reachable_actions, relevant_actions
from refold.planning.situation import Situation
from refold.planning.strips import Action, Domain, Literal, Problem, Row

MAX_STATES = 1_000_000

State = int
"""A bit for each atom that can change."""

Edge = tuple[int, State]
"""The number of an action, and the state at the other end of it."""


class _Test(NamedTuple):
    """Literals as bit masks. They hold in a state if `state & tested == needed`."""

    tested: State
    needed: State


class _BitAction(NamedTuple):
    """An action as bit masks. Where its test holds, the successor is `state & kept | added`."""

    action: Action
    test: _Test
    kept: State
    added: State


@dataclass(frozen=True)
class UniversalPlan:
    """What to do in each state from which the goal can be reached."""

    distances: dict[State, int]
    """The length of a shortest plan from each such state, nearest first."""
    choices: dict[State, list[Edge]]
    """Every optimal action, with the state that it leads to. A goal state has no entry."""


class Space:
    """The state space of a problem. It is empty until `explore` is called.

    With `to_goal` it holds only what one plan from the start needs: the actions that are relevant
    to the goals, and the states that are no further away than the nearest goal state.
    """

    def __init__(self, domain: Domain, problem: Problem, budget: Budget, to_goal: bool = False):
        self.problem, self._budget = problem, budget
        self._initial = Situation(domain, problem)
        actions = reachable_actions(domain, problem, budget)
        if to_goal:
            actions = relevant_actions(actions, problem.goals, budget)
        changed = (effect.atom for instance in actions.values() for effect in instance.effects)
        self._bits = {atom: 1 << bit for bit, atom in enumerate(dict.fromkeys(changed))}
        self.start = self._mask(filter(self._initial.holds, self._bits))
        self._actions: list[_BitAction] = []
        for action, (preconditions, effects) in actions.items():
            if test := self._test(preconditions):
                kept = ~self._mask([effect.atom for effect in effects])
                self._actions.append(_BitAction(action, test, kept, self._mask(effects)))
        self._stop = self._test(problem.goals) if to_goal else None
        self._predecessors: dict[State, list[Edge]] = {}

    def __len__(self) -> int:
        """The number of states that have been found."""
        return len(self._predecessors)

    def explore(self, limit: int, novel_only: bool = False) -> None:
        """Find the legal states, breadth first. Raises `TooLarge` if there are more than `limit`.

        With `novel_only`, a state is dropped unless it has a new pair of atoms, as in the
        width-based search of Lipovetzky and Geffner.
        """
        actions = [(n, *a.test, a.kept, a.added) for n, a in enumerate(self._actions)]
        predecessors = self._predecessors
        predecessors[self.start] = []
        partners: dict[State, State] = {}
        layer = [self.start]
        while layer and not self._has_goal_state(layer):
            states, layer = layer, []
            for state in states:
                successors = [
                    (number, state & kept | added)
                    for number, tested, needed, kept, added in actions
                    if state & tested == needed
                ]
                self._budget.spend(1 + len(actions) // 32 + len(successors) // 4)
                for number, successor in successors:
                    if successor not in predecessors:
                        if novel_only and not _is_novel(successor, successor ^ state, partners):
                            continue
                        predecessors[successor] = []
                        layer.append(successor)
                    predecessors[successor].append((number, state))
                if len(predecessors) > limit:
                    raise TooLarge

    def universal_plan(self, goals: Iterable[Literal]) -> UniversalPlan:
        """All the optimal plans for these goals, within the states that have been found."""
        test = self._test(goals)
        if test is None:
            return UniversalPlan({}, {})
        tested, needed = test
        distances = {state: 0 for state in self._predecessors if state & tested == needed}
        choices: dict[State, list[Edge]] = {}
        queue = list(distances)
        for state in queue:  # which grows
            self._budget.spend(1 + len(self._predecessors[state]) // 8)
            distance = distances[state] + 1
            for number, earlier in self._predecessors[state]:
                if earlier not in distances:
                    distances[earlier], choices[earlier] = distance, []
                    queue.append(earlier)
                if distances[earlier] == distance:
                    choices[earlier].append((number, state))
        return UniversalPlan(distances, choices)

    def plan(self, universal: UniversalPlan, state: State) -> list[Action] | None:
        """One optimal plan from a state, or None. A tie goes to the fewest preconditions."""
        if state not in universal.distances:
            return None
        plan = []
        while state in universal.choices:
            number, state = min(universal.choices[state])
            plan.append(self._actions[number].action)
        return plan

    def optimal(self, universal: UniversalPlan, state: State) -> list[tuple[Action, State]]:
        """The optimal actions in a state, each with its successor."""
        edges = universal.choices.get(state, ())
        return [(self._actions[number].action, successor) for number, successor in edges]

    def actions(self) -> dict[Action, bool]:
        """Each action, with whether it is applicable in any legal state."""
        applied = {number for edges in self._predecessors.values() for number, _ in edges}
        return {each.action: number in applied for number, each in enumerate(self._actions)}

    def atoms(self, state: State) -> list[Literal]:
        """The atoms that hold in a state, of those that can change."""
        return [atom for atom, bit in self._bits.items() if state & bit]

    def starting_at(self, state: State) -> Problem:
        """The same problem, with this as its initial state."""
        facts: dict[str, list[Row]] = {}
        for name, rows in self.problem.facts:
            # A plain tuple equals the positive literal, and is quicker to make.
            facts[name] = [row for row in rows if (name, row, True) not in self._bits]
        for atom in self.atoms(state):
            facts.setdefault(atom.predicate, []).append(atom.args)
        return replace(self.problem, facts=tuple((n, tuple(rows)) for n, rows in facts.items()))

    def _has_goal_state(self, states: Iterable[State]) -> bool:
        """Whether a search `to_goal` can stop at these states."""
        if self._stop is None:
            return False
        tested, needed = self._stop
        return any(state & tested == needed for state in states)

    def _mask(self, literals: Iterable[Literal]) -> State:
        """The bits of those literals that are positive, and can change."""
        return sum({self._bits.get(literal, 0) for literal in literals})

    def _test(self, literals: Iterable[Literal]) -> _Test | None:
        """The test that all the literals hold, or None if no state can pass it."""
        literals = list(literals)
        constant = (literal for literal in literals if literal.atom not in self._bits)
        needed = self._mask(literals)
        denied = self._mask(literal.negated() for literal in literals)
        if needed & denied or not all(map(self._initial.holds, constant)):
            return None
        return _Test(needed | denied, needed)


def shortest_plan(
    domain: Domain, problem: Problem, budget: Budget, novel_only: bool = False
) -> list[Action] | None:
    """An optimal plan, or None. `novel_only` is far quicker, but may miss the best plan, or all."""
    space = Space(domain, problem, budget, to_goal=True)
    space.explore(MAX_STATES, novel_only)
    return space.plan(space.universal_plan(problem.goals), space.start)


def _is_novel(state: State, changed: State, partners: dict[State, State]) -> bool:
    """Whether an atom that has just changed is seen together with some atom for the first time.

    `partners` has the atoms that have held just after each bit was added, or under the negative
    key, deleted. This state is entered in it.
    """
    is_novel = False
    while changed:
        bit = changed & -changed  # the lowest
        changed ^= bit
        key = bit if state & bit else -bit
        if key not in partners or state & ~partners[key]:
            partners[key] = partners.get(key, 0) | state
            is_novel = True
    return is_novel
