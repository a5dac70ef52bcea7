"""Two ways to learn a macro-operator at each control decision node of a proof."""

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
    """Each control decision node of the proof tree, with the step of the rule that applied."""
    numbers = {theory.key(step.fact): number for number, step in enumerate(proof)}
    for step in {(step.rule, step.binding): step for step in proof}.values():
        if step.node and (key := theory.key(step.node)) in numbers:
            yield numbers[key], step


def pclearn(problem: Problem, proof: Proof, figure: Figure, budget: Budget) -> Iterator[Macro]:
    """§3.3: what can be recognised together with the node, whatever the goal is."""
    theory = figure.theory
    used = {theory.key(step.fact) for step in proof}
    for number, step in decisions(proof, theory):
        node, applied = proof[number].fact, theory.named[step.rule].instance(step.binding)
        percept = recognise([*applied.premises, step.fact], problem.givens, figure, budget)
        tree = derivation_tree(applied.premises, step.fact, percept, figure, budget)
        if macro := generalise(tree, node, step.rule, theory):
            ends = (n for n, each in enumerate(tree) if theory.key(each.fact) in used)
            part = connected(trimmed(tree, ends), step.fact, theory)
            core = generalise(part, node, step.rule, theory)
            yield replace(macro, core=core.rule if core else None)


def ebl(_problem: Problem, proof: Proof, figure: Figure, budget: Budget) -> Iterator[Macro]:
    """The baseline of §4.2: all the paths from the node to the goal."""
    for node, step in dict(decisions(proof, figure.theory)).items():
        budget.spend(100 * len(proof))
        above: set[int] = set()
        for number, other in enumerate(proof):
            if node in other.premises or above.intersection(other.premises):
                above.add(number)
        tree = cut(proof, above, len(proof) - 1)
        if macro := generalise(tree, proof[node].fact, step.rule, figure.theory):
            yield macro
