"""The types that a function's values show. They only keep hopeless edits from being tried.

They are coarse: a tuple, a range and a generator all count as lists. `ANY` is a type of which
nothing is known, and it goes with every other.
"""

from collections.abc import Collection, Iterator, Mapping, Set

from refold.terms.term import Lit, Op, Term, Var, app, is_constructor
from refold.terms.types import ANY, BOOL, FLOAT, INT, NUMBERS, STR, Type, list_of
from refold.terms.values import is_list

OTHER = app("Other")
"""Of all that no edit computes with, such as functions and records."""

_SCALARS: dict[type, Type] = {bool: BOOL, int: INT, float: FLOAT, str: STR, type(None): ANY}
_DEEPEST = 3


def type_of(value: object, depth: int = 0) -> Type:
    """The type of a Python value. A collection is judged by its first item."""
    if scalar := _SCALARS.get(type(value)):
        return scalar
    if depth == _DEEPEST:
        return ANY
    if isinstance(value, Mapping):
        key, held = next(iter(value.items()), (None, None))
        return app("Dict", type_of(key, depth + 1), type_of(held, depth + 1))
    if isinstance(value, Set):  # whose first item is not always the same
        types = {type_of(item, _DEEPEST) for item in value}
        return app("Set", types.pop() if len(types) == 1 else ANY)
    if isinstance(value, Collection):
        return list_of(type_of(next(iter(value), None), depth + 1))
    return list_of(ANY) if isinstance(value, Iterator) else OTHER


def type_of_term(value: Term, depth: int = 0) -> Type:
    if isinstance(value, Lit):
        return _SCALARS.get(type(value.value), OTHER)
    if depth == _DEEPEST:
        return ANY
    first, second, *_ = *(type_of_term(part, depth + 1) for part in value.args[:1]), ANY, ANY
    if is_list(value) or value.head is Op.TUPLE:
        return list_of(first)
    if value.head is Op.DICT:
        return app("Dict", first, type_of_term(value.args[1], depth + 1) if value.args else second)
    if value.head is Op.SET:
        return app("Set", first)
    return OTHER if is_constructor(value.head) else ANY


def joined(a: Type, b: Type) -> Type:
    """One type for the values of two. Where they clash, it is the first."""
    if a is b or b is ANY:
        return a
    if a is ANY:
        return b
    if a in NUMBERS and b in NUMBERS:
        return FLOAT
    return a.with_args(map(joined, a.args, b.args)) if a.head == b.head else a


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value of one type may stand for one of the other, which may have variables."""
    if given is wanted or given is ANY or wanted is ANY:
        return True
    if isinstance(given, Var) or isinstance(wanted, Var):
        return True
    if given in NUMBERS:
        return wanted in NUMBERS
    return given.head == wanted.head and all(map(fits, given.args, wanted.args))


def item_of(type_: Type) -> Type | None:
    """The type of what a loop over such a value gives. None if there is no such loop."""
    if type_ is STR or type_ is ANY:
        return type_
    return type_.args[0] if type_.args else None


def is_sequence(type_: Type) -> bool:
    return type_ is STR or type_.head == "List"
