"""Finds a remainder or a quotient by any constant, which the rows give away.

If the operand (62, 93, 139) has the outputs (14, 21, 19), then the modulus divides each of the
differences 48, 72 and 120. Their greatest common divisor is 24, and `operand % 24` fits. For
`(operand + 5) % 24`, the differences between those differences give the modulus.
"""

from collections.abc import Iterator, Sequence
from math import gcd, log2

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import bits_of_number
from refold.synthesis.search.specialists.numbers.pieces import (
    cheap_operands,
    computed,
    fitted,
    shifted,
)
from refold.synthesis.search.specialists.numbers.targets import (
    MARGIN,
    are_usable,
    bits_of_rank,
    bits_told,
)
from refold.terms.spelling import offset
from refold.terms.term import Op
from refold.terms.types import INT

Rows = Sequence[tuple[int, int]]
"""In each, the operand and the output."""


def remainders(goal: Goal) -> Iterator[Piece]:
    if not are_usable(goal.outputs) or len(set(goal.outputs)) < 2:
        return
    for rank, operand in enumerate(cheap_operands(goal, INT), start=1):
        rows = list(dict.fromkeys(zip(operand.values, goal.outputs, strict=True)))
        for op, number, shift in _fitting(rows) if are_usable(operand.values) else ():
            freedom = bits_of_rank(rank) + bits_of_number(goal, number)
            if shift and offset(operand.term)[1]:
                continue  # `x + 1 + 1`
            if shift:
                freedom += 1 + log2(number)
            # In a loop, rows are few where the items are, and the whole program is judged anyway.
            if not goal.is_task or freedom <= bits_told(goal.outputs) - MARGIN:
                piece = computed(goal, op, shifted(goal, operand, shift), goal.literal(number))
                yield piece if operand.term.args else fitted(piece, freedom)


def _fitting(rows: Rows) -> Iterator[tuple[Op, int, int]]:
    """Each operator with its constant, and with what is added to the operand first."""
    differences = [output - value for value, output in rows]
    modulus = gcd(*differences)
    if modulus > 1 and all(value % modulus == output for value, output in rows):
        yield Op.MOD, modulus, 0
        return
    modulus = gcd(*(difference - differences[0] for difference in differences))
    if modulus > 1 and all(0 <= output < modulus for _, output in rows):
        shift = differences[0] % modulus
        yield Op.MOD, modulus, -1 if shift == modulus - 1 > 1 else shift
    divisor = min((value // output for value, output in rows if output > 0), default=0)
    if divisor > 1 and all(value // divisor == output for value, output in rows):
        yield Op.FLOOR_DIV, divisor, 0
