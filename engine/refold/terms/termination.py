"""A sufficient sign that a recursion ends: each call is on something smaller.

In `f([x, *xs], n)`, the calls `f(xs, n)` and `f(xs, n - 1)` shrink, and `f(xs, n + 1)` does not.
"""

from collections.abc import Sequence

from refold.terms.program import Definition
from refold.terms.spelling import drop, integer
from refold.terms.term import App, Op, Term, subterms


def descends(definition: Definition) -> bool:
    """Whether every recursive call of the definition shrinks."""
    return all(
        shrinks(equation.patterns, node.args)
        for equation in definition.equations
        for node in subterms(equation.body)
        if node.head == definition.name and len(node.args) == definition.arity
    )


def shrinks(patterns: Sequence[Term], arguments: Sequence[Term]) -> bool:
    """Whether a call makes one argument smaller, and none larger."""
    smaller = list(map(_is_smaller, arguments, patterns))
    return any(smaller) and all(
        less or a in patterns for a, less in zip(arguments, smaller, strict=True)
    )


def _is_smaller(argument: Term, whole: Term) -> bool:
    match argument:
        case App(Op.SUB, (left, right)) if left is whole:
            return (integer(right) or 0) > 0
        case App(Op.FLOOR_DIV, (left, right)) if left is whole:
            return (integer(right) or 0) > 1
        case App(Op.MOD, (_, right)):
            return right is whole
    return argument is drop(whole) or (argument is not whole and argument in subterms(whole))
