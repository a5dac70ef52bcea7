"""The one mapper between the engine's offsets and anybody's lines and columns."""

from bisect import bisect_right

from refold.languages.source import LINE_BREAK

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Lines:
    """Lines and columns count from 0, and columns in the units of an encoding."""

    def __init__(self, text: str, encoding: str = "utf-32") -> None:
        self._text = text
        self._codec, self._unit = _CODECS[encoding]
        breaks = list(LINE_BREAK.finditer(text))
        self._starts = [0, *(line_break.end() for line_break in breaks)]
        self._ends = [*(line_break.start() for line_break in breaks), len(text)]

    def line(self, number: int) -> str:
        return self._text[self._starts[number] : self._ends[number]]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, self._width(self._text[self._starts[line] : offset])

    def offset(self, line: int, column: int) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if line >= len(self._starts):
            return len(self._text)
        text = self.line(line)
        fitting = bisect_right(range(len(text) + 1), column, key=lambda n: self._width(text[:n]))
        return self._starts[line] + fitting - 1

    def _width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
