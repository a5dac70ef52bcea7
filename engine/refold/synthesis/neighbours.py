"""Programs that are one small step from a candidate. If one fits too, the examples left it open.

`x > 10` has the neighbours `x >= 10`, `x > 11` and `x > 9`, which differ from it at 10 or 11.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Inputs
from refold.terms.matching import substitute
from refold.terms.spelling import integer
from refold.terms.term import App, Lit, Op, Term, subterms

_OTHER_BOUNDARY: dict[object, Op] = {Op.GT: Op.GE, Op.GE: Op.GT, Op.LT: Op.LE, Op.LE: Op.LT}
_TAKES_A_POSITION = {Op.INDEX, Op.SLICE, "max", "min"}
_MOST_ROWS, _MOST_NUMBERS = 3, 8


@dataclass(frozen=True)
class Neighbour:
    definitions: Definitions
    threshold: float | None
    """The constant of the comparison that was changed, unless that is 0."""

    def probes(self, rows: Sequence[Inputs]) -> Iterator[Inputs]:
        """The first examples' inputs, each with one number put at the threshold or next to it.

        Other probes would seldom hit it.
        """
        if self.threshold is None:
            return
        for row in rows[:_MOST_ROWS]:
            numbers = [node for node in subterms(App(Op.TUPLE, row)) if _number(node) is not None]
            for old in numbers[:_MOST_NUMBERS]:
                for new in self.threshold, self.threshold + 1, self.threshold - 1:
                    yield tuple(substitute(value, {old: Lit(new)}) for value in row)


def neighbours(scheme: Definitions, settled: Collection[object]) -> Iterator[Neighbour]:
    """With a boundary on its other side, or a number that is not `settled` moved by one."""
    for i, definition in enumerate(scheme):
        for j, equation in enumerate(definition.equations):
            for node in subterms(equation.body):
                for other in _moved(node, settled):
                    changed = replace(equation, body=substitute(equation.body, {node: other}))
                    equations = (*definition.equations[:j], changed, *definition.equations[j + 1 :])
                    own = replace(definition, equations=equations)
                    yield Neighbour((*scheme[:i], own, *scheme[i + 1 :]), _threshold(node))


def _moved(node: Term, settled: Collection[object]) -> Iterator[Term]:
    if node.head in _OTHER_BOUNDARY:
        yield App(_OTHER_BOUNDARY[node.head], node.args)
        numbers = [_number(argument) or None for argument in node.args]  # 0 is no guess
    elif node.head in _TAKES_A_POSITION:
        numbers = list(map(integer, node.args))
    else:
        return
    for i, number in enumerate(numbers):
        if number is not None and number not in settled:
            for step in 1, -1:
                yield node.with_args((*node.args[:i], Lit(number + step), *node.args[i + 1 :]))


def _threshold(node: Term) -> float | None:
    return (
        next(filter(None, map(_number, node.args)), None) if node.head in _OTHER_BOUNDARY else None
    )


def _number(term: Term) -> float | None:
    match term:
        case Lit(float(number)):
            return number
    return integer(term)
