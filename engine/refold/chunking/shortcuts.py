"""Macros that are cut from the proof itself: a fact, and what it rests on some rules further down.

A perceptual chunk stops at the edge of what is seen together. A shortcut crosses that edge, and
concludes only what a proof had a use for.
"""

from collections.abc import Iterator
from dataclasses import replace

from refold.budget import Budget
from refold.chunking.generalisation import generalise
from refold.proving.proof import Proof, cut
from refold.proving.theory import Rule, Theory

_MAX_PREMISES = 6


def shortcuts(proof: Proof, theory: Theory, budget: Budget) -> Iterator[Rule]:
    """To each inferred fact: from two rules below it, from three, and from the givens."""
    for end, step in enumerate(proof):
        depths = (2, 3, len(proof)) if step.is_inference else ()
        for tree in dict.fromkeys(cut(proof, _within(proof, end, d), end) for d in depths):
            budget.spend(20 * len(tree))
            macro = generalise(tree, step.fact, step.rule, theory)
            if macro and len(macro.rule.premises) <= _MAX_PREMISES:
                yield replace(macro.rule, conclusions=macro.rule.conclusions[-1:])


def _within(proof: Proof, end: int, depth: int) -> set[int]:
    """The steps from which fewer inferences than this lead to the end."""
    distances = {end: 0}
    for number in range(end, -1, -1):
        if number in distances and (far := distances[number] + proof[number].is_inference) < depth:
            for premise in proof[number].premises:
                distances[premise] = min(far, distances.get(premise, far))
    return set(distances)
