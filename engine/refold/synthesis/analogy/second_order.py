"""Function variables: their values, and how they are applied and matched.

A value is a term over the projections `π₁`, `π₂`, …, which stand for its arguments. So `F(a, b)`
with `F ↦ π₂ - π₁` is `b - a`.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from refold.budget import Budget
from refold.terms.matching import Substitution, substitute
from refold.terms.term import Op, Term, Var, same_symbol, subterms
from refold.terms.walk import bottom_up, variables

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def projections(count: int) -> list[Term]:
    """The variables `π₁`, `π₂`, … for a function of this many arguments."""
    return [Var(f"π{number + 1}".translate(_SUBSCRIPTS)) for number in range(count)]


def apply(function: Term, args: Sequence[Term]) -> Term:
    """A term over the projections, with these arguments in their places."""
    return substitute(function, dict(zip(projections(len(args)), args, strict=True)))


def instantiate(term: Term, substitution: Mapping[Term, Term]) -> Term:
    """The term with its object variables replaced, and its function variables applied."""

    def combine(node: Term, args: Sequence[Term]) -> Term:
        if node.head is Op.CALL and node.args[0] in substitution:
            return apply(args[0], args[1:])
        return substitution.get(node) or node.with_args(args)

    return bottom_up(term, combine)


def second_order_matches(
    pattern: Term, term: Term, free: Collection[Term], fixed: Collection[object], budget: Budget
) -> Iterator[Substitution]:
    """The values of the `free` variables that turn a pattern into a term.

    A value may use no variable of the term, and no symbol among `fixed`, except through its
    arguments. Unlike in anti-unification, a function may ignore an argument.
    """

    def closed(value: Term, allowed: Collection[Term] = ()) -> bool:
        is_own = all(variable in allowed for variable in variables(value))
        return is_own and not any(node.head in fixed for node in subterms(value))

    def solve(pairs: list[tuple[Term, Term]], found: Substitution) -> Iterator[Substitution]:
        """Each extension of `found` under which every pattern equals its term."""
        budget.spend(3)
        if not pairs:
            yield found
            return
        (pattern, term), *rest = pairs
        if pattern in free:
            if found.get(pattern, term) is term and closed(term):
                yield from solve(rest, found | {pattern: term})
        elif pattern.head is Op.CALL and pattern.args[0] in free:
            function = pattern.args[0]
            holes = projections(len(pattern.args) - 1)
            for filled, extended in arguments(pattern.args[1:], holes, term, found):
                value = substitute(term, filled)
                if extended.get(function, value) is value and closed(value, holes):
                    yield from solve(rest, extended | {function: value})
        elif same_symbol(pattern, term):
            yield from solve([*zip(pattern.args, term.args, strict=True), *rest], found)

    def arguments(
        args: Sequence[Term], holes: Sequence[Term], term: Term, found: Substitution
    ) -> Iterator[tuple[Substitution, Substitution]]:
        """The ways to find the arguments of a function variable in a term.

        Each argument matches some subterm, or else is not used. A way is the projection for each of
        those subterms, and `found` as the matches extend it.
        """
        if not args:
            yield {}, found
            return
        for part in subterms(term):
            for extended in solve([(args[0], part)], found):
                for filled, final in arguments(args[1:], holes[1:], term, extended):
                    yield {part: holes[0]} | filled, final
        yield from arguments(args[1:], holes[1:], term, found)

    return solve([(pattern, term)], {})
