"""Writes a body for a hand-made scheme, and checks that it computes what the scheme does.

A scheme is one expression of `.rps`, with `each(x, body, xs)` for a map, `keep(x, test, xs)` for a
filter, and `fold(state, x, step, start, xs)` for a fold.
"""

import ast

from refold.budget import Budget
from refold.evaluation.evaluator import evaluate
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.languages.python.writing.trial import Trial
from refold.terms.loops import fold_over, loop_over
from refold.terms.matching import bind
from refold.terms.program import Definition, Example, Program
from refold.terms.term import App, Op, Var
from refold.terms.values import equal, from_python
from refold.terms.walk import names, rewrite
from support import term

LOOPS = {"each": Op.MAP, "keep": Op.FILTER}


def _loop(node):
    if node.head == "fold":
        state, target, step, start, items = node.args
        own = names(state, target)
        return fold_over(bind(state, own), bind(target, own), bind(step, own), start, items)
    if node.head not in LOOPS:
        return node
    target, body, items = node.args
    return loop_over(
        LOOPS[node.head], bind(target, names(target)), bind(body, names(target)), items
    )


def written(header, expression, *arguments):
    """The body for the function of this header, such as `f(xs: list[int]) -> int`."""
    node = ast.parse(f"def {header}: ...").body[0]
    parameters = tuple(own.arg for own in node.args.args)
    function = Declared("f", "f", Role.FUNCTION, parameters, len(parameters))
    hints = tuple(
        (own.arg, ast.unparse(own.annotation)) for own in node.args.args if own.annotation
    )
    returns = node.returns and ast.unparse(node.returns)
    site = Site(function, (function,), (), (), hints=hints, returns=returns)
    body = bind(rewrite(term(expression), _loop), parameters)
    scheme = (Definition.of("f", list(map(Var, parameters)), body),)
    inputs = tuple(map(from_python, arguments))
    output = evaluate(App("f", inputs), Program(scheme), Budget())
    result = write(scheme, Program(), [Example("f", inputs, output)], site, Manner())
    outcome = Trial(result, site, Program(), (), Budget()).outcome(inputs)
    assert outcome is not None and equal(outcome, output), result.code
    return result
