"""Moves work that a helper does to every value of a parameter out to its callers.

The most special generalisation of `c(t(t(x)))` and `c(t(t(t(x))))` keeps `t(t(…))` in the body.
People would write `c(y)`, and pass `t(t(x))`.
"""

from refold.terms.matching import substitute
from refold.terms.program import Definition
from refold.terms.term import Op, Term, subterms
from refold.terms.walk import rewrite, variables

_MAX_ROUNDS = 50


def widened(scheme: tuple[Definition, ...], only_tested: bool) -> tuple[Definition, ...]:
    """The scheme with all such work moved out of its helpers.

    With `only_tested`, just what the first test computes anyway is moved, so nothing new can fail.
    """
    for number in range(1, len(scheme)):
        for position in range(scheme[number].arity):
            for _ in range(_MAX_ROUNDS):
                wider = _widen(scheme, scheme[number], position, only_tested)
                if wider is None:
                    break
                scheme = wider
    return scheme


def _widen(
    scheme: tuple[Definition, ...], helper: Definition, position: int, only_tested: bool
) -> tuple[Definition, ...] | None:
    """The scheme with one operation on this parameter moved out, if all its uses share one."""
    (equation,) = helper.equations
    parameter, body = equation.patterns[position], equation.body
    scope = body.args[0] if only_tested and body.head is Op.IF else body
    use = next((node for node in subterms(scope) if parameter in node.args), None)
    if use is None or use.head in [Op.IF, *(d.name for d in scheme)] or len(variables(use)) > 1:
        return None
    if body.head is Op.IF and use is body.args[0]:
        return None

    def pass_on(node: Term) -> Term:
        if node.head != helper.name:
            return node
        argument = substitute(use, {parameter: node.args[position]})
        return node.with_args((*node.args[:position], argument, *node.args[position + 1 :]))

    bodies = {d: rewrite(d.equations[0].body, pass_on) for d in scheme}
    if parameter in subterms(bodies[helper], skip={use}):
        return None
    bodies[helper] = substitute(bodies[helper], {use: parameter})
    return tuple(Definition.of(d.name, d.equations[0].patterns, new) for d, new in bodies.items())
