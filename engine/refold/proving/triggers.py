"""Makes a theory ready for the search: for each source of new matches, the joins to run on it.

    rule deliver if supplied(X), road(X, Y) then supplied(Y)

Either premise may be the last to become known, so this rule has two *triggers*. One is run on each
new `supplied` fact and looks up roads. The other is run on each new `road` fact.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from refold.proving.facts import Source
from refold.proving.joins import Join, JoinCompiler
from refold.proving.proof import EQUALITY
from refold.proving.symmetry import Renaming, interchangeable, renamings, view_of
from refold.proving.theory import Picker, Rule, Theory, individuals, picker
from refold.terms.term import Term

_MAX_SYMMETRIES = 200
"""How many of a rule's symmetries are used. They only spare work, so the rest can be left."""


@dataclass(eq=False)
class Trigger:
    """A rule, with the premise that the node under exploration has to match."""

    theory: Theory
    rule: Rule
    premise: Term
    symmetries: list[Renaming]
    """The renamings that turn the rule into itself."""
    is_probe: bool = False
    """Whether it also fires where its conclusions are known."""

    @cached_property
    def source(self) -> Source:
        """Where new matches of the premise come from."""
        sides = self.theory.sides(self.premise)
        if not sides:
            return str(self.premise.head)
        loose = set(individuals(*interchangeable(self.theory, self.rule)))
        views = (view_of(self.theory, side) for side in sides)
        return tuple((shape, loose >= set(leaves)) for shape, leaves in views)

    @cached_property
    def join(self) -> Join:
        """The join. Of bindings that the rule's symmetries make the same, it finds the least."""
        spellings = set(self.theory.spellings(self.premise.head, self.premise.args))
        order = individuals(*self.theory.sides(self.premise), *self.rule.premises)
        ascending: dict[tuple[Term, Term], None] = {}
        for renaming in self.symmetries:
            if _image(self.premise, renaming) in spellings:
                moved = [(v, renaming[v]) for v in order if renaming.get(v, v) is not v]
                if moved:
                    ascending[moved[0]] = None
        return JoinCompiler(self.theory, self.rule, self.is_probe).join(self.premise, ascending)

    @cached_property
    def conclusions(self) -> list[tuple[str, Picker]]:
        """Each predicate, with the way to pick its arguments from a binding."""
        position = self.rule.individuals.index
        return [(str(c.head), picker(list(map(position, c.args)))) for c in self.rule.conclusions]


Triggers = dict[Source, list[Trigger]]


@lru_cache(maxsize=32)
def of_rules(theory: Theory, late: bool) -> Triggers:
    """The triggers of the late rules, or those of the others."""
    triggers: list[Trigger] = []
    if not late:
        triggers += _closures(theory)
    for rule in theory.rules:
        if rule.is_late == late:
            triggers += _triggers(theory, rule, theory)
    return _by_source(triggers)


def of_chunks(theory: Theory, chunks: Iterable[Rule]) -> Triggers:
    return _by_source(_of_chunk(theory, chunk) for chunk in chunks)


@lru_cache(maxsize=4096)
def _of_chunk(theory: Theory, chunk: Rule) -> Trigger:
    """A chunk's one trigger, at its first premise. The rules will find what that misses."""
    return next(_triggers(theory, chunk, theory))


@lru_cache(maxsize=4096)
def probe(theory: Theory, chunk: Rule) -> Trigger:
    """A trigger that finds where a chunk's IF part holds, even if its THEN part is known."""
    return replace(_of_chunk(theory, chunk), is_probe=True)


def triggering_premises(theory: Theory, rule: Rule) -> list[Term]:
    """The premises of a rule that differ by more than a symmetry."""
    return [trigger.premise for trigger in _triggers(theory, rule, theory)]


def _triggers(theory: Theory, rule: Rule, symmetric: Theory) -> Iterator[Trigger]:
    """A trigger for each premise, except those that a symmetry of the rule makes of another.

    Symmetries are taken from the theory `symmetric`, which is `theory` except for closures.
    """
    symmetries = list(islice(renamings(symmetric, rule, rule), _MAX_SYMMETRIES))
    covered: set[tuple[object, tuple[Term, ...]]] = set()
    for premise in rule.premises:
        spellings = symmetric.spellings(premise.head, premise.args)
        if covered.isdisjoint((premise.head, spelling) for spelling in spellings):
            covered |= {(premise.head, _image(premise, renaming)) for renaming in symmetries}
            yield Trigger(theory, rule, premise, symmetries)


def _closures(theory: Theory) -> Iterator[Trigger]:
    """The triggers of rules that respell each equivalence by its declared symmetries.

    What follows by transitivity has to hold in its other spellings too. These rules are what makes
    the symmetries true, and so they cannot count on them.
    """
    bare = replace(theory, predicates=tuple(replace(p, symmetries=()) for p in theory.predicates))
    for predicate in theory.predicates:
        fact = predicate.pattern
        if not predicate.sides:
            continue
        for order in predicate.symmetries:
            other = fact.with_args(picker(order)(fact.args))
            yield from _triggers(theory, Rule(EQUALITY, (fact,), (), (other,)), bare)


def _image(fact: Term, renaming: Renaming) -> tuple[Term, ...]:
    """The arguments of a fact, renamed."""
    return tuple(map(renaming.__getitem__, fact.args))


def _by_source(triggers: Iterable[Trigger]) -> Triggers:
    grouped: Triggers = {}
    for trigger in triggers:
        grouped.setdefault(trigger.source, []).append(trigger)
    return grouped
