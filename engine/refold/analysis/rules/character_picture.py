"""A problem's figure drawn in characters, for where SVG cannot be shown."""

from refold.analysis.rules.scene import Layer, Places, Points, fitted
from refold.languages.rules.printer import show

_COLUMNS, _ROWS = 52, 12


def character_picture(places: Places, rest: list[Points], given: Layer, concluded: Layer) -> str:
    """The figure and its legend: `#` draws a chunk's IF part, and `+` its THEN part."""
    at, size = fitted(places, _COLUMNS, 2 * _ROWS)  # a character is twice as high as it is wide
    grid = [[" "] * (round(size.real) + 1) for _ in range(round(size.imag / 2) + 1)]
    for drawn, character in (rest, "·"), (concluded.segments, "+"), (given.segments, "#"):
        for start, end in ((at[p], at[q]) for p, q in drawn):
            steps = round(max(abs((end - start).real), abs((end - start).imag) / 2)) or 1
            for place in (start + (end - start) * step / steps for step in range(steps)):
                grid[round(place.imag / 2)][round(place.real)] = character
    for name, place in at.items():
        column = round(place.real)
        grid[round(place.imag / 2)][column : column + len(show(name))] = show(name)
    rows = ["".join(row).rstrip() for row in grid]
    return "\n".join([*rows, "", _legend("# if", given), _legend("+ then", concluded)])


def _legend(key: str, layer: Layer) -> str:
    if not layer.markings:
        return key
    return f"{key}: {', '.join(marking.caption for marking in layer.markings)}"
