"""Checks a proof against the theory, on terms, and with nothing from the search.

A step that gives `supplied(b)` by `deliver if supplied(X), road(X, Y) then supplied(Y)`, with the
binding `a, b`, must cite earlier steps that state `supplied(a)` and `road(a, b)`, in any spelling.
"""

from collections.abc import Hashable, Iterable
from functools import cache

from refold.proving.figure import Figure
from refold.proving.partition import Partition
from refold.proving.proof import EQUALITY, FIGURE, GIVEN, Proof, Step
from refold.proving.theory import Problem, Theory, is_compound
from refold.terms.term import Op, Term


def first_flaw(proof: Proof, problem: Problem, figure: Figure) -> Step | None:
    """The first step that does not follow, or is false in the figure. The last must be the goal."""
    for number, step in enumerate(proof):
        if not all(0 <= premise < number for premise in step.premises):
            return step
        premises = [proof[premise].fact for premise in step.premises]
        if not _follows(step, premises, problem, figure) or not figure.allows(step.fact):
            return step
    return None if proof[-1].fact is problem.goal else proof[-1]


def _follows(step: Step, premises: list[Term], problem: Problem, figure: Figure) -> bool:
    theory = figure.theory
    if step.rule == GIVEN:
        return step.fact in problem.givens
    if step.rule == FIGURE:
        return theory[step.fact].is_condition and figure.settles(step.fact)
    if step.rule == EQUALITY:
        is_respelled = any(theory.same(step.fact, premise) for premise in premises)
        return is_respelled or _is_equality(step.fact, premises, theory)
    rule = theory.named.get(step.rule)
    if not rule or len(step.binding) != len(rule.individuals):
        return False
    instance = rule.instance(step.binding)
    pairs = zip(rule.individuals, step.binding, strict=True)
    return (
        all(own is bound for own, bound in pairs if own.ground)
        and all(c.args[0] is not c.args[1] for c in instance.conditions if c.head is Op.NE)
        and len(instance.needs) == len(premises)
        and all(map(theory.same, instance.needs, premises))
        and any(theory.same(step.fact, conclusion) for conclusion in instance.conclusions)
    )


def _is_equality(fact: Term, premises: Iterable[Term], theory: Theory) -> bool:
    """Whether a fact follows by transitivity and substitution, by a congruence closure."""
    key = cache(theory.key)
    wanted = theory.equalities(fact)
    known = [sides for premise in premises for sides in theory.equalities(premise)]
    compound = {o for sides in (*wanted, *known) for o in sides if is_compound(o)}
    classes = Partition()

    def root(term: Term) -> Hashable:
        return classes.root(key(term))

    while True:
        classes.join((key(left), key(right)) for left, right in known)
        if any(root(left) == root(right) for left, right in wanted):
            return True
        forms: dict[Hashable, Term] = {}
        pairs = [(o, forms.setdefault((o.head, *map(root, o.args)), o)) for o in compound]
        known = [pair for pair in pairs if root(pair[0]) != root(pair[1])]
        if not known:
            return False
