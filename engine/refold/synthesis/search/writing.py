"""Turns what the search has found into definitions.

An expression becomes a term, and its loops become map and filter. The bodies of a skeleton become
the equations of a recursion. The start and the step of an accumulator become a fold.
"""

from collections.abc import Collection, Sequence

from refold.primitives.primitive import filled
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.accumulation import Accumulator
from refold.synthesis.search.expressions import Component, Expression, Loop
from refold.synthesis.search.recursion import Bodies
from refold.synthesis.search.skeletons import Skeleton
from refold.terms.loops import fold_over, free_variables, loop_over
from refold.terms.program import Definition, Equation, fresh
from refold.terms.spelling import integer, plus
from refold.terms.term import OMEGA, App, Op, Term, Var, app

_MIRRORED: dict[object, Op] = {Op.GT: Op.LT, Op.GE: Op.LE, Op.EQ: Op.EQ, Op.NE: Op.NE}


def plain(name: str, parameters: Sequence[Var], expression: Expression) -> Definitions:
    return (Definition.of(name, parameters, term_of(expression)),)


def recursive(name: str, skeleton: Skeleton, bodies: Bodies) -> Definitions:
    """A clause that no example reaches has no body, and is left out."""
    equations: list[Equation] = []
    for number, clause in reversed(list(enumerate(skeleton.clauses))):
        if number not in bodies:
            continue
        body = term_of(bodies[number])
        if clause.guard is not None:  # the next clause, if it has the same patterns, is the `else`
            has_else = bool(equations) and equations[0].patterns == clause.patterns
            body = app(Op.IF, clause.guard, body, equations.pop(0).body if has_else else OMEGA)
        equations.insert(0, Equation(clause.patterns, body))
    return (Definition(name, tuple(equations)),)


def accumulating(
    name: str, parameters: Sequence[Var], own: Accumulator, taken: Collection[str], bodies: Bodies
) -> Definitions:
    """A fold, for a built-in list. A data type of the user's needs a recursive helper."""
    start, step = term_of(bodies[0]), term_of(bodies[1]) if 1 in bodies else own.total
    items, used = parameters[own.parameter], free_variables(step)
    if own.shape.link is Op.CONS:
        item, source = _with_index(own.item, own.index, items, used)
        return (Definition.of(name, parameters, fold_over(own.total, item, step, start, source)),)
    helper = fresh([f"{name}_loop"], {*taken, name})
    fixed = [parameter for parameter in parameters if parameter is not items and parameter in used]
    first_and_rest = app(own.shape.link, own.item, items)
    equations = (
        Equation((own.shape.end, *fixed, own.total), own.total),
        Equation((first_and_rest, *fixed, own.total), app(helper, items, *fixed, step)),
    )
    call = app(helper, items, *fixed, start)
    return Definition.of(name, parameters, call), Definition(helper, equations)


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
    item, source = _with_index(loop.item, loop.index, items, used)
    if test:
        source = loop_over(Op.TAKE_WHILE if loop.stops else Op.FILTER, item, test, source)
    return source if change is item else loop_over(Op.MAP, item, change, source)


def _with_index(item: Term, index: Term, items: Term, used: Collection[Term]) -> tuple[Term, Term]:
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
