"""Grounding: the actions of a problem, which are its operators with objects for variables.

Only actions that could ever apply are made. To find them, deletions are ignored (the delete
relaxation), so the facts only grow:

    facts     cleartop(a), on(a, b), on(b, c)
    round 1   puttable(a, b), which adds cleartop(b)
    round 2   puttable(b, c), which adds cleartop(c)
    round 3   nothing new: 2 actions, of the 9 ways to fill `puttable(?top, ?x)`
"""

from collections.abc import Iterable

from refold.budget import Budget
from refold.planning.matching import Matcher
from refold.planning.queries import Query
from refold.planning.situation import Situation
from refold.planning.strips import Action, Domain, Instance, Literal, Operator, Problem

MAX_ACTIONS = 20_000


class TooLarge(Exception):
    """The problem has more actions or states than were allowed."""


def reachable_actions(domain: Domain, problem: Problem, budget: Budget) -> dict[Action, Instance]:
    """The actions that could apply if nothing were deleted, those with few preconditions first."""
    relaxed = Situation(domain, problem)
    operators = sorted(domain.operators, key=lambda operator: len(operator.preconditions))
    found: dict[Action, Instance] = {}
    while True:
        new = []
        for operator in operators:
            for match in Matcher(relaxed, budget).matches(_relaxed_query(operator, domain)):
                action = operator.action(match)
                if action not in found:
                    if len(found) == MAX_ACTIONS:
                        raise TooLarge
                    found[action] = operator.instance(match)
                    new.append(action)
        if not new:
            break
        for action in new:
            for effect in found[action].effects:
                if effect.positive:
                    relaxed.make_true(effect)
    ranks = {operator.name: rank for rank, operator in enumerate(operators)}
    return {action: found[action] for action in sorted(found, key=lambda a: ranks[a.name])}


def relevant_actions(
    actions: dict[Action, Instance], goals: Iterable[Literal], budget: Budget
) -> dict[Action, Instance]:
    """The actions that achieve a goal, or a precondition of such an action, and so on.

    Each keeps only its effects on the atoms of those goals and preconditions.
    """
    achievers: dict[Literal, list[Action]] = {}
    for action, instance in actions.items():
        for effect in instance.effects:
            achievers.setdefault(effect, []).append(action)
    relevant: set[Action] = set()
    needed = list(goals)
    for literal in needed:  # which grows
        budget.spend()
        for action in achievers.pop(literal, ()):
            if action not in relevant:
                relevant.add(action)
                needed += actions[action].preconditions
    atoms = {literal.atom for literal in needed}
    return {
        action: Instance(preconditions, [effect for effect in effects if effect.atom in atoms])
        for action, (preconditions, effects) in actions.items()
        if action in relevant
    }


def _relaxed_query(operator: Operator, domain: Domain) -> Query:
    """The preconditions, without the negative ones that a deletion might bring about."""
    return tuple(
        c for c in operator.preconditions if c.positive or c.predicate not in domain.fluents
    )
