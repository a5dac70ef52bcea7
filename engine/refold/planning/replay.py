"""Checks a plan by doing it, with the meaning that PDDL 2.1 gives to steps at the same time.

For the goal cleartop(c), with a on b and b on c:

    puttable(a, b), puttable(b, c)    None: the plan is valid
    puttable(b, c)                    Flaw(0, cleartop(b)): step 0 has a false precondition
    puttable(a, b)                    Flaw(1, cleartop(c)): it ends short of a goal
"""

from collections.abc import Sequence
from dataclasses import dataclass

from refold.planning.situation import Situation
from refold.planning.strips import Action, Domain, Literal, Problem


@dataclass(frozen=True)
class Flaw:
    """The first thing that is wrong with a plan."""

    step: int
    """The index of the action that fails, or the plan's length if it ends short of a goal."""
    literal: Literal | None
    """The precondition or goal that is false. None if the domain has no such action."""
    interferes_with: int | None = None
    """Another step at the same time. The literal is then the atom that the two conflict over."""


def replay(domain: Domain, problem: Problem, plan: Sequence[Action]) -> Flaw | None:
    """The first flaw of a plan that does one action at a time, or None if it is valid."""
    return replay_happenings(domain, problem, [[action] for action in plan])


def replay_happenings(
    domain: Domain, problem: Problem, happenings: Sequence[Sequence[Action]]
) -> Flaw | None:
    """The first flaw of a plan given as happenings, each of which is the actions at one time.

    Steps are counted through all the happenings.
    """
    situation, done = Situation(domain, problem), 0
    for actions in happenings:
        for step, action in enumerate(actions, done):
            operator = domain.operator.get(action.name)
            if operator is None or len(operator.parameters) != len(action.args):
                return Flaw(step, None)
        if len(actions) > 1 and (flaw := _interference(domain, actions, done)):
            return flaw
        # Actions that do not interfere do the same in any order as they do together.
        for step, action in enumerate(actions, done):
            if false_precondition := situation.apply(action):
                return Flaw(step, false_precondition)
        done += len(actions)
    for goal in problem.goals:
        if not situation.holds(goal):
            return Flaw(done, goal)
    return None


def _interference(domain: Domain, actions: Sequence[Action], first: int) -> Flaw | None:
    """The first action that changes an atom which another tests, or deletes what another adds.

    `first` is the step of the first of these actions.
    """
    tested: dict[Literal, int] = {}
    changed: dict[Literal, int] = {}
    for step, action in enumerate(actions, first):
        operator = domain.operator[action.name]
        preconditions, effects = operator.instance(operator.binding(action.args))
        tests = [precondition.atom for precondition in preconditions]
        for atom in tests:
            for effect in atom, atom.negated():
                if effect in changed:
                    return Flaw(step, atom, changed[effect])
        for effect in effects:
            other = tested.get(effect.atom, changed.get(effect.negated()))
            if other is not None:
                return Flaw(step, effect.atom, other)
        tested.update(dict.fromkeys(tests, step))
        changed.update(dict.fromkeys(effects, step))
    return None
