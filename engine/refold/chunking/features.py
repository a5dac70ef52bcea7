"""Step 2 (§3.3.2): the features of the recognisable objects, as a derivation tree."""

from collections.abc import Sequence

from refold.budget import Budget
from refold.chunking.recognition import Percept, objects_of
from refold.proving.figure import Figure
from refold.proving.proof import FIGURE, Proof, trimmed
from refold.proving.search import Search
from refold.proving.tracing import Trace
from refold.terms.term import Term


def derivation_tree(
    literals: Sequence[Term], conclusion: Term, percept: Percept, figure: Figure, budget: Budget
) -> Proof:
    """All that follows from a rule's literals and the additional conditions, and can be seen.

    A literal that follows from others is no lowest node, and one that leads nowhere is left out.
    """
    theory = figure.theory
    search = Search(figure, percept.additional, (), budget, later=[*literals, conclusion])
    search.run()
    for literal in literals:
        if not search.facts.knows(literal):
            search.assume([literal])
            search.run()
    if not search.facts.knows(conclusion):
        return ()
    seen = set(map(theory.key, percept.objects))
    trace = Trace(search)
    root = trace.justify(conclusion)
    features = [
        trace.state(node)
        for node in search.nodes
        if node.rule
        for fact in [search.facts.decode(node.predicate, node.args)]
        if seen.issuperset(map(theory.key, objects_of(fact, theory)))
    ]
    steps = trimmed(tuple(trace.steps), [root, *features])
    return connected(steps, trace.steps[root].fact)


def connected(steps: Proof, fact: Term) -> Proof:
    """The one tree of a forest that has this fact. A condition joins none."""
    tree = {number for number, step in enumerate(steps) if step.fact is fact}
    links = [
        {number, *(premise for premise in step.premises if steps[premise].rule != FIGURE)}
        for number, step in enumerate(steps)
    ]
    while near := [link for link in links if link & tree and link - tree]:
        tree.update(*near)
    return trimmed(steps, tree)
