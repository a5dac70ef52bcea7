"""Cuts lemmas from a proof: macros that lead to one of its facts from some rules further down.

The proof `p(a)`, `q(a)`, `r(a)`, `s(a)` gives three: from `p` to `r`, from `q` to `s`, and from `p`
to `s`.

A perceptual chunk stops at the edge of what is seen together. A lemma crosses that edge, and
concludes only what a proof had a use for. Lemmas are not in the paper.
"""

from collections.abc import Iterator
from dataclasses import replace

from refold.budget import Budget
from refold.chunking.generalisation import generalise
from refold.proving.proof import Proof, cut
from refold.proving.theory import Rule, Theory

_MAX_PREMISES = 6


def lemmas(proof: Proof, theory: Theory, budget: Budget) -> Iterator[Rule]:
    """The lemmas for each inferred fact: from two rules below it, three, and the givens."""
    for end, step in enumerate(proof):
        if not step.is_inference:
            continue
        depths = 2, 3, len(proof)
        for tree in dict.fromkeys(cut(proof, _within(proof, end, d), end) for d in depths):
            budget.spend(20 * len(tree))
            macro = generalise(tree, step.fact, step.rule, theory)
            if macro and len(macro.rule.premises) <= _MAX_PREMISES:
                yield replace(macro.rule, conclusions=macro.rule.conclusions[-1:])


def _within(proof: Proof, end: int, depth: int) -> set[int]:
    """The steps from which fewer inferences than this lead to the end."""
    distances = {end: 0}
    for number in range(end, -1, -1):
        if number not in distances:
            continue
        far = distances[number]
        if proof[number].is_inference:
            far += 1
        if far < depth:
            for premise in proof[number].premises:
                distances[premise] = min(far, distances.get(premise, far))
    return set(distances)
