"""Step 3 (§3.3.3): dissolves the bindings of a derivation tree, which gives a macro-operator.

Two places keep one variable only if some rule of the tree needs them to be the same.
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
"""In a step: the position of an argument, or a variable of its rule."""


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
    """None if the tree is only one rule, or cannot be written down as a chunk."""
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
    """One for each class of places that the rules tie together."""

    def __init__(self, tree: Proof, theory: Theory) -> None:
        self.values: dict[Term, Term] = {}
        self.are_settled = False
        """Once the premises have theirs, a new class shares the variable of its individual."""
        self._tree, self._theory = tree, theory
        self._classes = Partition(_ties(tree, theory))
        self._by_root: dict[Hashable, Term] = {}

    def facts(self, numbers: list[int]) -> tuple[Term, ...]:
        found = (
            fact.with_args(self._at((number, i), arg) for i, arg in enumerate(fact.args))
            for number in numbers
            for fact in [self._tree[number].fact]
        )
        return tuple({self._theory.key(fact): fact for fact in found}.values())

    def inequalities(self, numbers: list[int]) -> Iterator[Term]:
        for number in numbers:
            rule = self._theory.named[self._tree[number].rule]
            bound = dict(zip(rule.individuals, self._tree[number].binding, strict=True))
            for test in rule.conditions:
                if test.head is Op.NE:
                    yield test.with_args(self._at((number, own), bound[own]) for own in test.args)

    def _at(self, place: Place, individual: Term) -> Term:
        if (root := self._classes.root(place)) not in self._by_root:
            is_fixed = isinstance(individual, Lit) or root == self._classes.root(individual)
            self._by_root[root] = individual if is_fixed else self._variable_for(individual)
            self.values[self._by_root[root]] = individual
        return self._by_root[root]

    def _variable_for(self, individual: Term) -> Term:
        """Named after the individual, where that can be done."""
        for variable, value in self.values.items():
            if self.are_settled and value is individual:
                return variable
        name = individual.name.capitalize() if isinstance(individual, Sym) else ""
        stem = name if re.fullmatch(r"\w+", name) and name[0].isupper() else "X"
        return Var(fresh([stem], {v.name for v in self.values if isinstance(v, Var)}))


def _ties(tree: Proof, theory: Theory) -> Iterator[tuple[Place, Place | Term]]:
    for number, step in enumerate(tree):
        if step.rule == EQUALITY:
            for other in number, *step.premises:
                yield from (((other, i), (number, x)) for i, x in enumerate(tree[other].fact.args))
        elif step.is_inference:
            rule = theory.named[step.rule]
            instance = rule.instance(step.binding)
            drawn = next(i for i, c in enumerate(instance.conclusions) if theory.same(c, step.fact))
            patterns = *rule.needs, rule.conclusions[drawn]
            facts = *instance.needs, instance.conclusions[drawn]
            for pattern, fact, other in zip(patterns, facts, (*step.premises, number), strict=True):
                args = tree[other].fact.args
                orders = theory.spellings(fact.head, tuple(range(len(args))))
                order = orders[theory.spellings(fact.head, args).index(fact.args)]
                yield from (
                    ((other, i), (number, v)) for i, v in zip(order, pattern.args, strict=True)
                )
            yield from (((number, own), own) for own in rule.individuals if own.ground)
