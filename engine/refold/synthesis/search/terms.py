"""Turns an expression into a term. Its loops become map and filter."""

from collections.abc import Collection

from refold.primitives.primitive import filled
from refold.synthesis.search.expressions import Component, Expression, Loop
from refold.terms.loops import free_variables, loop_over
from refold.terms.spelling import integer, plus
from refold.terms.term import App, Op, Term, app

_MIRRORED: dict[object, Op] = {Op.GT: Op.LT, Op.GE: Op.LE, Op.EQ: Op.EQ, Op.NE: Op.NE}


def term_of(expression: Expression) -> Term:
    operation = expression.operation
    if isinstance(operation, Term):
        return operation
    args = [term_of(arg) for arg in expression.args]
    if isinstance(operation, Component):
        return _tidied(filled(operation.template, args), operation.commutes)
    if isinstance(operation, Loop):
        return _loop(operation, args[0])
    return App(Op.IF, tuple(args))


def _loop(loop: Loop, items: Term) -> Term:
    test = term_of(loop.test) if loop.test else None
    change = term_of(loop.change) if loop.change else loop.item
    used = free_variables(change, *filter(None, [test]))
    item, source = with_index(loop.item, loop.index, items, used)
    if test:
        source = loop_over(Op.TAKE_WHILE if loop.stops else Op.FILTER, item, test, source)
    return source if change is item else loop_over(Op.MAP, item, change, source)


def with_index(item: Term, index: Term, items: Term, used: Collection[Term]) -> tuple[Term, Term]:
    """The pattern and the source of a loop, which give the position too if that is used."""
    if index in used:
        return app(Op.TUPLE, index, item), app(Op.NUMBERED, items)
    return item, items


def _tidied(term: Term, commutes: bool) -> Term:
    """With a constant on the right where it can go there, and `x - 3` for `x + -3`."""
    if len(term.args) == 2 and term.args[0].ground and not term.args[1].ground:
        if term.head in _MIRRORED:
            term = App(_MIRRORED[term.head], term.args[::-1])
        elif commutes and term.head in (Op.ADD, Op.MUL):
            term = term.with_args(term.args[::-1])
    if term.head in (Op.ADD, Op.SUB):
        amount = integer(term.args[1])
        if amount is not None and amount < 0:
            return plus(term.args[0], amount if term.head is Op.ADD else -amount)
    return term
