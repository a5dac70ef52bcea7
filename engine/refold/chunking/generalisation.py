"""Step 3 (§3.3.3): dissolves the bindings of a derivation tree, which gives a macro-operator.

Two places keep one variable only if some rule of the tree needs them to be the same.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import count

from refold.proving.proof import EQUALITY, FIGURE, GIVEN, Proof
from refold.terms.rules import MAX_FACTS, MAX_VARIABLES, Rule, Theory, individuals
from refold.terms.term import App, Lit, Op, Term, Var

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
    lowest = [number for number, step in enumerate(tree) if step.rule == GIVEN]
    premises = [number for number in lowest if not theory[tree[number].fact].is_condition]
    premises.sort(key=lambda number: not theory.same(tree[number].fact, node))
    conditions = [
        n for n, step in enumerate(tree) if step.rule in (GIVEN, FIGURE) and n not in premises
    ]
    if len(inferences) < 2 or not premises:
        return None
    root = _classes(tree, theory)
    variables: dict[Hashable, Term] = {}
    values: dict[Term, Term] = {}

    def general(place: Place, individual: Term, is_lowest: bool) -> Term:
        """A variable that no premise binds stays with the individual that it stood for."""
        if (key := root(place)) not in variables:
            same = [v for v, value in values.items() if value is individual and not is_lowest]
            is_fixed = isinstance(individual, Lit) or key == root(individual)
            variables[key] = (
                individual if is_fixed else same[0] if same else _fresh(individual, values)
            )
            values[variables[key]] = individual
        return variables[key]

    def facts(numbers: list[int]) -> tuple[Term, ...]:
        found = (
            tree[n].fact.with_args(
                general((n, i), arg, n in premises) for i, arg in enumerate(tree[n].fact.args)
            )
            for n in numbers
        )
        return tuple({theory.key(fact): fact for fact in found}.values())

    given, where, then = facts(premises), facts(conditions), facts(inferences)
    for number in inferences:
        own = theory.named[tree[number].rule]
        bound = dict(zip(own.individuals, tree[number].binding, strict=True))
        for pair in (c.args for c in own.conditions if c.head is Op.NE):
            where += (App(Op.NE, tuple(general((number, v), bound[v], False) for v in pair)),)
    rule = Rule(name, given, tuple(dict.fromkeys(where)), then, is_chunk=True)
    is_bound = all(v.ground or v in individuals(*given, *where) for v in values)
    if not is_bound or len(values) > MAX_VARIABLES or len(given + where + then) > MAX_FACTS:
        return None
    return Macro(rule, node, tuple(map(values.__getitem__, rule.individuals)))


def _classes(tree: Proof, theory: Theory) -> Callable[[Hashable], Hashable]:
    parents: dict[Hashable, Hashable] = {}

    def root(place: Hashable) -> Hashable:
        while place in parents:
            place = parents[place]
        return place

    for left, right in _ties(tree, theory):
        if root(left) != root(right):
            parents[root(left)] = root(right)
    return root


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


def _fresh(individual: Term, taken: dict[Term, Term]) -> Term:
    """Named after the individual, where that can be done."""
    name = getattr(individual, "name", "").capitalize()
    stem = name if name.isidentifier() and name[0].isupper() else "X"
    return next(v for n in count(1) if (v := Var(f"{stem}{n if n > 1 else ''}")) not in taken)
