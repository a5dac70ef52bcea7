"""Rules for the head of a loop: what it runs over, and how it takes each item apart.

[xs[i] * 2 for i in range(len(xs))]         [x * 2 for x in xs]
[k for k in d if d[k] > 0]                  [key for key, value in d.items() if value > 0]
"""

from refold.languages.python.writing.constructs import (
    REPEATED_PARTS,
    Locals,
    Py,
    each,
    occurrences,
    occurs,
    targets,
)
from refold.languages.python.writing.loops import backwards
from refold.languages.python.writing.spellings import repeated_arguments
from refold.terms.matching import match, substitute
from refold.terms.spelling import drop, offset, plus
from refold.terms.term import NIL, NONE, TRUE, App, Lit, Op, Term, Var, app, subterms
from refold.terms.walk import variables

_CHEAP = Op.INDEX, "len", "lower", "strip"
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


def plainer_loop(loop: Term, new: Locals) -> Term:
    """The comprehension or `for` statement after one rule, or as it is."""
    return (
        _without_index(loop, new)
        or _unpacked(loop, new)
        or _over_entries(loop, new)
        or _fused(loop)
        or _nested(loop)
        or _with_runs_kept(loop, new)
        or _with_simpler_source(loop, new)
        or _without_loop(loop)
    )


def _without_index(loop: Term, new: Locals) -> Term | None:
    """The loop over items, neighbours, prefixes or a `zip`, if those can replace its index."""
    match loop.args[1:3]:
        case App(Op.TUPLE, (i, x)), App("enumerate", (items,)):
            pass
        case Var() as i, App("range", (App("len", (items,)),)):
            x = new.new()
        case _:
            return None
    body, test = loop.args[0], loop.args[3]

    def over(target: Term, source: Term, changes: dict[Term, Term]) -> Term | None:
        """The loop over another source, if the replacements leave no use of the index."""
        parts = substitute(body, changes), target, source, substitute(test, changes)
        return None if occurs(i, *parts) else loop.with_args(parts)

    y, whole = new.new(), items.args[0] if items.head is Op.SLICE else NONE
    at, following = app(Op.INDEX, whole, i), app(Op.INDEX, whole, plus(i, 1))
    # xs[i] is the item itself.
    found = over(x, items, {app(Op.INDEX, items, i): x})
    # Over xs[1:] or xs[:-1], xs[i] and xs[i + 1] are neighbours.
    if items is drop(whole):
        found = found or over(app(Op.TUPLE, y, x), app("pairwise", whole), {at: y, following: x})
    if items is app(Op.SLICE, whole, NONE, Lit(-1), NONE):
        found = found or over(app(Op.TUPLE, x, y), app("pairwise", whole), {at: x, following: y})
    # Without the item, xs[: i + 1] is a prefix, and otherwise a range is enough.
    if not any(occurs(part, body, test) for part in variables(x)):
        prefix = app(Op.SLICE, items, NONE, plus(i, 1), NONE)
        found = found or over(y, app("prefixes", items), {prefix: y})
        return found or loop.with_args((body, i, app("range", app("len", items)), test))
    # ys[i] is the item of another list.
    inner = variables(x, *targets(body))
    for other in (v for v in variables(body, test) if v not in inner):
        if not occurs(app(Op.INDEX, other, i), body, test):
            continue
        found = found or over(
            app(Op.TUPLE, x, y), app("zip", items, other), {app(Op.INDEX, other, i): y}
        )
    # i + 1 is a count from 1.
    number = new.new("i")
    from_one = app("enumerate", items, Lit(1))
    return found or over(app(Op.TUPLE, number, x), from_one, {plus(i, 1): number})


def _unpacked(loop: Term, new: Locals) -> Term | None:
    """The loop with a tuple as its target, where its items are tuples or runs."""
    body, target, source, test = loop.args
    if not isinstance(target, Var):
        is_used = any(occurs(part, body, test) for part in variables(target))
        return None if is_used else loop.with_args((body, new.new(), source, test))
    if source.head in _GIVING_TUPLES:
        size = len(source.args) if source.head == "zip" else 2
        parts = app(Op.TUPLE, *(new.new() for _ in range(size)))
        if _is_indexed(target, body, test):
            return substitute(loop, {target: parts})
    if source.head == "runs" and occurs(first := app(Op.INDEX, target, Lit(0)), body, test):
        key, run = new.new("key"), new.new("run")
        if occurrences(target, body, test) - occurrences(first, body, test) <= 1:
            body, test = (
                substitute(t, {first: key, target: app(Py.DRAINED, run)}) for t in (body, test)
            )
            return loop.with_args(
                (body, app(Op.TUPLE, key, run), app("groupby", *source.args), test)
            )
    return None


def _over_entries(loop: Term, new: Locals) -> Term | None:
    """The loop over just those of a dictionary's keys and values that it uses."""
    body, target, source, test = loop.args
    match target, source:
        case Var(), App("keys", (table,)):
            entry = app(Op.INDEX, table, target)
            if occurs(entry, body, test) and not occurs(table, *targets(body)):
                pair = app(Op.TUPLE, target, new.new())
                over_pairs = loop.with_args((body, pair, app("items", table), test))
                return substitute(over_pairs, {entry: pair.args[1]})
        case App(Op.TUPLE, (key, value)), App("items", (table,)):
            if isinstance(key, Var) and not occurs(key, body, test):
                return loop.with_args((body, value, app("values", table), test))
            if isinstance(value, Var) and not occurs(value, body, test):
                return loop.with_args((body, key, app("keys", table), test))
    return None


def _fused(loop: Term) -> Term | None:
    """`[f(g(x)) for x in xs]`, for `[f(y) for y in [g(x) for x in xs]]`."""
    body, target, source, test = loop.args
    if source.head is not Py.EACH:
        return None
    element, inner, items, own = source.args
    parts = match([target], [element])
    if parts is None or (loop.head is Py.FOR and own is not TRUE):
        return None
    if any(occurs(variable, body, test) for variable in variables(inner)):  # it would be captured
        return None
    if not all(_is_cheap(e) or _evaluations(v, body, test) <= 1 for v, e in parts.items()):
        return None
    body, test = (substitute(part, parts) for part in (body, test))
    return loop.with_args((body, inner, items, app(Op.AND, own, test)))


def _nested(loop: Term) -> Term | None:
    """A comprehension with two `for` clauses, for one that runs over such a comprehension."""
    body, target, source, test = loop.args
    match source:
        case App("sum", (App(Py.EACH, (App(Py.EACH) as inner, *outer)), App(Op.NIL))):
            captures = any(occurs(variable, body, test) for variable in variables(outer[0]))
            fused = _fused(each(body, target, inner, test))
            if fused and loop.head is Py.EACH and not captures:
                return source.with_args((each(fused, *outer), NIL))
    return None


def _with_runs_kept(loop: Term, new: Locals) -> Term | None:
    """The loop over lists, if it would go through one of `groupby`'s iterators twice."""
    body, target, source, test = loop.args
    if source.head != "groupby" or target.head is not Op.TUPLE:
        return None
    drained = app(Py.DRAINED, target.args[1])
    if _evaluations(drained, body, test) <= 1:
        return None
    key, own = target.args[0], app(Op.TUPLE, new.new("key"), new.new("group"))
    run: Term = new.new("run")
    body, test = (substitute(part, {drained: run}) for part in (body, test))
    kept = app(Py.DRAINED, own.args[1])
    if occurs(key, body, test):
        run, kept = app(Op.TUPLE, key, run), app(Op.TUPLE, own.args[0], kept)
    return loop.with_args((body, run, each(kept, own, source), test))


def _evaluations(part: Term, *wholes: Term) -> int:
    """How often the part is worked out. In a loop, or where a template has it twice, that is 2."""
    count = 0
    for whole in wholes:
        repeated = (
            *REPEATED_PARTS.get(whole.head, ()),
            *repeated_arguments(whole.head, len(whole.args)),
        )
        inner = (
            _evaluations(part, arg) * (2 if i in repeated else 1)
            for i, arg in enumerate(whole.args)
        )
        count += 1 if whole is part else sum(inner)
    return count


def _with_simpler_source(loop: Term, new: Locals) -> Term | None:
    """The loop over a simpler source, for `reversed(enumerate(…))`, a range or `prefixes`."""
    body, target, source, test = loop.args
    match source:
        # Backwards, with an index that is not used
        case App(Op.SLICE, (App("enumerate", (items,)), *_)) if source is backwards(source.args[0]):
            if not occurs(target, body, test) and isinstance(target, Var):
                return loop.with_args((body, target, items, test))
            if target.args and not occurs(target.args[0], body, test):
                return loop.with_args((body, target.args[1], backwards(items), test))
        # Only the number of rounds matters.
        case App("range", (high, low, Lit(-1)) | (low, high)) if not occurs(target, body, test):
            return loop.with_args((body, target, app("range", app(Op.SUB, high, low)), test))
        # [sum(p) for p in prefixes(xs)] is accumulate(xs)
        case App("prefixes", (items,)) if loop.head is Py.EACH and test is TRUE:
            for name, running in _RUNNING.items():
                total, value = app(name, target), new.new("total")
                if occurrences(total, body) == occurrences(target, body) > 0:
                    return each(substitute(body, {total: value}), value, app(running, items))
    return None


def _is_cheap(term: Term) -> bool:
    """Whether people would write it twice, as they do `line.strip()`, rather than nest loops."""
    return not term.args or (term.head in _CHEAP and not any(arg.args for arg in term.args))


def _is_indexed(target: Term, *users: Term) -> bool:
    """Whether a part of a tuple is used, and so it is worth unpacking."""
    nodes = (node for user in users for node in subterms(user))
    return any(node.head is Op.INDEX and node.args[0] is target for node in nodes)


def _without_loop(loop: Term) -> Term:
    """The list or the range, for a comprehension that only copies or shifts one."""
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
