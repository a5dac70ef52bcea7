"""On random STRIPS domains, learning gives a true claim or declines, and never breaks."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from refold.analysis.pddl.four_steps import four_steps
from refold.analysis.pddl.learning import Learning, strategy_text
from refold.analysis.pddl.solving import read_strategy
from refold.budget import Budget
from refold.languages.pddl.reader import domain_file, problem_file
from refold.planning.execution import run
from refold.planning.perturbation import after_random_walk
from refold.planning.replay import replay
from refold.planning.strategy import Strategy

ARITIES = {"holds": 0, "s": 1, "solve": 1, "on": 2, "1-x": 2}
"""Names that a strategy has other uses for, or has to quote."""


def atom(r, names):
    predicate = r.choice(list(ARITIES))
    return f"({' '.join([predicate, *(r.choice(names) for _ in range(ARITIES[predicate]))])})"


def domain_text(r):
    actions = []
    for name in ["max", "if", "on"][: r.randint(1, 3)]:
        parameters = ["?s", "?x", "?here"][: r.randint(0, 3)]
        before, added = ([atom(r, [*parameters * 3, "c"]) for _ in range(n)] for n in (3, 2))
        deleted = [f"(not {x})" for x in before if r.random() < 0.5]
        before = [x if r.random() < 0.85 else f"(not {x})" for x in before[: r.randint(0, 3)]]
        actions.append(
            f"(:action {name} :parameters ({' '.join(parameters)})"
            f" :precondition (and {' '.join(before)}) :effect (and {' '.join(added + deleted)}))"
        )
    predicates = (f"({name} {' '.join(['?a', '?b'][:n])})" for name, n in ARITIES.items())
    declared = f"(:constants c) (:predicates {' '.join(predicates)})"
    return f"(define (domain d) {declared} {' '.join(actions)})"


def solvable_problem(r, domain, size):
    """Its goals are facts that random actions bring about."""
    names = [f"o{n}" for n in range(size)]
    facts = " ".join(atom(r, [*names, "c"]) for _ in range(4 * size))
    text = (
        f"(define (problem p) (:domain d) (:objects {' '.join(names)}) (:init {facts}) (:goal ()))"
    )
    start = problem_file(text, domain).model
    old, new = (
        {f"({' '.join((name, *row))})" for name, rows in problem.facts for row in rows}
        for problem in (start, after_random_walk(domain.model, start, size, Budget()))
    )
    goal = f"(and {' '.join(sorted(new - old)[:3])})"
    return problem_file(text.replace("(:goal ())", f"(:goal {goal})"), domain).model


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_a_strategy_solves_what_it_claims(seed):
    r = Random(seed)
    domain = domain_file(domain_text(r))
    problems = tuple(solvable_problem(r, domain, size) for size in (1, 2, 3, 4))
    strategy = Learning(domain.model, problems).run(Budget(60, steps=300_000)).outcome
    if isinstance(strategy, Strategy):
        assert list(four_steps(strategy))
        sources = {"s.rps": strategy_text(strategy, domain.model)}
        program, faults = read_strategy(sources, "s.rps", domain.model)
        runs = [(p, run(program, domain.model, p, Budget())) for p in problems]
        solved = [replay(domain.model, p, result.plan) for p, result in runs if result.solved]
        assert faults == [] and not any(solved)
        assert len(solved) == sum(trial.solved for trial in strategy.training + strategy.further)
