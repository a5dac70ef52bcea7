"""A theory, made ready for the search: for each kind of new fact, the joins to run on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from refold.proving.facts import Source
from refold.proving.joins import Join, Plan
from refold.proving.proof import EQUALITY
from refold.proving.symmetry import Renaming, interchangeable, renamings, view_of
from refold.proving.theory import Picker, Rule, Theory, individuals, picker
from refold.terms.term import Term

_MAX_SYMMETRIES = 200
"""Those of a rule only spare work, so some may go unused."""


@dataclass(eq=False)
class Trigger:
    """A rule, with the premise that the node under exploration has to match."""

    theory: Theory
    rule: Rule
    premise: Term
    symmetries: list[Renaming]
    """Of the rule."""
    is_probe: bool = False

    @cached_property
    def source(self) -> Source:
        loose = set(individuals(*interchangeable(self.theory, self.rule)))
        views = (view_of(self.theory, side) for side in self.theory.sides(self.premise))
        return tuple((n, loose >= set(leaves)) for n, leaves in views) or str(self.premise.head)

    @cached_property
    def join(self) -> Join:
        """Of the bindings that the rule's symmetries turn into each other, it finds the least."""
        spellings = set(self.theory.spellings(self.premise.head, self.premise.args))
        order = individuals(*self.theory.sides(self.premise), *self.rule.premises)
        ascending: dict[tuple[Term, Term], None] = {}
        for renaming in self.symmetries:
            if _image(self.premise, renaming) in spellings:
                moved = [(v, renaming[v]) for v in order if renaming.get(v, v) is not v]
                ascending |= dict.fromkeys(moved[:1])
        return Plan(self.theory, self.rule, self.is_probe).join(self.premise, ascending)

    @cached_property
    def conclusions(self) -> list[tuple[str, Picker]]:
        """Each predicate, with the way to pick its arguments from a binding."""
        position = self.rule.individuals.index
        return [(str(c.head), picker(list(map(position, c.args)))) for c in self.rule.conclusions]


Triggers = dict[Source, list[Trigger]]


@lru_cache(maxsize=32)
def of_rules(theory: Theory, late: bool) -> Triggers:
    rules = [rule for rule in theory.rules if rule.is_late == late]
    closures = () if late else _closures(theory)
    return _by_source([*closures, *(t for r in rules for t in _triggers(theory, r, theory))])


def of_chunks(theory: Theory, chunks: Iterable[Rule]) -> Triggers:
    return _by_source(_of_chunk(theory, chunk) for chunk in chunks)


@lru_cache(maxsize=4096)
def _of_chunk(theory: Theory, chunk: Rule) -> Trigger:
    """A chunk may miss what the rules will find anyway, so it has one trigger."""
    return next(_triggers(theory, chunk, theory))


@lru_cache(maxsize=4096)
def probe(theory: Theory, chunk: Rule) -> Trigger:
    """Finds where a chunk's IF part holds, whether or not its THEN part is known."""
    return replace(_of_chunk(theory, chunk), is_probe=True)


def triggering_premises(theory: Theory, rule: Rule) -> list[Term]:
    return [trigger.premise for trigger in _triggers(theory, rule, theory)]


def _triggers(theory: Theory, rule: Rule, symmetric: Theory) -> Iterator[Trigger]:
    """One for each premise, except those that a symmetry of the rule makes of another."""
    symmetries = list(islice(renamings(symmetric, rule, rule), _MAX_SYMMETRIES))
    covered: set[tuple[object, tuple[Term, ...]]] = set()
    for premise in rule.premises:
        spellings = symmetric.spellings(premise.head, premise.args)
        if covered.isdisjoint((premise.head, spelling) for spelling in spellings):
            covered |= {(premise.head, _image(premise, renaming)) for renaming in symmetries}
            yield Trigger(theory, rule, premise, symmetries)


def _closures(theory: Theory) -> Iterator[Trigger]:
    """What follows by transitivity has to hold in its other spellings too.

    These rules are what makes the declared symmetries true, and so cannot count on them.
    """
    bare = replace(theory, predicates=tuple(replace(p, symmetries=()) for p in theory.predicates))
    for predicate in theory.predicates:
        fact = predicate.pattern
        for order in predicate.symmetries if predicate.sides else ():
            other = fact.with_args(picker(order)(fact.args))
            yield from _triggers(theory, Rule(EQUALITY, (fact,), (), (other,)), bare)


def _image(fact: Term, renaming: Renaming) -> tuple[Term, ...]:
    return tuple(map(renaming.__getitem__, fact.args))


def _by_source(triggers: Iterable[Trigger]) -> Triggers:
    grouped: Triggers = {}
    for trigger in triggers:
        grouped.setdefault(trigger.source, []).append(trigger)
    return grouped
