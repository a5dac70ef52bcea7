"""Chooses the threshold between two neighbouring rows that fall into different cases.

Between 43 and 58 it may be `x >= 50` or `x > 50`, or, less likely, `x >= 45`. If the docstring has
48, that comes first. The rows cannot tell these apart, so each is a rival of the others.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil, floor, log10

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import exactly, suggested_numbers
from refold.terms.term import Op

_KEPT = 3
_ROUND_NUMBERS = 3
_BITS_OF_BEING_STRICT = 1
_BITS_OF_A_FINER_SCALE = 1.5
_BITS_OF_NO_MENTION = 4
_BITS_OF_NO_EDGE = 2
_BITS_OF_BEING_AN_OUTPUT = 3
"""That is reason enough for the words to mention it."""

_EVERYDAY = 3
"""Words mention numbers up to this one for many reasons, as in "first" and "twice"."""

_TOLD_BY_A_MENTION, _TOLD_BY_AN_EDGE, _TOLD_BY_A_ROUND_EDGE = 4.0, 3.0, 1.5


@dataclass(frozen=True)
class Threshold:
    value: float
    is_strict: bool
    """Whether the value itself belongs to the case below."""
    bits: float
    """How unlikely it is, among those that the rows allow."""
    told: float
    """The bits of evidence that there is a threshold here at all."""

    def above(self, goal: Goal, operand: Piece) -> Piece:
        return goal.apply(Op.GT if self.is_strict else Op.GE, operand, goal.literal(self.value))

    def under(self, goal: Goal, operand: Piece) -> Piece:
        """The same test as `above`, as the start of `low <= x <= high`."""
        return goal.apply(Op.LT if self.is_strict else Op.LE, goal.literal(self.value), operand)

    def below(self, goal: Goal, operand: Piece) -> Piece:
        return goal.apply(Op.LE if self.is_strict else Op.LT, operand, goal.literal(self.value))


def thresholds(goal: Goal, below: float, above: float) -> list[Threshold]:
    """The likeliest few that part two numbers. There is at least one."""
    goal.budget.spend(30)
    mentioned = [number for number in suggested_numbers(goal) if below <= number <= above]
    values = dict(_round_numbers(below, above))
    for value in mentioned:
        if abs(value) > _EVERYDAY or value in (below, above):
            values[value] = _BITS_OF_BEING_AN_OUTPUT if value in goal.outputs else 0
    if _are_adjacent(below, above):
        values = {value: max(0, bits - _TOLD_BY_AN_EDGE) for value, bits in values.items()}
    found = []
    for value, bits in values.items():
        is_edge = value in (below, above)
        told = 0.0
        if value in mentioned and abs(value) > _EVERYDAY:
            told = _TOLD_BY_A_MENTION
        elif is_edge and (value == 0 or value in mentioned or _are_adjacent(below, above)):
            told = _TOLD_BY_AN_EDGE  # whoever wrote the examples tried the edge
        elif is_edge and value % 5 == 0:
            told = _TOLD_BY_A_ROUND_EDGE
        if not (is_edge and told):
            bits += _BITS_OF_NO_EDGE
        if value > below:
            found.append(Threshold(value, False, bits, told))
        if value < above:
            found.append(Threshold(value, True, bits + _BITS_OF_BEING_STRICT, told))
    found.sort(key=lambda one: one.bits)
    if found[0].value in mentioned:  # with no likelier one, it is all but certain
        found = [replace(one, bits=one.bits - found[0].bits) for one in found]
    return found[:_KEPT]


def alternatives(choices: list[list[Threshold]]) -> Iterator[list[Threshold]]:
    """The likeliest threshold of each gap, and then the same with one of them changed."""
    best = [own[0] for own in choices]
    yield best
    for position, own in enumerate(choices):
        for other in own[1:]:
            yield [*best[:position], other, *best[position + 1 :]]


def _are_adjacent(below: float, above: float) -> bool:
    """Whether they are as close as 17 and 18, at a size where that is hardly chance."""
    return above - below <= 1 and abs(above) > 10


def _round_numbers(low: float, high: float) -> Iterator[tuple[float, float]]:
    """The roundest few from `low` to `high`, with their bits."""
    seen: list[float] = []
    bits = float(_BITS_OF_NO_MENTION)
    power = exactly(10.0 ** ceil(log10(max(abs(low), abs(high)))))
    start, end = exactly(low), exactly(high)
    while len(seen) < _ROUND_NUMBERS:
        for scale in power, power / 2:
            multiples = range(ceil(start / scale), floor(end / scale) + 1)[:_ROUND_NUMBERS]
            for multiple in (count * scale for count in multiples):
                value = int(multiple) if multiple.denominator == 1 else float(multiple)
                if value not in seen:
                    seen.append(value)
                    yield value, bits
            if seen:
                bits += _BITS_OF_A_FINER_SCALE
            if type(low) is type(high) is int and scale <= 1:
                return
        power /= 10
        if power < (end - start) / 100:
            return
