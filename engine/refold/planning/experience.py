"""What several explanations say together: each effect's sub-goals, and their order.

One plan unloads cargo that is in the rocket already, after flying. Another loads, flies and
unloads. Together they say that `unload` has two sub-goals:

    subgoals(at(?c, ?place) by unload) = [inside(?c), rocket-at(?place)]

Every macro for that effect then has both. A sub-goal that holds already costs nothing, so a macro
from the first plan also covers the cases of the second.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations

from refold.planning.data_types import DataTypes, GoalClass
from refold.planning.draft import MacroOptions
from refold.planning.explanation import Explanation
from refold.planning.paths import Paths
from refold.planning.strips import Literal, Operator, OperatorLiteral


class Experience:
    """A draft's explanations taken together, with its options for making macros of them."""

    def __init__(
        self, explanations: Iterable[Explanation], options: MacroOptions, types: DataTypes
    ) -> None:
        self.types, self.options = types, options
        self.nodes = list(dict.fromkeys(node for tree in explanations for node in tree.nodes()))
        """The explanation of every goal and sub-goal."""
        self.effects = {node.effect for node in self.nodes}
        """The effects that plans have used."""
        achieved = {
            OperatorLiteral(node.effect.operator, precondition)
            for node in self.nodes
            for precondition, _ in node.subgoals
        }
        self.paths = Paths(self.effects, achieved, types)
        self.subgoals = cache(self._subgoals)

    def operator(self, effect: OperatorLiteral) -> Operator:
        """The operator that has this effect."""
        return self.types.domain.operator[effect.operator]

    def class_of(self, effect: OperatorLiteral, subgoal: Literal) -> GoalClass:
        """The class of one of an effect's sub-goals."""
        return self.types.classes[OperatorLiteral(effect.operator, subgoal)]

    def _subgoals(self, effect: OperatorLiteral) -> list[Literal]:
        """The preconditions to achieve for this effect, in order.

        They are those that some plan has achieved, and the places that a path can lead to.
        """
        nodes = [node for node in self.nodes if node.effect == effect]
        operator = self.operator(effect)
        places = [c for c in operator.preconditions if self._has_path(effect, c)]
        subgoals = [precondition for node in nodes for precondition, _ in node.subgoals]
        subgoals += [place for place in places if not operator.consumes(place)]
        if step := self.paths.step(effect):
            subgoals.append(step.before)

        left = list(dict.fromkeys(subgoals))
        orderings = {pair for node in nodes for pair in node.orderings}
        seen_before = Counter(
            pair for node in nodes for pair in combinations(dict(node.subgoals), 2)
        )

        def objections(first: Literal) -> tuple[int, bool, int]:
            """The reasons not to take this sub-goal next, the weightiest first."""
            must_precede = [other for other in left if (other, first) in orderings]
            # A mover is sent last, since the next sub-goal would move it again.
            is_place = first in places or self.paths.is_jump(self.class_of(effect, first))
            votes = sum(seen_before[other, first] - seen_before[first, other] for other in left)
            return len(must_precede), is_place, votes

        order = []
        while left:
            order.append(min(left, key=objections))
            left.remove(order[-1])
        return order

    def _has_path(self, effect: OperatorLiteral, precondition: Literal) -> bool:
        """Whether moves along a path can achieve this precondition of the effect's operator."""
        goal_class = self.types.classes.get(OperatorLiteral(effect.operator, precondition))
        return goal_class is not None and bool(self.paths.path(goal_class))
