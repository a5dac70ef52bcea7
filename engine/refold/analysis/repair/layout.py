"""Gives new code the comments, line breaks and spacing of the code that it replaces."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from refold.languages.source import LINE_BREAK, Span, line_ending

_QUOTED = [rf"{q}{{3}}(?:\\.|[^\\])*?{q}{{3}}|{q}(?:\\.|[^\\{q}\r\n])*{q}" for q in "\"'"]
_STRING = f"(?:{'|'.join(_QUOTED)})"
_SPACE = r"(?:\s|\\(?=[\r\n])|#[^\r\n]*+|,(?=(?:\s|#[^\r\n]*+)*[\r\n]\s*[)\]}]))*+"
"""A comma before a closing bracket on a later line counts as layout."""
_TOKEN = re.compile(rf"({_SPACE})(\w*{_STRING}|`[^`]*`|[\w.]+|\*\*|//|[-+*/<>=!]=?|.)", re.DOTALL)
_COMMENT_OR_BREAK = re.compile(
    rf"{_STRING}|`[^`\r\n]*`|([ \t]*#[^\r\n]*)|({LINE_BREAK.pattern}|\Z)", re.DOTALL
)
_REST_OF_LINE = re.compile(r"[ \t]*(?:#[^\r\n]*)?")


class _Line(NamedTuple):
    margin: str
    code: str
    comment: str
    """With the spaces before it."""


def margin_at(text: str, offset: int) -> str:
    """The spaces and tabs that start the line of an offset."""
    line = text[_start_of_line(text, offset) : offset]
    return line[: len(line) - len(line.lstrip(" \t"))]


def has_its_lines(text: str, span: Span) -> bool:
    """Whether nothing but spaces and a comment shares a line with a span."""
    end = _end_of_line(text, span.end)
    starts_a_line = not text[_start_of_line(text, span.start) : span.start].strip()
    return starts_a_line and text[end : end + 1] in ("", "\r", "\n")


def with_old_spacing(old: str, new: str) -> str:
    """A new expression, in which the tokens that stay have the space that they had before them."""
    olds, news = _TOKEN.findall(old), _TOKEN.findall(new)
    matcher = SequenceMatcher(None, [t for _, t in olds], [t for _, t in news], autojunk=False)
    pieces: list[str] = []
    is_aligned = True
    for _, i, j, k, m in matcher.get_opcodes():
        if j - i == m - k:
            for (space, _), (own, token) in zip(olds[i:j], news[k:m], strict=True):
                pieces += space if is_aligned or LINE_BREAK.search(space) else own, token
                is_aligned = True
        else:
            pieces += (space for space, _ in olds[i:j] if "#" in space)
            pieces += (space + token for space, token in news[k:m])
            is_aligned = False
    return "".join(pieces)


def with_old_lines(text: str, span: Span, new: str) -> tuple[Span, str]:
    """The change of whole lines that puts new statements, or none, in the place of an old one.

    A comment stays with its line. If that goes, the comment gets a line of its own.
    """
    start, end = _start_of_line(text, span.start), _end_of_line(text, span.end)
    olds = _lines(text[start:end])
    news = _lines(margin_at(text, span.start) + new) if new.strip() else []
    rows = list(_merged(olds, [line for line in news if line.code]))
    if rows:
        return Span(start, end), line_ending(text, start).join(rows)
    after = LINE_BREAK.match(text, end)
    return Span(start, after.end() if after else end), ""


def _merged(olds: list[_Line], news: list[_Line]) -> Iterator[str]:
    above: list[list[_Line]] = [[]]  # the comments and blank lines before each line of code
    for line in olds:
        if line.code:
            above.append([])
        else:
            above[-1].append(line)
    codes = [line for line in olds if line.code]
    matcher = SequenceMatcher(None, [a.code for a in codes], [b.code for b in news], autojunk=False)
    for _, i, j, k, m in matcher.get_opcodes():
        paired = min(j - i, m - k)
        if i == j < len(codes) and m < len(news) and news[m].margin > codes[j].margin:
            yield from _notes(above[j], codes[j].margin)  # they now describe its guard too
            above[j] = []
        for number, old in enumerate(codes[i:j], i):
            new = news[k + number - i] if number - i < paired else None
            margin = (new or old).margin
            yield from _notes(above[number], margin)
            if new:
                yield new.margin + new.code + old.comment
            elif old.comment:
                yield margin + old.comment.lstrip()
        yield from (new.margin + new.code for new in news[k + paired : m])


def _notes(lines: list[_Line], margin: str) -> Iterator[str]:
    """Comments and blank lines, at a margin."""
    return (margin + line.comment.lstrip() if line.comment else "" for line in lines)


def _lines(code: str) -> list[_Line]:
    """A string with line breaks stays within one of them."""
    lines, start, comment = [], 0, ""
    for found in _COMMENT_OR_BREAK.finditer(code):
        if found[1] is not None:
            comment = found[1]
        elif found[2] is not None:
            line = code[start : found.start() - len(comment)]
            own = line.lstrip(" \t")
            lines.append(_Line(line[: len(line) - len(own)], own, comment))
            start, comment = found.end(), ""
    return lines


def _start_of_line(text: str, offset: int) -> int:
    start = max(text.rfind(mark, 0, offset) for mark in "\r\n") + 1
    return 1 if not start and offset and text.startswith("\ufeff") else start


def _end_of_line(text: str, offset: int) -> int:
    rest = _REST_OF_LINE.match(text, offset)
    return rest.end() if rest else offset
