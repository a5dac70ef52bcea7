"""Step 2 (§3.3.2): derives the features of the recognisable objects, as a derivation tree.

In the bow tie, `side_angle_side` needed `eqa(a, c, b, f, c, d)`. That follows from the additional
conditions `collinear(a, c, f)` and `collinear(b, c, d)`, so they are lowest nodes of the tree, and
it is not. The tree also has what the proof never needed, such as `eqs(a, b, d, f)`.
"""

from collections.abc import Sequence
from functools import cache

from refold.budget import Budget
from refold.chunking.recognition import Percept, objects_of
from refold.proving.figure import Figure
from refold.proving.proof import FIGURE, Proof, trimmed
from refold.proving.search import Search
from refold.proving.theory import Theory
from refold.proving.tracing import Traceback
from refold.terms.term import Term


def derivation_tree(
    literals: Sequence[Term], conclusion: Term, percept: Percept, figure: Figure, budget: Budget
) -> Proof:
    """All that follows about recognisable objects from a rule's premises and additional conditions.

    The premises are the `literals`. One that follows from others is no lowest node, and a fact that
    leads nowhere is left out. The tree is empty if it does not reach the rule's `conclusion`.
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
    traceback = Traceback(search)
    features = [
        traceback.justify(conclusion),
        *(traceback.state(n) for n in search.nodes if n.rule),
    ]
    return connected(trimmed(tuple(traceback.steps), features), conclusion, theory)


def connected(steps: Proof, fact: Term, theory: Theory) -> Proof:
    """The one tree of a forest that has this fact. Sharing a condition does not join two."""
    tree = {number for number, step in enumerate(steps) if theory.same(step.fact, fact)}
    links = [
        {number, *(premise for premise in step.premises if steps[premise].rule != FIGURE)}
        for number, step in enumerate(steps)
    ]
    while True:
        touching = [link for link in links if link & tree and link - tree]
        if not touching:
            break
        tree.update(*touching)
    return trimmed(steps, tree)
