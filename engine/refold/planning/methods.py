"""Step 3 begins: linear macros. Each explained action becomes a rule for its goal.

    IF the conditions hold THEN achieve the sub-goals in order, and do the action.

A sub-goal about objects that selectors reach needs no condition. Where an object has to be chosen,
the conditions look ahead: they are the sub-goal, regressed through the plan that achieved it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, product, repeat
from typing import NamedTuple

from refold.planning.data_types import DataTypes, Kind
from refold.planning.draft import Manner, Manners
from refold.planning.explanation import Explanation, Slot
from refold.planning.moves import Moves
from refold.planning.queries import Binding, Condition, Query
from refold.planning.strips import EQUAL, Action, Literal, Operator, is_variable
from refold.terms.program import claim

_STOP = "?stop"


class Subgoal(NamedTuple):
    kind: Kind
    literal: Literal
    precondition: Literal
    """The same, as the operator spells it."""


@dataclass(frozen=True)
class Method:
    """Over the variables of its kind's literal, and others that the conditions bind."""

    effect: Slot
    action: Action
    subgoals: tuple[Subgoal, ...]
    late: tuple[Literal, ...]
    """What the sub-goals change on the way. It picks the action's other arguments after them."""
    conditions: Query


class Experience:
    """What a number of explanations say together."""

    def __init__(self, explanations: Iterable[Explanation], manners: Manners, types: DataTypes):
        self.types, self.manners = types, manners
        self.nodes = list(dict.fromkeys(node for tree in explanations for node in tree.nodes()))
        achieved = {Slot(n.effect.operator, c) for n in self.nodes for c, _ in n.subgoals}
        self.effects = {node.effect for node in self.nodes}
        self.moves = Moves(self.effects, achieved, types)
        self.subgoals = cache(self._subgoals)

    @cached_property
    def methods(self) -> dict[Kind, list[Method]]:
        """For each kind, those of the shortest plans first. The length of a path does not count.

        Last come the hopeful ones, which look ahead to no sub-goal.
        """

        def effort(node: Explanation) -> tuple[int, int]:
            actions = sum(not self.moves.step(below.effect) for below in node.nodes())
            return actions, len(self.operator(node.effect).preconditions)

        found: dict[Kind, list[Method]] = {}
        nodes = sorted(self.nodes, key=effort)
        learned = [self._method(node, cautious) for cautious in self._cautions for node in nodes]
        hopeful = [self._method(node, hopeful=True) for node in (*nodes, *self._entrances(nodes))]
        for method in learned + hopeful:
            earlier = found.setdefault(self.types.kinds[method.effect], [])
            same = (set(other.conditions) for other in earlier if other.effect == method.effect)
            if not any(conditions <= set(method.conditions) for conditions in same):
                earlier.append(method)
        return found

    def approaches(self, kind: Kind) -> list[tuple[Literal, Query]]:
        """For a path that is taken stepwise: the last stop, and the conditions that find it."""
        found: dict[tuple[Literal, Query], None] = {}
        for cautious, node in product(self._cautions, self.nodes):
            if self.types.kinds[node.effect] == kind and (step := self.moves.step(node.effect)):
                stop = kind.literal.bound({kind.literal.args[step.position]: _STOP})
                regression = Regression(node, self, cautious)
                found[stop, regression.approach(kind, stop)] = None
        return list(found)

    def _entrances(self, nodes: Iterable[Explanation]) -> Iterator[Explanation]:
        """Whatever has put a mover on a path may also come before a step along it."""
        for node in (node for node in nodes if not self.moves.step(node.effect)):
            for move in self.moves.path(self.types.kinds[node.effect]):
                yield Explanation(move.effect, ((move.before, node),), (), ())

    @property
    def _cautions(self) -> list[bool]:
        return [True] * any(manner is Manner.CAUTIOUS for manner, _ in self.manners) + [False]

    def operator(self, effect: Slot) -> Operator:
        return self.types.domain.operator[effect.operator]

    def _subgoals(self, effect: Slot) -> list[Literal]:
        """In order: the preconditions that were ever achieved, and places that paths lead to."""
        nodes = [node for node in self.nodes if node.effect == effect]
        operator, step = self.operator(effect), self.moves.step(effect)
        kinds = {c: self.types.kinds.get(Slot(operator.name, c)) for c in operator.preconditions}
        paths = [c for c, kind in kinds.items() if kind and self.moves.path(kind)]
        places = (c for c in paths if c.negated() not in operator.effects)
        seen = (literal for node in nodes for literal, _ in node.subgoals)
        left = list(dict.fromkeys([*seen, *places, *([step.before] if step else [])]))
        forced = {pair for node in nodes for pair in node.forced}
        sighted = Counter(pair for node in nodes for pair in combinations(dict(node.subgoals), 2))

        def objections(first: Literal) -> tuple[int, bool, int]:
            kind = self.types.kinds[Slot(operator.name, first)]
            return (
                sum((other, first) in forced for other in left),
                first in paths or self.moves.is_jump(kind),  # the next sub-goal would move it again
                sum(sighted[other, first] - sighted[first, other] for other in left),
            )

        order = []
        while left:
            order.append(min(left, key=objections))
            left.remove(order[-1])
        return order

    def _method(self, node: Explanation, cautious: bool = False, hopeful: bool = False) -> Method:
        effect = node.effect
        operator, step = self.operator(effect), self.moves.step(effect)
        regression, subgoals = Regression(node, self, cautious), self.subgoals(effect)
        is_thorough = (Manner.THOROUGH, effect) in self.manners
        binding = regression.binding

        incidental = [c for c, up in node.supplied if not up and not (step and c == step.before)]
        early = {
            *effect.literal.args,
            *(v for c in subgoals if c not in incidental for v in c.args),
        }
        subgoals = [c for c in subgoals if early.issuperset(c.variables)]
        loose = [c for c in operator.preconditions if not early.issuperset(c.variables)]
        is_late = any(step or c in incidental for c in loose if c not in self.types.fixed(operator))

        known = {binding[v] for v in (*effect.literal.variables, *([step.source] if step else []))}
        return Method(
            effect,
            Action(operator.name, tuple(binding[p] for p in operator.parameters)),
            tuple(
                Subgoal(self.types.kinds[Slot(operator.name, c)], c.bound(binding), c)
                for c in subgoals
            ),
            tuple(c.bound(binding) for c in loose if is_late),
            regression.conditions(
                set(binding.values()) if hopeful else None if is_thorough else known
            ),
        )


class Regression:
    """What has to hold beforehand, for an explanation's goal to be achieved in its way."""

    def __init__(self, node: Explanation, experience: Experience, cautious: bool = False) -> None:
        self._cautious = cautious
        self._root, self._experience, self._moves = node, experience, experience.moves
        kind = experience.types.kinds[node.effect]
        self._given = [kind.literal.negated(), *experience.types.guard(kind, kind.literal)]
        self._taken = set(kind.literal.args)
        self._equalities: list[Literal] = []
        self._here = cache(lambda _mover, _axis: claim(["?here"], self._taken))
        self._settled: set[str] | None = None
        self.binding = self._unify(node, kind.literal)

    def conditions(self, settled: set[str] | None = None) -> Query:
        """Jumps, and sub-goals about what selectors reach from `settled`, see to themselves."""
        self._settled = settled
        found = dict.fromkeys([*self._regress(self._root, self.binding, 0), *self._equalities])
        return tuple(condition for condition in found if condition not in self._given)

    def approach(self, kind: Kind, stop: Literal) -> Query:
        return tuple(self._route(kind, stop, self._root, 0, kind.literal))

    def _unify(self, node: Explanation, goal: Literal) -> Binding:
        """The operator's variables in the goal's terms."""
        binding: Binding = {}
        for own, wanted in zip(node.effect.literal.args, goal.args, strict=True):
            value = binding.setdefault(own, wanted) if is_variable(own) else own
            self._equalities += [Literal(EQUAL, (wanted, value))] if value != wanted else []
        others = (p for p in self._experience.operator(node.effect).parameters if p not in binding)
        return binding | {p: claim([p], self._taken) for p in others}

    def _regress(self, node: Explanation, binding: Binding, depth: int) -> Iterator[Condition]:
        types, settled = self._experience.types, self._settled
        achieved, supplied = dict(node.subgoals), dict(node.supplied)
        step, operator = self._moves.step(node.effect), self._experience.operator(node.effect)
        if settled is not None:
            changing = {*self._experience.subgoals(node.effect), *supplied}
            steady = [c.bound(binding) for c in operator.preconditions if c not in changing]
            settled |= types.determined(settled, steady)
        for precondition in operator.preconditions:
            literal, below = precondition.bound(binding), achieved.get(precondition)
            is_subgoal = precondition in self._experience.subgoals(node.effect)
            kind = types.kinds[Slot(node.effect.operator, precondition)] if is_subgoal else None
            if kind and step and precondition == step.before:
                yield from self._route(
                    kind, literal, below, depth, node.effect.literal.bound(binding)
                )
            elif supplied.get(precondition) == 0 or (
                kind and settled is not None and settled.issuperset(literal.variables)
            ):
                continue
            elif kind and self._moves.path(kind) and (not below or self._moves.step(below.effect)):
                yield from self._route(kind, literal, below, depth)
            elif kind and self._moves.is_jump(kind) and (below or settled is not None):
                yield from types.guard(kind, literal)
            elif below:
                yield from self._regress(below, self._unify(below, literal), depth + 1)
            elif supplied.get(precondition, depth + 1) > depth:
                yield literal
        for distinct in types.apart(node.effect):
            yield distinct.bound(binding)

    def _route(
        self,
        kind: Kind,
        literal: Literal,
        below: Explanation | None,
        depth: int,
        beyond: Literal | None = None,
    ) -> Iterator[Condition]:
        """That a path leads to the literal, perhaps as the last stop before another."""
        moves, mover = self._moves, self._moves.placed(kind, literal, repeat(""))
        start = moves.placed(kind, literal, (self._here(mover, axis) for axis in moves.axes(kind)))
        if origin := moves.origin(below):
            self._given.append(start)
            yield from self._regress(origin, self._unify(origin, start), depth + 1)
        else:
            yield start
        cautious = self._cautious and (Manner.CAUTIOUS, kind) in self._experience.manners
        yield from moves.routes(kind, start, literal, beyond or literal, cautious)
