"""The expressions on one node that a summary may have: its tests, and its own parts.

A bank keeps one expression for each behaviour. Where all names have one letter, that is `name in
wanted` and not `name == wanted`, and `list(name)` and not `[name]`. So the plain ones are added
here, and the others cost extra.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from operator import eq

from refold.primitives.primitive import X, Y
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Component, Expression, combine, cost_of
from refold.synthesis.search.recursion.favourites import applied, as_a_test, variable
from refold.synthesis.task_types import are_alike
from refold.terms.frozen import Value
from refold.terms.term import NIL, Op, app
from refold.terms.types import ANY, BOOL, INT, Type

_FOR_A_COMPUTED_PART, _FOR_A_DISPLAY = 4, 1
_USUAL_CONSTANT, _EQUALITY = 2, 3
"""Their whole costs. A parameter beside a tree is mostly there to be looked for."""

_PARTS_OF_PAIRS = 6

_EQUAL = Component(app(Op.EQ, X, Y), eq, (ANY, ANY), BOOL)
_PAIR = Component(app(Op.TUPLE, X, Y), lambda *parts: parts, (ANY, ANY), ANY)
_ALONE = Component(app(Op.CONS, X, NIL), lambda *parts: parts, (ANY,), ANY)


def tests(bank: Bank) -> list[Expression]:
    """Those that hold of some nodes and not of others, cheapest first."""
    found = [as_a_test(_priced(test), bank.vocabulary.prices) for test in bank.of(BOOL)]
    found[:0] = equalities(bank)
    bank.budget.spend(len(found))
    return sorted((t for t in found if {True, False} <= {*t.values[: bank.shown]}), key=cost_of)


def own_parts(bank: Bank, type_: Type, wanted: Sequence[Value] = ()) -> list[Expression]:
    """Those that give each of the wanted values at some node, cheapest first."""
    if type_ is BOOL:
        return tests(bank)
    alike = [one for own in bank.entries if are_alike(own, type_) for one in bank.of(own)]
    bank.budget.spend(len(alike))
    found = [_priced(one) for one in alike if one.uses]
    if are_alike(INT, type_):
        constants = map(bank.literal, (0, 1))
        found += [own.with_extra_cost(_USUAL_CONSTANT - own.cost) for own in constants]
    if type_.head == "List":
        items = (i for i, own in enumerate(bank.variables) if are_alike(own.type_, type_.args[0]))
        found += [applied(_ALONE, _FOR_A_DISPLAY, variable(bank, i)) for i in items]
    return sorted((one for one in found if all(v in one.values for v in wanted)), key=cost_of)


def entries(keys: Sequence[Expression], values: Sequence[Expression]) -> list[Expression]:
    """The likeliest pairs of a key and a value."""
    pairs = product(keys[:_PARTS_OF_PAIRS], values[:_PARTS_OF_PAIRS])
    return [combine(_PAIR, _FOR_A_DISPLAY, *pair) for pair in pairs]


def equalities(bank: Bank) -> Iterator[Expression]:
    for (i, one), (j, other) in combinations(enumerate(bank.variables), 2):
        if are_alike(other.type_, one.type_):
            test = applied(_EQUAL, 0, variable(bank, i), variable(bank, j))
            yield test.with_extra_cost(_EQUALITY - test.cost)


def _priced(part: Expression) -> Expression:
    """A field is plain, and so is one test or tuple of fields and constants."""
    operation = part.operation
    if part.is_given or not isinstance(operation, Component):
        return part
    is_flat = all(arg.is_given or not arg.args for arg in part.args)
    if is_flat and (operation.gives is BOOL or operation.template.head is Op.TUPLE):
        return part
    return part.with_extra_cost(_FOR_A_COMPUTED_PART)
