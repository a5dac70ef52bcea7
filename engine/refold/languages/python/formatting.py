"""Finds a file's style from its text and its project's settings, and lays out new code in it."""

import ast
import posixpath
from collections import ChainMap
from collections.abc import Callable, Mapping
from functools import lru_cache

from refold.languages.python.nodes import Def
from refold.languages.python.source import Source
from refold.languages.python.style import Formatter, Quotes, Style
from refold.languages.source import line_ending

_Table = Mapping[str, object]
_Read = Callable[[str], str | None]

_DEFAULT = Style()
_RUFF_FILES = ".ruff.toml", "ruff.toml", "pyproject.toml"
"""In ruff's order of precedence."""
_WIDTHS, _INDENT_WIDTHS = range(1, 321), range(1, 25)
_MOST_EXTENDED = 8
"""The longest chain of files that `extend` is followed through. It also ends a cycle."""


def style_of(source: Source, path: str, read: _Read, formatter: Formatter | None) -> Style:
    """The style of the nearest settings for ruff or black, with the file's own indentation."""
    settings = _nearest_settings(path, read)
    indent_width = _number(settings.get("indent-width"), _INDENT_WIDTHS, _DEFAULT.tab_width)
    indent = "\t" if settings.get("indent-style") == "tab" else " " * indent_width
    return Style(
        width=_number(settings.get("line-length"), _WIDTHS, _DEFAULT.width),
        indent=_indent_of(source) or indent,
        tab_width=indent_width,
        quotes=_quotes(settings),
        magic_trailing_comma=settings.get("skip-magic-trailing-comma") is not True,
        newline=line_ending(source.text),
        formatter=formatter,
    )


def formatted(code: str, style: Style, depth: int = 0) -> str:
    """Statements laid out for a place `depth` blocks deep, with no line break at the end.

    The code must be indented by four spaces, and hold no string that spans lines.
    """
    lines = [f"{style.indent * level}def _():" for level in range(depth)]
    for line in code.split("\n"):
        text = line.lstrip(" ")
        level = (len(line) - len(text)) // len(_DEFAULT.indent)
        lines.append(style.indent * (depth + level) + text if text else "")
    laid_out = formatted_module("\n".join(lines), style)
    return style.newline.join(laid_out.split("\n")[depth:]).lstrip("\r\n")


def formatted_module(text: str, style: Style) -> str:
    """A whole module, laid out. Its lines end with `\\n`, and the last has no line break."""
    if style.formatter is not None:
        text = style.formatter.format(text + "\n", style._replace(newline="\n"))
    return text.rstrip("\n")


def _indent_of(source: Source) -> str | None:
    """One level of indentation, as the file's first indented definition has it."""
    for statement in source.tree.body:
        if isinstance(statement, Def | ast.ClassDef):
            indent = source.indentation(statement.body[0]) or ""
            if "\t" in indent:
                return "\t"
            if indent.count(" ") in _INDENT_WIDTHS:
                return " " * indent.count(" ")
    return None


def _quotes(settings: _Table) -> Quotes:
    match settings.get("quote-style"):
        case "single":
            return "single"
        case "preserve":
            return "preserve"
        case None if settings.get("skip-string-normalization") is True:
            return "preserve"
    return "double"


def _number(value: object, allowed: range, default: int) -> int:
    return value if type(value) is int and value in allowed else default


def _nearest_settings(path: str, read: _Read) -> _Table:
    """The options of the nearest folder that has settings for ruff or black, in one table.

    Many projects lint with ruff and format with black. So black's options come first, unless
    ruff has a `format` table.
    """
    folder = path
    while folder != posixpath.dirname(folder):
        folder = posixpath.dirname(folder)
        ruff, black = _ruff_tables(folder, read), _black_table(folder, read)
        if not ruff and black is None:
            continue
        formats = [table for table in (_table(own, "format") for own in ruff) if table is not None]
        if formats:
            return _merged(*formats, *ruff, black or {})
        return _merged(black or {}, *ruff)
    return {}


def _merged(*tables: _Table) -> _Table:
    """Each option as the first table that has it gives it."""
    return ChainMap(*map(dict, tables))


def _black_table(folder: str, read: _Read) -> _Table | None:
    """Black's options. It reads `line_length` as `line-length`."""
    table = _table(_toml(read(posixpath.join(folder, "pyproject.toml"))), "tool", "black")
    if table is None:
        return None
    return {key.replace("_", "-"): value for key, value in table.items()}


def _ruff_tables(folder: str, read: _Read) -> list[_Table]:
    """Ruff's options in a folder, followed by those of the files that they extend."""
    for name in _RUFF_FILES:
        path = posixpath.join(folder, name)
        tables: list[_Table] = []
        for _ in range(_MOST_EXTENDED):
            table = _ruff_table(path, read)
            if table is None:
                break
            tables.append(table)
            extended = table.get("extend")
            if not isinstance(extended, str) or not extended.endswith(".toml"):
                break
            path = posixpath.normpath(posixpath.join(posixpath.dirname(path), extended))
        if tables:
            return tables
    return []


def _ruff_table(path: str, read: _Read) -> _Table | None:
    document = _toml(read(path))
    if posixpath.basename(path) == "pyproject.toml":
        return _table(document, "tool", "ruff")
    return document


@lru_cache(maxsize=16)
def _toml(text: str | None) -> _Table | None:
    """The table that a text holds. None if there is no text, or if it is not TOML."""
    if text is None:
        return None
    import tomllib  # slow to import, and many files have no settings above them

    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return None


def _table(table: _Table | None, *keys: str) -> _Table | None:
    """The table that the keys lead to, if they lead to one."""
    for key in keys:
        inner = table.get(key) if table else None
        table = inner if isinstance(inner, dict) else None
    return table
