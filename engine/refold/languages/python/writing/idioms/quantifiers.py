"""Rules that ask with `any` and `all`, where a list is built only to be tested.

[x for x in xs if x < 0] != []          any(x < 0 for x in xs)
not any(x != 0 for x in xs)             all(x == 0 for x in xs)
[x < 0 for x in xs].count(True)         sum(1 for x in xs if x < 0)
"""

from refold.languages.python.writing.constructs import Py, each
from refold.terms.term import COMPARISONS, TRUE, App, Lit, Op, Term, app

_DUALS = {"any": "all", "all": "any"}
_NEGATIVE = Op.NOT, Op.NE, Op.NOT_IN
_TESTS = *COMPARISONS, Op.IN, Op.NOT_IN, Op.NOT, "values.bool"


def quantified(term: Term) -> Term | None:
    match term:
        case App(Op.NE, (items, App(Op.NIL))) | App("values.bool", (items,)):
            return _some(items)
        case App(Op.EQ, (items, App(Op.NIL))) | App(Op.NOT, (items,)) if some := _some(items):
            return app(Op.NOT, some)
        case App(
            Op.GT | Op.NE | Op.EQ as op,
            (App("sum", (App(Py.EACH, (Lit(1), *_)) as items,)), Lit(0)),
        ):
            return app(Op.EQ if op is Op.EQ else Op.NE, items, App(Op.NIL))
        case App(Op.NOT, (App("any" | "all" as name, (App(Py.EACH, (test, *loop)),)),)):
            if test.head in _NEGATIVE:
                return app(_DUALS[name], App(Py.EACH, (app(Op.NOT, test), *loop)))
        case App("any" | "all" as name, (App(Py.EACH, (App("values.bool", (value,)), *loop)),)):
            return app(name, App(Py.EACH, (value, *loop)))
        case App("all", (App(Py.EACH, (App(Op.NOT, (value,)), *loop)),)):
            return app(Op.NOT, app("any", App(Py.EACH, (value, *loop))))
        case App("count", (App(Py.EACH, (test, target, source, own)), Lit(True))):
            if test.head in _TESTS:
                return app("sum", each(Lit(1), target, source, app(Op.AND, own, test)))
    return None


def _some(items: Term) -> Term | None:
    """The test that a comprehension with a filter is not empty."""
    match items:
        case App(Py.EACH, (_, target, source, test)) if test is not TRUE:
            return app("any", each(test, target, source))
    return None
