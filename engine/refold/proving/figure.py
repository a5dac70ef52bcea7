"""A problem's figure. It settles conditions and exposes what is false, but proves no equality.

With `a(0, 0)`, `b(2, 0)` and `c(0, 2)`, it *settles* the condition `triangle(a, b, c)`, which a
proof may then use. It *allows* `eqs(a, b, a, c)`, which still has to be proved. It does not allow
`eqs(a, b, b, c)`, so a proof with that step is wrong.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from math import inf, nan

from refold.proving.facts import Facts
from refold.proving.models import Measure, Value
from refold.proving.theory import Theory
from refold.terms.term import Lit, Term

EXACT = 1e-7
"""Errors below this come from rounding."""


@dataclass(frozen=True)
class Figure:
    """The places of a problem's points, read by the theory's model. There may be none."""

    theory: Theory
    places: Mapping[Term, complex] = field(default_factory=dict)
    stated: tuple[Term, ...] = ()
    """Conditions that hold whatever the places say."""
    is_sketch: bool = False
    """Whether Refold chose the places. Then the order of the points means nothing."""

    @property
    def is_degenerate(self) -> bool:
        """Whether two points coincide. A rule may take two names to be two points."""
        return any(abs(p - q) < EXACT for p, q in combinations(self.places.values(), 2))

    def condition(self, predicate: str, facts: Facts) -> Callable[..., bool]:
        """`settles` for the joins, which have numbers for individuals."""
        stated = {
            spelling
            for given in self.stated
            if given.head == predicate and facts.ids.keys() >= set(given.args)
            for spelling in self.theory.spellings(*facts.encode(given))
        }
        margin = self._margin(predicate)
        places = [self.places.get(individual, nan) for individual in facts.individuals]
        return cache(lambda *args: args in stated or margin(*[places[a] for a in args]) > EXACT)

    def settles(self, condition: Term) -> bool:
        """Whether a condition is stated, or clearly holds in the figure."""
        places = (self.places.get(arg, nan) for arg in condition.args)
        is_stated = any(self.theory.same(condition, given) for given in self.stated)
        return is_stated or self._margin(str(condition.head))(*places) > EXACT

    def _margin(self, predicate: str) -> Callable[..., float]:
        """A function of places that is positive where the figure shows a condition to hold."""
        assert self.theory.model
        test = self.theory.model.tests[str(self.theory.symbols[predicate].meaning)]
        positive = test.positive if self.places and (test.generic or not self.is_sketch) else None

        def margin(*places: complex) -> float:
            try:
                return positive(*places) if positive else 0
            except ZeroDivisionError:
                return 0

        return margin

    def allows(self, fact: Term, tolerance: float = EXACT) -> bool:
        """Whether a fact is true here, or says nothing that can be measured."""
        if not self.places:
            return True
        gaps, margin = self.errors(fact)
        return margin > EXACT and all(abs(gap) < tolerance for gap in gaps)

    def errors(self, fact: Term) -> tuple[list[complex], float]:
        """What has to be zero for a fact to hold, and what has to be positive."""
        model, symbol = self.theory.model, self.theory[fact]
        try:
            if model and symbol.meaning:
                test = model.tests[symbol.meaning]
                points = [self.places[arg] for arg in fact.args]
                gaps = [test.zero(*points)] if test.zero else []
                return gaps, test.positive(*points) if test.positive else inf
            return list(self._gaps(self.theory.sides(fact))), inf
        except (ZeroDivisionError, KeyError):
            return [], -inf

    def _gaps(self, sides: tuple[Term, ...]) -> Iterable[complex]:
        """The relative differences between an equivalence's sides, if both are measured."""
        measures = [self._measure(side) for side in sides if side.head]
        if measures and measures[0] and measures[-1]:
            left, right = (self._value(side, measures[0]) for side in sides)
            yield from ((x - y) / max(1, abs(x), abs(y)) for x, y in zip(left, right, strict=False))

    def _measure(self, term: Term) -> Measure | None:
        model, meaning = self.theory.model, self.theory[term].meaning
        return model.measures[meaning] if model and meaning else None

    def _value(self, term: Term, context: Measure) -> Value:
        """The value of an object or a number. A number is read in the unit of the `context`."""
        if isinstance(term, Lit) and isinstance(term.value, int | float):
            return context.unit(float(term.value))
        measure = self._measure(term) or context
        if measure.nested:
            return measure.of(*[self._value(part, measure) for part in term.args])
        return measure.of(*[self.places[arg] for arg in term.args])
