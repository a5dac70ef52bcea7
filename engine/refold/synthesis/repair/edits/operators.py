"""Edits that keep an operation's operands: another operator, another order, other parentheses.

a < b  ->  a <= b          f(a, b)  ->  f(b, a)          a - b // 2  ->  (a - b) // 2
"""

from collections.abc import Iterator
from itertools import combinations

from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place
from refold.synthesis.repair.shown_types import fits
from refold.terms.term import COMPARISONS, App, Head, Op, app
from refold.terms.types import ANY, BOOL, INT, NUMBERS

ARITHMETIC = Op.ADD, Op.SUB, Op.MUL, Op.FLOOR_DIV, Op.DIV, Op.MOD, Op.POW
BITWISE = Op.INTERSECTION, Op.UNION, Op.XOR

_CONFUSED = [
    {Op.LT, Op.LE},
    {Op.GT, Op.GE},
    {Op.LT, Op.GT},
    {Op.LE, Op.GE},
    {Op.EQ, Op.NE},
    {Op.ADD, Op.SUB},
    {Op.DIV, Op.FLOOR_DIV},
    {Op.AND, Op.OR},
    {Op.IN, Op.NOT_IN},
]
_SAME_FAMILY, _OTHER_FAMILY = 1.5, 4.0
_COMMUTING = {Op.EQ, Op.NE, Op.MUL, Op.LT, Op.LE, Op.GT, Op.GE, *BITWISE, "min", "max"}
"""Swapping their operands does nothing, or no more than another operator does."""
_EQUALITIES, _ORDERINGS = (Op.EQ, Op.NE), (Op.LT, Op.LE, Op.GT, Op.GE)
_GROUPED = {*ARITHMETIC, *BITWISE, Op.AND, Op.OR}
_MOST_ARGUMENTS = 5


def alternatives(operator: Head | None) -> Iterator[tuple[Op, float]]:
    """The operators that may have been meant for one, each with its cost."""
    families = COMPARISONS, ARITHMETIC, BITWISE, (Op.AND, Op.OR), (Op.IN, Op.NOT_IN)
    for family in (family for family in families if operator in family):
        for other in family:
            if other is not operator:
                yield other, 0 if {operator, other} in _CONFUSED else _SAME_FAMILY
    if operator in BITWISE:
        yield from ((other, _OTHER_FAMILY - 1) for other in ARITHMETIC)
    elif operator in ARITHMETIC:
        yield from ((other, _OTHER_FAMILY) for other in BITWISE)
    elif operator in _EQUALITIES:
        yield (Op.IN if operator is Op.EQ else Op.NOT_IN), _OTHER_FAMILY - 1
    elif operator in (Op.IN, Op.NOT_IN):
        yield (Op.EQ if operator is Op.IN else Op.NE), _OTHER_FAMILY - 1


def other_operators(place: Place, materials: Materials) -> Iterator[Option]:
    term = place.term
    is_of_numbers = all(fits(materials.type_of(arg), INT) for arg in term.args)
    for operator, bits in alternatives(term.head):
        if term.head in _EQUALITIES and operator in _ORDERINGS and not is_of_numbers:
            bits = _OTHER_FAMILY
        if operator not in BITWISE or place.type in (INT, BOOL, ANY) or place.type.head == "Set":
            yield App(operator, term.args), bits


def other_orders(place: Place, materials: Materials) -> Iterator[Option]:
    term, args = place.term, place.term.args
    if term.head in _COMMUTING or (term.head is Op.ADD and place.type in NUMBERS):
        return
    movable = [i for i, arg in enumerate(args) if materials.is_expression(arg)]
    if term.head is Op.IF or term.head is Op.SLICE:
        movable = [1, 2]
    for i, j in combinations(movable[:_MOST_ARGUMENTS], 2):
        swapped = list(args)
        swapped[i], swapped[j] = args[j], args[i]
        is_alike = fits(materials.type_of(args[i]), materials.type_of(args[j]))
        yield term.with_args(swapped), 0 if is_alike else 1


def other_groupings(place: Place, materials: Materials) -> Iterator[Option]:
    """Parentheses that open or close in another place. They may be those of a call."""
    match place.term:
        case App(outer, (left, right)) if outer in _GROUPED:
            if left.head in _GROUPED and len(left.args) == 2:
                yield left.with_args((left.args[0], app(outer, left.args[1], right))), 0
            if right.head in _GROUPED and len(right.args) == 2:
                yield right.with_args((app(outer, left, right.args[0]), right.args[1])), 0
            if left.args and materials.is_expression(last := left.args[-1]):
                yield left.with_args((*left.args[:-1], app(outer, last, right))), 1
    match place.term:
        case App(head, (*others, App(inner, (left, right)))) if inner in _GROUPED:
            yield app(inner, app(head, *others, left), right), 1
