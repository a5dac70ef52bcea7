"""The one mapper between the engine's offsets and anybody's lines and columns."""

import re
from bisect import bisect_left, bisect_right

from refold.languages.source import LINE_BREAK

_LONGER = {
    "utf-8": ("[^\0-\x7f]", "[^\0-\u07ff]", "[^\0-\uffff]"),
    "utf-16": ("[^\0-\uffff]",),
    "utf-32": (),
}
"""A character takes one unit, and one more for each of these that it matches."""


class Lines:
    """A text's lines. Lines and columns count from 0, and columns in the units of an encoding."""

    def __init__(self, text: str, encoding: str = "utf-32") -> None:
        self._text = text
        breaks = list(LINE_BREAK.finditer(text))
        self._starts = [0, *(line_break.end() for line_break in breaks)]
        self._ends = [*(line_break.start() for line_break in breaks), len(text)]
        longer = () if text.isascii() else _LONGER[encoding]
        self._extras = sorted(m.start() for pattern in longer for m in re.finditer(pattern, text))

    def line(self, number: int) -> str:
        return self._text[self._starts[number] : self._ends[number]]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, self._units(offset) - self._units(self._starts[line])

    def offset(self, line: int, column: int) -> int:
        """The offset of a position. One past the end of its line, or of the text, is that end."""
        if line >= len(self._starts):
            return len(self._text)
        offsets = range(self._starts[line], self._ends[line] + 1)
        return offsets[bisect_right(offsets, self._units(offsets[0]) + column, key=self._units) - 1]

    def _units(self, offset: int) -> int:
        return offset + bisect_left(self._extras, offset)
