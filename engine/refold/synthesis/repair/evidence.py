"""How many bits some examples tell, to be set against the cost of an edit."""

from math import log2

from refold.synthesis.folding.tables import Rows, Table
from refold.synthesis.repair.trials import Trials
from refold.synthesis.support import Support
from refold.terms.values import parts_of

_SHARE_OF_THOSE_THAT_HELD = 0.5


def told_by(rows: Rows) -> float:
    """An output that is one of an input's items tells only which."""
    others: Rows = {}
    bits = 0.0
    for inputs, output in rows.items():
        homes = [items for value in inputs if output in (items := list(parts_of(value)))]
        if homes:
            bits += log2(1 + len(homes[0]))
        else:
            others[inputs] = output
    return bits + Support(Table("", (), others)).bits


def told_about_an_edit(trials: Trials) -> float:
    """The examples that held before say less than those that it mends."""
    cases = trials.subject.cases

    def bits(positions: list[int]) -> float:
        chosen = [cases[position] for position in positions]
        rows = {c.inputs: c.output for c in chosen if c.inputs is not None and c.output is not None}
        return told_by(rows) + sum(c.bits for c in chosen if c.inputs is None or c.output is None)

    mended, whole = bits(trials.original.failing), bits(list(range(len(cases))))
    return mended + _SHARE_OF_THOSE_THAT_HELD * max(0, whole - mended)
