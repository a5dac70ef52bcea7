"""Whether examples would hardly fit a program by chance.

A program of some cost is one of about 2 to the power of so many bits. The examples are evidence
for it only as far as their outputs tell more bits than that.
"""

from collections import Counter
from math import log2

from refold.folding.tables import Rows
from refold.terms.term import Lit, Sym, Term
from refold.terms.values import is_list, items_of

BITS_FOR_A_COST = 1.5
_MARGIN = 7
_LOOKUP_MARGIN = 16
_ENOUGH_FROM_ONE = 10


def evidence(rows: Rows) -> float:
    """In bits. An output tells less if it is common among the examples, or is an input as it is."""
    counts = Counter(rows.values())
    total = 0.0
    for inputs, output in rows.items():
        rarity = log2((len(rows) + 1) / counts[output])
        novelty = 2.0 if output in inputs else _information(output)
        total += min(_ENOUGH_FROM_ONE, novelty if counts[output] == 1 else min(novelty, rarity))
    return total


def is_convincing(bits: float, cost: float) -> bool:
    return bits >= BITS_FOR_A_COST * cost + _MARGIN


def is_lookup(bits: float, cost: float) -> bool:
    """A program that is much longer than what it explains only restates it."""
    return BITS_FOR_A_COST * cost > bits + _LOOKUP_MARGIN


def _information(value: Term) -> float:
    match value:
        case Lit(bool()) | Lit(None):
            return 1
        case Lit(int(number)):
            return 1 + log2(2 + abs(number))
        case Lit(str(text)):
            return 1 + 2 * len(text)
        case Sym():
            return 3
        case Lit():
            return _ENOUGH_FROM_ONE
    parts = list(items_of(value)) if is_list(value) else value.args
    return (
        1
        + sum(
            min(3, _information(part)) if not part.args else _information(part)
            for part in parts[:_ENOUGH_FROM_ONE]
        )
        if value.size < 200
        else _ENOUGH_FROM_ONE
    )
