"""How a declaration lies on its lines, and which comments belong to it."""

import re
from dataclasses import dataclass

from refold.languages.rps.reader import QUOTED
from refold.languages.source import Span

_REST_OF_LINE = re.compile(r"[^\S\r\n]*(#[^\r\n]*)?(?=[\r\n]|\Z)")
_COMMENT = re.compile(rf"{QUOTED}|(#[^\r\n]*)")
_MARGIN = " \t\ufeff"


@dataclass(frozen=True)
class Commented:
    """A declaration's comments."""

    span: Span
    """The declaration with all of them."""
    above: tuple[str, ...]
    """Those on the lines directly above it."""
    inside: tuple[str, ...]
    after: str
    """The one that ends its last line, with the spaces before that. It may be empty."""


def commented(text: str, declaration: Span) -> Commented:
    start = declaration.start
    above: list[str] = []
    while starts_line(text, start):
        line = _line_above(text, start)
        if line is None:
            break
        comment = text[line.start : line.end].lstrip(_MARGIN)
        if not comment.startswith("#"):
            break
        above.insert(0, comment)
        start = line.end - len(comment)
    matches = _COMMENT.finditer(text, declaration.start, declaration.end)
    inside = tuple(match[1] for match in matches if match[1])
    end = end_of_line(text, declaration.end)
    after = text[declaration.end : end]
    return Commented(Span(start, end), tuple(above), inside, after if "#" in after else "")


def starts_line(text: str, offset: int) -> bool:
    return not text[_start_of_line(text, offset) : offset].strip(_MARGIN)


def ends_line(text: str, offset: int) -> bool:
    """Whether only spaces or a comment follow."""
    return _REST_OF_LINE.match(text, offset) is not None


def end_of_line(text: str, offset: int) -> int:
    """The offset after any comment that follows. If code follows, it is the offset itself."""
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset


def follows_blank_line(text: str, offset: int) -> bool:
    line = _line_above(text, offset)
    if line is None or not starts_line(text, offset):
        return False
    return not text[line.start : line.end].strip()


def _start_of_line(text: str, offset: int) -> int:
    start = text.rfind("\n", 0, offset) + 1
    return max(start, text.rfind("\r", start, offset) + 1)


def _line_above(text: str, offset: int) -> Span | None:
    """The previous line, without its line break."""
    start = _start_of_line(text, offset)
    if start == 0:
        return None
    end = start - 2 if text.endswith("\r\n", 0, start) else start - 1
    return Span(_start_of_line(text, end), end)
