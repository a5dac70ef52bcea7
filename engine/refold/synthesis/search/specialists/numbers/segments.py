"""Fits a function of one number that is made of two or three straight lines.

The rows 20 → 0, 80 → 0, 150 → 10 and 300 → 40 lie on the lines 0 and `(x - 100) * 0.2`. Those meet
at 100, between the rows, so that is the threshold. Lines that do not meet have a round one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, pairwise

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.coefficients import coefficients
from refold.synthesis.search.specialists.numbers.constants import (
    RATIONAL,
    Coefficient,
    Constants,
    bits_of_number,
    exactly,
)
from refold.synthesis.search.specialists.numbers.pieces import (
    computed,
    constant,
    fitted,
    numeric_variables,
)
from refold.synthesis.search.specialists.numbers.products import Factor, Power
from refold.synthesis.search.specialists.numbers.spelling import Speller, Summand
from refold.synthesis.search.specialists.numbers.targets import (
    MARGIN,
    are_usable,
    bits_told,
    lie_on_a_line,
    unrounded,
)
from refold.synthesis.search.specialists.numbers.thresholds import (
    Threshold,
    alternatives,
    thresholds,
)
from refold.terms.term import Op
from refold.terms.types import INT

_FEWEST_ROWS, _MOST_ROWS = 3, 24
_BITS_OF_A_SEGMENT = 4
_BITS_OF_A_JUMP = 4
"""Between lines that do not meet, less what speaks for the threshold."""


@dataclass(frozen=True)
class _Line:
    piece: Piece
    rows: Sequence[int]
    slope: Fraction
    offset: Fraction
    bits: float


def segments(goal: Goal) -> Iterator[Piece]:
    variables = numeric_variables(goal)
    if len(variables) != 1 or not are_usable([*goal.outputs, *variables[0].values]):
        return
    rows = sorted({x: row for row, x in enumerate(variables[0].values)}.items())
    if _FEWEST_ROWS <= len(rows) <= _MOST_ROWS:
        yield from _Segments(goal, variables[0], [row for _, row in rows]).fits()


class _Segments:
    def __init__(self, goal: Goal, x: Piece, rows: Sequence[int]) -> None:
        """The rows are in the order of `x`. A segment is a range of positions among them."""
        self._goal, self._x, self._rows = goal, x, rows
        self._xs = [x.values[row] for row in rows]
        self._ys = [goal.outputs[row] for row in rows]
        self._room = bits_told(self._ys) - MARGIN
        self._constants = Constants(goal)
        self._line = cache(self._fitted_line)

    def fits(self) -> Iterator[Piece]:
        count = len(self._rows)
        bends = [middle for middle in range(1, count - 1) if self._bends_at(middle)]
        for cuts in (1, 2) if bends else ():
            for inner in combinations(range(1, count), cuts):
                self._goal.budget.spend()
                # A bend is at the end of a segment, or at the start of the next.
                if all(bend in inner or bend + 1 in inner for bend in bends):
                    lines = [self._line(*ends) for ends in pairwise((0, *inner, count))]
                    found = [line for line in lines if line]
                    if len(found) == len(lines) and any(line.slope for line in found):
                        yield from self._joined(found, inner)

    def _bends_at(self, middle: int) -> bool:
        around = slice(middle - 1, middle + 2)
        return not lie_on_a_line(self._xs[around], self._ys[around])

    def _fitted_line(self, start: int, stop: int) -> _Line | None:
        """The simplest through the rows of a segment."""
        goal, xs, ys = self._goal, self._xs[start:stop], self._ys[start:stop]
        rows, found = self._rows[start:stop], []
        if all(y == ys[0] for y in ys):
            level = constant(goal, ys[0])
            bits = bits_of_number(goal, abs(level.values[0]))
            found.append(_Line(level, rows, Fraction(0), Fraction(level.values[0]), bits))
        powers = (Power(Factor(self._x), 1),), ()
        for columns in [[xs], [xs, [1.0] * len(xs)]][: len(xs)]:
            for own in coefficients(columns, unrounded(ys), self._constants, self._room):
                piece = self._written(list(map(Summand, own, powers)), rows)
                if piece and all(one.unit == RATIONAL for one in own):
                    slope, offset, *_ = *(one.ratio for one in own), Fraction(0)
                    found.append(
                        _Line(piece, rows, slope, offset, sum(one.bits + 1 for one in own))
                    )
        return min(found, key=lambda line: line.bits, default=None)

    def _written(self, summands: Sequence[Summand], rows: Sequence[int]) -> Piece | None:
        goal = self._goal
        is_whole = goal.type_ is INT and all(type(x) is int for x in self._xs)

        def accepted(piece: Piece) -> Piece | None:
            return piece if all(goal.outputs[row] == piece.values[row] for row in rows) else None

        return Speller(goal, self._constants, is_whole).cheapest(summands, accepted)

    def _from(self, start: float, line: _Line) -> Piece:
        """As `800 + 30 * (x - 40)` for `30 * x - 400`, if the line starts at 40."""
        if not (line.slope and line.offset and start > 0):
            return line.piece
        excess = computed(self._goal, Op.SUB, self._x, self._goal.literal(start))
        summands = [Summand(Coefficient(line.slope), (Power(Factor(excess), 1),))]
        if level := line.offset + line.slope * exactly(start):
            summands.append(Summand(Coefficient(level), ()))
        return self._written(summands, line.rows) or line.piece

    def _joined(self, lines: list[_Line], cuts: Sequence[int]) -> Iterator[Piece]:
        goal = self._goal
        choices = [
            self._thresholds(lower, upper, cut)
            for (lower, upper), cut in zip(pairwise(lines), cuts, strict=True)
        ]
        freedom = sum(line.bits for line in lines) + _BITS_OF_A_SEGMENT * len(cuts)
        freedom += sum(_BITS_OF_A_JUMP - own[0].told for own in choices)
        if freedom > self._room:
            return
        for chosen in alternatives(choices):
            piece = lines[0].piece
            for threshold, line in zip(chosen, lines[1:], strict=True):
                then = self._from(threshold.value, line)
                piece = goal.apply(Op.IF, threshold.above(goal, self._x), then, piece)
            yield fitted(piece, freedom + sum(threshold.bits for threshold in chosen))

    def _thresholds(self, lower: _Line, upper: _Line, cut: int) -> list[Threshold]:
        below, above = self._xs[cut - 1], self._xs[cut]
        if lower.slope != upper.slope:
            meeting = (lower.offset - upper.offset) / (upper.slope - lower.slope)
            if below <= meeting <= above and meeting.denominator == 1:
                return [Threshold(int(meeting), meeting < above, 0, _BITS_OF_A_JUMP)]
        return thresholds(self._goal, below, above)
