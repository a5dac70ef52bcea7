"""How many bits the outputs of some examples tell, to be set against the cost of a program.

A program that costs 7 bits is one of about 2 ** 7 as likely ones. Examples are evidence for it only
as far as their outputs tell more bits than that. 16, 18 and 15 tell about 5 bits each, and so leave
8 to spare. True, False and True tell 3 in all.
"""

from collections import Counter
from math import comb, log2, perm

from refold.synthesis.folding.tables import Table
from refold.terms.term import FALSE, TRUE, Lit, Sym, Term, subterms
from refold.terms.values import class_of, is_list, items_of

_MOST_FROM_ONE = 10
"""However long an output is, it shows only one case of the function."""

_MOST_FROM_A_LONG_ONE = 36
_LONG_CLASSES = "Str", "Dict"
_MOST_FROM_AN_ITEM = 3
_FROM_A_COPY = 2
_FROM_A_FLOAT = 2
"""Besides its significant digits."""

_LOOKUP_MARGIN = 16


class Support:
    def __init__(self, table: Table) -> None:
        """An output tells less if it is repeated, is an input as it is, or has a wide tolerance."""
        rows = table.rows
        counts = Counter(rows.values())
        self.count = len(rows)
        self.gives_truths = set(counts) <= {TRUE, FALSE}
        self.gives_texts = all(class_of(output) == "Str" for output in counts)
        self.is_constant = len(counts) == 1
        self.has_shapes = any(class_of(v) not in ("Int", "Float") for row in rows for v in row)
        bits = []
        for inputs, output in rows.items():
            told = _FROM_A_COPY if output in inputs else _information(output)
            for whole in (value for value in inputs if is_list(value) and is_list(output)):
                told = min(told, _selection(list(items_of(whole)), list(items_of(output))))
            if tolerance := table.tolerances.get(inputs):
                told = min(told, _precision(output, tolerance))
            if counts[output] > 1:
                told = min(told, log2((len(rows) + 1) / counts[output]))
            bits.append(told)
        self.bits = sum(min(told, _MOST_FROM_ONE) for told in bits)
        self.full_bits = self.bits
        """With texts and dictionaries at their length: their programs are long, but seldom fit."""
        if all(class_of(output) in _LONG_CLASSES for output in counts):
            self.full_bits = sum(min(told, _MOST_FROM_A_LONG_ONE) for told in bits)

    def spare_bits(self, cost: float) -> float:
        """The bits that the examples tell, beyond those that the program takes."""
        return self.bits - cost

    def is_restated_by(self, cost: float) -> bool:
        """Whether a program is so much longer than what it explains that it is a lookup table."""
        return cost > 2 * (self.full_bits + _LOOKUP_MARGIN)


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
        case Lit(float(number)):
            digits = f"{number:.15g}".replace(".", "").strip("-0")
            return _FROM_A_FLOAT + log2(10) * len(digits)
        case Lit():
            return _MOST_FROM_ONE
        case Sym():
            return _MOST_FROM_AN_ITEM
    told = 1.0
    for part in items_of(value) if is_list(value) else value.args:
        told += _information(part) if part.args else min(_information(part), _MOST_FROM_AN_ITEM)
    return told
