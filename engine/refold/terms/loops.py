"""Loops as terms: map, filter, take-while and fold, each with a lambda as its first argument.

    [x * x for x in xs if x > 0]      MAP(LAMBDA(x, x * x), FILTER(LAMBDA(x, x > 0), xs))
    a total of the items of xs        FOLD(LAMBDA((acc, x), acc + x), 0, xs)

A lambda binds the variables of its pattern. `substitute` does not know that, so whoever makes a
loop gives it variables that nothing around it has. `.rps` has no syntax for loops: `lowering.py`
restates them as recursions.
"""

from collections.abc import Sequence

from refold.terms.term import Op, Term, Var, app
from refold.terms.walk import bottom_up, variables

LOOPS = frozenset({Op.MAP, Op.FILTER, Op.TAKE_WHILE, Op.FOLD})


def loop_over(op: Op, item: Term, body: Term, items: Term) -> Term:
    """A map, a filter or a take-while. `item` is a variable or a tuple of patterns."""
    return app(op, app(Op.LAMBDA, item, body), items)


def fold_over(total: Term, item: Term, step: Term, start: Term, items: Term) -> Term:
    """From the left: `total` is `start` at first, and becomes `step` for each item."""
    return app(Op.FOLD, app(Op.LAMBDA, app(Op.TUPLE, total, item), step), start, items)


def free_variables(*terms: Term) -> list[Var]:
    """Those that no lambda around them binds, in order of first occurrence."""

    def free(node: Term, below: Sequence[list[Var]]) -> list[Var]:
        if node.head is Op.LAMBDA:
            return [variable for variable in below[1] if variable not in below[0]]
        if not below:
            return variables(node)
        return list(dict.fromkeys(variable for own in below for variable in own))

    return bottom_up(app(Op.TUPLE, *terms), free)
