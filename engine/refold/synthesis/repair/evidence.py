"""How many bits some examples tell, to be set against the cost of an edit."""

from collections.abc import Collection
from math import log2

from refold.synthesis.folding.tables import Rows, Table
from refold.synthesis.repair.misses import literals_in
from refold.synthesis.repair.trials import Trials
from refold.synthesis.support import Support
from refold.terms.term import Term
from refold.terms.values import parts_of

_SHARE_OF_THOSE_THAT_HELD = 0.5


def told_by(rows: Rows, labels: Collection[Term] = ()) -> float:
    """An output that is one of an input's items, or one of the labels, tells only which."""
    others: Rows = {}
    bits = 0.0
    for inputs, output in rows.items():
        homes = [items for value in inputs if output in (items := list(parts_of(value)))]
        if output in labels:
            bits += log2(1 + len(labels))
        elif homes:
            bits += log2(1 + len(homes[0]))
        else:
            others[inputs] = output
    return bits + Support(Table("", (), others)).bits


def told_about_an_edit(trials: Trials) -> float:
    """The examples that held before say less than those that it mends."""
    cases = trials.subject.cases
    texts = {one for one in literals_in(trials.subject.tree) if isinstance(one.value, str)}
    labels = texts & {case.output for case in cases}

    def bits(positions: list[int]) -> float:
        chosen = [cases[position] for position in positions]
        rows = {c.inputs: c.output for c in chosen if c.inputs is not None and c.output is not None}
        return told_by(rows, labels) + sum(
            c.bits for c in chosen if c.inputs is None or c.output is None
        )

    mended, whole = bits(trials.original.failing), bits(list(range(len(cases))))
    return mended + _SHARE_OF_THOSE_THAT_HELD * max(0, whole - mended)
