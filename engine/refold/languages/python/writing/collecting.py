"""The loops for the results that no Python expression builds.

dicts.totals([(x[0], x[1]) for x in xs])        totals = {}
                                                for x in xs:
                                                    totals[x[0]] = totals.get(x[0], 0) + x[1]
"""

from refold.languages.python.writing.constructs import PASS, Locals, Py, block, for_each, when
from refold.terms.term import NIL, TRUE, App, Lit, Op, Term, app

COLLECTING = "dicts.grouped", "dicts.totals", "lists.unique_by"


def collected(call: Term, new: Locals) -> tuple[Term, Term]:
    """The statements that work out a call, and the variable in which they leave its result."""
    if call.head == "lists.unique_by":
        return _unique(call.args[0], call.args[1], new)
    (key, value), target, source, test = _pairs(call.args[0], new)
    if call.head == "dicts.grouped":
        result = new.new("groups")
        step = app(Py.APPEND, app("setdefault", result, key), value)
    else:
        result = new.new("totals")
        total = app(Op.ADD, app("get", result, key, Lit(0)), value)
        step = app(Py.ASSIGN, app(Op.INDEX, result, key), total)
    loop = for_each(target, source, step if test is TRUE else when(test, step, PASS))
    return block(app(Py.ASSIGN, result, App(Op.DICT)), loop), result


def _pairs(pairs: Term, new: Locals) -> tuple[tuple[Term, ...], Term, Term, Term]:
    """The key and the value, and the target, source and test of the loop that gives them."""
    match pairs:
        case App(Py.EACH, (App(Op.TUPLE, entry), target, source, test)):
            return entry, target, source, test
    entry = new.new("key"), new.new("value")
    return entry, App(Op.TUPLE, entry), pairs, TRUE


def _unique(items: Term, function: Term, new: Locals) -> tuple[Term, Term]:
    target, key = function.args
    seen, result = new.new("seen"), new.new("result")
    keep = block(app(Py.INCLUDE, seen, key), app(Py.APPEND, result, target))
    loop = for_each(target, items, when(app(Op.NOT_IN, key, seen), keep))
    return block(app(Py.ASSIGN, seen, App(Op.SET)), app(Py.ASSIGN, result, NIL), loop), result
