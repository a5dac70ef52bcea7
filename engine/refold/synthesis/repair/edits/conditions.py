"""The tests that an edit may bring in, and the edits that narrow, widen or replace a test.

if x > 0  ->  if x > 0 and x % 2 != 0
"""

from collections.abc import Iterator
from itertools import permutations

from refold.synthesis.repair.materials import Materials, Part
from refold.synthesis.repair.place import Option, Place, Role
from refold.synthesis.repair.shown_types import fits, item_of, type_of_term
from refold.terms.term import NONE, Lit, Op, Term, app
from refold.terms.types import ANY, BOOL, INT, NUMBERS, STR

_ZERO, _TWO = Lit(0), Lit(2)
_WITH_A_CONSTANT = {Op.EQ: 0, Op.NE: 0.5, Op.LT: 0.5, Op.GT: 0.5, Op.LE: 1, Op.GE: 1}
_DEAREST_OPERAND = 3.5
_DEAREST = 5.0
_MEMBERSHIP = Op.IN, Op.NOT_IN
_REPLACED = 2.0
_LARGEST_RESULT, _DEAREST_RESULT = 3, 1.5


def conditions(place: Place, materials: Materials) -> list[Option]:
    """Small tests on what is at hand in a place, the likeliest first."""
    parts = [*materials.variables(place), *materials.expressions(place)]
    parts = [part for part in parts if part.bits <= _DEAREST_OPERAND]
    found = [test for part in parts for test in _of_one(part, materials)]
    pairs = (
        pair for pair in permutations(parts, 2) if pair[0].bits + pair[1].bits < _DEAREST - 0.5
    )
    found += (test for pair in pairs for test in _of_two(*pair))
    return sorted((test for test in found if test[1] <= _DEAREST), key=lambda test: test[1])


def other_tests(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    if not is_a_test(place):
        return
    for test, bits in conditions(place, materials):
        for operator in Op.AND, Op.OR:
            yield app(operator, term, test), bits
            if _may_fail(term):
                yield app(operator, test, term), bits + 0.25
        yield test, bits + _REPLACED


def is_a_test(place: Place) -> bool:
    """What stands under a `not` is left to the place above it."""
    gives_a_truth = place.type is BOOL and not isinstance(place.term, Lit)
    return (place.role is Role.TEST or gives_a_truth) and place.parent.head is not Op.NOT


def _may_fail(test: Term) -> bool:
    """Whether it may need a guard before it, as `xs[i] > 0` does."""
    return any(arg.args for arg in test.args) or isinstance(test.head, str)


def _of_one(part: Part, materials: Materials) -> Iterator[Option]:
    term, type_, bits = part
    if type_ in NUMBERS or type_ is STR:
        for constant in materials.constants(type_):
            for operator, own in _WITH_A_CONSTANT.items():
                if type_ is not STR or operator in (Op.EQ, Op.NE):
                    yield app(operator, term, constant.term), bits + own + constant.bits
    if type_ is STR:
        sets = (one for one in materials.constants(STR) if _has_several(one.term))
        yield from (
            (app(op, term, one.term), bits + one.bits) for one in sets for op in _MEMBERSHIP
        )
    if type_ is INT:
        rest = app(Op.MOD, term, _TWO)
        yield from ((app(operator, rest, _ZERO), bits + 1.5) for operator in (Op.EQ, Op.NE))
    elif type_ not in NUMBERS:
        yield from ((term, bits + 0.5), (app(Op.NOT, term), bits))
    if type_ is ANY or NONE in materials.given:
        yield from ((app(operator, term, NONE), bits) for operator in (Op.EQ, Op.NE))
    for operation in materials.operations:
        is_own = operation.counted_as is None
        if operation.arity == 1 and (is_own or (type_ is STR and operation.result([STR]) is BOOL)):
            cost = bits + 1 + operation.bits(materials.prior) / 2
            yield app(operation.head, term), cost
            yield app(Op.NOT, app(operation.head, term)), cost + 0.5


def _has_several(text: Term) -> bool:
    return isinstance(text, Lit) and len(str(text.value)) > 1


def _of_two(a: Part, b: Part) -> Iterator[Option]:
    bits = a.bits + b.bits
    if ANY in (a.type, b.type):
        return
    if fits(a.type, b.type):
        yield app(Op.EQ, a.term, b.term), bits + 0.5
        yield app(Op.NE, a.term, b.term), bits + 1
    if a.type in NUMBERS and b.type in NUMBERS:
        yield app(Op.LT, a.term, b.term), bits + 1
        yield app(Op.LE, a.term, b.term), bits + 1.5
        if a.type is b.type is INT:
            yield app(Op.EQ, app(Op.MOD, a.term, b.term), _ZERO), bits + 2.5
    elif (item := item_of(b.type)) and fits(a.type, item):
        yield app(Op.IN, a.term, b.term), bits + 1
        yield app(Op.NOT_IN, a.term, b.term), bits + 1


def special_results(place: Place, materials: Materials) -> list[Option]:
    """What a new case might give: mostly the one value, or the variable, that the failures expect.

    If they have no value at all, it may be the missing base case of a recursion.
    """
    misses = materials.misses
    expected = list(dict.fromkeys(miss.expected for miss in misses))
    found: list[Option] = []
    if len(expected) == 1 and expected[0] is not None and expected[0].size <= _LARGEST_RESULT:
        if _is_usual(expected[0]):
            found.append((expected[0], 0))
        elif misses[1:]:  # or the case would only restate its example
            found.append((expected[0], 2.5))
    if all(miss.expected in (miss.inputs or ()) for miss in misses):
        found += ((part.term, 0.5 + part.bits) for part in materials.variables(place))
    if expected[0] is not None and all(miss.actual is None for miss in misses):
        type_ = type_of_term(expected[0])
        parts = *materials.constants(type_), *materials.variables(place, type_)
        found += ((part.term, 0.5 + part.bits) for part in parts if part.bits <= _DEAREST_RESULT)
    return found


def _is_usual(value: Term) -> bool:
    """Whether special cases often give it, as they do nothing, a truth value or -1."""
    if isinstance(value, Lit):
        return value.value in (0, 1, -1, "", None)
    return not value.args
