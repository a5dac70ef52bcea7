"""Edits that put something else in an expression's place: a part of itself, or of the function.

sorted(xs)[0]  ->  xs[0]          total / n  ->  total / count          x != last  ->  x != xs[i]
"""

from collections import Counter
from collections.abc import Iterator

from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place, Role
from refold.synthesis.repair.shown_types import fits
from refold.terms.matching import substitute
from refold.terms.term import COMPARISONS, NIL, NONE, App, Lit, Op, Term, Var
from refold.terms.types import ANY
from refold.terms.values import make_list
from refold.terms.walk import outside_in

OTHER_TYPE = 2.0
"""What it costs more to change the type that a place has."""

_DEEPER = 2.0
_DEEPEST = 3
_LARGEST_REPLACED, _LARGEST_RENAMED = 12, 40
_FOR_A_LOST_NODE = 0.15


def other_variables(place: Place, materials: Materials) -> Iterator[Option]:
    if isinstance(place.term, Var):
        for part in materials.variables(place):
            if not fits(part.type, place.type):
                yield part.term, part.bits + OTHER_TYPE
        yield from ((part.term, part.bits) for part in materials.variables(place, place.type))


def renamings(place: Place, materials: Materials) -> Iterator[Option]:
    """Throughout an expression, one variable becomes another, or two change places."""
    term = place.term
    if term.size > _LARGEST_RENAMED:
        return
    uses = Counter(node for node in outside_in(term) if node in place.scope)
    for name, count in uses.items():
        for part in materials.variables(place, place.scope[name]):
            if count > 1:
                yield substitute(term, {name: part.term}), part.bits
            if part.term in uses:
                yield substitute(term, {name: part.term, part.term: name}), 0.5


def other_expressions(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    if term.size > _LARGEST_REPLACED or (term is NONE and place.parent.head is not Op.SLICE):
        return
    wanted = ANY if place.role is Role.TEST else place.type
    for part in (*materials.parts(place, wanted), *materials.neighbours(place, wanted)):
        yield part.term, part.bits + _lost(term.size - 1) + (1 if term.args else 0)


def removals(place: Place, materials: Materials) -> Iterator[Option]:
    """An operation gives way to one of its operands, or to something further down in them."""
    term = place.term
    takes_any_type = place.role is Role.TEST and term.head not in COMPARISONS
    level = [term]
    for depth in range(_DEEPEST):
        level = [arg for node in level for arg in node.args]
        for part in filter(materials.is_expression, level):
            is_alike = takes_any_type or fits(materials.type_of(part), place.type)
            if is_alike or not depth:
                bits = depth * _DEEPER + _lost(term.size - part.size - 1)
                is_bare = isinstance(part, Lit) and not isinstance(term, Lit)
                yield part, bits + (0 if is_alike else OTHER_TYPE) + (1 if is_bare else 0)
    yield from ((shorter, 0) for shorter in _with_an_item_less(term))


def _with_an_item_less(term: Term) -> Iterator[Term]:
    args = term.args
    match term:
        case App(Op.CONS):
            items = []
            while term.head is Op.CONS:
                items.append(term.args[0])
                term = term.args[1]
            if term is NIL or len(items) > 1:
                yield from (make_list(items[:i] + items[i + 1 :], term) for i in range(len(items)))
        case App(Op.SLICE):
            if sum(bound is not NONE for bound in args[1:]) > 1:
                yield from (term.with_args((*args[:i], NONE, *args[i + 1 :])) for i in (1, 2, 3))
        case App(Op.DICT):
            yield from (term.with_args(args[:i] + args[i + 2 :]) for i in range(0, len(args), 2))
        case App(Op.TUPLE | Op.SET) if len(args) > 2:
            yield from (term.with_args(args[:i] + args[i + 1 :]) for i in range(len(args)))


def _lost(nodes: int) -> float:
    """What someone has written is mostly needed, so it costs more to lose more of it."""
    return min(3.0, _FOR_A_LOST_NODE * nodes)
