"""Undoes the last operation on a number. One operand is in the bank, and the other follows.

If the outputs are (45, 66) and the bank has `n` with (2, 5), then a sum would need (43, 61) as its
other operand, which is looked for in turn. Some constants can be read off at once: here the
outputs lie on the line `n * 7 + 31`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import gcd
from operator import eq

from refold.synthesis.search.bank import Bank
from refold.synthesis.search.expected import Inexact, with_noise
from refold.synthesis.search.expressions import FAILURES, Expression, Values, combine
from refold.synthesis.search.prices import CONSTRUCTOR
from refold.terms.term import Head, Op
from refold.terms.types import FLOAT, INT, Type

_FEWEST_ROWS = 3
"""Any two rows lie on a line."""

Pairs = Sequence[tuple[float, float]]
"""In each row, the output and the operand."""


class Arithmetic:
    """For the outputs of one type of number."""

    def __init__(self, type_: Type, bank: Bank) -> None:
        self._type, self._bank = type_, bank

    def undo(self, outputs: Values, breadth: int) -> Iterator[Expression]:
        """Tries the `breadth` cheapest numbers of each type as the operand."""
        if self._type is FLOAT:
            try:
                outputs = tuple(map(with_noise, outputs))
            except FAILURES:  # one is too large to be a float
                return
        operands = {own: self._bank.of(own)[:breadth] for own in dict.fromkeys([self._type, INT])}
        every = [operand for own in operands.values() for operand in own]
        self._bank.budget.spend(len(every) * (2 + len(outputs) // 8))
        for own in operands.values():
            for operand in own:
                with suppress(*FAILURES):
                    yield from self._with_constants(outputs, operand, every)

    def _with_constants(
        self, outputs: Values, operand: Expression, others: Sequence[Expression]
    ) -> Iterator[Expression]:
        pairs = list(zip(outputs, operand.values, strict=False))
        if operand.uses and len(pairs) >= _FEWEST_ROWS:
            if self._type is INT:
                yield from self._divided(operand, pairs)
            yield from self._on_a_line(operand, pairs)
        if operand.cost <= CONSTRUCTOR:
            yield from self._bounded(operand, pairs, others)

    def _divided(self, operand: Expression, pairs: Pairs) -> Iterator[Expression]:
        """`operand % m` or `operand // d`, for any constant."""
        modulus = gcd(*(int(value - output) for output, value in pairs))
        if modulus > 1 and all(value % modulus == output for output, value in pairs):
            yield self._applied(Op.MOD, operand, self._bank.literal(modulus))
        divisor = min((value // output for output, value in pairs if output > 0), default=0)
        if divisor > 1 and all(value // divisor == output for output, value in pairs):
            yield self._applied(Op.FLOOR_DIV, operand, self._bank.literal(divisor))

    def _on_a_line(self, operand: Expression, pairs: Pairs) -> Iterator[Expression]:
        """`operand * factor + offset`, as in a change of units."""
        (low, first), (high, last) = min(pairs), max(pairs)
        if first == last:
            return
        if self._type is INT:
            factor = (high - low) // (last - first)
        else:
            factor = _shortest((high - low) / (last - first))
        offset = _shortest(low - factor * first)
        if offset and factor != 1 and all(out == value * factor + offset for out, value in pairs):
            scaled = self._applied(Op.MUL, operand, self._bank.literal(factor))
            yield self._applied(Op.ADD, scaled, self._bank.literal(offset))

    def _bounded(
        self, bound: Expression, pairs: Pairs, others: Sequence[Expression]
    ) -> Iterator[Expression]:
        """`max(other, bound)` or `min(other, bound)`, if only some outputs are the bound."""
        reached = [output == value for output, value in pairs]
        if all(reached) or not any(reached):
            return
        outputs = [output for output, _ in pairs]
        for choose in max, min:
            if all(output == choose(output, value) for output, value in pairs):
                self._bank.budget.spend(len(others) // 2)
                total = (
                    other for other in others if not other.partial and None not in other.values
                )
                fitting = (
                    other
                    for other in total
                    if all(map(eq, outputs, map(choose, other.values, bound.values)))
                )
                for other in islice(fitting, 1):
                    yield self._applied(choose.__name__, other, bound)

    def _applied(self, head: Head, *operands: Expression) -> Expression:
        component = self._bank.vocabulary.find(head, self._type, self._type)
        if component is None:  # the file has a function of its own with that name
            raise LookupError
        return combine(component, component.cost, *operands)


def _shortest(number: float) -> float:
    return number.shortest() if isinstance(number, Inexact) else number
