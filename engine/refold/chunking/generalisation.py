"""Step 3 (§3.3.3): dissolves the bindings of a derivation tree, which gives a macro-operator.

    rule one if p(X, Y) then q(X, Y)
    rule two if q(X, Y) then r(X)

The tree `p(a, a)`, `q(a, a)`, `r(a)` becomes `if p(A, A2) then q(A, A2), r(A)`. Two places keep one
variable only if some rule of the tree *ties* them, by needing them to be the same. Nothing here
ties the two places of `p`.
"""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from refold.proving.partition import Partition
from refold.proving.proof import EQUALITY, FIGURE, GIVEN, Proof
from refold.proving.theory import MAX_FACTS, MAX_VARIABLES, Rule, Theory, individuals
from refold.terms.program import fresh
from refold.terms.term import Lit, Op, Sym, Term, Var

Place = tuple[int, int | Term]
"""The number of a step, with the position of an argument or with a variable of its rule."""


@dataclass(frozen=True)
class Macro:
    """A macro-operator, with where it was learned."""

    rule: Rule
    node: Term
    """The control decision node."""
    binding: tuple[Term, ...]
    """What the rule's individuals stood for there."""
    core: Rule | None = None
    """The part of it that the proof used, if that is a macro too."""


def generalise(tree: Proof, node: Term, name: str, theory: Theory) -> Macro | None:
    """The macro of a tree: its lowest nodes are the IF part, and its inferences the THEN part.

    The `node` comes first among the premises. None, if the tree is only one rule, or cannot be
    written down as a chunk.
    """
    inferences = [number for number, step in enumerate(tree) if step.is_inference]
    lowest = [number for number, step in enumerate(tree) if step.rule in (GIVEN, FIGURE)]
    conditions = [number for number in lowest if theory[tree[number].fact].is_condition]
    premises = [number for number in lowest if number not in conditions]
    premises.sort(key=lambda number: not theory.same(tree[number].fact, node))
    if len(inferences) < 2 or not premises:
        return None
    variables = _Variables(tree, theory)
    given = variables.facts(premises)
    variables.are_settled = True
    where = (*variables.facts(conditions), *dict.fromkeys(variables.inequalities(inferences)))
    rule = Rule(name, given, where, variables.facts(inferences), is_chunk=True)
    is_bound = all(each.ground or each in individuals(*given, *where) for each in rule.individuals)
    size = len(given + where + rule.conclusions)
    if not is_bound or len(rule.individuals) > MAX_VARIABLES or size > MAX_FACTS:
        return None
    return Macro(rule, node, tuple(map(variables.values.__getitem__, rule.individuals)))


class _Variables:
    """Gives out a variable for each class of places that the rules tie together."""

    def __init__(self, tree: Proof, theory: Theory) -> None:
        self.values: dict[Term, Term] = {}
        """What each variable stood for in the tree."""
        self.are_settled = False
        """Whether the premises have theirs. From then on, a new class of places shares the
        variable that its individual already has."""
        self._tree, self._theory = tree, theory
        self._classes = Partition(_ties(tree, theory))
        self._by_root: dict[Hashable, Term] = {}

    def facts(self, numbers: list[int]) -> tuple[Term, ...]:
        """The facts of these steps, generalised, and each only once."""
        found: dict[Hashable, Term] = {}
        for number in numbers:
            fact = self._tree[number].fact
            general = fact.with_args(self._at((number, i), arg) for i, arg in enumerate(fact.args))
            found[self._theory.key(general)] = general
        return tuple(found.values())

    def inequalities(self, numbers: list[int]) -> Iterator[Term]:
        """The `!=` conditions of the rules of these steps, generalised."""
        for number in numbers:
            rule = self._theory.named[self._tree[number].rule]
            bound = dict(zip(rule.individuals, self._tree[number].binding, strict=True))
            for test in rule.conditions:
                if test.head is Op.NE:
                    yield test.with_args(self._at((number, own), bound[own]) for own in test.args)

    def _at(self, place: Place, individual: Term) -> Term:
        """The variable for a place, or the individual there if it is a number or a constant."""
        if (root := self._classes.root(place)) not in self._by_root:
            is_fixed = isinstance(individual, Lit) or root == self._classes.root(individual)
            self._by_root[root] = individual if is_fixed else self._variable_for(individual)
            self.values[self._by_root[root]] = individual
        return self._by_root[root]

    def _variable_for(self, individual: Term) -> Term:
        """A variable for an individual, named after it where that can be done."""
        for variable, value in self.values.items():
            if self.are_settled and value is individual:
                return variable
        name = individual.name.capitalize() if isinstance(individual, Sym) else ""
        stem = name if re.fullmatch(r"\w+", name) and name[0].isupper() else "X"
        return Var(fresh([stem], {v.name for v in self.values if isinstance(v, Var)}))


def _ties(tree: Proof, theory: Theory) -> Iterator[tuple[Place, Place | Term]]:
    """The pairs of places that have to be the same, and the places that have to be a constant."""
    for number, step in enumerate(tree):
        if step.rule == EQUALITY:
            # There is no rule to say what matters, so all places of one individual are tied.
            for other in number, *step.premises:
                for position, individual in enumerate(tree[other].fact.args):
                    yield (other, position), (number, individual)
        elif step.is_inference:
            yield from _ties_of_rule(tree, number, theory)


def _ties_of_rule(tree: Proof, number: int, theory: Theory) -> Iterator[tuple[Place, Place | Term]]:
    """Each argument of a step and of its premises, tied to the rule's variable that it matched."""
    step = tree[number]
    rule = theory.named[step.rule]
    instance = rule.instance(step.binding)
    drawn = next(i for i, c in enumerate(instance.conclusions) if theory.same(c, step.fact))
    patterns = *rule.needs, rule.conclusions[drawn]
    facts = *instance.needs, instance.conclusions[drawn]
    for pattern, fact, other in zip(patterns, facts, (*step.premises, number), strict=True):
        # The tree may spell the fact in another order than the rule does.
        args = tree[other].fact.args
        orders = theory.spellings(fact.head, tuple(range(len(args))))
        order = orders[theory.spellings(fact.head, args).index(fact.args)]
        for position, variable in zip(order, pattern.args, strict=True):
            yield (other, position), (number, variable)
    for individual in rule.individuals:
        if individual.ground:
            yield (number, individual), individual
