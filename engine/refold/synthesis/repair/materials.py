"""What edits are made of: the function's own variables, expressions and constants, and others.

A slip is mostly mended with something that the function has already, so those cost least.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log2
from typing import NamedTuple

from refold.synthesis.repair.misses import Miss, always_lacking, literals_in
from refold.synthesis.repair.operations import Operation
from refold.synthesis.repair.place import Place, Role
from refold.synthesis.repair.shown_types import fits, is_sequence, item_of, type_of_term
from refold.synthesis.words.prior import Prior
from refold.terms.program import Program
from refold.terms.term import NIL, Lit, Op, Term, app
from refold.terms.types import ANY, INT, Type
from refold.terms.walk import variables

_LARGEST_EXPRESSION = 8
_MOST_CONSTANTS = 12
_USUAL_NUMBERS = {0: 0.5, 1: 0.5, 2: 1.0, -1: 1.5, 10: 2.5, 3: 2.5}
_USUAL_TEXTS = {"": 1.0, " ": 1.5}
_LACKING_CONSTANT, _OWN_CONSTANT, _MENTIONED_CONSTANT = 1.0, 1.5, 2.0
_OWN_EXPRESSION, _NEW_EXPRESSION, _NEIGHBOUR = 1.0, 2.5, 1.5
_UNUSED = -1.5
"""For a variable that nothing uses yet."""


class Part(NamedTuple):
    """A term that an edit may put in, with its cost."""

    term: Term
    type: Type
    bits: float


class Materials:
    def __init__(
        self,
        places: Sequence[Place],
        misses: Sequence[Miss],
        operations: Sequence[Operation],
        background: Program,
        prior: Prior,
    ) -> None:
        self.places, self.misses, self.operations = places, misses, operations
        self.background, self.prior = background, prior
        self.given = literals_in(*(value for miss in misses for value in miss.inputs or ()))
        """The constants in the inputs of the failing examples."""
        self._expressions = [place for place in places if place.role is not Role.STRUCTURE]
        self._types = {place.term: place.type for place in self._expressions[::-1]}
        self._parts: dict[tuple[Term, ...], list[Part]] = {}

    def is_expression(self, term: Term) -> bool:
        """Whether a term stands by itself in the function, unlike the rest of a list's items."""
        return term in self._types

    def type_of(self, term: Term) -> Type:
        return type_of_term(term) if isinstance(term, Lit) else self._types.get(term, ANY)

    def variables(self, place: Place, wanted: Type = ANY) -> list[Part]:
        """Those of a type. The more there are, the more each costs."""
        found = [(name, type_) for name, type_ in place.scope.items() if fits(type_, wanted)]
        bits = log2(len(found) or 1) / 2
        return [
            Part(name, type_, bits + (0 if name in self._types else _UNUSED))
            for name, type_ in found
        ]

    def constants(self, wanted: Type = ANY) -> list[Part]:
        return [part for part in self._constants if fits(part.type, wanted)]

    def expressions(self, place: Place, wanted: Type = ANY) -> list[Part]:
        """The function's own small expressions, and the lengths and the items of its variables."""
        scope = tuple(place.scope)
        if scope not in self._parts:
            parts = {one.term: one for one in (*_new_expressions(place), *self._own(place))}
            self._parts[scope] = list(parts.values())
        found = [part for part in self._parts[scope] if fits(part.type, wanted)]
        bits = log2(len(found) or 1) / 4
        return [part._replace(bits=part.bits + bits) for part in found]

    def neighbours(self, place: Place, wanted: Type = ANY) -> list[Part]:
        """One more or less than a variable, as in `i + 1`."""
        counters = [part for part in self.variables(place, INT) if part.type is INT]
        return [
            Part(app(operator, part.term, Lit(1)), INT, part.bits + _NEIGHBOUR)
            for part in counters
            for operator in (Op.ADD, Op.SUB)
            if fits(INT, wanted)
        ]

    def parts(self, place: Place, wanted: Type = ANY) -> list[Part]:
        """The variables, the constants and the expressions."""
        variables = self.variables(place, wanted)
        return [*variables, *self.constants(wanted), *self.expressions(place, wanted)]

    @cached_property
    def _constants(self) -> list[Part]:
        own = dict.fromkeys(one.term for one in self._expressions if isinstance(one.term, Lit))
        bits: dict[Term, float] = {}
        for value, _ in self.prior.constants[:_MOST_CONSTANTS]:
            bits[Lit(value)] = _MENTIONED_CONSTANT
        bits |= dict.fromkeys(list(own)[:_MOST_CONSTANTS], _OWN_CONSTANT)
        bits |= dict.fromkeys(always_lacking(self.misses), _LACKING_CONSTANT)
        usual = {Lit(number): cost for number, cost in _USUAL_NUMBERS.items()}
        usual |= {Lit(text): cost for text, cost in _USUAL_TEXTS.items()}
        bits |= {term: min(cost, bits.get(term, cost)) for term, cost in usual.items()}
        bits[NIL] = _OWN_CONSTANT
        parts = (Part(term, type_of_term(term), cost) for term, cost in bits.items())
        return [part for part in parts if part.type is not ANY]

    def _own(self, place: Place) -> Iterator[Part]:
        for term, type_ in self._types.items():
            if term.args and term.size <= _LARGEST_EXPRESSION and type_ is not ANY:
                needed = variables(term)
                if needed and all(variable in place.scope for variable in needed):
                    yield Part(term, type_, _OWN_EXPRESSION)


def _new_expressions(place: Place) -> Iterator[Part]:
    for name, type_ in place.scope.items():
        item = item_of(type_)
        if item is None or type_ is ANY:
            continue
        yield Part(app("len", name), INT, _NEW_EXPRESSION - 1)
        key = INT if is_sequence(type_) else item
        held = type_.args[1] if type_.head == "Dict" else item
        if type_.head == "Set":
            continue
        keys = [other for other, own in place.scope.items() if own is key]
        for index in (*keys, Lit(0), Lit(-1)) if key is INT else keys:
            yield Part(app(Op.INDEX, name, index), held, _NEW_EXPRESSION)
