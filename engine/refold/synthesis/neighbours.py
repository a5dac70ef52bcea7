"""Programs that are one small step from a candidate. If one fits too, the examples left it open."""

from collections.abc import Iterator
from dataclasses import replace

from refold.synthesis.folding.fold import Definitions
from refold.terms.matching import substitute
from refold.terms.spelling import integer
from refold.terms.term import App, Lit, Op, Term, subterms

_OTHER_BOUNDARY = {Op.GT: Op.GE, Op.GE: Op.GT, Op.LT: Op.LE, Op.LE: Op.LT}
_TAKES_A_POSITION = {Op.INDEX, Op.SLICE, "max", "min"}


def neighbours(scheme: Definitions) -> Iterator[Definitions]:
    """With a threshold or a position moved by one."""
    for i, definition in enumerate(scheme):
        for j, equation in enumerate(definition.equations):
            for node in subterms(equation.body):
                for other in _moved(node):
                    changed = replace(equation, body=substitute(equation.body, {node: other}))
                    equations = (*definition.equations[:j], changed, *definition.equations[j + 1 :])
                    yield *scheme[:i], replace(definition, equations=equations), *scheme[i + 1 :]


def _moved(node: Term) -> Iterator[Term]:
    if isinstance(node.head, Op) and node.head in _OTHER_BOUNDARY:
        yield App(_OTHER_BOUNDARY[node.head], node.args)
    elif node.head not in _TAKES_A_POSITION:
        return
    for i, argument in enumerate(node.args):
        if (number := integer(argument)) is not None:
            for step in 1, -1:
                yield node.with_args((*node.args[:i], Lit(number + step), *node.args[i + 1 :]))
