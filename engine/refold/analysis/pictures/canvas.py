"""What all pictures share, so that they look alike and can be read on any background.

Text and plain lines are in `INK`, which a front end sets to its theme's colour. Areas are tints,
through which the background shows. The colours are about equally far from black and from white.
"""

import drawsvg

from refold.analysis.finding import DEFAULT_INK, Picture

INK = "currentColor"
COLOURS = "#3d8fe0", "#d9822b", "#2fa36b", "#c566cf", "#e0605a", "#a39a1f"
TINT = 0.22
"""The opacity of a coloured area."""

FONT_SIZE, LINE_HEIGHT, CHARACTER_WIDTH = 12, 16, 7.3

_FONT = "Menlo, Consolas, 'DejaVu Sans Mono', monospace"
_MARGIN = 4
_ROOM_IN_A_HOVER = 720, 280


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def canvas(width: float, height: float) -> drawsvg.Drawing:
    """With the origin at the top left, and a margin around it for the width of strokes."""
    return drawsvg.Drawing(
        round(width) + 2 * _MARGIN,
        round(height) + 2 * _MARGIN,
        origin=(-_MARGIN, -_MARGIN),
        color=DEFAULT_INK,
        font_family=_FONT,
    )


def label(text: str, x: float, y: float, fill: str = INK, anchor: str = "middle") -> drawsvg.Text:
    """One line, centred on this height. XML cannot hold control characters, so they go."""
    shown = "".join(c if c.isprintable() else "\ufffd" for c in text)
    baseline = round(y + FONT_SIZE / 3, 1)
    return drawsvg.Text(shown, FONT_SIZE, round(x, 1), baseline, fill=fill, text_anchor=anchor)


def finished(drawing: drawsvg.Drawing, title: str, text: str = "") -> Picture:
    """`text` stands in for it where nothing can be drawn."""
    is_large = drawing.width > _ROOM_IN_A_HOVER[0] or drawing.height > _ROOM_IN_A_HOVER[1]
    return Picture(drawing.as_svg(header=""), text, title, is_large)
