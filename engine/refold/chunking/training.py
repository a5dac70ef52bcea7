"""The training session (§4.1): prove each problem with no chunks, and learn from its proof."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from refold.budget import Budget
from refold.chunking.generalisation import Macro
from refold.chunking.learners import Learner
from refold.chunking.merging import Catalogue
from refold.proving.proof import Proof
from refold.proving.prove import prove
from refold.proving.theory import Problem, Rule, Theory
from refold.terms.term import Term

STEPS_FOR_A_PROOF = 1_000_000
"""The limit for one proof, so that one hard problem cannot use up a session."""

Sources = dict[Rule, list[Problem]]
"""Each chunk, with the problems that it was learned from."""


@dataclass(frozen=True)
class Lesson:
    """A training problem, with its proof, its figure and the macros learned from it."""

    problem: Problem
    proof: Proof = ()
    macros: tuple[Macro, ...] = ()
    places: Mapping[Term, complex] = field(default_factory=dict, compare=False)


def study(theory: Theory, problem: Problem, learner: Learner, budget: Budget) -> Lesson:
    """Prove a problem, and learn from its proof. With no proof, the lesson is empty."""
    with budget.at_most(STEPS_FOR_A_PROOF):
        attempt = prove(theory, problem, (), budget)
    budget.spend()  # `prove` gives an answer even if the session's own budget has run out
    if not attempt.proof or not attempt.figure:
        return Lesson(problem)
    macros = tuple(learner(problem, attempt.proof, attempt.figure, budget))
    return Lesson(problem, attempt.proof, macros, attempt.figure.places)


def merged(
    catalogue: Catalogue,
    lessons: Iterable[Lesson],
    more: Callable[[Lesson], Iterable[Rule]] = lambda _: (),
) -> Sources:
    """The distinct chunks of these lessons. `more` gives further candidates from a lesson."""
    sources: Sources = {}
    for lesson in lessons:
        rules = [*(macro.rule for macro in lesson.macros), *more(lesson)]
        for rule in dict.fromkeys(map(catalogue.first, rules)):
            sources.setdefault(rule, []).append(lesson.problem)
    return sources
