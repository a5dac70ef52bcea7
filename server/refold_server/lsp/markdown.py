"""Explanations as Markdown, in which text from a document stays text."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable

from refold.analysis.finding import Block, Code, Link, Picture, Table, Text
from refold.languages.source import LINE_BREAK
from refold_server.plain import well_formed

# An underscore between letters is no emphasis, and editors that show the source read better
# without its backslash. `://`, `www.` and `@` would be made into links.
_MARKUP = re.compile(
    r"[\\`*\[\]<>&~|$@]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|:(?=//)|(?<=www)\.|(?<=\d)[.)](?=\s|$)"
)


_MAX_CHARACTERS = 90_000
"""VS Code cuts a hover off a little after this, even within a picture."""


def markdown(blocks: Iterable[Block], address: Callable[[Link], str], panel: str | None) -> str:
    """The Markdown of an explanation.

    `panel` is the address that opens the side panel. Without it, pictures are given as text.
    """
    parts: list[str] = []
    for block in blocks:
        part = _block(block, address)
        if isinstance(block, Picture) and panel:
            title = _escaped(block.title or "The picture")
            svg = b64encode(well_formed(block.svg).encode()).decode()
            part = f"![{title}](data:image/svg+xml;base64,{svg})"
            if block.is_large or sum(map(len, [part, *parts])) > _MAX_CHARACTERS:
                part = f"[{title}: open in the side panel]({panel})"
        parts.append(part)
    return "\n\n".join(filter(None, parts))


def _block(block: Block, address: Callable[[Link], str]) -> str:
    match block:
        case Text(text, strong):
            return f"**{_escaped(text)}**" if strong and text.strip() else _escaped(text)
        case Link(text):
            return f"[{_escaped(text)}](<{address(block)}>)"
        case Code(text, language):
            fence = _fence(text, at_least=3)
            return f"{fence}{language}\n{text}\n{fence}"
        case Picture(text=text):
            return _block(Code(text, "text"), address) if text else ""
        case Table(header, rows):
            lines = [map(_escaped, header), ["---"] * len(header), *(map(_cell, r) for r in rows)]
            return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _cell(code: str) -> str:
    code = LINE_BREAK.sub(" ", code)
    if "|" in code or not code.strip():  # a code span cannot escape a bar, or be empty
        return _escaped(code)
    fence = _fence(code, at_least=1)
    padding = " " if "`" in code else ""
    return f"{fence}{padding}{code}{padding}{fence}"


def _fence(code: str, at_least: int) -> str:
    return "`" * max(at_least, 1 + max(map(len, re.findall("`+", code)), default=0))
