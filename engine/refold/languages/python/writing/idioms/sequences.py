"""Rules for operations on lists, ranges and text, and for sorting.

zip(xs, xs[1:])                             itertools.pairwise(xs)
sorted(xs, key=len)[0]                      min(xs, key=len)
"""

from refold.languages.python.writing.constructs import (
    Py,
)
from refold.languages.python.writing.idioms.expansions import numeral
from refold.languages.python.writing.idioms.reductions import upwards
from refold.languages.python.writing.loops import backwards
from refold.terms.spelling import drop, plus
from refold.terms.term import App, Lit, Op, Term, Var, app
from refold.terms.values import make_list

_WITHOUT_KEY = {
    "lists.descending_by": "lists.descending",
    "max_by": "max",
    "min_by": "min",
    "sorted_by": "sorted",
}
_FIRST_OF = {
    "lists.descending": "max",
    "lists.descending_by": "max_by",
    "sorted": "min",
    "sorted_by": "min_by",
}


def plainer_sequence(term: Term) -> Term | None:
    """A shorter form of an operation on a list, a range or a string."""
    match term:
        # zip(xs, xs[1:])
        case App("zip", (items, rest)) if rest is drop(items):
            return app("pairwise", items)
        case App("zip", (positions, items)) if positions is app("range", app("len", items)):
            return app("enumerate", items)
        # number(digits(n)[::-1]) is int(str(abs(n))[::-1])
        case App("number", (App(Op.SLICE, (App("digits", (n,)), *bounds)),)):
            return app("int", app(Op.SLICE, numeral(n), *bounds))
        case App("len", (App("digits", (number,)),)):
            return app("len", numeral(number))
        # range(n)[::-1] is range(n - 1, -1, -1)
        case App(Op.SLICE, (App("range", (*start, stop)), *_)) if (
            term is backwards(term.args[0]) and len(start) < 2
        ):
            return app("range", plus(stop, -1), plus(start[0] if start else Lit(0), -1), Lit(-1))
        case App("len", (App("list" | "keys" | "items" | "values", (items,)),)):
            return app("len", items)
        # unique(xs) == xs is len(set(xs)) == len(xs)
        case App(Op.EQ | Op.NE as op, (App("unique", (items,)), same)) if same is items:
            return app(op, app("len", app("set", items)), app("len", items))
        # sorted(xs) == xs is xs == sorted(xs)
        case App(
            Op.EQ | Op.NE as op, (App(Op.SLICE | str(), parts) as changed, Var() as items)
        ) if items in parts:
            return app(op, items, changed)
        case App(Op.INDEX, (App(Py.EACH) as items, Lit(0))):
            return app("next", items)
        # range(n)[2:] is range(2, n)
        case App(Op.SLICE, (App("range", (*start, stop)), Lit(int(k)), Lit(None), Lit(None))) if (
            k > 0 and len(start) < 2
        ):
            return app("range", plus(start[0] if start else Lit(0), k), stop)
        # "-".join(s.split(",")) is s.replace(",", "-")
        case App("join", (Lit() as new, App("split", (text, Lit() as old)))):
            return app("replace", text, old, new)
        case App("range", (Lit(0), stop)):
            return app("range", stop)
        case App("list", (App(Op.TUPLE, parts),)):
            return make_list(parts)
        case App("list", (App("list" | Py.EACH | "sorted" | "split") as items,)):
            return items
        # sum(range(n)) + n is sum(range(n + 1))
        case App(Op.ADD, (App("sum", (App("range", (stop,)),)), last)) if last is stop:
            return app("sum", app("range", plus(stop, 1)))
        case App(Op.SLICE, (App("range", (_, _, Lit(-1))), *_)) if term is backwards(term.args[0]):
            return upwards(term.args[0])
        case App(Op.SLICE, (App("sorted", (items,)), *_)) if term is backwards(term.args[0]):
            return app("lists.descending", items)
        # s.upper()[0] is s[0].upper()
        case App(Op.INDEX, (App("upper" | "lower" as name, (text,)), Lit(0))):
            return app(name, app(Op.INDEX, text, Lit(0)))
    return None


def plainer_order(term: Term) -> Term | None:
    """A shorter form of sorting, or of choosing from what is sorted."""
    match term:
        case App(str(name), (items, App(Op.LAMBDA, (item, key)))) if (
            key is item and name in _WITHOUT_KEY
        ):
            return app(_WITHOUT_KEY[name], items)
        case App("sorted_by", (items, App(Op.LAMBDA, (item, App(Op.NEG, (key,)))))):
            return app("lists.descending_by", items, app(Op.LAMBDA, item, key))
        case App(Op.INDEX, (App(str(name), args), Lit(0))) if name in _FIRST_OF:
            return App(_FIRST_OF[name], args)
        case App(Op.INDEX, (App("sorted", (items,)), Lit(-1))):
            return app("max", items)
        case App("lists.descending", (App("unique", (items,)),)):
            return app("lists.descending", app("set", items))
        case App("lists.descending", (App("sorted", items),)):
            return App("lists.descending", items)
    return None
