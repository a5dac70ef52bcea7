"""The prices of operations within a function's frame.

A stub's body is often one call of a library. Where the user has written the loops and the branches,
what is left is mostly arithmetic, indexing and comparing. So here those cost less, and others more.
"""

from refold.synthesis.search.prices import VARIABLE, Prices
from refold.synthesis.words.operations import Key
from refold.terms.frozen import Value
from refold.terms.term import COMPARISONS, Op, Term

_ARITHMETIC = Op.ADD, Op.SUB, Op.MUL, Op.MOD, Op.FLOOR_DIV, "min", "max", "abs"
_EVERYDAY = {*_ARITHMETIC, *COMPARISONS, Op.IN, Op.AND, Op.OR, Op.NOT, Op.INDEX, "len", "range"}
_FOR_AN_EVERYDAY_ONE, _FOR_ANOTHER = -1, 1
_NUMBERS = {0: 2, 1: 2, 2: 4, -1: 4, 10: 6}


class HolePrices(Prices):
    def operation(self, key: Key) -> int:
        head = key.head if isinstance(key, Term) else key
        extra = _FOR_AN_EVERYDAY_ONE if head in _EVERYDAY else _FOR_ANOTHER
        return max(VARIABLE, super().operation(key) + extra)

    def literal(self, value: Value) -> int:
        usual = super().literal(value)
        return min(usual, _NUMBERS.get(value, usual)) if type(value) is int else usual
