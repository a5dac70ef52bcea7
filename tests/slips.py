"""Traces of many kinds, and single slips in them as people make them."""

from refold.terms.program import Trace
from refold.terms.term import OMEGA, App, Lit, Op, Sym, Var
from refold.terms.walk import at, put, variables
from support import module

SCHEMES = {
    "linear": "def main(x, s) = if clear(x) then s else put(top(x), main(top(x), s))",
    "bare": "def main(x) = if p(x) then done else f(main(g(x)))",
    "tail": "def main(x, a) = if p(x) then a else main(g(x), h(a, x))",
    "numbers": "def main(n) = if n == 0 then 1 else n * main(n - 1)",
    "lists": "def main(xs) = if xs == [] then 0 else xs[0] + main(xs[1:])",
    "swapped": "def main(x, a, b) = if p(x) then a else f(b, main(g(x), b, a))",
    "fibonacci": "def main(n, a, b) = if n == 0 then a else main(n - 1, b, a + b)",
    "tree": "def main(t) = if leaf(t) then v(t) else k(main(l(t)), t, main(r(t)))",
    "cases": "def main(x) = if p(x) then a else if q(x) then f(x) else h(x, main(g(x)))",
    "branches": "def main(x) = if p(x) then a else if q(x) then f(main(l(x))) else main(r(x))",
    "unguarded": "def main(x) = pair(f(x), main(g(x)))",
    "hidden": "def main(x) = loop(x, nil) def loop(x, a) = if p(x) then a else loop(g(x), c(x, a))",
    "counter": "def main(x) = loop(x, 0) def loop(x, i) = if p(x) then i else loop(g(x), i + 1)",
    "prefixed": "def main(x) = wrap(x, loop(x)) def loop(x) = if p(x) then x else f(x, loop(g(x)))",
    "nested": "def main(x) = if p(x) then a else f(inner(x), main(g(x)))"
    " def inner(y) = if q(y) then y else k(inner(r(y)))",
    "mutual": "def main(x) = if p(x) then a else f(x, other(g(x)))"
    " def other(x) = if q(x) then b else h(main(r(x)))",
}


def unfolded(scheme, depth):
    """The trace, and the path at which each segment starts, with its level from 1."""
    functions = module(scheme).program.functions
    starts = {}

    def expand(term, bound, path, levels, level):
        if isinstance(term, Var):
            return bound[term]
        if term.head not in functions:
            parts = enumerate(term.args)
            return term.with_args(expand(a, bound, (*path, i), levels, level) for i, a in parts)
        rounds = levels.get(term.head, 0)
        if rounds == depth:
            return OMEGA
        (equation,) = functions[term.head].equations
        values = [expand(arg, bound, path, levels, level) for arg in term.args]
        is_segment = term.head != "main" or "loop" not in functions
        starts[path] = level + is_segment
        inner = dict(zip(equation.patterns, values, strict=True))
        return expand(equation.body, inner, path, levels | {term.head: rounds + 1}, starts[path])

    parameters = functions["main"].equations[0].patterns
    body = expand(App("main", parameters), {p: p for p in parameters}, (), {}, 0)
    return Trace("main", parameters, body), starts


def cut_short(trace, starts):
    """As the paper writes a trace: the last segment ends after its base case."""
    last = max(starts, key=len)
    if at(trace.body, last).head is not Op.IF:
        return trace
    return Trace(trace.name, trace.parameters, put(trace.body, (*last, 2), OMEGA))


def segment_of(path, starts):
    return max((start for start in starts if path[: len(start)] == start), key=len)


def paths_in(term, path=()):
    yield path
    for position, arg in enumerate(term.args):
        yield from paths_in(arg, (*path, position))


def slips(trace, path):
    """The traces with one slip at this place, by the kind of slip."""
    term = at(trace.body, path)
    wrong = {}
    if isinstance(term, Var):
        wrong["name"] = next((v for v in variables(trace.call) if v is not term), Sym("z"))
    elif isinstance(term, Sym):
        wrong["name"] = Sym("z")
    elif isinstance(term, Lit) and term.value is not None:
        wrong["number"] = Lit(term.value + 1)
    elif isinstance(term.head, str):
        wrong["function"] = App("w", term.args)
        wrong["spelling"] = App(term.head + term.head[-1], term.args)
        if len(term.args) == 1:
            wrong["left out"] = term.args[0]
            wrong["doubled"] = App(term.head, (term,))
        elif term.args:
            if sum(arg.partial for arg in term.args) < 2:
                wrong["swapped"] = term.with_args(term.args[::-1])
            if not term.args[0].partial:
                wrong["argument"] = App(term.head, term.args[1:])
    elif term.head in _OTHER_OPERATOR:
        wrong["operator"] = App(_OTHER_OPERATOR[term.head], term.args)
        if term.head in (Op.ADD, Op.SUB) and not term.args[1].partial:
            wrong["left out"] = term.args[0]
    return {
        kind: Trace(trace.name, trace.parameters, put(trace.body, path, new))
        for kind, new in wrong.items()
        if new is not term
    }


_OTHER_OPERATOR = {Op.ADD: Op.SUB, Op.SUB: Op.ADD, Op.MUL: Op.ADD, Op.EQ: Op.LT}
