"""The functions that an edit may call: the built-in ones that a language has a name for."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log2

from refold.primitives.primitive import Primitive
from refold.primitives.registry import BUILTINS
from refold.synthesis.repair.shown_types import fits
from refold.synthesis.words.prior import Prior
from refold.terms.matching import substitute
from refold.terms.term import Term, Var, subterms
from refold.terms.types import ANY, Type

_MOST_USES = 2_000
"""About how many of the counted functions use `len`, the commonest."""

_TEMPERING, _MOST_TEMPERED = 0.45, 2.2
"""Common functions are about as easy to forget as each other, so their rarity counts in part."""
_WORTH_OF_A_LIFT = 0.5
_OF_ONES_OWN = 1.0
_KNOWN_TYPES = {"Any", "Int", "Float", "Bool", "Str", "List", "Set", "Dict", "Tuple", None}


@dataclass(frozen=True)
class Operation:
    """A function with a certain number of arguments."""

    head: str
    """As the language's terms have it."""
    typings: tuple[tuple[Type, ...], ...]
    """Each has the types of the arguments, and then of the result."""
    counted_as: str | None = None
    """Its name among the built-in functions. None for a function of the user's."""

    @staticmethod
    def own(name: str, arity: int) -> "Operation":
        return Operation(name, ((ANY,) * (arity + 1),))

    @property
    def arity(self) -> int:
        return len(self.typings[0]) - 1

    def bits(self, prior: Prior) -> float:
        """Its cost, by how often real code uses it, and by the function's own words."""
        if self.counted_as is None:
            return _OF_ONES_OWN
        rarity = max(0.0, log2(_MOST_USES / prior.count(self.counted_as)))
        tempered = max(_TEMPERING * rarity, rarity - _MOST_TEMPERED)
        return max(0.0, tempered - _WORTH_OF_A_LIFT * prior.lift(self.counted_as))

    def result(self, arguments: Sequence[Type]) -> Type | None:
        """What it gives for arguments of these types. None if it does not take them."""
        for *takes, gives in self.typings:
            if all(map(fits, arguments, takes)):
                return substitute(gives, dict(_bindings(takes, arguments)))
        return None


def built_in(head_of: Callable[[Primitive], str | None]) -> tuple[Operation, ...]:
    """The built-in functions on everyday types, of those that `head_of` can name."""
    found = []
    for name, primitive in BUILTINS.items():
        head = head_of(primitive)
        for arity in (1, 2, 3):
            typings = tuple(filter(_is_everyday, primitive.typings(arity))) if head else ()
            if head and typings:
                found.append(Operation(head, typings, name))
    return tuple(found)


def _is_everyday(typing: tuple[Type, ...]) -> bool:
    return all(part.head in _KNOWN_TYPES for type_ in typing for part in subterms(type_))


def _bindings(patterns: Iterable[Type], types: Iterable[Type]) -> Iterator[tuple[Term, Type]]:
    for pattern, type_ in zip(patterns, types, strict=False):
        if isinstance(pattern, Var):
            yield pattern, type_
        else:
            yield from _bindings(pattern.args, type_.args)
