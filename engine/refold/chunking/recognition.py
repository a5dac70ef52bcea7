"""Step 1 (§3.3.1): finds the objects that are recognisable together with a rule's application.

    recognizable X if s(X, Y)
    recognizable s(X, Y) if X, Y, collinear(X, Z, Y)

If the rule was about the segments `ac` and `cf`, the first of these adds the points a, c and f.
With the given `collinear(a, c, f)`, the second then adds the segment `af`. That given has served
as an *additional condition*.

Recognition rules are production rules about what is seen, so the prover runs them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations

from refold.budget import Budget
from refold.proving.figure import Figure
from refold.proving.search import Search
from refold.proving.theory import Rule, Symbol, Theory, simple_parts
from refold.terms.term import App, Lit, Op, Term, Var

_SEEN, _USED = "\nseen ", "\nused "
"""Prefixes of predicates, for an object that is recognised and for a given that served.

With their line breaks, they clash with no name in a document.
"""


@dataclass(frozen=True)
class Percept:
    """The objects that are recognisable together."""

    objects: tuple[Term, ...]
    additional: tuple[Term, ...]
    """The givens that served as additional conditions."""


def recognise(
    facts: Sequence[Term], givens: Sequence[Term], figure: Figure, budget: Budget
) -> Percept:
    """All that is recognisable, starting from the objects that the facts are about."""
    theory, seeing = figure.theory, _recognition_theory(figure.theory)
    asserted = [_seen(found) for fact in facts for found in objects_of(fact, theory)]
    search = Search(replace(figure, theory=seeing), [*asserted, *givens], (), budget)
    search.run()
    objects, used = [], set()
    for node in search.nodes:
        args = search.facts.decode(node.predicate, node.args).args
        if node.predicate.startswith(_SEEN):
            type_ = node.predicate.removeprefix(_SEEN)
            objects.append(App(type_, args) if type_ else args[0])
        elif node.predicate.startswith(_USED):
            used.add(theory.key(App(node.predicate.removeprefix(_USED), args)))
    return Percept(tuple(objects), tuple(g for g in givens if theory.key(g) in used))


def objects_of(fact: Term, theory: Theory) -> Iterator[Term]:
    """The simple objects that an equivalence is about, or the names in a plain fact."""
    for found in theory.sides(fact) or fact.args:
        if not isinstance(found, Lit):
            yield from simple_parts(found)


def _seen(found: Term) -> Term:
    """The fact that an object, or a single individual, is recognised."""
    return App(f"{_SEEN}{found.head or ''}", found.args or (found,))


@lru_cache(maxsize=16)
def _recognition_theory(theory: Theory) -> Theory:
    """A theory that has the recognition rules for its rules.

    It has no equivalences: a given is only a mark on the figure, and not all that it implies.
    """
    stated = [
        replace(p, sides=(), symmetries=tuple(theory.generators(p.name))) for p in theory.predicates
    ]
    used = [Symbol(App(_USED + p.name, p.pattern.args), p.symmetries) for p in stated]
    seen = [Symbol(_seen(symbol.pattern), symbol.symmetries) for symbol in theory.simple]
    rules = []
    for number, rule in enumerate(theory.recognition):
        conditions = [fact for fact in rule.additional if theory[fact].is_condition]
        facts = [fact for fact in rule.additional if fact not in conditions]
        rules.append(
            Rule(
                str(number),
                (*map(_seen, rule.others), *facts),
                (*conditions, *(App(Op.NE, pair) for pair in combinations(rule.object.args, 2))),
                (_seen(rule.object), *(App(f"{_USED}{fact.head}", fact.args) for fact in facts)),
            )
        )
    predicates = *stated, *used, *seen, Symbol(_seen(Var("X")))
    return Theory((), predicates, tuple(rules), (), theory.model)
