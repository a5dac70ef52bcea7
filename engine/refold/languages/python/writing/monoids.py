"""The ways of combining results in which brackets do not matter, so that a loop can do it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce

from refold.languages.python.writing.constructs import Py, occurs
from refold.primitives.registry import PRIMITIVES
from refold.terms.term import NIL, Lit, Op, Term, app
from refold.terms.types import FLOAT, INT
from refold.terms.values import class_of

Classes = Mapping[Term, str | None]
"""Of the values of variables, where examples show them."""

_LISTS = Op.CONS, Op.SPLICE, Py.EACH


@dataclass(frozen=True)
class Monoid:
    """An associative operation with an identity, such as `+` and 0."""

    op: Op
    identity: Term
    commutes: bool
    total: str
    """The built-in that combines a list of values."""

    def operands(self, term: Term) -> list[Term]:
        """The parts that the operation joins: `a + (b + 0)` has `a` and `b`."""
        if term is self.identity:
            return []
        if self is LISTS and term.head is Op.CONS:
            return [single(term.args[0]), *self.operands(term.args[1])]
        if term.head is self.op or (self is LISTS and term.head is Op.ADD):
            return [operand for part in term.args for operand in self.operands(part)]
        return [term]

    def joined(self, parts: Sequence[Term]) -> Term:
        """The term that joins these parts."""
        parts = [operand for part in parts for operand in self.operands(part)]
        return reduce(lambda a, b: app(self.op, a, b), parts) if parts else self.identity

    def reduced(self, values: Term) -> Term:
        """The call that joins all the items of a list, such as `sum(values)`."""
        if self is TEXTS:
            return app(self.total, self.identity, values)
        return app(self.total, values, NIL) if self is LISTS else app(self.total, values)

    def around(self, hole: Term, term: Term) -> tuple[list[Term], list[Term]] | None:
        """The operands before and after the one place where the hole occurs."""
        parts = self.operands(term)
        if hole not in parts:
            return None
        before, after = parts[: parts.index(hole)], parts[parts.index(hole) + 1 :]
        if occurs(hole, *before, *after):
            return None
        return (before + after, []) if self.commutes else (before, after)


LISTS = Monoid(Op.SPLICE, NIL, False, "sum")
TEXTS = Monoid(Op.ADD, Lit(""), False, "join")
SUMS = Monoid(Op.ADD, Lit(0), True, "sum")
PRODUCTS = Monoid(Op.MUL, Lit(1), True, "prod")


def monoids_for(values: Sequence[Term], classes: Classes) -> list[Monoid]:
    """The monoids that may apply to values like these."""
    shown = {class_shown(value, classes) for value in values}
    if "List" in shown:
        return [LISTS]
    if "Str" in shown:
        return [TEXTS]
    return [SUMS, PRODUCTS]


def class_shown(term: Term, classes: Classes) -> str | None:
    """The class of the term's value, if its form or the examples show it."""
    if term.head in (Op.ADD, Op.SLICE, Op.IF):
        parts = term.args[:1] if term.head is Op.SLICE else term.args[-2:]
        return next(filter(None, (class_shown(part, classes) for part in parts)), None)
    if term.head in _LISTS:
        return "List"
    return classes.get(term) or _class_given(term) or class_of(term)


def _class_given(call: Term) -> str | None:
    """The class that a primitive always gives, if there is one. All numbers count as `Int`."""
    primitive = PRIMITIVES.get(call.head) if call.head else None
    if primitive is None:
        return None
    results = (types[-1] for types in primitive.typings(len(call.args)))
    classes = {INT.head if result is FLOAT else result.head for result in results}
    return str(classes.pop()) if len(classes) == 1 and None not in classes else None


def single(item: Term) -> Term:
    """The list of one item."""
    return app(Op.CONS, item, NIL)


def is_single(term: Term) -> bool:
    return term.head is Op.CONS and term.args[1] is NIL
