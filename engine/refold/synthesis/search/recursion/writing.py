"""Turns what the search has found into definitions.

The bodies of a skeleton become the equations of a recursion. The start and the step of an
accumulator become a fold.
"""

from collections.abc import Collection, Sequence

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.search.expressions import Expression
from refold.synthesis.search.recursion.accumulation import Accumulator
from refold.synthesis.search.recursion.filling import Bodies
from refold.synthesis.search.recursion.skeletons import Skeleton
from refold.synthesis.search.terms import term_of, with_index
from refold.terms.loops import fold_over, free_variables
from refold.terms.program import Definition, Equation, fresh
from refold.terms.term import OMEGA, Op, Var, app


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
        listed = app(own.shape.view, items) if own.shape.view else items
        item, source = with_index(own.item, own.index, listed, used)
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
