"""More problems to practise on, made from those that were given."""

from dataclasses import replace
from itertools import islice
from random import Random

from refold.budget import Budget
from refold.planning.queries import Matcher
from refold.planning.situation import Situation
from refold.planning.strips import Action, Domain, Problem

_STEPS_PER_OBJECT, _CHOICES = 6, 40


def shuffled(problem: Problem) -> Problem:
    """So that nothing is learned which depends on the order of a file's lines."""
    sample = Random(len(problem.objects)).sample
    facts = tuple((name, tuple(sample(rows, len(rows)))) for name, rows in problem.facts)
    return replace(problem, facts=facts, goals=tuple(sample(problem.goals, len(problem.goals))))


def wandered(domain: Domain, problem: Problem, seed: int, budget: Budget) -> Problem:
    """The same goals, from where some random actions lead. That may be a dead end."""
    situation, random = Situation(domain, problem), Random(seed)
    matcher = Matcher(situation, budget)
    for _ in range(_STEPS_PER_OBJECT * len(problem.objects)):
        operator = random.choice(domain.operators)
        if matches := list(islice(matcher.matches(operator.preconditions), _CHOICES)):
            match = random.choice(matches)
            situation.apply(Action(operator.name, tuple(match[p] for p in operator.parameters)))
    return shuffled(situation.as_problem())
