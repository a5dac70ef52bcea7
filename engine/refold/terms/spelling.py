"""One spelling for terms that count.

People write `n - 2` and `xs[2:]` where an unfolding has `n - 1 - 1` and `xs[1:][1:]`.
"""

from refold.terms.term import COMPARISONS, NONE, App, Lit, Op, Term, app
from refold.terms.walk import rewrite


def integer(term: Term) -> int | None:
    return term.value if isinstance(term, Lit) and type(term.value) is int else None


def plus(term: Term, amount: int) -> Term:
    if amount == 0:
        return term
    return app(Op.ADD if amount > 0 else Op.SUB, term, Lit(abs(amount)))


def drop(items: Term, count: int = 1) -> Term:
    """The term `items[count:]`."""
    return app(Op.SLICE, items, Lit(count), NONE, NONE)


def offset(term: Term) -> tuple[Term | None, int]:
    """Split a canonical term into a base and what is added to it. A numeral has no base."""
    if (value := integer(term)) is not None:
        return None, value
    if term.head in (Op.ADD, Op.SUB) and (amount := integer(term.args[1])) is not None:
        return term.args[0], amount if term.head is Op.ADD else -amount
    return term, 0


class Canon:
    """Gives one spelling to terms that differ only in how they count. It remembers its work."""

    def __init__(self) -> None:
        self._known: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        return self._known.get(term) or rewrite(term, _collapse, self._known)


def _collapse(term: Term) -> Term:
    match term:
        case App(Op.ADD | Op.SUB, (inner, step)) if integer(step) is not None:
            base, amount = offset(inner)
            amount += offset(term)[1]
            return Lit(amount) if base is None else plus(base, amount)
        case App(head, (left, right)) if head in COMPARISONS and offset(right)[0] is None:
            base, amount = offset(left)
            return term if base is None else app(head, base, Lit(offset(right)[1] - amount))
        case App(Op.FLOOR_DIV, (App(Op.FLOOR_DIV, (whole, Lit(int(a)))), Lit(int(b)))) if b > 0:
            return app(Op.FLOOR_DIV, whole, Lit(a * b))
        case App(Op.SLICE, (items, Lit(0), Lit(None), Lit(None))):
            return items
        case App(
            Op.INDEX | Op.SLICE,
            (App(Op.SLICE, (items, Lit(int(skipped)), Lit(None), Lit(None))), Lit(int(i)), *rest),
        ) if min(skipped, i) >= 0 and all(bound is NONE for bound in rest):
            return term.with_args((items, Lit(skipped + i), *rest))
    return term
