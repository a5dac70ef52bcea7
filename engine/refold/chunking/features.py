"""Step 2 (§3.3.2): the features of the recognisable objects, as a derivation tree."""

from collections.abc import Sequence
from functools import cache

from refold.budget import Budget
from refold.chunking.recognition import Percept, objects_of
from refold.proving.figure import Figure
from refold.proving.proof import FIGURE, Proof, trimmed
from refold.proving.search import Search
from refold.proving.theory import Theory
from refold.proving.tracing import Trace
from refold.terms.term import Term


def derivation_tree(
    literals: Sequence[Term], conclusion: Term, percept: Percept, figure: Figure, budget: Budget
) -> Proof:
    """All that follows from a rule's literals and the additional conditions, and can be seen.

    A literal that follows from others is no lowest node, and one that leads nowhere is left out.
    """
    theory = figure.theory
    seen = set(map(theory.key, percept.objects))

    @cache
    def is_feature(fact: Term) -> bool:
        return seen.issuperset(map(theory.key, objects_of(fact, theory))) and figure.allows(fact)

    search = Search(figure, percept.additional, (), budget, later=[*literals, conclusion])
    search.admits = is_feature
    search.run()
    for literal in literals:
        if not search.facts.knows(literal):
            search.assume([literal])
            search.run()
    if not search.facts.knows(conclusion):
        return ()
    trace = Trace(search)
    features = [trace.justify(conclusion), *(trace.state(n) for n in search.nodes if n.rule)]
    return connected(trimmed(tuple(trace.steps), features), conclusion, theory)


def connected(steps: Proof, fact: Term, theory: Theory) -> Proof:
    """The one tree of a forest that has this fact. A condition joins none."""
    tree = {number for number, step in enumerate(steps) if theory.same(step.fact, fact)}
    links = [
        {number, *(premise for premise in step.premises if steps[premise].rule != FIGURE)}
        for number, step in enumerate(steps)
    ]
    while near := [link for link in links if link & tree and link - tree]:
        tree.update(*near)
    return trimmed(steps, tree)
