"""Whether examples would hardly fit a program by chance.

A program of some cost is one of about 2 to the power of so many bits. Examples are evidence for it
only as far as their outputs tell more bits than that.
"""

from collections import Counter
from math import comb, log2

from refold.folding.tables import Rows
from refold.terms.term import Lit, Sym, Term
from refold.terms.values import is_list, items_of

_BITS_FOR_A_COST = 1.5
_MARGIN = 7
_MARGIN_WITHOUT_ONE = 3
_LONG = 15
"""Beyond this cost the search is far from complete, and a simpler program may have been missed."""

_LOOKUP_MARGIN = 16
_FEWEST_TO_BE_SURE = 3
_MOST_FROM_ONE = 10
_MOST_FROM_AN_ITEM = 3
_FROM_A_COPY = 2


class Evidence:
    def __init__(self, rows: Rows) -> None:
        """An output tells less if it is common among the examples, or is an input as it is."""
        counts = Counter(rows.values())
        self._bits = []
        for inputs, output in rows.items():
            told = _FROM_A_COPY if output in inputs else _information(output)
            for whole in (value for value in inputs if is_list(value) and is_list(output)):
                rest = items_of(whole)
                if all(item in rest for item in items_of(output)):  # it only says what is kept
                    told = min(told, 1 + log2((whole.spine + 1) * comb(whole.spine, output.spine)))
            if counts[output] > 1:
                told = min(told, log2((len(rows) + 1) / counts[output]))
            self._bits.append(min(told, _MOST_FROM_ONE))

    def supports(self, cost: float, times: float = 1) -> bool:
        return sum(self._bits) >= times * (_BITS_FOR_A_COST * cost + _MARGIN)

    def makes_sure_of(self, cost: float) -> bool:
        """Even without the example that tells most, which a program may have been bent to."""
        others = sum(self._bits) - max(self._bits)
        is_enough = others >= _BITS_FOR_A_COST * cost + max(0, cost - _LONG) + _MARGIN_WITHOUT_ONE
        return is_enough and len(self._bits) >= _FEWEST_TO_BE_SURE

    def is_restated_by(self, cost: float) -> bool:
        """A program that is much longer than what it explains is a lookup table."""
        return _BITS_FOR_A_COST * cost > sum(self._bits) + _LOOKUP_MARGIN


def _information(value: Term) -> float:
    match value:
        case Lit(bool() | None):
            return 1
        case Lit(int(number)):
            return 1 + log2(2 + abs(number))
        case Lit(str(text)):
            return 1 + 2 * len(text)
        case Lit():
            return _MOST_FROM_ONE
        case Sym():
            return _MOST_FROM_AN_ITEM
    told = 1.0
    for part in items_of(value) if is_list(value) else value.args:
        told += _information(part) if part.args else min(_information(part), _MOST_FROM_AN_ITEM)
    return told
