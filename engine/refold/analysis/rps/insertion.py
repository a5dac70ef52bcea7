"""Edits that put a scheme into a file, and touch nothing else."""

import re
from functools import lru_cache

from refold.analysis.finding import Edit
from refold.folding.fold import Definitions
from refold.languages.rps.module import File, Function
from refold.languages.rps.printer import show_definitions
from refold.languages.rps.reader import QUOTED, read
from refold.languages.source import LINE_BREAK, Span, appended, line_ending

_REST_OF_LINE = re.compile(r"[^\S\r\n]*(#[^\r\n]*)?(?=[\r\n]|\Z)")
_COMMENT = re.compile(rf"{QUOTED}|(#[^\r\n]*)")
_BLANK_LINE_OR_END = re.compile(r"(\r\n|\r(?!\n)|\n)[^\S\r\n]*([\r\n]|\Z)|\Z")


@lru_cache(maxsize=1024)
def source_of(scheme: Definitions) -> str:
    """The scheme as text, which is checked to read back as the scheme that was verified."""
    text = show_definitions(scheme)
    if tuple(File("", text, read(text)).definitions) != scheme:
        raise AssertionError(f"this does not read back as it was learned:\n{text}")
    return text


def insert(scheme: Definitions, function: Function, text: str, remark: str) -> tuple[Edit, ...]:
    """Below the function's last example or trace, set off by blank lines."""
    return _below(f"{remark}{source_of(scheme)}", function.evidence[-1][1].span, text)


def insert_beside(scheme: Definitions, function: Function, text: str) -> tuple[Edit, ...]:
    """Below the function's first equation, which is where `replace` puts its new definition."""
    return _below(source_of(scheme), function.equations[0][1].span, text)


def _below(new: str, declaration: Span, text: str) -> tuple[Edit, ...]:
    end = _end_of_line(declaration, text)
    after = "\n" if end == len(text) or not _BLANK_LINE_OR_END.match(text, end) else ""
    return (Edit(Span(end, end), _as_in(text, end, f"\n\n{new}{after}")),)


def add_example(example: str, function: Function, text: str) -> tuple[Edit, ...]:
    end = _end_of_line(function.evidence[-1][1].span, text)
    return (Edit(Span(end, end), _as_in(text, end, f"\n{example}")),)


def _end_of_line(declaration: Span, text: str) -> int:
    """After any comment that follows it."""
    rest = _REST_OF_LINE.match(text, declaration.end)
    return rest.end() if rest else declaration.end


def append(scheme: Definitions, text: str) -> tuple[Edit, ...]:
    return (Edit(*appended(source_of(scheme), text)),)


def replace(
    scheme: Definitions, function: Function, text: str, remark: str = ""
) -> tuple[Edit, ...]:
    """In place of the function's equations. Comments stay, and those inside move above."""
    first, *others = (located.span for _, located in function.equations)
    inside = (
        m[1] for span in (first, *others) for m in _COMMENT.finditer(text, span.start, span.end)
    )
    comments = "".join(f"{comment}\n" for comment in inside if comment)
    edits = [Edit(first, _as_in(text, first.start, comments + remark + source_of(scheme)))]
    for span in others:
        line_break = LINE_BREAK.match(text, span.end) if text[span.start - 1] in "\r\n" else None
        edits.append(Edit(Span(span.start, line_break.end() if line_break else span.end), ""))
    return tuple(edits)


def _as_in(text: str, offset: int, new: str) -> str:
    """With the line ending that the file has at this place."""
    return new.replace("\n", line_ending(text, offset))
