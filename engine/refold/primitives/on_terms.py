"""Built-in operations on terms as they are, without a copy to Python.

A copy would turn a linear recursion over a list into a quadratic one. Each function here returns
None to leave a case to Python.
"""

from collections.abc import Callable
from itertools import islice

from refold.budget import Budget
from refold.terms.term import FALSE, NIL, TRUE, App, Lit, Op, Sym, Term, is_constructor
from refold.terms.values import (
    Refused,
    Symbolic,
    class_of,
    equal,
    is_list,
    is_value,
    items_of,
    make_list,
    parts_of,
    truth,
)
from refold.terms.walk import name_of

_NODES_PER_STEP = 4


def _cons(args: tuple[Term, ...], _: Budget) -> Term | None:
    if is_list(args[1]):
        return App(Op.CONS, args)
    if not is_value(args[1]):  # so that every chain of cells in a value ends in []
        return App(Op.SPLICE, (App(Op.CONS, (args[0], NIL)), args[1]))
    return None


def _concatenate(args: tuple[Term, ...], budget: Budget) -> Term | None:
    front, rest = args
    if not (is_list(front) and is_list(rest)):
        return None
    budget.spend(2 * front.spine)
    return make_list(list(items_of(front)), rest)


def _index(args: tuple[Term, ...], budget: Budget) -> Term | None:
    whole, key = args
    if whole.head is Op.DICT and key in whole.args[::2]:
        budget.spend(len(whole.args) // (8 * _NODES_PER_STEP))
        return whole.args[2 * whole.args[::2].index(key) + 1]
    if not (isinstance(key, Lit) and isinstance(key.value, int)):
        return None
    if is_list(whole):
        position = key.value + whole.spine if key.value < 0 else key.value
        if 0 <= position < whole.spine:
            budget.spend(position // _NODES_PER_STEP)
            return next(islice(items_of(whole), position, None))
    elif whole.head is Op.TUPLE or is_constructor(whole.head):
        if -len(whole.args) <= key.value < len(whole.args):
            return whole.args[key.value]
    else:
        return None
    raise Refused("the index is out of range")


def _slice(args: tuple[Term, ...], budget: Budget) -> Term | None:
    match args:
        case whole, Lit(int(start)), Lit(None), Lit(None) if start >= 0 and is_list(whole):
            budget.spend(min(start, whole.spine) // _NODES_PER_STEP)
            while start and whole.head is Op.CONS:
                whole, start = whole.args[1], start - 1
            return whole if is_list(whole) else None
    return None


def _length(args: tuple[Term, ...], _: Budget) -> Term | None:
    whole = args[0]
    return Lit(whole.spine) if is_list(whole) else None


def _contains(args: tuple[Term, ...], budget: Budget) -> Term | None:
    item, whole = args
    if not is_value(whole) or (isinstance(whole, Lit) and not is_value(item)):
        raise Symbolic
    if isinstance(whole, Lit) or is_constructor(whole.head):
        return None
    for other in whole.args[::2] if whole.head is Op.DICT else parts_of(whole):
        budget.spend()
        if equal(item, other):
            return TRUE
    return FALSE


def _lacks(args: tuple[Term, ...], budget: Budget) -> Term | None:
    found = _contains(args, budget)
    return found and Lit(found is FALSE)


def _is_instance(args: tuple[Term, ...], _: Budget) -> Term:
    value, wanted = args
    if not (is_value(value) or isinstance(value, Sym)):
        raise Symbolic
    name = name_of(wanted)
    if name is None:
        raise Refused("its second argument must name a built-in type or a constructor")
    return Lit(class_of(value) == name.capitalize() or class_of(value) == name)


ON_TERMS: dict[Op | str, Callable[[tuple[Term, ...], Budget], Term | None]] = {
    Op.NIL: lambda *_: NIL,
    Op.TUPLE: lambda args, _: App(Op.TUPLE, args),
    Op.EQ: lambda args, _: TRUE if equal(*args) else FALSE,
    Op.NE: lambda args, _: FALSE if equal(*args) else TRUE,
    Op.NOT: lambda args, _: FALSE if truth(*args) else TRUE,
    Op.CONS: _cons,
    Op.SPLICE: _concatenate,
    Op.ADD: _concatenate,
    Op.INDEX: _index,
    Op.SLICE: _slice,
    Op.IN: _contains,
    Op.NOT_IN: _lacks,
    "len": _length,
    "isinstance": _is_instance,
}
