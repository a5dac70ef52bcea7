"""Checks a plan by doing it, with the meaning that PDDL 2.1 gives to steps at the same time."""

from collections.abc import Sequence
from dataclasses import dataclass

from refold.planning.situation import Situation
from refold.planning.strips import Action, Domain, Literal, Problem


@dataclass(frozen=True)
class Flaw:
    step: int
    """The index of the action that fails, or the plan's length if it ends short of a goal."""
    literal: Literal | None
    """The precondition or goal that is false. None if the domain has no such action."""
    interferes_with: int | None = None
    """Another step at the same time. The literal is then the atom that the two conflict over."""


def replay(domain: Domain, problem: Problem, plan: Sequence[Action]) -> Flaw | None:
    return replay_happenings(domain, problem, [[action] for action in plan])


def replay_happenings(
    domain: Domain, problem: Problem, happenings: Sequence[Sequence[Action]]
) -> Flaw | None:
    """A happening is the actions at one time. Steps are counted through all the happenings."""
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
            if false := situation.apply(action):
                return Flaw(step, false)
        done += len(actions)
    return next((Flaw(done, goal) for goal in problem.goals if not situation.holds(goal)), None)


def _interference(domain: Domain, actions: Sequence[Action], first: int) -> Flaw | None:
    """No action may change an atom that another tests, or delete one that another adds."""
    tested: dict[Literal, int] = {}
    changed: dict[Literal, int] = {}
    for step, action in enumerate(actions, first):
        operator = domain.operator[action.name]
        binding = operator.binding(action.args)
        tests = [_atom(condition.bound(binding)) for condition in operator.preconditions]
        effects = [effect.bound(binding) for effect in operator.effects]
        for atom in tests:
            for effect in atom, atom.negated():
                if effect in changed:
                    return Flaw(step, atom, changed[effect])
        for effect in effects:
            other = tested.get(_atom(effect), changed.get(effect.negated()))
            if other is not None:
                return Flaw(step, _atom(effect), other)
        tested.update(dict.fromkeys(tests, step))
        changed.update(dict.fromkeys(effects, step))
    return None


def _atom(literal: Literal) -> Literal:
    return Literal(literal.predicate, literal.args)
