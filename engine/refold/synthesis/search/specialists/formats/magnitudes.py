"""Finds a text that depends on how large a number is.

For (45, 135, 605), the outputs ("45m", "2h 15m", "10h 5m") have two shapes. Each gets a template.
The second divides by 60, which lies between 45 and 135, so the first is for `n < 60`.
A threshold is always such a unit, or zero: examples alone would not tell where it is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from refold.synthesis.search.specialists.formats.columns import Column, Texts
from refold.synthesis.search.specialists.formats.number_fields import NumberFields
from refold.synthesis.search.specialists.formats.number_reading import Number
from refold.synthesis.search.specialists.formats.numerals import ENGLISH
from refold.synthesis.search.specialists.formats.templates import Templates
from refold.synthesis.search.specialists.goal import Piece
from refold.terms.term import App, Lit, Op, Term, app, subterms

_MOST_CASES = 5
_FOR_A_CASE = 2
_KIBI = 1024


def by_magnitude(number: Number, fields: NumberFields) -> Iterator[Piece]:
    values = number.column.values
    cases = _cases(values, fields.outputs)
    if not 1 < len(cases) <= _MOST_CASES:
        return
    templates = []
    for rows in cases:
        templates.append(_template(number, fields, rows))
        if not templates[-1]:
            return
    ranges = [(values[rows[0]], values[rows[-1]]) for rows in cases]
    for is_binary in False, True:
        branches = [_first_with_units(found, is_binary) for found in templates]
        if all(branches):
            yield from _chosen(number.column, list(filter(None, branches)), ranges)


def _first_with_units(templates: Sequence[Piece], is_binary: bool) -> Piece | None:
    """All cases count in powers of 1024, or none does."""
    for template in templates:
        if all(
            (unit % _KIBI == 0 and unit % 5 != 0) == is_binary for unit in _units(template.term)
        ):
            return template
    return None


def _chosen(
    number: Column, branches: Sequence[Piece], ranges: Sequence[tuple[float, float]]
) -> Iterator[Piece]:
    """The conditional, if there are thresholds between the ranges of the branches' numbers."""
    term = branches[-1].term
    for upper in reversed(range(1, len(branches))):
        units = 0, *_units(branches[upper].term)
        between = [unit for unit in units if ranges[upper - 1][1] < unit <= ranges[upper][0]]
        if not between:
            return
        test = app(Op.LT, number.term, Lit(max(between)))
        term = app(Op.IF, test, branches[upper - 1].term, term)
    # The cases are alike, so that all but the longest tell little that is new.
    *others, longest = sorted(branch.cost for branch in branches)
    yield Piece(term, longest + sum(_FOR_A_CASE + (own - number.cost) // 3 for own in others))


def _cases(values: Sequence[float], outputs: Texts) -> list[list[int]]:
    """The rows for each shape of output, in rising order. There are none if two shapes mingle."""
    cases: dict[str, list[int]] = {}
    last = None
    for row in sorted(range(len(values)), key=values.__getitem__):
        shape = ENGLISH.pattern.sub("0", outputs[row])
        if shape in cases and shape != last:
            return []
        cases.setdefault(shape, []).append(row)
        last = shape
    return list(cases.values())


def _template(number: Number, fields: NumberFields, rows: Sequence[int]) -> list[Piece]:
    outputs = tuple(fields.outputs[row] for row in rows)
    own = replace(fields, outputs=outputs, counts=[count.only(rows) for count in fields.counts])
    return Templates(own.of(number.only(rows), own.series), outputs, own.budget).wholes()


def _units(term: Term) -> Iterator[int]:
    for node in subterms(term):
        match node:
            case App(Op.DIV | Op.FLOOR_DIV, (_, Lit(int(divisor)))):
                yield divisor
