"""Edits of calls: another function, an argument more or less, or a call put round an expression.

min(xs)  ->  max(xs)          range(n)  ->  range(1, n)          a - b  ->  abs(a - b)
"""

from collections.abc import Iterator

from refold.synthesis.repair.edits.replacements import OTHER_TYPE
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place, Role
from refold.synthesis.repair.shown_types import fits, item_of
from refold.terms.term import COMPARISONS, App, Lit, Op, app
from refold.terms.types import ANY, STR, Type

_CONFUSED = [
    group.split()
    for group in (
        "min max",
        "any all",
        "sum len",
        "floor ceil round int",
        "sorted reversed set",
        "upper lower swapcase capitalize title",
        "isupper islower isalpha isdigit isalnum",
        "startswith endswith",
        "strip lstrip rstrip",
        "find rfind index count",
        "keys values items",
        "list set tuple",
        "int float",
        "ord chr",
    )
]
_UNRELATED = 2.5
_FOR_ONES_OWN = 8.0
"""A built-in function in place of the user's own evades the slip, and does not mend it."""
_FOR_AN_ARGUMENT = 1.0
_DEAREST_WITH_AN_ARGUMENT = 3.5


def other_functions(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    old = next((one for one in materials.operations if one.head == term.head), None)
    if old is None:
        return
    types = list(map(materials.type_of, term.args))
    name = _last_name(str(term.head))
    related = {other for group in _CONFUSED if name in group for other in group}
    for operation in materials.operations:
        if operation.arity != len(types):
            continue
        bits = operation.bits(materials.prior)
        if operation.counted_as and not old.counted_as:
            bits += _FOR_ONES_OWN
        if _last_name(operation.head) in related:
            yield App(operation.head, term.args), bits / 3
        elif gives := operation.result(types):
            yield App(operation.head, term.args), _UNRELATED + bits / 2 + _clash(gives, place)


def other_arguments(place: Place, materials: Materials) -> Iterator[Option]:
    term, args = place.term, place.term.args
    for operation in materials.operations:
        if operation.head != term.head:
            continue
        if operation.arity == len(args) - 1:
            yield from ((term.with_args(args[:i] + args[i + 1 :]), 0) for i in range(len(args)))
        elif operation.arity == len(args) + 1:
            for part in (*materials.parts(place), *materials.neighbours(place)):
                for new in (*args, part.term), (part.term, *args):
                    types = [part.type if x is part.term else materials.type_of(x) for x in new]
                    if operation.result(types):
                        yield term.with_args(new), _FOR_AN_ARGUMENT + part.bits


def wrappings(place: Place, materials: Materials) -> Iterator[Option]:
    if isinstance(place.term, Lit):
        return
    for operation in materials.operations:
        if operation.arity == 1 and (gives := operation.result([place.type])):
            bits = operation.bits(materials.prior) + _clash(gives, place)
            yield app(operation.head, place.term), bits + (2 if place.type is ANY else 0)


def wrappings_of_both_sides(place: Place, materials: Materials) -> Iterator[Option]:
    """Two things are compared in another form, as in `a.lower() == b.lower()`."""
    term = place.term
    if term.head not in (*COMPARISONS, Op.IN, Op.NOT_IN):
        return
    types = list(map(materials.type_of, term.args))
    for operation in materials.operations:
        if operation.arity == 1 and all(operation.result([type_]) for type_ in types):
            sides = (app(operation.head, side) for side in term.args)
            yield term.with_args(sides), operation.bits(materials.prior)


def wrappings_with_an_argument(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    if isinstance(term, Lit) or place.type is ANY:
        return
    parts = [part for part in materials.parts(place) if part.term is not term]
    for operation in materials.operations:
        bits = operation.bits(materials.prior) if operation.arity == 2 else None
        if bits is None or bits > _DEAREST_WITH_AN_ARGUMENT:
            continue
        after = {t: operation.result([place.type, t]) for t in {part.type for part in parts}}
        before = {t: operation.result([t, place.type]) for t in after}
        for part in parts:
            if gives := after[part.type]:
                yield app(operation.head, term, part.term), bits + part.bits + _clash(gives, place)
            elif gives := before[part.type]:
                yield app(operation.head, part.term, term), bits + part.bits + _clash(gives, place)


def _last_name(head: str) -> str:
    return head.rpartition(".")[2]


def _clash(gives: Type, place: Place) -> float:
    """What it costs that a place gets another type. One collection may well do for another."""
    if fits(gives, place.type) or place.role is Role.TEST:
        return 0
    own, other = item_of(gives), item_of(place.type)
    if own and other and fits(own, other):
        return 1 if STR in (gives, place.type) else 0
    return OTHER_TYPE
