"""Step 1: the universal plan of a small problem, which holds all optimal plans (Schmid §3).

Applying an operator backwards can give a state that cannot exist, such as a block on itself. So
the legal states come first: those that the problem can reach. Operators are then applied backwards
from the goal, and only within these.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from refold.budget import Budget
from refold.planning.queries import Matcher
from refold.planning.situation import Situation
from refold.planning.strips import Action, Domain, Literal, Problem, Row

MAX_ACTIONS, MAX_STATES = 20_000, 1_000_000

State = int
"""A bit for each atom that can change."""


class TooLarge(Exception):
    """The problem has more actions or states than were allowed."""


class _Move(NamedTuple):
    action: Action
    tested: State
    needed: State
    kept: State
    added: State


@dataclass(frozen=True)
class UniversalPlan:
    distances: dict[State, int]
    """For each state from which the goal can be reached, nearest first."""
    choices: dict[State, list[tuple[int, State]]]
    """Every optimal move, by its number, and the state that it leads to."""


class Space:
    """The legal states of a problem. With `focus`, only what is needed to plan from its start."""

    def __init__(self, domain: Domain, problem: Problem, budget: Budget, focus: bool = False):
        self.problem, self._budget = problem, budget
        self._initial = Situation(domain, problem)
        actions = _ground(domain, problem, budget)
        if focus:
            actions = _relevant(actions, problem.goals, budget)
        changed = (_atom(effect) for _, effects in actions.values() for effect in effects)
        self._bits = {atom: 1 << bit for bit, atom in enumerate(dict.fromkeys(changed))}
        self.start = self._mask(filter(self._initial.holds, self._bits))
        self.moves = [
            _Move(action, *test, ~self._mask(map(_atom, effects)), self._mask(effects))
            for action, (preconditions, effects) in actions.items()
            if (test := self._test(preconditions))
        ]
        self._goal = self._test(problem.goals) if focus else None
        self._before: dict[State, list[tuple[int, State]]] = {}

    def __len__(self) -> int:
        return len(self._before)

    def universal_plan(self, goals: Iterable[Literal]) -> UniversalPlan:
        tested, needed = self._test(goals) or (0, 1)
        distances = {state: 0 for state in self._before if state & tested == needed}
        choices: dict[State, list[tuple[int, State]]] = {}
        for state in (queue := list(distances)):  # which grows
            self._budget.spend(1 + len(self._before[state]) // 8)
            distance = distances[state] + 1
            for move, earlier in self._before[state]:
                if earlier not in distances:
                    distances[earlier], choices[earlier] = distance, []
                    queue.append(earlier)
                if distances[earlier] == distance:
                    choices[earlier].append((move, state))
        return UniversalPlan(distances, choices)

    def plan(self, universal: UniversalPlan, state: State) -> list[Action] | None:
        """Of the optimal actions, always one of the operator that asks for the least."""
        if state not in universal.distances:
            return None
        plan = []
        while state in universal.choices:
            move, state = min(universal.choices[state])
            plan.append(self.moves[move].action)
        return plan

    def optimal(self, universal: UniversalPlan, state: State) -> list[tuple[Action, State]]:
        return [(self.moves[move].action, to) for move, to in universal.choices.get(state, ())]

    def actions(self) -> dict[Action, bool]:
        """Each, with whether any legal state allows it."""
        applied = {move for edges in self._before.values() for move, _ in edges}
        return {move.action: number in applied for number, move in enumerate(self.moves)}

    def atoms(self, state: State) -> list[Literal]:
        return [atom for atom, bit in self._bits.items() if state & bit]

    def starting_at(self, state: State) -> Problem:
        facts: dict[str, list[Row]] = {}
        for name, rows in self.problem.facts:
            facts[name] = [row for row in rows if (name, row, True) not in self._bits]
        for atom in self.atoms(state):
            facts.setdefault(atom.predicate, []).append(atom.args)
        return replace(self.problem, facts=tuple((n, tuple(rows)) for n, rows in facts.items()))

    def _mask(self, literals: Iterable[Literal]) -> State:
        """Of those that are positive."""
        return sum({self._bits.get(literal, 0) for literal in literals})

    def _test(self, literals: Iterable[Literal]) -> tuple[State, State] | None:
        """The bits to look at, and what they must be. None if no state can pass."""
        literals = list(literals)
        fixed = (literal for literal in literals if _atom(literal) not in self._bits)
        needed, denied = self._mask(literals), self._mask(x.negated() for x in literals)
        is_possible = all(map(self._initial.holds, fixed)) and not needed & denied
        return (needed | denied, needed) if is_possible else None

    def explore(self, limit: int, narrow: bool = False) -> None:
        """With `narrow`, only through states with a new pair of atoms (Lipovetzky, Geffner)."""
        moves = [(number, *move[1:]) for number, move in enumerate(self.moves)]
        before, self._before[self.start] = self._before, []
        goal, layer, partners = self._goal, [self.start], dict[State, State]()
        while layer and not (goal and any(state & goal[0] == goal[1] for state in layer)):
            states, layer = layer, []
            for state in states:
                successors = [
                    (number, state & kept | added)
                    for number, tested, needed, kept, added in moves
                    if state & tested == needed
                ]
                self._budget.spend(1 + len(moves) // 32 + len(successors) // 4)
                for number, successor in successors:
                    if successor not in before:
                        if narrow and not _is_novel(successor, successor ^ state, partners):
                            continue
                        before[successor] = []
                        layer.append(successor)
                    before[successor].append((number, state))
                if len(before) > limit:
                    raise TooLarge


def shortest_plan(
    domain: Domain, problem: Problem, budget: Budget, narrow: bool = False
) -> list[Action] | None:
    """None if there is no plan. A narrow search is far quicker, but may miss the best, or all."""
    space = Space(domain, problem, budget, focus=True)
    space.explore(MAX_STATES, narrow)
    return space.plan(space.universal_plan(problem.goals), space.start)


def _is_novel(state: State, changed: State, partners: dict[State, State]) -> bool:
    """`partners` has the atoms that have held just after each one was added, or deleted."""
    is_novel = False
    while changed:
        bit = changed & -changed
        changed ^= bit
        key = bit if state & bit else -bit
        if key not in partners or state & ~partners[key]:
            partners[key], is_novel = partners.get(key, 0) | state, True
    return is_novel


_Ground = dict[Action, tuple[Sequence[Literal], Sequence[Literal]]]
"""The preconditions and effects of each action."""


def _atom(literal: Literal) -> Literal:
    return literal if literal.positive else literal.negated()


def _ground(domain: Domain, problem: Problem, budget: Budget) -> _Ground:
    """The actions that could ever apply if nothing were deleted, the simplest operators first."""
    relaxed = Situation(domain, problem)
    operators = sorted(domain.operators, key=lambda operator: len(operator.preconditions))
    found: _Ground = {}

    def new_actions() -> Iterator[Action]:
        for operator in operators:
            query = tuple(
                c for c in operator.preconditions if c.positive or c.predicate not in domain.fluents
            )
            for match in Matcher(relaxed, budget).matches(query):
                action = Action(operator.name, tuple(match[p] for p in operator.parameters))
                if action not in found:
                    if len(found) == MAX_ACTIONS:
                        raise TooLarge
                    before = [c.bound(match) for c in operator.preconditions]
                    found[action] = before, [e.bound(match) for e in operator.effects]
                    yield action

    while latest := list(new_actions()):
        for effect in (e for action in latest for e in found[action][1] if e.positive):
            relaxed.make(effect)
    rank = {operator.name: rank for rank, operator in enumerate(operators)}
    return dict(sorted(found.items(), key=lambda item: rank[item[0].name]))


def _relevant(actions: _Ground, goals: Iterable[Literal], budget: Budget) -> _Ground:
    """The actions and effects that can matter to the goals."""
    achievers: dict[Literal, list[Action]] = {}
    for action, (_, effects) in actions.items():
        for effect in effects:
            achievers.setdefault(effect, []).append(action)
    useful: set[Action] = set()
    for literal in (needed := list(goals)):  # which grows
        budget.spend()
        for action in achievers.pop(literal, ()):
            needed += () if action in useful else actions[action][0]
            useful.add(action)
    atoms = set(map(_atom, needed))
    return {
        action: (preconditions, [effect for effect in effects if _atom(effect) in atoms])
        for action, (preconditions, effects) in actions.items()
        if action in useful
    }
