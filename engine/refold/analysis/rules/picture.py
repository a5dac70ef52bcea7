"""A problem's figure with a chunk highlighted: as SVG, and in characters."""

from cmath import phase
from collections import Counter
from collections.abc import Iterator

import drawsvg

from refold.analysis.finding import Picture
from refold.analysis.pictures.canvas import INK, canvas, colour, finished, label
from refold.analysis.rules.scene import Marking, Places, Points, corner, markings, segments
from refold.languages.rules.printer import show
from refold.library.plane import circle_through
from refold.proving.models import Mark
from refold.proving.theory import Problem, Rule, Theory
from refold.terms.term import Term

_PIXELS, _CHARACTERS = (380, 152), (52, 12)
_BORDER, _LABEL_GAP = 18, 12
_MOST_CONCLUDED = 3
"""More marks than this would hide the figure."""

Layer = tuple[list[Points], list[Marking]]


def picture(theory: Theory, problem: Problem, places: Places, chunk: Rule) -> Picture:
    """`chunk` has the problem's points in place of its variables."""
    given = list(markings(theory, chunk.premises))
    layers = (
        (segments(theory, chunk.premises, places), given),
        (segments(theory, chunk.conclusions, places), _further(theory, chunk, given)),
    )
    rest = segments(theory, problem.facts, places)
    drawing = _drawing(places, rest, layers, chunk)
    title = "The chunk in the figure: its IF part in blue, and its THEN part in orange"
    return finished(drawing, title, _text(places, rest, layers))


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
    is_arc = marking.mark is Mark.ARC
    spots = (set(t[:2]) & set(t[2:]) if is_arc else t for t in marking.things)
    return {(marking.mark, frozenset(spot)) for spot in spots}


def _fitted(places: Places, width: float, height: float) -> tuple[Places, complex]:
    """From the top left, as large as fits; and the corner at the bottom right."""
    xs, ys = [p.real for p in places.values()], [p.imag for p in places.values()]
    size = complex(max(xs) - min(xs), max(ys) - min(ys))
    scale = 1 / (max(size.real / width, size.imag / height) or 1)
    origin = complex(min(xs), max(ys))
    return {name: (p - origin).conjugate() * scale for name, p in places.items()}, size * scale


def _drawing(
    places: Places, rest: list[Points], layers: tuple[Layer, Layer], chunk: Rule
) -> drawsvg.Drawing:
    fitted, size = _fitted(places, *_PIXELS)
    at = {name: place + complex(_BORDER, _BORDER) for name, place in fitted.items()}
    drawing = canvas(size.real + 2 * _BORDER, size.imag + 2 * _BORDER)
    drawing.extend(_line([at[p], at[q]], INK, 1) for p, q in rest)
    for number in 1, 0:
        drawing.extend(_line([at[p], at[q]], colour(number), 2.5) for p, q in layers[number][0])
    repeats: Counter[Mark] = Counter()
    for number, (_, found) in enumerate(layers):
        for marking in found:
            repeats[marking.mark] += marking.degrees != 90
            drawing.extend(_marks(marking, repeats[marking.mark], at, colour(number)))
    angles = (t for _, found in layers for m in found if m.mark is Mark.ARC for t in m.things)
    corners = list(filter(None, (corner(lines, at) for lines in angles)))
    for name, place in at.items():
        is_in = name in chunk.individuals
        fill = colour(0) if is_in else INK
        drawing.append(drawsvg.Circle(*_xy(place), 3.5 if is_in else 2, fill=fill))
        drawn = (ends for ends in (*rest, *layers[1][0]) if name in ends)
        away = _free_direction([at[end] - place for ends in drawn for end in ends])
        is_hemmed_in = any(
            abs(vertex - place) < 1
            and abs(phase(away / (one + other))) < abs(phase(other / one)) / 2
            for vertex, one, other in corners
        )
        drawing.append(label(show(name), *_xy(place + (_LABEL_GAP + 16 * is_hemmed_in) * away)))
    return drawing


def _free_direction(arms: list[complex]) -> complex:
    """Of sixteen, the one that is furthest from every arm."""
    around = (1j ** (step / 4) for step in range(16))
    return max(around, key=lambda z: min((abs(phase(z / arm)) for arm in arms if arm), default=0))


def _marks(marking: Marking, repeats: int, at: Places, stroke: str) -> Iterator[object]:
    for thing in marking.things[: 1 if marking.mark is Mark.CIRCLE else None]:
        if marking.mark is Mark.CIRCLE:
            centre, radius = circle_through(*(at[point] for point in thing))
            yield drawsvg.Circle(*_xy(centre), round(abs(radius), 1), fill="none", stroke=stroke)
        elif marking.mark is not Mark.ARC:
            yield from (_line(path, stroke) for path in _across(marking.mark, repeats, thing, at))
        elif found := corner(thing, at):
            yield from (_line(path, stroke) for path in _arcs(marking.degrees, repeats, *found))


def _across(mark: Mark, repeats: int, segment: Points, at: Places) -> Iterator[list[complex]]:
    start, end = (at[point] for point in segment)
    along = (end - start) / (abs(end - start) or 1)
    share, sweep = (0.5, 0) if mark is Mark.TICK else (0.7, 5)
    for number in range(repeats):
        spot = start + (end - start) * share + along * 5 * (number - (repeats - 1) / 2)
        yield [spot + along * (6j - sweep), spot, spot + along * (-6j - sweep)]


def _arcs(
    degrees: float | None, repeats: int, vertex: complex, one: complex, other: complex
) -> Iterator[list[complex]]:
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


def _text(places: Places, rest: list[Points], layers: tuple[Layer, Layer]) -> str:
    """A character is about twice as high as it is wide."""
    columns, rows = _CHARACTERS
    at, size = _fitted(places, columns, 2 * rows)
    grid = [[" "] * (round(size.real) + 1) for _ in range(round(size.imag / 2) + 1)]
    for drawn, character in (rest, "·"), (layers[1][0], "+"), (layers[0][0], "#"):
        for start, end in ((at[p], at[q]) for p, q in drawn):
            steps = round(max(abs((end - start).real), abs((end - start).imag) / 2)) or 1
            for place in (start + (end - start) * step / steps for step in range(steps)):
                grid[round(place.imag / 2)][round(place.real)] = character
    for name, place in at.items():
        column = round(place.real)
        grid[round(place.imag / 2)][column : column + len(show(name))] = show(name)
    legend = [
        f"{key}{': ' * bool(found)}{', '.join(marking.caption for marking in found)}"
        for key, (_, found) in zip(("# if", "+ then"), layers, strict=True)
    ]
    return "\n".join([*("".join(row).rstrip() for row in grid), "", *legend])
