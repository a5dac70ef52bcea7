"""Explanations as plain text, for terminals and for editors without Markdown."""

import re
from collections.abc import Iterable
from textwrap import indent

from refold.analysis.finding import Block, Code, Link, Picture, Table, Text


def plain(blocks: Iterable[Block]) -> str:
    text = "\n\n".join(filter(None, map(_block, blocks)))
    return "\n".join(map(printable, text.expandtabs(4).split("\n")))


def printable(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(map(_printable_character, text))


def _printable_character(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else "\ufffd"


def well_formed(text: str) -> str:
    """The text without lone surrogates, which stand for stray bytes and cannot be encoded."""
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
