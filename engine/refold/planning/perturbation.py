"""More problems to practise on, made from those that were given.

If the cargo of every given problem starts on the earth, a random walk gives problems in which some
is already in the rocket. The random choices have fixed seeds, so learning repeats exactly.
"""

from dataclasses import replace
from itertools import islice
from random import Random

from refold.budget import Budget
from refold.planning.matching import Matcher
from refold.planning.situation import Situation
from refold.planning.strips import Domain, Problem

_STEPS_PER_OBJECT = 6
_MAX_CHOICES = 40
"""A random action is one of this many of an operator's applicable actions."""


def shuffled(problem: Problem) -> Problem:
    """The problem with its facts and goals in another order, on which nothing should depend."""
    sample = Random(len(problem.objects)).sample
    facts = tuple((name, tuple(sample(rows, len(rows)))) for name, rows in problem.facts)
    return replace(problem, facts=facts, goals=tuple(sample(problem.goals, len(problem.goals))))


def after_random_walk(domain: Domain, problem: Problem, seed: int, budget: Budget) -> Problem:
    """The same goals, from the state that some random actions lead to. That may be a dead end."""
    situation, random = Situation(domain, problem), Random(seed)
    matcher = Matcher(situation, budget)
    for _ in range(_STEPS_PER_OBJECT * len(problem.objects)):
        operator = random.choice(domain.operators)
        matches = list(islice(matcher.matches(operator.preconditions), _MAX_CHOICES))
        if matches:
            situation.apply(operator.action(random.choice(matches)))
    return shuffled(situation.as_problem())
