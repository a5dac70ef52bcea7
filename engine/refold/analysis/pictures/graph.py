"""Trees and other acyclic graphs, in layers from the top down."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple
from unicodedata import east_asian_width

import drawsvg
from grandalf.graphs import Edge, Graph, Vertex
from grandalf.layouts import SugiyamaLayout

from refold.analysis.pictures.canvas import (
    CHARACTER_WIDTH,
    INK,
    LINE_HEIGHT,
    TINT,
    canvas,
    colour,
    label,
)

_PADDING, _ACROSS, _DOWN, _BETWEEN_PARTS, _TIP = 6, 10, 14, 28, 5


class Box(NamedTuple):
    text: str
    """Its lines are kept."""
    colour: int | None = None
    """Boxes with the same number have the same colour, and those with none are grey."""


class Arrow(NamedTuple):
    """Between two boxes, by their positions."""

    upper: int
    lower: int
    text: str = ""


@dataclass
class _Shape:
    """The names of its measures are those that the layout reads and writes."""

    lines: list[str]
    w: float
    h: float
    stroke: str | None
    """None for the text on an arrow."""
    xy: tuple[float, float] = (0, 0)
    """Its centre."""


def graph(
    boxes: Sequence[Box], arrows: Iterable[Arrow], tips: str | None = "lower"
) -> drawsvg.Drawing:
    """Unconnected parts stand side by side. `tips` is "lower", "upper", or None for bare lines."""
    shapes = [_shape(box.text, INK if box.colour is None else colour(box.colour)) for box in boxes]
    links: list[tuple[int, int]] = []
    for upper, lower, text in arrows:
        if text:  # it takes up room as a box does, so that nothing can overlap it
            links += (upper, len(shapes)), (len(shapes), lower)
            shapes.append(_shape(text, None))
        else:
            links.append((upper, lower))
    width, routes = _lay_out(shapes, links)
    drawing = canvas(width, max(shape.xy[1] + shape.h / 2 for shape in shapes))
    drawing.extend(_line(*route, tips) for route in routes)
    for shape in shapes:
        drawing.extend(_parts(shape))
    return drawing


def _shape(text: str, stroke: str | None) -> _Shape:
    lines = text.split("\n")
    columns = max(sum(1 + (east_asian_width(c) in "WF") for c in line) for line in lines)
    padding = _PADDING if stroke else 0
    width, height = columns * CHARACTER_WIDTH, len(lines) * LINE_HEIGHT
    return _Shape(lines, width + 2 * padding, height + padding, stroke)


_Route = tuple[_Shape, list[tuple[float, float]], _Shape]


def _lay_out(shapes: list[_Shape], links: list[tuple[int, int]]) -> tuple[float, list[_Route]]:
    """Places the shapes. Gives the whole width, and the way that each link takes."""
    vertices = [Vertex(position) for position in range(len(shapes))]
    for vertex, shape in zip(vertices, shapes, strict=True):
        vertex.view = shape
    parts = Graph(vertices, [Edge(vertices[a], vertices[b]) for a, b in dict.fromkeys(links)]).C
    routes: list[_Route] = []
    left = 0.0
    for part in sorted(parts, key=lambda part: min(vertex.data for vertex in part.sV)):
        layout = SugiyamaLayout(part)
        layout.xspace, layout.yspace, layout.dw, layout.dh = _ACROSS, _DOWN, 0, 0
        layout.init_all(inverted_edges=[])
        layout.draw(0 if len(part.sE) < len(part.sV) else 2.5)  # a tree keeps its order
        views = [vertex.view for layer in layout.layers for vertex in layer]
        shift = left - min(view.xy[0] - view.w / 2 for view in views)
        for view in views:
            view.xy = view.xy[0] + shift, view.xy[1]
        left = max(view.xy[0] + view.w / 2 for view in views) + _BETWEEN_PARTS
        for edge in part.sE:
            bends = [vertex.view.xy for _, vertex in sorted(layout.ctrls.get(edge, {}).items())]
            routes.append((edge.v[0].view, bends[1:-1], edge.v[1].view))
    return left - _BETWEEN_PARTS, routes


def _line(
    upper: _Shape, bends: list[tuple[float, float]], lower: _Shape, tips: str | None
) -> drawsvg.Group:
    def end(shape: _Shape, other: _Shape, side: int) -> tuple[float, float]:
        """On the edge that faces the other shape, and some way towards that."""
        (x, y), reach = shape.xy, max(0, shape.w / 2 - 2 * _PADDING)
        return x + max(-reach, min(reach, (other.xy[0] - x) / 2)), y + side * shape.h / 2

    points = [end(upper, lower, 1), *bends, end(lower, upper, -1)]
    points = [(round(x, 1), round(y, 1)) for x, y in points]
    group = drawsvg.Group(opacity=0.65)
    for shape, side, index, name in (upper, 1, 0, "upper"), (lower, -1, -1, "lower"):
        if tips == name and shape.stroke:
            x, y = points[index]
            points[index] = x, (base := y + side * _TIP)
            group.append(drawsvg.Lines(x, y, x - 3, base, x + 3, base, fill=INK))
    path = drawsvg.Path(stroke=INK, fill="none").M(*points[0])
    for (x0, y0), (x1, y1) in pairwise(points):
        middle = round((y0 + y1) / 2, 1)
        path.C(x0, middle, x1, middle, x1, y1)
    group.append(path)
    return group


def _parts(shape: _Shape) -> Iterable[drawsvg.DrawingElement]:
    x, y = shape.xy
    if shape.stroke:
        is_grey = shape.stroke == INK
        yield drawsvg.Rectangle(
            *(round(n, 1) for n in (x - shape.w / 2, y - shape.h / 2, shape.w, shape.h)),
            rx=4,
            fill=shape.stroke,
            fill_opacity=0.06 if is_grey else TINT,
            stroke=shape.stroke,
            stroke_opacity=0.4 if is_grey else 1,
        )
    top = y - (len(shape.lines) - 1) * LINE_HEIGHT / 2
    for number, line in enumerate(shape.lines):
        height = top + number * LINE_HEIGHT
        if shape.stroke and shape.lines[1:]:
            indent = (len(line) - len(line.lstrip())) * CHARACTER_WIDTH
            yield label(line.lstrip(), x - shape.w / 2 + _PADDING + indent, height, anchor="start")
        else:
            yield label(line, x, height)
