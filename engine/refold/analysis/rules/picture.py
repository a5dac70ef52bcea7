"""A problem's figure with a chunk highlighted, as SVG."""

from cmath import phase
from collections import Counter
from collections.abc import Iterator

import drawsvg

from refold.analysis.finding import Picture
from refold.analysis.pictures.canvas import INK, canvas, colour, finished, label
from refold.analysis.rules.character_picture import character_picture
from refold.analysis.rules.scene import (
    Layer,
    Marking,
    Places,
    Points,
    corner,
    fitted,
    markings,
    segments,
)
from refold.languages.rules.printer import show
from refold.library.plane import circle_through
from refold.proving.models import Mark
from refold.proving.theory import Problem, Rule, Theory
from refold.terms.term import Term

_WIDTH, _HEIGHT = 380, 152
_BORDER = 18
_LABEL_GAP, _LABEL_GAP_PAST_ARC = 12, 28
_MOST_CONCLUDED = 3
"""More marks than this would hide the figure."""


def picture(theory: Theory, problem: Problem, places: Places, chunk: Rule) -> Picture:
    """The picture of a chunk that has the problem's points in place of its variables."""
    marked = list(markings(theory, chunk.premises))
    given = Layer(segments(theory, chunk.premises, places), marked)
    concluded = Layer(segments(theory, chunk.conclusions, places), _further(theory, chunk, marked))
    rest = segments(theory, problem.facts, places)
    drawing = _drawing(places, rest, given, concluded, chunk)
    title = "The chunk in the figure: its IF part in blue, and its THEN part in orange"
    return finished(drawing, title, character_picture(places, rest, given, concluded))


def _further(theory: Theory, chunk: Rule, given: list[Marking]) -> list[Marking]:
    """The first conclusions about segments and corners that bear no such mark yet."""
    chosen: list[Marking] = []
    for marking in markings(theory, chunk.conclusions):
        taken = {spot for other in (*given, *chosen) for spot in _spots(other)}
        one, other = set(marking.things[0]), set(marking.things[-1])
        is_one_angle = (
            marking.mark is Mark.ARC and len(_spots(marking)) == 1 and len(one & other) == 2
        )
        if not is_one_angle and taken.isdisjoint(_spots(marking)):
            chosen.append(marking)
    return chosen[:_MOST_CONCLUDED]


def _spots(marking: Marking) -> set[tuple[Mark, frozenset[Term]]]:
    """The segments or corners that a marking takes up, each with its mark."""
    is_arc = marking.mark is Mark.ARC
    spots = (set(t[:2]) & set(t[2:]) if is_arc else t for t in marking.things)
    return {(marking.mark, frozenset(spot)) for spot in spots}


def _drawing(
    places: Places, rest: list[Points], given: Layer, concluded: Layer, chunk: Rule
) -> drawsvg.Drawing:
    """The segments, then the marks, and then the points with their names."""
    scaled, size = fitted(places, _WIDTH, _HEIGHT)
    at = {name: place + complex(_BORDER, _BORDER) for name, place in scaled.items()}
    drawing = canvas(size.real + 2 * _BORDER, size.imag + 2 * _BORDER)
    drawing.extend(_line([at[p], at[q]], INK, 1) for p, q in rest)
    drawing.extend(_line([at[p], at[q]], colour(1), 2.5) for p, q in concluded.segments)
    drawing.extend(_line([at[p], at[q]], colour(0), 2.5) for p, q in given.segments)

    repeats: Counter[Mark] = Counter()
    angles: list[Points] = []
    for layer, stroke in (given, colour(0)), (concluded, colour(1)):
        for marking in layer.markings:
            if marking.degrees != 90:  # a right angle has a mark of its own
                repeats[marking.mark] += 1
            if marking.mark is Mark.ARC:
                angles += marking.things
            drawing.extend(_marks(marking, repeats[marking.mark], at, stroke))

    corners = list(filter(None, (corner(lines, at) for lines in angles)))
    for name, place in at.items():
        if name in chunk.individuals:
            drawing.append(drawsvg.Circle(*_xy(place), 3.5, fill=colour(0)))
        else:
            drawing.append(drawsvg.Circle(*_xy(place), 2, fill=INK))
        drawn = (ends for ends in (*rest, *concluded.segments) if name in ends)
        away = _free_direction([at[end] - place for ends in drawn for end in ends])
        is_in_marked_angle = any(
            abs(vertex - place) < 1
            and abs(phase(away / (one + other))) < abs(phase(other / one)) / 2
            for vertex, one, other in corners
        )
        gap = _LABEL_GAP_PAST_ARC if is_in_marked_angle else _LABEL_GAP
        drawing.append(label(show(name), *_xy(place + gap * away)))
    return drawing


def _free_direction(arms: list[complex]) -> complex:
    """The one of sixteen directions that is furthest from every arm."""
    around = (1j ** (step / 4) for step in range(16))
    return max(around, key=lambda z: min((abs(phase(z / arm)) for arm in arms if arm), default=0))


def _marks(marking: Marking, repeats: int, at: Places, stroke: str) -> Iterator[object]:
    """The SVG elements of a marking. `repeats` tells it from other markings with this mark."""
    for thing in marking.things:
        if marking.mark is Mark.CIRCLE:
            centre, radius = circle_through(*(at[point] for point in thing))
            yield drawsvg.Circle(*_xy(centre), round(abs(radius), 1), fill="none", stroke=stroke)
            return  # the others are the same circle
        if marking.mark is not Mark.ARC:
            yield from (_line(path, stroke) for path in _across(marking.mark, repeats, thing, at))
        elif found := corner(thing, at):
            yield from (_line(path, stroke) for path in _arcs(marking.degrees, repeats, *found))


def _across(mark: Mark, repeats: int, segment: Points, at: Places) -> Iterator[list[complex]]:
    """The ticks or arrowheads across a segment, as paths."""
    start, end = (at[point] for point in segment)
    along = (end - start) / (abs(end - start) or 1)
    share, sweep = (0.5, 0) if mark is Mark.TICK else (0.7, 5)
    for number in range(repeats):
        spot = start + (end - start) * share + along * 5 * (number - (repeats - 1) / 2)
        yield [spot + along * (6j - sweep), spot, spot + along * (-6j - sweep)]


def _arcs(
    degrees: float | None, repeats: int, vertex: complex, one: complex, other: complex
) -> Iterator[list[complex]]:
    """The arcs in an angle, or the square in a right one, as paths."""
    if degrees == 90:
        yield [vertex + 10 * arm for arm in (one, one + other, other)]
        return
    for number in range(repeats):
        yield [vertex + (16 + 4 * number) * one * (other / one) ** (i / 8) for i in range(9)]


def _line(path: list[complex], stroke: str, width: float = 1.5) -> object:
    coordinates = (number for place in path for number in _xy(place))
    return drawsvg.Lines(*coordinates, fill="none", stroke=stroke, stroke_width=width)


def _xy(place: complex) -> tuple[float, float]:
    return round(place.real, 1), round(place.imag, 1)
