"""Where new code goes in a file. Each function gives a place and the text to put there."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator

from refold.languages.python.formatting import Style, formatted
from refold.languages.python.reading.stubs import placeholders
from refold.languages.python.source import Source
from refold.languages.source import Change, Span

_COMMENT = re.compile(r"[^\S\r\n]*;?[^\S\r\n]*(#[^\r\n]*)?")


def with_body(function: ast.FunctionDef, code: str, source: Source, style: Style) -> Change:
    """In place of `...`, or below the docstring. Comments stay where they are."""
    outer = indentation(function, source) or ""
    indent = indentation(function.body[0], source) or outer + style.indent
    depth = 1 + bool(outer)
    rows = formatted(code, style, depth).split(style.newline)
    rows = [indent + row.removeprefix(style.indent * depth) if row else row for row in rows]
    if ast.get_docstring(function) is not None and code.startswith("def "):
        rows.insert(0, "")
    last, new = source.span(function.body[-1]), style.newline.join(rows)
    rest = _COMMENT.match(source.text, last.end)
    assert rest is not None
    on_own_line = indentation(function.body[0], source) is not None
    if on_own_line and not placeholders(function):
        return Span(rest.end(), rest.end()), style.newline + new
    comment = rest[1] or ""
    if indentation(function.body[-1], source) is not None:
        above = indent + comment + style.newline if comment else ""
        return Span(last.start - len(indent), rest.end()), above + new
    kept = [] if placeholders(function) == function.body else [source.written(function.body[0])]
    first = source.span(function.body[0]).start
    if on_own_line:  # as in `"""Doc.""" ; pass`
        return Span(
            first, rest.end()
        ), f"{kept[0]}{'  ' * bool(comment)}{comment}{style.newline}{new}"
    moved = [f"  {comment}" * bool(comment), *(indent + text for text in kept), new]
    return Span(len(source.text[:first].rstrip(" \t")), rest.end()), style.newline.join(moved)


def indentation(node: ast.stmt, source: Source) -> str | None:
    """None if something stands before it on its line."""
    before = source.text[source.offset(node.lineno) : source.span(node).start]
    return None if before.strip() else before


def with_imports(
    imports: Iterable[tuple[str, str]], source: Source, style: Style
) -> Iterator[Change]:
    """Of standard modules, each with its name. They go where isort would put them."""
    top = list(_leading_imports(source.tree))
    standard = [s for s in top if _module(s).partition(".")[0] in sys.stdlib_module_names]
    standard = [statement for statement in standard if _module(statement) != "__future__"]
    rows = import_lines(imports)
    if not standard:
        yield from [_new_section(list(rows.values()), top, source, style)] if rows else []
        return
    places: dict[int, str] = {}
    for module, row in rows.items():
        later = (
            s for s in standard if isinstance(s, ast.ImportFrom) or _module(s).lower() > module
        )
        if following := next(later, None):
            offset, new = source.offset(following.lineno), row + style.newline
        else:
            offset, new = _end(standard[-1], source), style.newline + row
        places[offset] = places.get(offset, "") + new
    yield from ((Span(offset, offset), new) for offset, new in places.items())


def import_lines(imports: Iterable[tuple[str, str]]) -> dict[str, str]:
    """By module, in order."""
    pairs = sorted((module, name) for name, module in imports)
    return {module: f"import {module}" + f" as {name}" * (name != module) for module, name in pairs}


def _new_section(rows: list[str], top: list[ast.stmt], source: Source, style: Style) -> Change:
    newline, body = style.newline, source.tree.body
    above = body[: ast.get_docstring(source.tree) is not None]
    above += [statement for statement in top if _module(statement) == "__future__"]
    following = body[len(above)]
    line = min(node.lineno for node in (following, *getattr(following, "decorator_list", ())))
    is_definition = isinstance(following, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
    if above:
        offset = _end(above[-1], source)
        blank = len(re.compile(r"(?:[^\S\r\n]*\r?\n)*").match(source.text, offset)[0].splitlines())  # type: ignore[index]
        missing = max(0, 2 + is_definition - blank)
        return Span(offset, offset), 2 * newline + newline.join(rows) + newline * missing
    while line > 1 and _is_remark(
        source.text[source.offset(line - 1) : source.offset(line)], line - 1
    ):
        line -= 1
    offset = source.offset(line)
    return Span(offset, offset), newline.join(rows) + newline * (2 + is_definition)


def _is_remark(row: str, number: int) -> bool:
    """A comment about what follows it, unlike a `#!` or a `coding:` line."""
    return row.startswith("#") and not (number <= 2 and re.match(r"#!|#.*coding[:=]", row))


def _leading_imports(tree: ast.Module) -> Iterator[ast.stmt]:
    for statement in tree.body[ast.get_docstring(tree) is not None :]:
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            return
        yield statement


def _module(statement: ast.stmt) -> str:
    match statement:
        case ast.Import([first, *_]):
            return first.name
        case ast.ImportFrom(str(module), _, 0):
            return module
    return "."


def _end(statement: ast.stmt, source: Source) -> int:
    return source.end_of_line(statement.end_lineno or statement.lineno)


def below(span: Span, rows: Iterable[str], source: Source, style: Style) -> Change:
    """Further lines under some that start a line, and indented like them."""
    start = max(source.text.rfind(mark, 0, span.start) for mark in "\r\n") + 1
    indent = re.sub(r"\S.*", "", source.text[start : span.start])
    rest = _COMMENT.match(source.text, span.end)
    end = rest.end() if rest else span.end
    return Span(end, end), "".join(style.newline + indent + row for row in rows)
