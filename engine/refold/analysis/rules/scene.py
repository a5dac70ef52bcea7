"""What facts look like in a figure: the segments that they draw, and their marks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from refold.languages.rules.printer import show
from refold.proving.models import Mark, Measure, Test
from refold.proving.theory import Theory, is_compound, simple_parts
from refold.terms.term import Lit, Term

Places = Mapping[Term, complex]
Points = tuple[Term, ...]


@dataclass(frozen=True)
class Marking:
    """Things that are equal, and so bear one mark."""

    mark: Mark
    things: tuple[Points, ...]
    """A segment has two points, a circle three, and an angle two for each of its lines."""
    degrees: float | None = None

    @property
    def caption(self) -> str:
        sign = {Mark.ARROW: " ∥ ", Mark.CIRCLE: ", "}.get(self.mark, " = ")
        names = [self._name(list(map(show, points))) for points in self.things]
        return sign.join(names if self.degrees is None else [*names, f"{self.degrees:g}°"])

    def _name(self, points: list[str]) -> str:
        join = ("" if all(len(point) == 1 for point in points) else "-").join
        if self.mark is Mark.ARC:
            return f"∠({join(points[:2])}, {join(points[2:])})"
        if self.mark is Mark.CIRCLE:
            return f"circle {join(points)}"
        return join(points)


class Layer(NamedTuple):
    """What one part of a chunk draws: its IF part, or its THEN part."""

    segments: list[Points]
    markings: list[Marking]


def fitted(places: Places, width: float, height: float) -> tuple[Places, complex]:
    """The places scaled to fit a box, measured from its top left, and the size that they take."""
    xs, ys = [p.real for p in places.values()], [p.imag for p in places.values()]
    size = complex(max(xs) - min(xs), max(ys) - min(ys))
    scale = 1 / (max(size.real / width, size.imag / height) or 1)
    origin = complex(min(xs), max(ys))
    return {name: (p - origin).conjugate() * scale for name, p in places.items()}, size * scale


def segments(theory: Theory, facts: Iterable[Term], places: Places) -> list[Points]:
    """The segments that facts draw. A plain fact about two points, such as `exist`, draws one."""
    found: list[Points] = []
    for fact in facts:
        for part in chain.from_iterable(map(simple_parts, theory.sides(fact) or [fact])):
            if meaning := _meaning(theory, part):
                found += _strokes(meaning, part)
            elif len(part.args) == 2:
                found.append(part.args)
    return list({frozenset(ends): ends for ends in found if places.keys() >= set(ends)}.values())


def markings(theory: Theory, facts: Iterable[Term]) -> Iterator[Marking]:
    """The marks that facts put on segments, angles and circles."""
    for fact in facts:
        sides = theory.sides(fact) or (fact,)
        meanings = [(side, _meaning(theory, side)) for side in sides if not isinstance(side, Lit)]
        marks = {meaning.mark if meaning else None for _, meaning in meanings}
        if len(marks) == 1 and (mark := marks.pop()):
            things = [t for side, meaning in meanings if meaning for t in _things(side, meaning)]
            numbers = (side.value for side in sides if isinstance(side, Lit))
            degrees = next((float(n) for n in numbers if isinstance(n, int | float)), None)
            if mark is not Mark.ARROW or set(things[0]).isdisjoint(things[-1]):
                yield Marking(mark, tuple(things), degrees)


def corner(lines: Points, places: Places) -> tuple[complex, complex, complex] | None:
    """Where the lines of an angle meet, and the direction of each arm. None if they do not."""
    a, b, c, d = (places[point] for point in lines)
    cross = ((b - a).conjugate() * (d - c)).imag
    if abs(cross) < 1e-6 * abs((b - a) * (d - c)):
        return None
    vertex = a + (b - a) * ((c - a).conjugate() * (d - c)).imag / cross
    one, other = (max(p - vertex, q - vertex, key=abs) for p, q in ((a, b), (c, d)))
    return vertex, one / abs(one), other / abs(other)


def _meaning(theory: Theory, term: Term) -> Measure | Test | None:
    """What a term's head means in the theory's model, if anything."""
    if not theory.model or not term.head:
        return None
    declared = theory[term]
    if not declared.meaning:
        return None
    if declared in theory.objects:
        return theory.model.measures[declared.meaning]
    return theory.model.tests[declared.meaning]


def _strokes(meaning: Measure | Test, term: Term) -> list[Points]:
    return [(term.args[i], term.args[j]) for i, j in meaning.strokes]


def _things(term: Term, meaning: Measure | Test) -> list[Points]:
    """The segments, the angle or the circle that a term puts its mark on."""
    strokes = [part.args for part in term.args] if is_compound(term) else _strokes(meaning, term)
    if meaning.mark is Mark.ARC:
        return [sum(strokes, ())]
    return strokes or [term.args]
