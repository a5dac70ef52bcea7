"""Writes the primitives that Python lacks in terms of what it has.

chunks(xs, n)                           [xs[i : i + n] for i in range(0, len(xs), n)]
lists.remove_at(xs, i)                  xs[:i] + xs[i + 1 :]
"""

from refold.languages.python.writing.constructs import (
    Locals,
    Py,
    each,
    either,
)
from refold.languages.python.writing.loops import backwards
from refold.languages.python.writing.monoids import LISTS, single
from refold.terms.spelling import plus
from refold.terms.term import NIL, NONE, OMEGA, App, Lit, Op, Term, app

_GIVING_TUPLES = {
    "itertools.combinations": "combination",
    "itertools.combinations_with_replacement": "combination",
    "itertools.permutations": "permutation",
}
"""Where Python gives tuples, these give lists. Each has the name for one of them."""


def spelled_out(term: Term, new: Locals) -> Term:
    """A primitive that Python lacks, such as `chunks`, in terms of what it has."""
    return (
        _parts(term, new) or _positions(term) or _choices(term, new) or _tables(term, new) or term
    )


def _parts(term: Term, new: Locals) -> Term | None:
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
        case App("lists.suffixes", (items,)):
            start = i()
            return each(_from(items, start), start, app("range", app("len", items)))
        case App("lists.sublists", (items,)):
            start, end, length = new.new("start"), new.new("end"), app("len", items)
            ends = app("range", plus(start, 1), plus(length, 1))
            parts = each(app(Op.SLICE, items, start, end, NONE), end, ends)
            return LISTS.reduced(each(parts, start, app("range", length)))
        case App("runs", (items,)):
            key, run = new.new("key"), new.new("run")
            return each(app(Py.DRAINED, run), app(Op.TUPLE, key, run), app("groupby", items))
        case App("transpose", (rows,)):
            column = new.new("column")
            return each(app("list", column), column, app("lists.columns", rows))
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
            return each(app("int", digit), digit, app("list", numeral(number)))
    return None


def numeral(number: Term) -> Term:
    """The text of a number's digits."""
    return app("str", number if number.head == "abs" else app("abs", number))


def _positions(term: Term) -> Term | None:
    match term:
        case App("lists.first", (items,)):
            return app("next", items, NONE) if items.head is Py.EACH else _or_none(items, 0)
        case App("lists.last", (App(Py.EACH, (element, target, source, test)),)) if (
            source.head != "groupby"
        ):
            return app("next", each(element, target, backwards(source), test), NONE)
        case App("lists.last", (items,)):
            return _or_none(items, -1)
        case App("lists.last_index", (items, item)):
            return app(Op.SUB, plus(app("len", items), -1), app("index", backwards(items), item))
        case App("lists.rotate_left", (items, count)):
            return app(Op.ADD, _from(items, count), _up_to(items, count))
        case App("lists.rotate_right", (items, count)):
            return app(Op.ADD, _from(items, app(Op.NEG, count)), _up_to(items, app(Op.NEG, count)))
        case App("lists.insert", (items, position, item)):
            return LISTS.joined([_up_to(items, position), single(item), _from(items, position)])
        case App("lists.replace_at", (items, position, item)):
            rest = _from(items, plus(position, 1))
            return LISTS.joined([_up_to(items, position), single(item), rest])
        case App("lists.remove_at", (items, position)):
            return app(Op.ADD, _up_to(items, position), _from(items, plus(position, 1)))
    return None


def _or_none(items: Term, position: int) -> Term:
    return either(app(Op.NE, items, NIL), app(Op.INDEX, items, Lit(position)), NONE)


def _from(items: Term, start: Term) -> Term:
    return app(Op.SLICE, items, start, NONE, NONE)


def _up_to(items: Term, stop: Term) -> Term:
    return app(Op.SLICE, items, NONE, stop, NONE)


def _choices(term: Term, new: Locals) -> Term | None:
    """Those that choose from lists, or pair their items."""
    match term:
        case App(str(name), args) if name in _GIVING_TUPLES:
            choice = new.new(_GIVING_TUPLES[name])
            tuples = App(name.removeprefix("itertools."), args)
            return each(app("list", choice), choice, tuples)
        case App("lists.subsets", (items,)):
            size, subset = new.new("size"), new.new("subset")
            of_a_size = each(app("list", subset), subset, app("combinations", items, size))
            return LISTS.reduced(each(of_a_size, size, app("range", plus(app("len", items), 1))))
        case App("lists.interleave", lists):
            pair = new.new("pair")
            return LISTS.reduced(each(app("list", pair), pair, App("zip", lists)))
        case App("lists.unzip", (pairs,)):
            both = app(Op.TUPLE, new.new("first"), new.new("second"))
            return App(Op.TUPLE, tuple(each(part, both, pairs) for part in both.args))
        case App("sets.union", (sets,)):
            return app("set", LISTS.reduced(sets))
    return None


def _tables(term: Term, new: Locals) -> Term | None:
    def entry() -> App:
        return app(Op.TUPLE, new.new("key"), new.new("value"))

    match term:
        case App("dict", (App("zip", (items, App("range", (App("len", (same,)),)))),)) if (
            items is same
        ):
            i, item = new.new("i"), new.new()
            numbered = app(Op.TUPLE, i, item), app("enumerate", items)
            return app("dict", each(app(Op.TUPLE, item, i), *numbered))
        case App("lists.most_frequent", args):
            pair = app(Op.TUPLE, new.new(), new.new())
            return each(pair.args[0], pair, App("dicts.most_common", args))
        case App("lists.duplicates", (items,)):
            pair, counts = app(Op.TUPLE, new.new(), new.new()), app(Py.COUNTER, items)
            return each(pair.args[0], pair, app("items", counts), app(Op.GT, pair.args[1], Lit(1)))
        case App("dicts.merged", (tables,)):
            table, pair = new.new("mapping"), entry()
            entries = each(pair, pair, app("items", table))
            return app("dict", LISTS.reduced(each(entries, table, tables)))
        case App("dicts.inverted", (table,)):
            pair = entry()
            return app("dict", each(App(Op.TUPLE, pair.args[::-1]), pair, app("items", table)))
        case App("dicts.without", (table, key)):
            pair = entry()
            return app("dict", each(pair, pair, app("items", table), app(Op.NE, pair.args[0], key)))
    return None
