"""Rules for the calls that consume a whole list.

len([x for x in xs if x > 0])               sum(1 for x in xs if x > 0)
len(unique(xs))                             len(set(xs))
"""

from refold.languages.python.writing.constructs import (
    Py,
    each,
)
from refold.languages.python.writing.monoids import LISTS, is_single
from refold.terms.spelling import integer, plus
from refold.terms.term import NIL, TRUE, App, Lit, Op, Term, app

ORDERLESS = "sum", "prod", "all", "any", "len", "set", "sorted", "max", "min"


def plainer_reduction(term: Term) -> Term | None:
    """A simpler form of a call that consumes a list, such as `sum`, `len` or `dict`."""
    match term:
        case App("sum", (App(Py.EACH, (element, target, source, test)), App(Op.NIL))):
            if is_single(element):
                return each(element.args[0], target, source, test)
            return LISTS.reduced(_filtered(term.args[0], NIL))
        case App("sum", (App(Py.EACH) as items,)):
            return app("sum", upwards(_filtered(items, Lit(0))))
        case App("join", (Lit("") as nothing, App(Py.EACH) as items)):
            return app("join", nothing, _filtered(items, nothing))
        case App("len", (App(Py.EACH, (_, target, source, test)),)):
            counted = app("sum", each(Lit(1), target, source, test))
            return app("len", source) if test is TRUE else counted
        case App(name, (App("unique", (items,)),)) if name in ORDERLESS:
            return app("set", items) if name == "set" else app(name, app("set", items))
        case App("unique", (App("sorted", (items,)),)):
            return app("sorted", app("set", items))
        case App("dict", (App(Py.EACH, (App(Op.TUPLE, (key, value)), target, source, test)),)):
            return _dictionary(value, target, source, test) if key is target else None
        case App(name, (items,)) if name in ORDERLESS and upwards(items) is not items:
            return term.with_args([upwards(items)])
    return None


def _dictionary(value: Term, key: Term, source: Term, test: Term) -> Term:
    """A dictionary comprehension or a `Counter`. Neither needs `unique` to keep a key once."""
    keys = source.args[0] if source.head == "unique" else source
    counted = keys.args[0] if keys.head == "list" else keys
    if test is TRUE and value in (app("count", keys, key), app("count", counted, key)):
        return app("dict", app(Py.COUNTER, keys))
    return app("dict", each(app(Op.TUPLE, key, value), key, keys, test))


def upwards(items: Term) -> Term:
    """The same items, in the order that is simplest to write."""
    match items:
        case App("range", (start, stop, step)) if integer(step) == -1:
            return app("range", plus(stop, 1), plus(start, 1))
        case App(Op.SLICE, (whole, Lit(None), Lit(None), Lit(-1))):
            return whole
        case App("sorted" | "lists.descending" | "reversed", (unsorted,)):
            return unsorted
        case App(Py.EACH, (element, target, source, test)):
            return each(element, target, upwards(source), test)
    return items


def _filtered(items: Term, nothing: Term) -> Term:
    """The comprehension with a test in place of the elements that are `nothing`."""
    element, target, source, test = items.args
    if element.head is not Op.IF or nothing not in element.args[1:]:
        return items
    own, then, otherwise = element.args
    kept, own = (then, own) if otherwise is nothing else (otherwise, app(Op.NOT, own))
    return each(kept, target, source, app(Op.AND, test, own))
