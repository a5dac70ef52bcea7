"""Writes the primitives that Python lacks in terms of what it has.

chunks(xs, n)                           [xs[i : i + n] for i in range(0, len(xs), n)]
sorted_by(xs, [-x for x in xs])         sorted(xs, key=lambda x: -x)
"""

from refold.languages.python.writing.constructs import (
    Locals,
    Py,
    each,
    either,
)
from refold.languages.python.writing.loops import backwards
from refold.terms.matching import substitute
from refold.terms.spelling import plus
from refold.terms.term import NIL, NONE, OMEGA, App, Lit, Op, Term, app


def spelled_out(term: Term, new: Locals) -> Term:
    """A primitive that Python lacks, such as `chunks`, in terms of what it has."""

    def i() -> Term:
        return new.new("i")

    match term:
        case App("chunks" | "windows" as name, (items, size)):
            start, length = i(), app("len", items)
            fitting = app("range", plus(app(Op.SUB, length, size), 1))
            starts = app("range", Lit(0), length, size) if name == "chunks" else fitting
            return each(app(Op.SLICE, items, start, app(Op.ADD, start, size), NONE), start, starts)
        case App("prefixes", (items,)):
            end = i()
            ends = app("range", Lit(1), plus(app("len", items), 1))
            return each(app(Op.SLICE, items, NONE, end, NONE), end, ends)
        case App("runs", (items,)):
            key, run = new.new("key"), new.new("run")
            return each(app(Py.DRAINED, run), app(Op.TUPLE, key, run), app("groupby", items))
        case App("transpose", (rows,)):
            column = new.new("column")
            return each(app("list", column), column, app("columns", rows))
        case App("next", (items, *default)) if items.head is not Py.EACH:
            first = app(Op.INDEX, items, Lit(0))
            return either(app(Op.NE, items, NIL), first, default[0] if default else OMEGA)
        case App("number", (digits,)):
            power, digit = new.new("power"), new.new("digit")
            value = app(Op.MUL, digit, app(Op.POW, Lit(10), power))
            return app(
                "sum",
                each(value, app(Op.TUPLE, power, digit), app("enumerate", backwards(digits))),
            )
        case App("digits", (number,)):
            digit = new.new("digit")
            size = number if number.head == "abs" else app("abs", number)
            return each(app("int", digit), digit, app("list", app("str", size)))
    return term


def with_key_function(name: str, items: Term, keys: Term, new: Locals) -> Term:
    """The call with a function of an item, where the primitive takes the list of the keys."""
    x = new.new()
    if keys is items:
        return app(name, items, app(Op.LAMBDA, x, x))
    if keys.head is Py.EACH:
        key, target = keys.args[:2]
        parts = {part: app(Op.INDEX, x, Lit(i)) for i, part in enumerate(target.args)}
        return app(name, items, app(Op.LAMBDA, x, substitute(key, parts or {target: x})))
    # The keys are any list, so it is the positions that are chosen.
    i, group = new.new("i"), new.new("positions")
    chosen = app(name, app("range", app("len", items)), app(Op.LAMBDA, x, app(Op.INDEX, keys, x)))
    if name == "sorted_by":
        return each(app(Op.INDEX, items, i), i, chosen)
    if name == "group_by":
        key = new.new("key")
        entry = app(Op.TUPLE, key, each(app(Op.INDEX, items, i), i, group))
        return app("dict", each(entry, app(Op.TUPLE, key, group), app("items", chosen)))
    return app(Op.INDEX, items, chosen)
