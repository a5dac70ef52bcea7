"""Where new code goes in a file. Each function gives a place and the text to put there."""

import ast
import io
import re
import sys
import tokenize
from collections.abc import Iterable, Iterator
from itertools import takewhile

from refold.languages.python.formatting import formatted
from refold.languages.python.nodes import Def, code_of, last_line, leading_imports, modules
from refold.languages.python.source import Source
from refold.languages.python.style import Style
from refold.languages.source import LINE_BREAK, Change, Span

TENTATIVE = "# Tentative: it fits"
"""The start of the comment above a tentative body."""

_COMMENT = re.compile(r"[^\S\r\n]*;?[^\S\r\n]*(#[^\r\n]*)?")


def with_body(function: Def, code: str, source: Source, style: Style) -> Change:
    """In place of `...`, or below the docstring. Comments stay where they are."""
    outer = source.indentation(function) or ""
    indent = source.indentation(function.body[0]) or outer + style.indent
    depth = 1 + bool(outer)
    rows = encodable(formatted(code, style, depth), source).split(style.newline)
    rows = [indent + row.removeprefix(style.indent * depth) if row else row for row in rows]
    if ast.get_docstring(function) is not None and re.match(r"(#.*\n)?def ", code):
        rows.insert(0, "")
    last, new = source.span(function.body[-1]), style.newline.join(rows)
    rest = _COMMENT.match(source.text, last.end)
    assert rest is not None
    on_own_line = source.indentation(function.body[0]) is not None
    if on_own_line and not code_of(function):
        return Span(rest.end(), rest.end()), style.newline + new
    comment = rest[1] or ""
    if source.indentation(function.body[-1]) is not None:
        above = indent + comment + style.newline if comment else ""
        start = function.body[-1].lineno
        if source.line(start - 1).lstrip().startswith(TENTATIVE):  # left from an earlier body
            start -= 1
        return Span(source.offset(start), rest.end()), above + new
    kept = [] if code_of(function) == function.body else [source.written(function.body[0])]
    first = source.span(function.body[0]).start
    if on_own_line:  # as in `"""Doc.""" ; pass`
        line = f"{kept[0]}{'  ' * bool(comment)}{comment}"
        return Span(first, rest.end()), line + style.newline + new
    moved = [f"  {comment}" * bool(comment), *(indent + text for text in kept), new]
    return Span(len(source.text[:first].rstrip(" \t")), rest.end()), style.newline.join(moved)


def encodable(code: str, source: Source) -> str:
    """With an escape for each character that the file's coding line does not allow."""
    first_lines = "\n".join(LINE_BREAK.split(source.text, 2)[:2]).encode("ascii", "replace")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(first_lines).readline)
        return code.encode(encoding, "backslashreplace").decode(encoding)
    except (SyntaxError, LookupError, UnicodeError):  # then Python cannot read the file anyway
        return code


def with_imports(
    imports: Iterable[tuple[str, str]], source: Source, style: Style
) -> Iterator[Change]:
    """Of standard modules, each with its name. They go where isort would put them."""
    top = list(takewhile(lambda own: _has_its_lines(own, source), leading_imports(source.tree)))
    standard = [s for s in top if modules(s)[0].partition(".")[0] in sys.stdlib_module_names]
    standard = [statement for statement in standard if modules(statement)[0] != "__future__"]
    rows = import_lines(imports)
    if not standard:
        yield from [_new_section(list(rows.values()), source, style)] if rows else []
        return
    places: dict[int, str] = {}
    for module, row in rows.items():
        later = (
            s for s in standard if isinstance(s, ast.ImportFrom) or modules(s)[0].lower() > module
        )
        if following := next(later, None):
            offset, new = source.offset(following.lineno), row + style.newline
        else:
            offset, new = source.end_of_line(last_line(standard[-1])), style.newline + row
        places[offset] = places.get(offset, "") + new
    yield from ((Span(offset, offset), new) for offset, new in places.items())


def _has_its_lines(statement: ast.stmt, source: Source) -> bool:
    """Whether no other statement shares a line with it."""
    rest = source.text[source.span(statement).end : source.end_of_line(last_line(statement))]
    return source.indentation(statement) == "" and _COMMENT.fullmatch(rest) is not None


def import_lines(imports: Iterable[tuple[str, str]]) -> dict[str, str]:
    """By module, in order."""
    pairs = sorted((module, name) for name, module in imports)
    return {module: f"import {module}" + f" as {name}" * (name != module) for module, name in pairs}


def _new_section(rows: list[str], source: Source, style: Style) -> Change:
    newline, body = style.newline, source.tree.body
    above = body[: ast.get_docstring(source.tree) is not None]
    above += (own for own in leading_imports(source.tree) if modules(own)[0] == "__future__")
    while above and source.indentation(body[len(above)]) is None:  # after a semicolon
        above.append(body[len(above)])
    following = body[len(above)]
    is_definition = isinstance(following, Def | ast.ClassDef)
    if above:
        offset = source.end_of_line(last_line(above[-1]))
        lines = range(last_line(above[-1]) + 1, following.lineno)
        blank = sum(1 for _ in takewhile(lambda line: not source.line(line).strip(), lines))
        missing = max(0, 1 + is_definition - blank)
        return Span(offset, offset), 2 * newline + newline.join(rows) + newline * missing
    offset = source.offset(source.start_of_remarks(following))
    return Span(offset, offset), newline.join(rows) + newline * (2 + is_definition)


def below(span: Span, rows: Iterable[str], source: Source, style: Style) -> Change:
    """Further lines under some that start a line, and indented like them."""
    start = max(source.text.rfind(mark, 0, span.start) for mark in "\r\n") + 1
    indent = re.sub(r"\S.*", "", source.text[start : span.start])
    rest = _COMMENT.match(source.text, span.end)
    end = rest.end() if rest else span.end
    return Span(end, end), "".join(style.newline + indent + row for row in rows)
