"""Writes conditions as people do. These rules come last, since others match the plainer forms.

0 > x                           x < 0
x >= low and high >= x          low <= x <= high
len(xs) == 0                    not xs
x == "a" or x == "b"            x in ("a", "b")
"""

from dataclasses import dataclass

from refold.languages.python.writing.constructs import Py, targets
from refold.languages.python.writing.inference import Types
from refold.languages.python.writing.value_types import present
from refold.terms.spelling import drop, integer
from refold.terms.term import FALSE, NIL, TRUE, App, Lit, Op, Term, app
from refold.terms.types import ANY, BOOL
from refold.terms.walk import rewrite, variables

TRUTH = "values.bool"

_MIRRORED = {Op.GT: Op.LT, Op.GE: Op.LE, Op.LT: Op.GT, Op.LE: Op.GE, Op.EQ: Op.EQ, Op.NE: Op.NE}
_EMPTY = NIL, Lit(""), App(Op.DICT), App(Op.SET), App(Op.TUPLE)
_CONVERSIONS = "list", "keys", "values", "items"
"""Their results are empty just when their arguments are."""


def with_plain_conditions(body: Term, types: Types) -> Term:
    return rewrite(body, _Conditions(types, frozenset(variables(*targets(body)))))


@dataclass(frozen=True)
class _Conditions:
    types: Types
    local: frozenset[Term]
    """The variables of loops and assignments."""

    def __call__(self, term: Term) -> Term:
        match term:
            case App(Op() as op, (left, right)) if op in _MIRRORED:
                if self._interest(right) > self._interest(left):
                    term = app(_MIRRORED[op], right, left)
                return self._emptiness(term) or self._without_constant(term) or term
            case App(Op.AND | Op.OR):
                return _chained(term) or _merged(term) or term
            case App(Op.NOT, (App(name, (value,)),)) if name == TRUTH:
                return app(Op.NOT, value)
            case App(name, (value,)) if name == TRUTH and self.types.of(value) is BOOL:
                return value
        return term

    def _interest(self, operand: Term) -> int:
        """The operand that varies most goes first: a local, then a parameter, then a constant."""
        if operand.ground:
            return 0
        return 1 if self.local.isdisjoint(variables(operand)) else 2

    def _emptiness(self, comparison: Term) -> Term | None:
        """A test of a value's truth, for a comparison that tells whether it is empty."""
        match comparison:
            case App(Op.EQ | Op.NE as op, (items, empty)) if empty in _EMPTY:
                if count := _dropped(items):
                    length = app("len", items.args[0])
                    return app(Op.LE if op is Op.EQ else Op.GT, length, Lit(count))
                type_ = self.types.of(items)
                if type_ is ANY or present(type_) is not type_:  # 0 and None are not ""
                    return None
                return _truth(items, op is Op.NE)
            case App(Op.EQ | Op.LE, (App("len", (items,)), Lit(0))):
                return _truth(items, False)
            case App(Op.LT, (App("len", (items,)), Lit(1))):
                return _truth(items, False)
            case App(Op.NE | Op.GT, (App("len", (items,)), Lit(0))):
                return _truth(items, True)
            case App(Op.GE, (App("len", (items,)), Lit(1))):
                return _truth(items, True)
        return None

    def _without_constant(self, comparison: Term) -> Term | None:
        """`done`, for `done == True`."""
        test, constant = comparison.args
        is_equality = comparison.head in (Op.EQ, Op.NE)
        if not (is_equality and constant in (TRUE, FALSE) and self.types.of(test) is BOOL):
            return None
        return test if (comparison.head is Op.EQ) == (constant is TRUE) else app(Op.NOT, test)


def _truth(items: Term, is_wanted: bool) -> Term:
    if items.head in _CONVERSIONS and items.args:
        items = items.args[0]
    return app(TRUTH if is_wanted else Op.NOT, items)


def _dropped(items: Term) -> int | None:
    """The `k` of `xs[k:]`, if the term is that and `k` is positive."""
    count = integer(items.args[1]) if items.head is Op.SLICE else None
    return count if count and count > 0 and items is drop(items.args[0], count) else None


def _chained(both: Term) -> Term | None:
    """`a < b <= c`, for two comparisons that put one value between two others."""
    first, second = map(_rising, both.args)
    if both.head is not Op.AND or not (first and second):
        return None
    for low, high in (first, second), (second, first):
        if low.args[1] is high.args[0] and not high.args[0].ground:
            return app(Py.CHAIN, low, high)
    return None


def _rising(comparison: Term) -> Term | None:
    """The comparison with `<` or `<=`."""
    match comparison:
        case App(Op.LT | Op.LE):
            return comparison
        case App(Op.GT | Op.GE as op, sides):
            return App(_MIRRORED[op], sides[::-1])
    return None


def _merged(tests: Term) -> Term | None:
    """One test, for two of the same value against different constants or classes."""
    match tests:
        case App(Op.OR, (App("isinstance", (a, first)), App("isinstance", (b, second)))) if a is b:
            return app("isinstance", a, app(Op.UNION, first, second))
        case App(Op.OR, (App("startswith" | "endswith" as name, (text, first)), second)):
            if second.head == name and second.args[0] is text and second.args[1].ground:
                firsts = first.args if first.head is Op.TUPLE else (first,)
                return app(name, text, app(Op.TUPLE, *firsts, second.args[1]))
    equal, among = (Op.EQ, Op.IN) if tests.head is Op.OR else (Op.NE, Op.NOT_IN)
    constants: list[Term] = []
    for test in tests.args:
        match test:
            case App(op, (_, Lit(str() | int()) as constant)) if op is equal:
                constants.append(constant)
            case App(op, (_, App(Op.TUPLE, several))) if op is among:
                constants += several
            case _:
                return None
    value, other = (test.args[0] for test in tests.args)
    return app(among, value, App(Op.TUPLE, tuple(constants))) if value is other else None
