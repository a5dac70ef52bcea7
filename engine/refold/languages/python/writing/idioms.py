"""Rewrites comprehensions into the forms that Python programmers know at a glance.

    [xs[i] * 2 for i in range(len(xs))]         [x * 2 for x in xs]
    len([x for x in xs if x > 0])               sum(1 for x in xs if x > 0)
    len(unique(xs))                             len(set(xs))

Each rule returns the better term, or None if it does not apply. They run until nothing changes.
"""

from dataclasses import dataclass

from refold.languages.python.writing.constructs import (
    Locals,
    Py,
    each,
    occurrences,
    occurs,
    targets,
)
from refold.languages.python.writing.expansions import spelled_out
from refold.languages.python.writing.keys import KEYED, with_key_function
from refold.languages.python.writing.loops import backwards
from refold.languages.python.writing.monoids import LISTS, is_single
from refold.languages.python.writing.quantifiers import quantified
from refold.languages.python.writing.simplification import simplified
from refold.terms.matching import match, substitute
from refold.terms.spelling import drop, integer, offset, plus
from refold.terms.term import NIL, NONE, TRUE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.values import make_list
from refold.terms.walk import rewrite, variables

_LOOPS = Py.EACH, Py.FOR
_ORDERLESS = "sum", "prod", "all", "any", "len", "set", "sorted", "max", "min"
_CHEAP = Op.INDEX, "len", "lower", "strip"
_READING = Op.INDEX, "get", "items", "keys", "len", "values"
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
_RUNNING = {
    "sum": "itertools.accumulate",
    "max": "lists.running_max",
    "min": "lists.running_min",
    "prod": "lists.running_product",
}
_GIVING_TUPLES = (
    "cross",
    "dicts.most_common",
    "enumerate",
    "items",
    "itertools.zip_longest",
    "pairs",
    "pairwise",
    "zip",
)


@dataclass(frozen=True)
class Idioms:
    new: Locals

    def __call__(self, term: Term) -> Term:
        """The rewritten term. Refold's own primitives are spelled out once no rule can use them."""
        term = rewrite(term, self._with_key_function)
        for rule in self._rule, lambda node: self._rule(spelled_out(node, self.new)):
            while (changed := rewrite(term, rule)) is not term:
                term = changed
        return term

    def _with_key_function(self, term: Term) -> Term:
        """This comes first, while the comprehension of the keys is still over the same items."""
        match term:
            case App(str(name), (items, keys)) if name in KEYED and keys.head is not Op.LAMBDA:
                return with_key_function(name, items, keys, self.new)
        return term

    def _rule(self, term: Term) -> Term:
        if term.head in _LOOPS:
            return (
                self._without_index(term)
                or self._unpacked(term)
                or self._over_entries(term)
                or self._fused(term)
                or _simpler_loop(term)
            )
        return (
            self._reduction(term)
            or quantified(term)
            or _sequence(term)
            or _table(term)
            or _ordered(term)
            or simplified(term)
        )

    def _without_index(self, loop: Term) -> Term | None:
        """The loop over items, neighbours, prefixes or a `zip`, if those can replace its index."""
        match loop.args[1:3]:
            case App(Op.TUPLE, (i, x)), App("enumerate", (items,)):
                pass
            case Var() as i, App("range", (App("len", (items,)),)):
                x = self.new.new()
            case _:
                return None
        body, test = loop.args[0], loop.args[3]

        def over(target: Term, source: Term, new: dict[Term, Term]) -> Term | None:
            """The loop over another source, if the replacements leave no use of the index."""
            parts = substitute(body, new), target, source, substitute(test, new)
            return None if occurs(i, *parts) else loop.with_args(parts)

        y, whole = self.new.new(), items.args[0] if items.head is Op.SLICE else NONE
        at, following = app(Op.INDEX, whole, i), app(Op.INDEX, whole, plus(i, 1))
        # xs[i] is the item itself.
        found = over(x, items, {app(Op.INDEX, items, i): x})
        # Over xs[1:] or xs[:-1], xs[i] and xs[i + 1] are neighbours.
        if items is drop(whole):
            found = found or over(
                app(Op.TUPLE, y, x), app("pairwise", whole), {at: y, following: x}
            )
        if items is app(Op.SLICE, whole, NONE, Lit(-1), NONE):
            found = found or over(
                app(Op.TUPLE, x, y), app("pairwise", whole), {at: x, following: y}
            )
        # Without the item, xs[: i + 1] is a prefix, and otherwise a range is enough.
        if not occurs(x, body, test):
            prefix = app(Op.SLICE, items, NONE, plus(i, 1), NONE)
            found = found or over(y, app("prefixes", items), {prefix: y})
            return found or loop.with_args((body, i, app("range", app("len", items)), test))
        # ys[i] is the item of another list.
        inner = variables(x, *targets(body))
        for other in (v for v in variables(body, test) if v not in inner):
            if not occurs(app(Op.INDEX, other, i), body, test):
                continue
            new: dict[Term, Term] = {app(Op.INDEX, other, i): y}
            found = found or over(app(Op.TUPLE, x, y), app("zip", items, other), new)
        # i + 1 is a count from 1.
        number = self.new.new("i")
        from_one = app("enumerate", items, Lit(1))
        return found or over(app(Op.TUPLE, number, x), from_one, {plus(i, 1): number})

    def _unpacked(self, loop: Term) -> Term | None:
        """The loop with a tuple as its target, where its items are tuples or runs."""
        body, target, source, test = loop.args
        if not isinstance(target, Var):
            return None
        if source.head in _GIVING_TUPLES:
            size = len(source.args) if source.head == "zip" else 2
            parts = app(Op.TUPLE, *(self.new.new() for _ in range(size)))
            if _is_indexed(target, body, test):
                return substitute(loop, {target: parts})
        if source.head == "runs" and occurs(first := app(Op.INDEX, target, Lit(0)), body, test):
            key, run = self.new.new("key"), self.new.new("run")
            if occurrences(target, body, test) - occurrences(first, body, test) <= 1:
                body, test = (
                    substitute(t, {first: key, target: app(Py.DRAINED, run)}) for t in (body, test)
                )
                return loop.with_args(
                    (body, app(Op.TUPLE, key, run), app("groupby", *source.args), test)
                )
        return None

    def _over_entries(self, loop: Term) -> Term | None:
        """The loop over just those of a dictionary's keys and values that it uses."""
        body, target, source, test = loop.args
        match target, source:
            case Var(), App("keys", (table,)) if occurs(app(Op.INDEX, table, target), body, test):
                if not occurs(table, *targets(body)):
                    value = self.new.new()
                    body, test = (
                        substitute(t, {app(Op.INDEX, table, target): value}) for t in (body, test)
                    )
                    return loop.with_args(
                        (body, app(Op.TUPLE, target, value), app("items", table), test)
                    )
            case App(Op.TUPLE, (key, value)), App("items", (table,)):
                if not occurs(key, body, test) and isinstance(key, Var):
                    return loop.with_args((body, value, app("values", table), test))
                if not occurs(value, body, test) and isinstance(value, Var):
                    return loop.with_args((body, key, app("keys", table), test))
        return None

    def _fused(self, loop: Term) -> Term | None:
        """The loop merged with its source, such as an inner comprehension or `prefixes`."""
        body, target, source, test = loop.args
        match source:
            # [f(y) for y in [g(x) for x in xs]] is [f(g(x)) for x in xs]
            case App(Py.EACH, (element, inner, items, own)) if isinstance(target, Var):
                is_cheap = _is_cheap(element) or occurrences(target, body, test) <= 1
                captures = any(occurs(variable, body, test) for variable in variables(inner))
                if is_cheap and not captures and (loop.head is Py.EACH or own is TRUE):
                    body, test = (substitute(part, {target: element}) for part in (body, test))
                    return loop.with_args((body, inner, items, app(Op.AND, own, test)))
            # The same, where the items are tuples that are taken apart at once
            case App(Py.EACH, (App(Op.TUPLE) as element, inner, items, own)) if (
                loop.head is Py.EACH
            ):
                parts = match([target], [element]) or {}
                is_cheap = all(
                    _is_cheap(e) or occurrences(v, body, test) <= 1 for v, e in parts.items()
                )
                if parts and is_cheap and not any(occurs(v, body, test) for v in variables(inner)):
                    body, test = (substitute(part, parts) for part in (body, test))
                    return each(body, inner, items, app(Op.AND, own, test))
            # Backwards, with an index that is not used
            case App(Op.SLICE, (App("enumerate", (items,)), *_)) if source is backwards(
                source.args[0]
            ):
                if not occurs(target.args[0], body, test):
                    return loop.with_args((body, target.args[1], backwards(items), test))
            # Only the number of rounds matters.
            case App("range", (high, low, Lit(-1)) | (low, high)) if not occurs(target, body, test):
                return loop.with_args((body, target, app("range", app(Op.SUB, high, low)), test))
            # [sum(p) for p in prefixes(xs)] is accumulate(xs)
            case App("prefixes", (items,)) if loop.head is Py.EACH and test is TRUE:
                for name, running in _RUNNING.items():
                    total, value = app(name, target), self.new.new("total")
                    if occurrences(total, body) == occurrences(target, body) > 0:
                        return each(substitute(body, {total: value}), value, app(running, items))
        return None

    def _reduction(self, term: Term) -> Term | None:
        """A simpler form of a call that consumes a list, such as `sum`, `len` or `dict`."""
        match term:
            case App("sum", (App(Py.EACH, (element, target, source, test)), App(Op.NIL))):
                if is_single(element):
                    return each(element.args[0], target, source, test)
                return LISTS.reduced(_filtered(term.args[0], NIL))
            case App("sum", (App(Py.EACH) as items,)):
                return app("sum", _upwards(_filtered(items, Lit(0))))
            case App("join", (Lit("") as nothing, App(Py.EACH) as items)):
                return app("join", nothing, _filtered(items, nothing))
            case App("len", (App(Py.EACH, (_, target, source, test)),)):
                counted = app("sum", each(Lit(1), target, source, test))
                return app("len", source) if test is TRUE else counted
            case App("len", (App("unique", (items,)),)):
                return app("len", app("set", items))
            case App("sorted", (App("unique", (items,)),)):
                return app("sorted", app("set", items))
            case App("dict", (App(Py.EACH, (App(Op.TUPLE, (key, value)), target, source, test)),)):
                return _dictionary(value, target, source, test) if key is target else None
            case App(name, (items,)) if name in _ORDERLESS and _upwards(items) is not items:
                return term.with_args([_upwards(items)])
        return None


def _is_cheap(term: Term) -> bool:
    """Whether people would write it twice, as they do `line.strip()`, rather than nest loops."""
    return not term.args or (term.head in _CHEAP and not any(arg.args for arg in term.args))


def _is_indexed(target: Term, *users: Term) -> bool:
    """Whether a part of a tuple is used, and so it is worth unpacking."""
    nodes = (node for user in users for node in subterms(user))
    return any(node.head is Op.INDEX and node.args[0] is target for node in nodes)


def _dictionary(value: Term, key: Term, source: Term, test: Term) -> Term:
    """A dictionary comprehension or a `Counter`. Neither needs `unique` to keep a key once."""
    keys = source.args[0] if source.head == "unique" else source
    counted = keys.args[0] if keys.head == "list" else keys
    if test is TRUE and value in (app("count", keys, key), app("count", counted, key)):
        return app("dict", app(Py.COUNTER, keys))
    return app("dict", each(app(Op.TUPLE, key, value), key, keys, test))


def _simpler_loop(loop: Term) -> Term:
    """The loop with its variable first in its test, or a list or range that needs no loop."""
    element, target, source, test = loop.args
    if loop.head is Py.FOR or test is not TRUE:
        return loop
    base, amount = offset(element)
    match source:
        case _ if element is target:
            return source
        # [i + 1 for i in range(n)] is range(1, n + 1)
        case App("range", (*start, stop)) if base is target and len(start) < 2:
            return app("range", plus(start[0] if start else Lit(0), amount), plus(stop, amount))
        # [n - i for i in range(n)] is range(n, 0, -1)
        case App("range", (stop,)) if element is app(Op.SUB, stop, target):
            return app("range", stop, Lit(0), Lit(-1))
    return loop


def _sequence(term: Term) -> Term | None:
    """A shorter form of an operation on a list, a range or a string."""
    match term:
        # zip(xs, xs[1:])
        case App("zip", (items, rest)) if rest is drop(items):
            return app("pairwise", items)
        # number(digits(n)[::-1]) is int(str(n)[::-1])
        case App("number", (App(Op.SLICE, (App("digits", (n,)), *bounds)),)):
            return app("int", app(Op.SLICE, app("str", n), *bounds))
        case App("len", (App("digits", (number,)),)):
            return app("len", app("str", number))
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
        case App(Op.EQ | Op.NE as op, (changed, Var() as items)) if items in changed.args:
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
            return _upwards(term.args[0])
        case App(Op.SLICE, (App("sorted", (items,)), *_)) if term is backwards(term.args[0]):
            return app("lists.descending", items)
        # s.upper()[0] is s[0].upper()
        case App(Op.INDEX, (App("upper" | "lower" as name, (text,)), Lit(0))):
            return app(name, app(Op.INDEX, text, Lit(0)))
    return None


def _table(term: Term) -> Term | None:
    """A shorter form of an operation on a dictionary. A `Counter` is read as it is."""
    match term:
        case App("dicts.counts", (items,)):
            return app("dict", app(Py.COUNTER, items))
        case App("get", (App(Py.COUNTER) as counts, key, Lit(0))):
            return app(Op.INDEX, counts, key)
        case App(head, (App("dict", (App(Py.COUNTER) as counts,)), *others)) if head in _READING:
            return term.with_args((counts, *others))
        case App(
            Op.EQ | Op.NE,
            (App("dict", (App(Py.COUNTER) as a,)), App("dict", (App(Py.COUNTER) as b,))),
        ):
            return term.with_args((a, b))
        case App("get", (table, key, Lit(None))):
            return app("get", table, key)
        case App("dict", (App("items", (table,)),)):
            return app("dict", table)
        case App(Op.IF, (App(Op.IN, (key, table)), App(Op.INDEX, entry), default)) if entry == (
            table,
            key,
        ):
            return app("get", table, key, default) if default.ground or not default.args else None
    return None


def _ordered(term: Term) -> Term | None:
    """A shorter form of sorting, or of choosing from what is sorted."""
    match term:
        case App(str(name), (items, App(Op.LAMBDA, (item, key)))) if (
            key is item and name in _WITHOUT_KEY
        ):
            return app(_WITHOUT_KEY[name], items)
        case App(Op.INDEX, (App(str(name), args), Lit(0))) if name in _FIRST_OF:
            return App(_FIRST_OF[name], args)
        case App(Op.INDEX, (App("sorted", (items,)), Lit(-1))):
            return app("max", items)
        case App("lists.descending", (App("unique", (items,)),)):
            return app("lists.descending", app("set", items))
        case App("lists.descending", (App("sorted", items),)):
            return App("lists.descending", items)
    return None


def _upwards(items: Term) -> Term:
    """The same items, in the order that is simplest to write."""
    match items:
        case App("range", (start, stop, step)) if integer(step) == -1:
            return app("range", plus(stop, 1), plus(start, 1))
        case App("sorted" | "lists.descending", (unsorted,)):
            return unsorted
        case App(Py.EACH, (element, target, source, test)):
            return each(element, target, _upwards(source), test)
    return items


def _filtered(items: Term, nothing: Term) -> Term:
    """The comprehension with a test in place of the elements that are `nothing`."""
    element, target, source, test = items.args
    if element.head is not Op.IF or nothing not in element.args[1:]:
        return items
    own, then, otherwise = element.args
    kept, own = (then, own) if otherwise is nothing else (otherwise, app(Op.NOT, own))
    return each(kept, target, source, app(Op.AND, test, own))
