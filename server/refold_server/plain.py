"""Explanations as plain text, for terminals and for editors without Markdown."""

import re
from collections.abc import Iterable
from textwrap import indent

from refold.analysis.finding import Block, Code, Link, Picture, Table, Text


def plain(blocks: Iterable[Block]) -> str:
    text = "\n\n".join(filter(None, map(_block, blocks)))
    return "\n".join(map(printable, text.expandtabs(4).split("\n")))


def printable(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def well_formed(text: str) -> str:
    """Without lone surrogates, which stand for a file's stray bytes and cannot be encoded."""
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def _block(block: Block) -> str:
    match block:
        case Text(text) | Link(text):
            return text
        case Code(text) | Picture(text=text):
            return indent(text, "  ")
        case Table(header, rows):
            widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
            lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows))
            return indent("\n".join(lines), "  ")
