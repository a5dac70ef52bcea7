"""Learns a macro-operator at each control decision node of a proof, by PCLEARN or by EBL.

A control decision node is a fact to which one rule applied, and some other did not. In the paper's
example, `samples/proofs/bow_tie.rules`, `eqs(a, c, c, f)` is one, and `side_angle_side` applied.
PCLEARN learns there what follows when two segments bisect each other:

    if eqs(A, C, C, F), eqs(B, C, C, D), collinear(A, C, F), collinear(B, C, D)
    then eqa(A, C, B, F, C, D), cong(A, B, C, F, D, C), eqs(A, B, D, F), para(A, B, D, F), …
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from refold.budget import Budget
from refold.chunking.features import connected, derivation_tree
from refold.chunking.generalisation import Macro, generalise
from refold.chunking.recognition import recognise
from refold.proving.figure import Figure
from refold.proving.proof import Proof, Step, cut, trimmed
from refold.proving.theory import Problem, Theory

Learner = Callable[[Problem, Proof, Figure, Budget], Iterator[Macro]]


def decisions(proof: Proof, theory: Theory) -> Iterator[tuple[int, Step]]:
    """The number of each control decision node, with the step of the rule that applied there."""
    numbers = {theory.key(step.fact): number for number, step in enumerate(proof)}
    by_application = {(step.rule, step.binding): step for step in proof}
    for step in by_application.values():
        if step.node is None:
            continue
        number = numbers.get(theory.key(step.node))
        if number is not None:
            yield number, step


def pclearn(problem: Problem, proof: Proof, figure: Figure, budget: Budget) -> Iterator[Macro]:
    """The macros of §3.3: what can be recognised together with each node, whatever the goal is."""
    theory = figure.theory
    in_proof = {theory.key(step.fact) for step in proof}
    for number, step in decisions(proof, theory):
        node = proof[number].fact
        applied = theory.named[step.rule].instance(step.binding)
        # Step 1: pick up the recognisable objects.
        percept = recognise([*applied.premises, step.fact], problem.givens, figure, budget)
        # Step 2: enumerate their recognisable features.
        tree = derivation_tree(applied.premises, step.fact, percept, figure, budget)
        # Step 3: generalise.
        macro = generalise(tree, node, step.rule, theory)
        if macro is None:
            continue
        # Beyond the paper, the part that the proof used is a candidate of its own.
        used = (n for n, each in enumerate(tree) if theory.key(each.fact) in in_proof)
        part = connected(trimmed(tree, used), step.fact, theory)
        core = generalise(part, node, step.rule, theory)
        yield replace(macro, core=core.rule if core else None)


def ebl(_problem: Problem, proof: Proof, figure: Figure, budget: Budget) -> Iterator[Macro]:
    """The macros of the baseline in §4.2: all the paths from each node to the goal."""
    for node, step in dict(decisions(proof, figure.theory)).items():
        budget.spend(100 * len(proof))
        dependent: set[int] = set()
        for number, other in enumerate(proof):
            if node in other.premises or dependent.intersection(other.premises):
                dependent.add(number)
        tree = cut(proof, dependent, len(proof) - 1)
        if macro := generalise(tree, proof[node].fact, step.rule, figure.theory):
            yield macro
