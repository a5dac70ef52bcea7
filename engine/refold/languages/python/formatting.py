"""New code is laid out as `ruff format` would, in the manner of the file that it goes into."""

import ast
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from ruff_api import FormatOptions, format_string

from refold.languages.python.nodes import Def
from refold.languages.python.source import Source
from refold.languages.source import line_ending

_INDENT = "    "
_TABLES: dict[str, list[tuple[str, ...]]] = {
    ".ruff.toml": [()],
    "ruff.toml": [()],
    "pyproject.toml": [("tool", "ruff"), ("tool", "black")],
}
_WIDTHS = range(1, 321)
_PLAIN_STRING = re.compile(r'''"""[\s\S]*?"""|#.*|'(?:\\.|[^'\\\n])*'|"((?:\\.|[^"\\\n])*)"''')


@dataclass(frozen=True)
class Style:
    width: int = 88
    indent: str = _INDENT
    single_quotes: bool = False
    newline: str = "\n"


def style_of(source: Source, path: str, read: Callable[[str], str | None]) -> Style:
    """The width and the quotes are those of the nearest settings for ruff or black."""
    settings = next(_settings(path, read), {})
    width, layout = settings.get("line-length"), settings.get("format")
    return Style(
        width if isinstance(width, int) and width in _WIDTHS else Style.width,
        next(_indents(source), _INDENT),
        isinstance(layout, dict) and layout.get("quote-style") == "single",
        line_ending(source.text),
    )


def formatted(code: str, style: Style, depth: int = 0) -> str:
    """Statements, for a place `depth` blocks deep, with no line break at the end.

    The code must hold no string that spans lines, since its lines are indented.
    """
    around = [f"{_INDENT * level}def _():" for level in range(depth)]
    text = "\n".join([*around, *(_INDENT * depth + line for line in code.split("\n"))])
    saved = (len(_INDENT) - len(style.indent.expandtabs(len(_INDENT)))) * depth
    options = FormatOptions(line_width=min(style.width + saved, _WIDTHS[-1]))
    text = format_string("new.py", text, options)
    if style.single_quotes:
        text = _PLAIN_STRING.sub(_single_quoted, text)
    text = re.sub(
        f"(?m)^(?:{_INDENT})+", lambda found: found[0].replace(_INDENT, style.indent), text
    )
    return style.newline.join(text.rstrip("\n").split("\n")[depth:]).lstrip("\r\n")


def _single_quoted(found: re.Match[str]) -> str:
    return found[0] if found[1] is None or "'" in found[1] else f"'{found[1]}'"


def _indents(source: Source) -> Iterator[str]:
    definitions = (node for node in source.tree.body if isinstance(node, Def | ast.ClassDef))
    return filter(None, (source.indentation(node.body[0]) for node in definitions))


def _settings(path: str, read: Callable[[str], str | None]) -> Iterator[dict[str, object]]:
    while path != (path := posixpath.dirname(path)):
        for name, places in _TABLES.items():
            if (text := read(posixpath.join(path, name))) is None:
                continue
            for keys in places:
                with suppress(ValueError, RecursionError, KeyError, TypeError):
                    table = tomllib.loads(text.removeprefix("\ufeff"))
                    for key in keys:
                        table = table[key]
                    if isinstance(table, dict):
                        yield table
