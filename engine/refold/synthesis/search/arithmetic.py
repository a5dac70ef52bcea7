"""Undoes the last operation on a number. One operand is in the bank, and the other follows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import gcd
from operator import eq

from refold.synthesis.search.bank import Bank
from refold.synthesis.search.expressions import FAILURES, Expression, Values, combine
from refold.synthesis.search.inexact import Inexact
from refold.terms.term import Op
from refold.types.inference import INT

_FEWEST_ROWS = 3
_DIGITS = 9

Pairs = Sequence[tuple[float, float]]
"""In each row, the output and the operand."""


class Arithmetic:
    def __init__(self, bank: Bank, explain: Callable[[Values, int], list[Expression]]) -> None:
        self._bank, self._explain = bank, explain

    def undo(self, outputs: Values, breadth: int, goes_deeper: bool) -> Iterator[Expression]:
        entries = self._bank.of(INT)[:breadth]
        self._bank.budget.spend(len(entries) * (2 + len(outputs) // 8))
        has_floats = any(isinstance(output, float) for output in outputs)
        for entry in entries:
            pairs = list(zip(outputs, entry.values, strict=False))
            with suppress(*FAILURES):
                for op, rest in _rests(pairs, has_floats):
                    depth = int(goes_deeper and entry.cost == 1)
                    for other in self._explain(rest, depth)[:1] if rest != outputs else ():
                        yield self._applied(op, other, entry)
                if entry.uses and len(pairs) >= _FEWEST_ROWS:
                    yield from () if has_floats else self._divided(entry, pairs)
                    yield from self._line(entry, pairs, has_floats)
                if entry.cost == 1:
                    yield from self._bounded(entry, pairs, entries)

    def _applied(self, op: str | Op, *operands: Expression) -> Expression:
        if component := self._bank.vocabulary.find(op, INT, INT):
            return combine(component, component.cost, *operands)
        raise LookupError

    def _divided(self, entry: Expression, pairs: Pairs) -> Iterator[Expression]:
        """The remainder or the quotient, by any constant."""
        modulus = gcd(*(int(v - t) for t, v in pairs))
        if modulus > 1 and all(v % modulus == t for t, v in pairs):
            yield self._applied(Op.MOD, entry, self._bank.literal(modulus))
        divisor = min((v // t for t, v in pairs if t > 0), default=0)
        if divisor > 1 and all(v // divisor == t for t, v in pairs):
            yield self._applied(Op.FLOOR_DIV, entry, self._bank.literal(divisor))

    def _line(self, entry: Expression, pairs: Pairs, has_floats: bool) -> Iterator[Expression]:
        """A factor and an offset, as in a change of units."""
        (low, first), (high, last) = min(pairs), max(pairs)
        if first == last or (not has_floats and (high - low) % (last - first)):
            return
        factor = _tidy((high - low) / (last - first))
        if isinstance(factor, Inexact):
            factor = factor.shortest()
        offset = _tidy(_tidy(low) - _tidy(factor * first))
        if isinstance(offset, Inexact):
            offset = offset.shortest()
        if offset and factor != 1 and all(v * factor + offset == t for t, v in pairs):
            scaled = self._applied(Op.MUL, entry, self._bank.literal(factor))
            yield self._applied(Op.ADD, scaled, self._bank.literal(offset))

    def _bounded(
        self, bound: Expression, pairs: Pairs, entries: Sequence[Expression]
    ) -> Iterator[Expression]:
        """The outputs reach a bound and never pass it."""
        outputs = [t for t, _ in pairs]
        for choose in (max, min) if 0 < sum(t == v for t, v in pairs) < len(pairs) else ():
            if all(choose(t, v) == t for t, v in pairs):
                self._bank.budget.spend(len(entries) // 2)
                whole = (e for e in entries if not e.partial and None not in e.values)
                fitting = (
                    e for e in whole if all(map(eq, map(choose, e.values, bound.values), outputs))
                )
                yield from (self._applied(choose.__name__, e, bound) for e in islice(fitting, 1))


def _rests(pairs: Pairs, has_floats: bool) -> Iterator[tuple[Op, Values]]:
    """Each operator, with what its other operand would have to be."""
    yield Op.ADD, tuple([t - v for t, v in pairs])
    yield Op.SUB, tuple([t + v for t, v in pairs])
    if has_floats and all(v for _, v in pairs):
        yield Op.DIV, tuple([_tidy(t * v) for t, v in pairs])
        yield Op.MUL, tuple([_tidy(t / v) for t, v in pairs])
    elif all(v and t % v == 0 for t, v in pairs):
        yield Op.MUL, tuple([t // v for t, v in pairs])


def _tidy(number: float) -> float:
    """As a person would have written it, without the noise of rounding."""
    if isinstance(number, Inexact):
        return number
    short = float(f"{number:.{_DIGITS}g}")
    return int(short) if short.is_integer() else short
