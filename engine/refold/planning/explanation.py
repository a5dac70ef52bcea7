"""Why a plan works: a tree of goals and sub-goals, with the operators' variables for its objects.

The plan load(c1, earth), fly(earth, moon), unload(c1, moon) achieves at(c1, moon):

    at(?c, ?place) by unload
      sub-goal inside(?c) by load
      sub-goal rocket-at(?place) by fly

The last action achieves the goal. Each of its preconditions held from the start, or has a
*supporter*: the latest earlier action that made it true. If that action has no other purpose yet,
the precondition is a sub-goal, and is explained in the same way. Otherwise it is a side effect.

The tree also notes that `load` has to come first, since `fly` destroys one of its preconditions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from refold.planning.strips import Action, Domain, Literal, OperatorLiteral

MAX_LENGTH = 60
"""The most actions in a plan that is explained."""
_MAX_SHARED = 3
"""The most actions in a sub-goal that is repeated under each action that needs it."""


@dataclass(frozen=True)
class Explanation:
    """How one goal was achieved. Its literals are spelt as in the operator that achieved it."""

    effect: OperatorLiteral
    """The effect that is the goal."""
    subgoals: tuple[tuple[Literal, Explanation], ...]
    """The preconditions that had to be achieved, in the order in which they were."""
    side_effects: tuple[tuple[Literal, int], ...]
    """The preconditions that came about on the way to some other sub-goal.

    Each has how many levels up the goal is that both belong to: 0 for this goal itself.
    """
    orderings: tuple[tuple[Literal, Literal], ...]
    """Pairs of sub-goals where the second destroyed something after the first had needed it."""

    @cached_property
    def size(self) -> int:
        """The number of actions."""
        return 1 + sum(below.size for _, below in self.subgoals)

    def nodes(self) -> Iterator[Explanation]:
        """This explanation, and those of its sub-goals at any depth."""
        yield self
        for _, below in self.subgoals:
            yield from below.nodes()


def explain(
    domain: Domain, plan: Sequence[Action], goal: Literal, shared: bool = False
) -> Explanation:
    """The explanation of a plan whose last action achieves the goal.

    With `shared`, a small sub-goal that several actions need belongs to each, not just to one.
    """
    return _Explainer(domain, plan, shared).explain(len(plan) - 1, goal, ())


class _Explainer:
    """Explains one plan. A step is the index of an action in it."""

    def __init__(self, domain: Domain, plan: Sequence[Action], shared: bool) -> None:
        self._plan, self._shared = plan, shared
        self._effects: list[dict[Literal, Literal]] = []
        """For each step, from each effect with objects to the operator's own."""
        self._needs: list[dict[Literal, Literal]] = []
        """For each step, from each of the operator's preconditions to that with objects."""
        for action in plan:
            operator = domain.operator[action.name]
            preconditions, effects = operator.instance(operator.binding(action.args))
            self._effects.append(dict(zip(effects, operator.effects, strict=True)))
            self._needs.append(dict(zip(operator.preconditions, preconditions, strict=True)))
        self._purposes: dict[int, tuple[int, ...]] = {}
        """For each step that is in the tree so far, the steps from the root down to it."""
        self._explained: dict[tuple[int, Literal], Explanation] = {}

    def explain(self, step: int, goal: Literal, above: tuple[int, ...]) -> Explanation:
        """How this step achieves the goal, which the steps `above` are waiting for."""
        self._purposes[step] = purpose = (*above, step)
        effect = self._effects[step][goal]
        subgoals, side_effects = [], []
        achieved_at: dict[Literal, int] = {}
        for supporter, precondition in self._supported(step, effect):
            needed = self._needs[step][precondition]
            known = self._explained.get((supporter, needed))
            if self._shared and known and known.size <= _MAX_SHARED:
                subgoals.append((precondition, known))
            elif supporter in self._purposes:
                in_common = set(purpose).intersection(self._purposes[supporter])
                side_effects.append((precondition, len(purpose) - len(in_common)))
            else:
                achieved_at[precondition] = supporter
                subgoals.append((precondition, self.explain(supporter, needed, purpose)))
        orderings = [
            (first, second)
            for first, second in permutations(achieved_at, 2)
            if self._destroys(achieved_at[second], achieved_at[first])
        ]
        explanation = Explanation(
            OperatorLiteral(self._plan[step].name, effect),
            tuple(subgoals),
            tuple(side_effects),
            tuple(orderings),
        )
        self._explained[step, goal] = explanation
        return explanation

    def _supported(self, step: int, effect: Literal) -> list[tuple[int, Literal]]:
        """The step's preconditions that have a supporter, each after it, in the plan's order."""
        found = []
        for precondition, needed in self._needs[step].items():
            for earlier in reversed(range(step)):
                if needed in self._effects[earlier]:
                    found.append((earlier, precondition))
                    break
        return sorted(found, key=lambda pair: (pair[0], _remoteness(pair[1], effect)))

    def _destroys(self, later: int, earlier: int) -> bool:
        """Whether a step under `later` undoes a precondition of a prior step under `earlier`."""
        undone_at = {}
        for step in self._steps_under(later):
            for effect in self._effects[step]:
                undone_at[effect.negated()] = step
        for step in self._steps_under(earlier):
            if any(undone_at.get(needed, 0) > step for needed in self._needs[step].values()):
                return True
        return False

    def _steps_under(self, top: int) -> list[int]:
        """This step and those that serve it, in the plan's order."""
        return sorted([step for step, purpose in self._purposes.items() if top in purpose])


def _remoteness(precondition: Literal, effect: Literal) -> tuple[bool, int, bool, int]:
    """How unlike the goal a precondition is. Of two with one supporter, the nearer is the sub-goal.

    It is nearer if it is positive, shares more arguments, has the same predicate, or says more.
    """
    shared = [arg for arg in precondition.args if arg in effect.args]
    is_other_predicate = precondition.predicate != effect.predicate
    return not precondition.positive, -len(shared), is_other_predicate, -len(precondition.args)
