"""The training session (§4.1): prove each problem with no chunks, and learn from its proof."""

from collections.abc import Sequence

from refold.budget import Budget
from refold.chunking.learners import Learner
from refold.chunking.merging import Catalogue
from refold.proving.prove import prove
from refold.terms.rules import Problem, Rule, Theory


def train(
    theory: Theory, problems: Sequence[Problem], learner: Learner, budget: Budget
) -> dict[Rule, list[Problem]]:
    """Each chunk, with the problems that it was learned from."""
    catalogue = Catalogue(theory)
    sources: dict[Rule, list[Problem]] = {}
    for problem in problems:
        attempt = prove(theory, problem, (), budget)
        if attempt.proof and attempt.figure:
            macros = learner(problem, attempt.proof, attempt.figure, budget)
            for rule in dict.fromkeys(catalogue.first(macro.rule) for macro in macros):
                sources.setdefault(rule, []).append(problem)
    return sources
