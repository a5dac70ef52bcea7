"""Whether examples would hardly fit a program by chance.

A program of some cost is one of about 2 to the power of so many bits. Examples are evidence for it
only as far as their outputs tell more bits than that.

`sum(xs)` costs 2, which is 3 bits. The outputs 16, 18 and 15 tell about 5 bits each, so even two of
them leave 7 bits to spare. The outputs True, False and True would tell only about 3 bits in all.
"""

from collections import Counter
from math import comb, log2, perm

from refold.synthesis.folding.tables import Table
from refold.terms.term import FALSE, TRUE, Lit, Sym, Term, subterms
from refold.terms.values import class_of, is_list, items_of

BITS_FOR_A_COST = 0.54
_MARGIN = 7
_LONG = 42
"""Beyond this cost the search is far from complete, and a simpler program may have been missed."""

_LOOKUP_MARGIN = 16
_FOR_VALUES, _FOR_PREDICATES, _FOR_NUMBER_PREDICATES = (0, 3), (-2.5, 6), (3, 6)
"""The bits to spare, and the fewest examples, that make sure of a program.

Few predicates on lists are short, and most that people want are among them. With numbers it is the
other way round: a remainder fits a handful of examples of any property, by chance.
"""

_MOST_FROM_ONE = 10
_MOST_FROM_AN_ITEM = 3
_FROM_A_COPY = 2


class Support:
    def __init__(self, table: Table) -> None:
        """An output tells less if it is common, is an input as it is, or has a wide tolerance."""
        rows = table.rows
        counts = Counter(rows.values())
        self.is_predicate = set(counts) == {TRUE, FALSE}
        self.has_shapes = any(class_of(v) not in ("Int", "Float") for row in rows for v in row)
        self._standard: tuple[float, int] = _FOR_VALUES
        if set(counts) <= {TRUE, FALSE}:
            self._standard = _FOR_PREDICATES if self.has_shapes else _FOR_NUMBER_PREDICATES
        self._bits = []
        for inputs, output in rows.items():
            told = _FROM_A_COPY if output in inputs else _information(output)
            for whole in (value for value in inputs if is_list(value) and is_list(output)):
                told = min(told, _selection(list(items_of(whole)), list(items_of(output))))
            if tolerance := table.tolerances.get(inputs):
                told = min(told, _precision(output, tolerance))
            if counts[output] > 1:
                told = min(told, log2((len(rows) + 1) / counts[output]))
            self._bits.append(min(told, _MOST_FROM_ONE))

    def spare_bits(self, cost: float) -> float:
        """The bits that the examples tell, beyond those that the program takes."""
        return sum(self._bits) - BITS_FOR_A_COST * cost

    def convinces(self, cost: float, times: float = 1) -> bool:
        """Whether the examples tell so many times the bits that the program and a margin take."""
        return sum(self._bits) >= times * (BITS_FOR_A_COST * cost + _MARGIN)

    def makes_sure_of(self, cost: float) -> bool:
        """Whether there are enough examples and spare bits for confidence.

        The example that tells most is not counted, since the program may be overfitted to it.
        """
        margin, fewest = self._standard
        spare = self.spare_bits(cost) - max(self._bits) - max(0, cost - _LONG) / 3
        return spare >= margin and len(self._bits) >= fewest

    def is_restated_by(self, cost: float) -> bool:
        """Whether a program is so much longer than what it explains that it is a lookup table."""
        return self.spare_bits(cost) < -_LOOKUP_MARGIN


def _selection(items: list[Term], kept: list[Term]) -> float:
    """The bits of an output that has only an input's items: which are kept, in what order."""
    if not Counter(kept) <= Counter(items):
        return _MOST_FROM_ONE
    rest = iter(items)
    choices = comb if all(item in rest for item in kept) else perm
    return 1 + log2((len(items) + 1) * choices(len(items), len(kept)))


def _precision(value: Term, tolerance: float) -> float:
    """The bits of an output whose numbers are known only within a tolerance."""
    numbers = (node.value for node in subterms(value) if isinstance(node, Lit))
    return sum(log2(2 + abs(x) / (2 * tolerance)) for x in numbers if isinstance(x, float))


def _information(value: Term) -> float:
    """About how many bits it tells."""
    match value:
        case Lit(bool() | None):
            return 1
        case Lit(int(number)):
            return 1 + log2(2 + abs(number))
        case Lit(str(text)):
            return 1 + 3 * len(text)
        case Lit():
            return _MOST_FROM_ONE
        case Sym():
            return _MOST_FROM_AN_ITEM
    told = 1.0
    for part in items_of(value) if is_list(value) else value.args:
        told += _information(part) if part.args else min(_information(part), _MOST_FROM_AN_ITEM)
    return told
