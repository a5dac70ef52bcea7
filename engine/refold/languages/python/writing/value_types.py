"""The types of values, as the Python writer tells them apart.

    [1, 2.5]                List[Float]
    [(1, 2), (3,)]          List[Tuples[Int]]
    {"a": 1, "b": None}     Dict[Str, Int | None]
    []                      List[?]

`Any` is for values that are known to be mixed, and `?` for those of which nothing is known.
"""

from collections.abc import Sequence
from functools import reduce

from refold.terms.term import App, Lit, Op, Term, app, is_constructor
from refold.terms.types import ANY, FLOAT, NUMBERS, STR, Type, list_of
from refold.terms.values import class_of
from refold.terms.walk import bottom_up

UNKNOWN: Type = App("?")
NONE_TYPE = App("None")
TUPLES = "Tuples"
"""The head of the type of tuples of any length."""
MUTABLE = "List", "Set", "Dict"


def type_of_values(values: Sequence[Term]) -> Type:
    return _common_of([bottom_up(value, type_of_node) for value in values])


def type_of_node(node: Term, args: Sequence[Type]) -> Type:
    """The type of a literal or a display, from those of its parts. Of all else, `UNKNOWN`."""
    match node:
        case Lit():
            return App(str(class_of(node)))
        case App(Op.NIL):
            return list_of(UNKNOWN)
        case App(Op.CONS):
            return list_of(common(args[0], item_of(args[1])))
        case App(Op.TUPLE):
            return App("Tuple", tuple(args))
        case App(Op.SET):
            return app("Set", _common_of(args))
        case App(Op.DICT):
            return app("Dict", _common_of(args[::2]), _common_of(args[1::2]))
        case App(head) if is_constructor(head):
            return App(head)
    return UNKNOWN


def common(a: Type, b: Type) -> Type:
    """The type that covers both."""
    if a is b or UNKNOWN in (a, b):
        return b if a is UNKNOWN else a
    if (present(a), present(b)) != (a, b):
        return optional(common(present(a), present(b)))
    if a in NUMBERS and b in NUMBERS:
        return FLOAT
    if a.head == b.head and len(a.args) == len(b.args) and a.head is not None:
        return a.with_args(map(common, a.args, b.args))
    if {a.head, b.head} <= {"Tuple", TUPLES}:
        return app(TUPLES, common(item_of(a), item_of(b)))
    return ANY


def _common_of(types: Sequence[Type]) -> Type:
    return reduce(common, types, UNKNOWN)


def optional(type_: Type) -> Type:
    return type_ if type_ is ANY else app(Op.UNION, present(type_), NONE_TYPE)


def present(type_: Type) -> Type:
    """The type without None."""
    if type_ is NONE_TYPE:
        return UNKNOWN
    return type_.args[0] if type_.head is Op.UNION else type_


def item_of(whole: Type) -> Type:
    """The type of what a loop over such a value gets."""
    whole = present(whole)
    if whole in (STR, ANY):
        return whole
    if whole.head == "Tuple":
        return _common_of(whole.args)
    return whole.args[0] if whole.head in (*MUTABLE, TUPLES) else UNKNOWN
