"""Edits that put an operator round an expression.

range(n)  ->  range(n + 1)          f(a[1:], b)  ->  f(a[1:], b[1:])          r * 2  ->  r * 2 * pi
"""

from collections.abc import Iterator
from math import log2

from refold.synthesis.repair.edits.replacements import OTHER_TYPE
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.oddities import IDLE
from refold.synthesis.repair.place import Option, Place, Role
from refold.synthesis.repair.shown_types import is_sequence, item_of
from refold.terms.spelling import integer
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, app, subterms
from refold.terms.types import ANY, BOOL, INT, NUMBERS, STR
from refold.terms.values import CONTAINERS, is_list, make_list, parts_of

_ONE = Lit(1)
_ARITHMETIC = {Op.ADD: 0, Op.SUB: 0, Op.MUL: 0.5, Op.FLOOR_DIV: 1.5, Op.MOD: 1.5, Op.DIV: 1.5}
_FROM_THE_LEFT = Op.SUB, Op.FLOOR_DIV, Op.DIV, Op.MOD
_MOST_ITEMS = 20


def small_steps(place: Place, materials: Materials) -> Iterator[Option]:
    """One more or less, the opposite, or a sequence without one end."""
    term, type_ = place.term, place.type
    if isinstance(term, Lit):
        return
    if place.role is Role.TEST or type_ is BOOL:
        yield app(Op.NOT, term), 0.5
    elif type_ in NUMBERS or type_ is ANY:
        has_an_offset = term.head in (Op.ADD, Op.SUB) and integer(term.args[1]) is not None
        if not has_an_offset:
            bits = 0 if type_ is INT else 1.5
            yield from ((app(operator, term, _ONE), bits) for operator in (Op.ADD, Op.SUB))
        yield app(Op.NEG, term), 2
    elif is_sequence(type_):
        yield from ((new, 1.5) for new in _usual_slices(term))
    if term.head is Op.SLICE:
        yield from ((new, 1) for new in _usual_slices(term.args[0]))
        for position, bound in (1, _ONE), (2, Lit(-1)), (3, Lit(-1)), (3, Lit(2)):
            if term.args[position] is NONE:
                yield _with(term, position, bound), 1


def operations(place: Place, materials: Materials) -> Iterator[Option]:
    """An operator with a further operand."""
    if place.type in NUMBERS:
        yield from _arithmetic(place, materials)
    elif is_sequence(place.type) and not isinstance(place.term, Lit):
        yield from _cuts(place, materials)
    if is_sequence(place.type):
        yield from _extensions(place, materials)
    elif place.type.head == "Set":
        for part in materials.parts(place, place.type):
            for operator in Op.SUB, Op.UNION, Op.INTERSECTION:
                yield app(operator, place.term, part.term), part.bits


def _arithmetic(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    for part in materials.parts(place, place.type):
        other = part.term
        if other is Lit(0) or (isinstance(term, Lit) and isinstance(other, Lit)):
            continue
        for operator, bits in _ARITHMETIC.items():
            if isinstance(term, Lit):
                yield app(operator, other, term), bits + part.bits + 0.5
            elif other not in IDLE[operator]:
                yield app(operator, term, other), bits + part.bits
                if operator in _FROM_THE_LEFT:
                    yield app(operator, other, term), bits + part.bits + 1
        if (integer(other) or 0) > 1:
            yield app(Op.POW, term, other), 0.5 + part.bits
    for whole in materials.variables(place) if place.type is INT else ():
        if is_sequence(whole.type):
            yield app(Op.INDEX, whole.term, term), whole.bits


def _cuts(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    for part in materials.parts(place, INT):
        if part.type is not INT:
            continue
        yield app(Op.INDEX, term, part.term), part.bits + (0 if place.type is STR else 1)
        if term.head is Op.SLICE:
            empty = (position for position in (1, 2, 3) if term.args[position] is NONE)
            yield from ((_with(term, position, part.term), part.bits - 1) for position in empty)
        elif part.term is not Lit(0):
            yield _slice(term, start=part.term), part.bits
            yield _slice(term, stop=part.term), part.bits


def _extensions(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    others = [(part.term, part.bits) for part in materials.parts(place, place.type)]
    if place.type is not STR:
        items = materials.parts(place, item_of(place.type) or ANY)
        others += ((app(Op.CONS, part.term, NIL), part.bits + 1) for part in items)
    for other, bits in others:
        if other not in (NIL, Lit("")) and not (isinstance(term, Lit) and isinstance(other, Lit)):
            yield app(Op.ADD, term, other), bits + 0.5
            yield app(Op.ADD, other, term), bits + 1
    if not isinstance(term, Lit):
        yield app(Op.CONS, term, NIL), OTHER_TYPE


def _is_of_constants(term: Term) -> bool:
    return all(isinstance(node, Lit) or node.head in CONTAINERS for node in subterms(term))


def further_items(place: Place, materials: Materials) -> Iterator[Option]:
    """A collection of constants may lack one that a failing example has."""
    if place.term.head not in (Op.TUPLE, Op.SET, Op.CONS) or not _is_of_constants(place.term):
        return
    items = list(parts_of(place.term))
    types = set(map(materials.type_of, items))
    missing = [
        one for one in materials.given if one not in items and materials.type_of(one) in types
    ]
    for item in missing[:_MOST_ITEMS]:
        longer = [*items, item]
        whole = make_list(longer) if is_list(place.term) else place.term.with_args(longer)
        yield whole, log2(len(missing)) / 2


def _usual_slices(whole: Term) -> list[Term]:
    return [_slice(whole, start=_ONE), _slice(whole, stop=Lit(-1)), _slice(whole, step=Lit(-1))]


def _slice(whole: Term, start: Term = NONE, stop: Term = NONE, step: Term = NONE) -> Term:
    return App(Op.SLICE, (whole, start, stop, step))


def _with(term: Term, position: int, arg: Term) -> Term:
    return term.with_args((*term.args[:position], arg, *term.args[position + 1 :]))
