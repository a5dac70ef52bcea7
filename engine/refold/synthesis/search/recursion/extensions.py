"""The loop that a recursion's step most often has: it extends each item of its call's result.

In `f([x, *xs]) = f(xs) + [[x, *s] for s in f(xs)]`, which lists all subsets, the second half is
such a loop. A bank makes no loops, so the bank of the step is given these, and builds on them.
"""

from collections.abc import Iterator
from functools import partial

from refold.primitives.primitive import X, Y, filled
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Component, Expression
from refold.synthesis.search.recursion.favourites import applied, variable
from refold.terms.frozen import Value
from refold.terms.loops import loop_over
from refold.terms.program import fresh
from refold.terms.term import Op, Var
from refold.terms.types import Type
from refold.terms.walk import variables

_COST = 4


def each_extended(bank: Bank, position: int) -> Iterator[tuple[Type, Expression]]:
    """With each variable before the one at `position`, which is the result."""
    result = bank.variables[position]
    if result.type_.head != "List":
        return
    taken = {own.name for own in variables(*(given.term for given in bank.variables))}
    item = Var(fresh(["rest", "other"], taken))
    for bit, first in enumerate(bank.variables[:position]):
        takes = first.type_, result.type_.args[0]
        extend = bank.vocabulary.find(Op.CONS, *takes)
        if extend is None:
            continue
        template = loop_over(Op.MAP, item, filled(extend.template, [X, item]), Y)
        function = partial(_each, extend)
        loop = Component(template, function, (first.type_, result.type_), result.type_, _COST)
        yield result.type_, applied(loop, _COST, variable(bank, bit), variable(bank, position))


def _each(extend: Component, first: Value, items: Value) -> Value:
    return tuple([extend.function(first, item) for item in items])
