"""Why a plan works: a tree of goals and sub-goals, with the operators' variables for its objects.

The last action achieves the goal. Each of its preconditions held from the start, or is a sub-goal
that an earlier action achieved, or came as a side effect of an action with another purpose.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from refold.planning.strips import Action, Domain, Literal

MAX_LENGTH = 60
"""Of a plan that is explained."""
_MAX_SHARED = 3


class Slot(NamedTuple):
    """A precondition or an effect of an operator."""

    operator: str
    literal: Literal


@dataclass(frozen=True)
class Explanation:
    effect: Slot
    subgoals: tuple[tuple[Literal, Explanation], ...]
    """In the order in which they were achieved."""
    supplied: tuple[tuple[Literal, int], ...]
    """Side effects, each with how many levels up the goal is under which it came about."""
    forced: tuple[tuple[Literal, Literal], ...]
    """Pairs of sub-goals where the second destroyed something after the first had needed it."""

    @cached_property
    def size(self) -> int:
        return 1 + sum(below.size for _, below in self.subgoals)

    def nodes(self) -> Iterator[Explanation]:
        yield self
        for _, below in self.subgoals:
            yield from below.nodes()


def explain(
    domain: Domain, plan: Sequence[Action], goal: Literal, shared: bool = False
) -> Explanation:
    """For a plan whose last action achieves the goal.

    With `shared`, a sub-goal that several actions need belongs to each, and not just to one.
    """
    operators = [domain.operator[action.name] for action in plan]
    bindings = [operator.binding(a.args) for operator, a in zip(operators, plan, strict=True)]
    effects = [
        {effect.bound(binding): effect for effect in operator.effects}
        for operator, binding in zip(operators, bindings, strict=True)
    ]
    needs = [
        {precondition: precondition.bound(binding) for precondition in operator.preconditions}
        for operator, binding in zip(operators, bindings, strict=True)
    ]
    purposes: dict[int, tuple[int, ...]] = {}
    finished: dict[tuple[int, Literal], Explanation] = {}

    def supporter(literal: Literal, step: int) -> int | None:
        return next((i for i in reversed(range(step)) if literal in effects[i]), None)

    def destroys(later: int, earlier: int) -> bool:
        undone = {
            e.negated(): i for i in sorted(purposes) if later in purposes[i] for e in effects[i]
        }
        steps = (i for i in purposes if earlier in purposes[i])
        return any(undone.get(need, 0) > i for i in steps for need in needs[i].values())

    def visit(step: int, literal: Literal, above: tuple[int, ...]) -> Explanation:
        purposes[step] = path = (*above, step)
        effect = effects[step][literal]

        def priority(precondition: Literal) -> tuple[bool, int, bool, int]:
            """Of two that one action supports, the sub-goal is the one nearer to the goal."""
            shared = sum(arg in effect.args for arg in precondition.args)
            is_other = precondition.predicate != effect.predicate
            return not precondition.positive, -shared, is_other, -len(precondition.args)

        supported = [
            (source, precondition)
            for precondition, ground in needs[step].items()
            if (source := supporter(ground, step)) is not None
        ]
        subgoals, supplied, sources = [], [], {}
        for source, precondition in sorted(supported, key=lambda p: (p[0], priority(p[1]))):
            known = finished.get((source, needs[step][precondition]))
            if shared and known and known.size <= _MAX_SHARED:
                subgoals.append((precondition, known))
            elif source in purposes:
                common = sum(a == b for a, b in zip(path, purposes[source], strict=False))
                supplied.append((precondition, len(path) - common))
            else:
                sources[precondition] = source
                subgoals.append((precondition, visit(source, needs[step][precondition], path)))
        forced = ((a, b) for a, b in permutations(sources, 2) if destroys(sources[b], sources[a]))
        slot = Slot(plan[step].name, effect)
        finished[step, literal] = Explanation(slot, (*subgoals,), (*supplied,), (*forced,))
        return finished[step, literal]

    return visit(len(plan) - 1, goal, ())
