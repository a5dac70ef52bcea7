"""How the values of a parameter or a result are recoded for the learners, which loop over lists.

In `[(1, 3), (5, 6, 7)]` the tuples have several lengths, so they are sequences and not records. Its
shape is a list that is kept, of tuples that are listed. The learners see `[[1, 3], [5, 6, 7]]`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from itertools import cycle

from refold.terms.term import App, Lit, Op, Term
from refold.terms.values import class_of, from_python, is_list, make_list, parts_of
from refold.terms.walk import rewrite

SEQUENCES = frozenset({"List", "Set", "Str", "Tuple"})


class Coding(Enum):
    KEPT = auto()
    TUPLE = auto()
    """A tuple is learned as a list."""
    NESTED = auto()
    """So is each tuple inside it, at any depth."""
    MIXED = auto()
    """Sequences of several classes are all learned as lists."""
    UNORDERED = auto()
    """A list whose order does not matter is learned as a set."""


@dataclass(frozen=True)
class Shape:
    coding: Coding = Coding.KEPT
    parts: tuple["Shape", ...] = ()
    """One for each field of a tuple that is kept. Otherwise one for all items or values."""

    @property
    def is_kept(self) -> bool:
        """Whether nothing is recoded, at any depth."""
        return self.coding is Coding.KEPT and all(part.is_kept for part in self.parts)

    def encoded(self, value: Term) -> Term:
        """The value as the learners see it."""
        if self.is_kept or class_of(value) not in (*SEQUENCES, "Dict"):
            return value
        match self.coding:
            case Coding.NESTED:
                return rewrite(value, _tuple_as_list)
            case Coding.UNORDERED:
                return from_python(frozenset(parts_of(value)))
            case Coding.TUPLE | Coding.MIXED:
                value = make_list(items_in(value))
        return self._with_parts(value, Shape.encoded)

    def decoded(self, value: Term) -> Term:
        """The inverse of `encoded`. Where the classes were mixed, a list stays a list."""
        if self.is_kept or value.head is None:
            return value
        match self.coding:
            case Coding.NESTED if is_list(value):
                return App(Op.TUPLE, tuple(map(self.decoded, parts_of(value))))
            case Coding.UNORDERED:
                return make_list(list(parts_of(value)))
            case Coding.TUPLE:
                return App(Op.TUPLE, tuple(parts_of(self._with_parts(value, Shape.decoded))))
        return self._with_parts(value, Shape.decoded)

    def _with_parts(self, value: Term, convert: Callable[["Shape", Term], Term]) -> Term:
        shapes = self.parts or (Shape(),)
        if value.head is Op.DICT:
            shapes = Shape(), *shapes
        parts = list(map(convert, cycle(shapes), parts_of(value)))
        return make_list(parts) if is_list(value) else value.with_args(parts)


def items_in(sequence: Term) -> list[Term]:
    """The items of a list, a tuple or a set, or the characters of a string."""
    match sequence:
        case Lit(str(text)):
            return [Lit(character) for character in text]
    return list(parts_of(sequence))


def _tuple_as_list(node: Term) -> Term:
    return make_list(node.args) if node.head is Op.TUPLE else node
