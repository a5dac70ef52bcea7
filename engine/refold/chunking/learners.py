"""Two ways to learn a macro-operator at each control decision node of a proof."""

from collections.abc import Callable, Iterator

from refold.budget import Budget
from refold.chunking.features import derivation_tree
from refold.chunking.generalisation import Macro, generalise
from refold.chunking.recognition import recognise
from refold.proving.figure import Figure
from refold.proving.proof import GIVEN, Proof, Step, trimmed
from refold.terms.rules import Problem

Learner = Callable[[Problem, Proof, Figure, Budget], Iterator[Macro]]


def decisions(proof: Proof, figure: Figure) -> Iterator[tuple[int, Step]]:
    """Each control decision node of the proof tree, with the step of the rule that applied."""
    key = figure.theory.key
    numbers = {key(step.fact): number for number, step in enumerate(proof)}
    applied = {(step.rule, step.binding): step for step in proof}
    for step in applied.values():
        if step.node and key(step.node) in numbers:
            yield numbers[key(step.node)], step


def pclearn(problem: Problem, proof: Proof, figure: Figure, budget: Budget) -> Iterator[Macro]:
    """§3.3: what can be recognised together with the node, whatever the goal is."""
    theory = figure.theory
    for number, step in decisions(proof, figure):
        applied = theory.named[step.rule].instance(step.binding)
        percept = recognise([*applied.premises, step.fact], problem.givens, figure, budget)
        tree = derivation_tree(applied.premises, step.fact, percept, figure, budget)
        if macro := generalise(tree, proof[number].fact, step.rule, theory):
            yield macro


def ebl(problem: Problem, proof: Proof, figure: Figure, budget: Budget) -> Iterator[Macro]:
    """The baseline of §4.2: all the paths from the node to the goal."""
    for node, step in dict(decisions(proof, figure)).items():
        budget.spend(100 * len(proof))
        above = {node}
        for number, other in enumerate(proof):
            if above.intersection(other.premises):
                above.add(number)
        cut = tuple(
            other if number in above - {node} or not other.premises else Step(other.fact, GIVEN)
            for number, other in enumerate(proof)
        )
        tree = trimmed(cut, [len(proof) - 1])
        if macro := generalise(tree, proof[node].fact, step.rule, figure.theory):
            yield macro
