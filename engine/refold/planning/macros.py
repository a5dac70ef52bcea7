"""Step 3 begins: linear macros. Each explained action becomes a rule for its class of goal.

    to achieve cleartop(?x)
    IF    on(?top, ?x)                 the conditions, which also choose ?top
    THEN  achieve cleartop(?top)       the sub-goals, in order
          do puttable(?top, ?x)        the action

The sub-goals come from `experience.py` and the conditions from `regression.py`. Here `?top` follows
from `?x` by a selector, so the conditions say nothing about how to clear it. Where an object has to
be chosen among several, they look ahead, and pick one for which the plan's sub-goals would work.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from refold.planning.data_types import GoalClass
from refold.planning.draft import MacroOption
from refold.planning.experience import Experience
from refold.planning.explanation import Explanation
from refold.planning.queries import Query
from refold.planning.regression import Regression
from refold.planning.strips import Action, Literal, OperatorLiteral

_STOP = "?stop"


class Subgoal(NamedTuple):
    """A precondition that a macro achieves before its action."""

    goal_class: GoalClass
    literal: Literal
    """The precondition, with the macro's variables."""
    precondition: Literal
    """The precondition, with the operator's variables."""


@dataclass(frozen=True)
class Macro:
    """A rule for a goal, over the variables of its class's literal and others that it binds."""

    effect: OperatorLiteral
    action: Action
    subgoals: tuple[Subgoal, ...]
    late_conditions: tuple[Literal, ...]
    """Preconditions that choose the action's remaining arguments once the sub-goals are achieved.

    They cannot be matched sooner, because achieving the sub-goals changes them.
    """
    conditions: Query


Macros = dict[GoalClass, list[Macro]]
"""The macros for each class of goal, in the order in which a strategy tries them."""


def linear_macros(experience: Experience) -> Macros:
    """The macros of all the explanations, those of the shortest plans first.

    Last come the *optimistic* ones, whose conditions take it that every sub-goal can be achieved. A
    macro is dropped if an earlier one for the same effect applies wherever it does.
    """

    def effort(node: Explanation) -> tuple[int, int]:
        """The number of actions, but for steps along a path; and then that of preconditions."""
        actions = [below for below in node.nodes() if not experience.paths.step(below.effect)]
        return len(actions), len(experience.operator(node.effect).preconditions)

    nodes = sorted(experience.nodes, key=effort)
    candidates = []
    for open_gates in _gate_settings(experience):
        candidates += [_macro(node, experience, open_gates=open_gates) for node in nodes]
    for node in (*nodes, *_first_steps(nodes, experience)):
        candidates.append(_macro(node, experience, optimistic=True))

    macros: Macros = {}
    for macro in candidates:
        earlier = macros.setdefault(experience.types.classes[macro.effect], [])
        conditions = set(macro.conditions)
        rivals = (other for other in earlier if other.effect == macro.effect)
        if not any(conditions.issuperset(rival.conditions) for rival in rivals):
            earlier.append(macro)
    return macros


def last_stops(goal_class: GoalClass, experience: Experience) -> list[tuple[Literal, Query]]:
    """For a path that is taken stepwise: the stop before the goal, with conditions that find it."""
    found = []
    goal = goal_class.literal
    nodes = [n for n in experience.nodes if experience.types.classes[n.effect] == goal_class]
    for open_gates in _gate_settings(experience):
        for node in nodes:
            if step := experience.paths.step(node.effect):
                stop = goal.bound({goal.args[step.position]: _STOP})
                found.append((stop, Regression(node, experience, open_gates).last_stop(stop)))
    return list(dict.fromkeys(found))


def _gate_settings(experience: Experience) -> list[bool]:
    """Whether routes must have open gates: first yes, if any path has that option, and then no."""
    if any(option is MacroOption.OPEN_GATES for option, _ in experience.options):
        return [True, False]
    return [False]


def _first_steps(nodes: Iterable[Explanation], experience: Experience) -> Iterator[Explanation]:
    """Explanations that no plan gave: whatever put a mover on a path, and then a step along it."""
    for node in nodes:
        if not experience.paths.step(node.effect):
            for move in experience.paths.path(experience.types.classes[node.effect]):
                yield Explanation(move.effect, ((move.before, node),), (), ())


def _macro(
    node: Explanation, experience: Experience, open_gates: bool = False, optimistic: bool = False
) -> Macro:
    """The macro that achieves a goal as this explanation does."""
    effect = node.effect
    regression = Regression(node, experience, open_gates)
    binding = regression.binding
    if optimistic:
        conditions = regression.conditions(known=set(binding.values()))
    elif (MacroOption.FULL_REGRESSION, effect) in experience.options:
        conditions = regression.conditions()
    else:
        known = {binding[variable] for variable in effect.literal.variables}
        if step := experience.paths.step(effect):
            known.add(binding[step.source])
        conditions = regression.conditions(known)

    subgoals, late_conditions = _subgoals_and_late_conditions(node, experience)
    return Macro(
        effect,
        experience.operator(effect).action(binding),
        tuple(Subgoal(experience.class_of(effect, c), c.bound(binding), c) for c in subgoals),
        tuple(condition.bound(binding) for condition in late_conditions),
        conditions,
    )


def _subgoals_and_late_conditions(
    node: Explanation, experience: Experience
) -> tuple[list[Literal], list[Literal]]:
    """The preconditions that a macro achieves, and those that it matches only afterwards.

    The variables of the goal, and of what this plan achieved on purpose, are chosen *early*. The
    others are chosen late if the way to the action changes a precondition about them: by a side
    effect, or by earlier steps along a path, as with the fuel that is left.
    """
    effect = node.effect
    operator, step = experience.operator(effect), experience.paths.step(effect)
    side_effects = [c for c, levels_up in node.side_effects if levels_up == 0]
    if step:
        side_effects = [c for c in side_effects if c != step.before]

    early = set(effect.literal.args)
    for subgoal in experience.subgoals(effect):
        if subgoal not in side_effects:
            early.update(subgoal.args)
    subgoals = [c for c in experience.subgoals(effect) if early.issuperset(c.variables)]

    about_others = [c for c in operator.preconditions if not early.issuperset(c.variables)]
    fluent = [c for c in about_others if c.predicate in experience.types.domain.fluents]
    if any(step or c in side_effects for c in fluent):
        return subgoals, about_others
    return subgoals, []
