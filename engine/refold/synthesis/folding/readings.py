"""Respells a trace in ways that may show its recurrence more plainly. Each is a *reading*.

`nested` turns the paper's linear macros into an initial program, and `stepwise` spells `xs[2]` as
`xs[1:][1:][0]`, so that each segment has one step more than the last.
"""

from dataclasses import replace

from refold.terms.program import Trace
from refold.terms.spelling import drop, integer, offset, plus
from refold.terms.term import NONE, OMEGA, App, Lit, Op, Path, Term, app, same_symbol, subterms
from refold.terms.walk import at, put, rewrite

_MAX_STEPS = 1_000


def readings(trace: Trace) -> list[Trace]:
    """The distinct readings of a trace, the one that was written first."""
    nestings = dict.fromkeys([trace.body, nested(trace.body)])
    bodies = dict.fromkeys(spelling for body in nestings for spelling in (body, stepwise(body)))
    return [replace(trace, body=body) for body in bodies]


def flat_rows(term: Term) -> list[tuple[Term, Term]]:
    """The conditions and results of `if … else if … else Ω`, where no result leads to Ω."""
    rows = []
    while term.head is Op.IF:
        condition, result, term = term.args
        if condition.partial or result.partial:
            return []
        rows.append((condition, result))
    return rows if term is OMEGA else []


def nested(term: Term) -> Term:
    """A flat trace with what all later rows do moved out of them. Any other term stays as it is.

    `if p then s else if q then f(x, s) else if r then f(x, f(y, s)) else Ω` becomes
    `if p then s else f(x, if q then s else f(y, if r then s else Ω))`.
    """
    rows = flat_rows(term)
    results = [result for _, result in rows]
    levels: list[tuple[Term, Term, Term, Path]] = []
    hole: Path = ()
    for condition, _ in rows:
        result, *results = results
        hole = _shared_context(results, hole)
        levels.append((condition, result, results[0] if results else OMEGA, hole))
        results = [at(later, hole) for later in results]
    body: Term = OMEGA if rows else term
    for condition, result, context, hole in reversed(levels):
        body = app(Op.IF, condition, result, put(context, hole, body))
    return body


def _shared_context(terms: list[Term], previous: Path) -> Path:
    """The path to the one place where the terms differ. If they are equal, the `previous` path."""
    hole: list[int] = []
    if len(set(terms)) == 1:
        term = terms[0]
        for step in previous:
            if step >= len(term.args):
                return ()
            term = term.args[step]
        return previous
    while terms and all(same_symbol(terms[0], term) for term in terms):
        columns = zip(*(term.args for term in terms), strict=True)
        differing = [i for i, column in enumerate(columns) if len(set(column)) > 1]
        if len(differing) != 1:
            break
        hole.append(differing[0])
        terms = [term.args[differing[0]] for term in terms]
    return tuple(hole)


def stepwise(term: Term) -> Term:
    """Spell counts as steps: `n == 2` as `n - 2 == 0`, `xs[2]` as `xs[1:][1:][0]`, and so on."""
    first_guard = term.args[0] if term.head is Op.IF else OMEGA
    origin = integer(first_guard.args[1]) if first_guard.head is Op.EQ else None

    # With a radix of 10, `n // 100` is `n // 10 // 10`.
    divisors = (integer(node.args[1]) for node in subterms(term) if node.head is Op.FLOOR_DIV)
    radix = min((divisor for divisor in divisors if divisor and divisor > 1), default=None)

    def rule(node: Term) -> Term:
        match node:
            case App(Op.FLOOR_DIV, (whole, Lit(int(k)))) if radix and k > radix:
                while k % radix == 0:
                    whole, k = app(Op.FLOOR_DIV, whole, Lit(radix)), k // radix
                return whole if k == 1 else node
            case App(Op.EQ, (left, Lit(int(k)))) if origin is not None and type(k) is int:
                base, amount = offset(left)
                if base is offset(first_guard.args[0])[0] and base is not None:
                    return app(Op.EQ, plus(base, amount + origin - k), Lit(origin))
            case App(Op.INDEX | Op.SLICE, (items, Lit(int(k)), *rest)) if 0 < k <= _MAX_STEPS:
                if all(bound is NONE for bound in rest):
                    for _ in range(k):
                        items = drop(items)
                    return items if rest else app(Op.INDEX, items, Lit(0))
        return node

    return rewrite(term, rule)
