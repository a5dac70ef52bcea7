"""Draws trees and other acyclic graphs, in layers from the top down."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

import drawsvg

from refold.analysis.pictures.canvas import (
    CHARACTER_WIDTH,
    INK,
    LINE_HEIGHT,
    TINT,
    canvas,
    colour,
    label,
)
from refold.analysis.pictures.layout import Edge, Point, Size, layout

_PADDING = 6
_TIP_LENGTH, _TIP_HALF_WIDTH = 5, 3
_DOWN, _UP = 1, -1

Tips = Literal["lower", "upper"] | None
"""The end at which arrows have their tips. None gives bare lines."""


class Box(NamedTuple):
    text: str
    """Its lines are kept."""
    colour: int | None = None
    """Boxes with the same number have the same colour, and those with none are grey."""


class Arrow(NamedTuple):
    """A line between two boxes, which are given by their positions."""

    upper: int
    lower: int
    text: str = ""


class _Shape(NamedTuple):
    """A box, or the text on an arrow."""

    lines: list[str]
    size: Size
    stroke: str | None
    """None for the text on an arrow."""


def graph(boxes: Sequence[Box], arrows: Iterable[Arrow], tips: Tips = "lower") -> drawsvg.Drawing:
    """A drawing of boxes and arrows. Unconnected parts stand side by side."""
    shapes = [_shape(box.text, INK if box.colour is None else colour(box.colour)) for box in boxes]
    edges: list[Edge] = []
    for upper, lower, text in arrows:
        if text:  # it takes up room as a box does, so that nothing can overlap it
            edges += (upper, len(shapes)), (len(shapes), lower)
            shapes.append(_shape(text, None))
        else:
            edges.append((upper, lower))
    placed = layout([shape.size for shape in shapes], edges)
    drawing = canvas(*placed.size)
    for (upper, lower), bends in placed.bends.items():
        through = [placed.centres[upper], *bends, placed.centres[lower]]
        drawing.append(_line(shapes[upper], through, shapes[lower], tips))
    for shape, centre in zip(shapes, placed.centres, strict=True):
        drawing.extend(_elements(shape, centre))
    return drawing


def _shape(text: str, stroke: str | None) -> _Shape:
    lines = text.split("\n")
    padding = _PADDING if stroke else 0
    width, height = max(map(_columns, lines)) * CHARACTER_WIDTH, len(lines) * LINE_HEIGHT
    return _Shape(lines, Size(width + 2 * padding, height + padding), stroke)


def _columns(line: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in line)


def _line(upper: _Shape, through: Sequence[Point], lower: _Shape, tips: Tips) -> drawsvg.Group:
    """A curve between two shapes. `through` has their centres, and the bends between them."""
    start = _port(upper, through[0], through[1], _DOWN)
    end = _port(lower, through[-1], through[-2], _UP)
    group = drawsvg.Group(opacity=0.65)
    if tips == "upper" and upper.stroke:
        start = _add_tip(group, start, _DOWN)
    if tips == "lower" and lower.stroke:
        end = _add_tip(group, end, _UP)
    points = [(round(x, 1), round(y, 1)) for x, y in (start, *through[1:-1], end)]
    path = drawsvg.Path(stroke=INK, fill="none").M(*points[0])
    for (x0, y0), (x1, y1) in pairwise(points):
        middle = round((y0 + y1) / 2, 1)
        path.C(x0, middle, x1, middle, x1, y1)
    group.append(path)
    return group


def _port(shape: _Shape, centre: Point, towards: Point, direction: int) -> Point:
    """Where a line leaves a shape: on its top or its bottom, some way towards its next point."""
    reach = max(0, shape.size.width / 2 - 2 * _PADDING)
    aside = max(-reach, min(reach, (towards.x - centre.x) / 2))
    return Point(round(centre.x + aside, 1), round(centre.y + direction * shape.size.height / 2, 1))


def _add_tip(group: drawsvg.Group, port: Point, direction: int) -> Point:
    """Draws an arrow's tip at a port. Returns its base, where the line then ends."""
    base = Point(port.x, port.y + direction * _TIP_LENGTH)
    corners = base.x - _TIP_HALF_WIDTH, base.y, base.x + _TIP_HALF_WIDTH, base.y
    group.append(drawsvg.Lines(*port, *corners, fill=INK))
    return base


def _elements(shape: _Shape, centre: Point) -> Iterator[drawsvg.DrawingElement]:
    """A shape's frame and its text. A box of several lines is set flush left, like code."""
    width, height = shape.size
    left = centre.x - width / 2
    if shape.stroke:
        is_grey = shape.stroke == INK
        yield drawsvg.Rectangle(
            *(round(n, 1) for n in (left, centre.y - height / 2, width, height)),
            rx=4,
            fill=shape.stroke,
            fill_opacity=0.06 if is_grey else TINT,
            stroke=shape.stroke,
            stroke_opacity=0.4 if is_grey else 1,
        )
    first = centre.y - (len(shape.lines) - 1) * LINE_HEIGHT / 2
    for number, line in enumerate(shape.lines):
        y = first + number * LINE_HEIGHT
        if shape.stroke and len(shape.lines) > 1:
            indent = (len(line) - len(line.lstrip())) * CHARACTER_WIDTH
            yield label(line.lstrip(), left + _PADDING + indent, y, anchor="start")
        else:
            yield label(line, centre.x, y)
