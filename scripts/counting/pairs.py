"""Counts which operations are applied to which.

`len` is often applied to the result of `split`, and earns bits for it. `max` hardly ever is, and
loses some.
"""

from collections import defaultdict
from math import log2

from counting.tallies import Packages, Table, is_operation
from refold.synthesis.words.counts import ANY_OTHER
from refold.synthesis.words.operations import CONSTANT, VARIABLE

_SMOOTHING, _LEAST_BITS = 0.5, 0.5
_MOST_PENALTY, _MOST_REWARD = 3.0, 1.5
_LEAST_WITH_SIBLING = 30
"""With fewer pairs than this, a second argument is judged without regard to the first."""


def count_pairs(packages: Packages, uses: dict[str, float]) -> Table:
    """For each context, the bits by which each child is likelier in it than elsewhere."""
    known = {VARIABLE, CONSTANT, *filter(is_operation, uses)}
    together: Table = defaultdict(lambda: defaultdict(float))
    anywhere: dict[str, float] = defaultdict(float)
    for sample in (sample for samples in packages for sample in samples):
        for pair in sample.pairs:
            if pair.parent in known and pair.child in known:
                anywhere[pair.child] += sample.weight
                together[pair.parent][pair.child] += sample.weight
                if pair.sibling in known:
                    together[pair.context][pair.child] += sample.weight
    total = sum(anywhere.values())
    chances = {child: anywhere[child] / total for child in sorted(anywhere)}
    table = {}
    for context, children in together.items():
        if context in known:
            table[context] = _row(_ratios(children, chances), usual=0.0)
        elif (seen := sum(children.values())) >= _LEAST_WITH_SIBLING:
            # Where one second argument is the rule, as in `len(xs) % 2`, any other is unusual.
            ratios = _ratios(children, chances)
            usual = sum(count * ratios[child] for child, count in children.items()) / seen
            table[context] = _row(ratios, usual)
    return {context: row for context, row in table.items() if row}


def _ratios(children: dict[str, float], chances: dict[str, float]) -> dict[str, float]:
    """In bits: how often each child was seen, against how often chance would have it."""
    total = sum(children.values())
    return {
        child: log2((children.get(child, 0) + _SMOOTHING) / (total * chance + _SMOOTHING))
        for child, chance in chances.items()
    }


def _row(ratios: dict[str, float], usual: float) -> dict[str, float]:
    """The bits beyond the usual. A leaf earns none, or a program would gain by being long."""
    default = -max(0.0, min(_MOST_PENALTY, usual))
    row = {ANY_OTHER: default} if default else {}
    for child, ratio in ratios.items():
        most = 0.0 if child in (VARIABLE, CONSTANT) else _MOST_REWARD
        bits = max(-_MOST_PENALTY, min(most, ratio + default))
        if abs(bits - default) >= _LEAST_BITS:
            row[child] = bits
    return row
