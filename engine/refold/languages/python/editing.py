"""Where new code goes in a file. Each function gives a place and the text to put there."""

import ast
import io
import re
import sys
import tokenize
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from operator import itemgetter

from refold.languages.python.formatting import formatted
from refold.languages.python.nodes import Def, Import, code_of, last_line, leading_imports, modules
from refold.languages.python.source import Source
from refold.languages.python.style import Style
from refold.languages.source import LINE_BREAK, Change, Span

TENTATIVE = "# Tentative: it fits"
"""The start of the comment above a tentative body."""

_SECTIONS = 3
_COMMENT = re.compile(r"[^\S\r\n]*;?[^\S\r\n]*(#[^\r\n]*)?")


def with_body(function: Def, code: str, source: Source, style: Style) -> Change:
    """The change that puts a body in place of `...`, or below the docstring. Comments stay."""
    outer = source.indentation(function) or ""
    indent = source.indentation(function.body[0]) or outer + style.indent
    depth = 2 if outer else 1
    rows = encodable(formatted(code, style, depth), source).split(style.newline)
    rows = [indent + row.removeprefix(style.indent * depth) if row else row for row in rows]
    if ast.get_docstring(function) is not None and re.match(r"(#.*\n)?def ", code):
        rows.insert(0, "")
    return _with_rows(function, rows, indent, source, style.newline)


def _with_rows(function: Def, rows: list[str], indent: str, source: Source, newline: str) -> Change:
    """The change that makes some indented rows a stub's body, for each way to write a stub."""
    first, last = function.body[0], function.body[-1]
    rest = _COMMENT.match(source.text, source.span(last).end)
    assert rest is not None
    comment, end = rest[1], rest.end()
    starts_its_line = source.indentation(first) is not None

    if starts_its_line and not code_of(function):  # a docstring alone
        return Span(end, end), newline + newline.join(rows)

    if source.indentation(last) is not None:  # `...` on a line of its own
        start = last.lineno
        if source.line(start - 1).lstrip().startswith(TENTATIVE):  # left from an earlier body
            start -= 1
        if comment:
            rows = [indent + comment, *rows]
        return Span(source.offset(start), end), newline.join(rows)

    start = source.span(first).start
    trailer = f"  {comment}" if comment else ""
    if starts_its_line:  # as in `"""Doc.""" ; pass`
        return Span(start, end), newline.join([source.written(first) + trailer, *rows])

    if code_of(function) != function.body:  # as in `def f(): "Doc."`
        rows = [indent + source.written(first), *rows]
    return Span(len(source.text[:start].rstrip(" \t")), end), newline.join([trailer, *rows])


def encodable(code: str, source: Source) -> str:
    """The code with an escape for each character that the file's coding line does not allow."""
    first_lines = "\n".join(LINE_BREAK.split(source.text, 2)[:2]).encode("ascii", "replace")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(first_lines).readline)
        return code.encode(encoding, "backslashreplace").decode(encoding)
    except (SyntaxError, LookupError, UnicodeError):  # then Python cannot read the file anyway
        return code


def with_imports(
    imports: Iterable[tuple[str, str]], source: Source, style: Style
) -> Iterator[Change]:
    """The changes that import from the standard library and the workspace, where isort would.

    Each import is a name, and the full name of the module or the member for it.
    """
    top = list(takewhile(lambda own: _has_its_lines(own, source), leading_imports(source.tree)))
    top = [statement for statement in top if modules(statement)[0] != "__future__"]
    statements = import_statements(imports)
    old = [[s for s in top if _section(s) == section] for section in range(_SECTIONS)]
    new = [[s for s in statements if _section(s) == section] for section in range(_SECTIONS)]
    changes: list[Change] = []
    first_rows: list[str] = []
    for section, own in enumerate(new):
        rows = list(map(ast.unparse, own))
        above = [statement for earlier in old[:section] for statement in earlier]
        if old[section]:
            changes += _among(own, old[section], source, style)
        elif rows and above:
            end = source.end_of_line(max(map(last_line, above)))
            changes.append((Span(end, end), style.newline.join(["", "", *rows])))
        elif rows:
            first_rows += ["", *rows] if first_rows else rows
    if first_rows:
        yield _new_section(first_rows, source, style)
    for span, group in groupby(sorted(changes, key=itemgetter(0)), itemgetter(0)):
        yield span, "".join(text for _, text in group)


def _section(statement: Import) -> int:
    """0 for the standard library, 2 for a relative import, and 1 for any other."""
    root = modules(statement)[0].partition(".")[0]
    if root in sys.stdlib_module_names:
        return 0
    return 1 if root else 2


def _among(
    statements: list[Import], old: list[Import], source: Source, style: Style
) -> Iterator[Change]:
    """The changes that sort imports into the last group of old ones, or into a line of any."""
    gaps = (n for n in range(1, len(old)) if old[n].lineno > last_line(old[n - 1]) + 1)
    group = old[max(gaps, default=0) :] if _section(old[0]) else old
    places: dict[int, str] = {}
    for statement in statements:
        if merged := _merged(statement, old, source):
            yield merged
            continue
        row = ast.unparse(statement)
        later = (own for own in group if _rank(own) > _rank(statement))
        if following := next(later, None):
            offset, new = source.offset(following.lineno), row + style.newline
        else:
            offset, new = source.end_of_line(last_line(group[-1])), style.newline + row
        places[offset] = places.get(offset, "") + new
    yield from ((Span(offset, offset), new) for offset, new in places.items())


def _has_its_lines(statement: ast.stmt, source: Source) -> bool:
    """Whether no other statement shares a line with a statement."""
    rest = source.text[source.span(statement).end : source.end_of_line(last_line(statement))]
    return source.indentation(statement) == "" and _COMMENT.fullmatch(rest) is not None


def import_statements(imports: Iterable[tuple[str, str]]) -> list[Import]:
    """The statements that bind each name to its module or member, in isort's order."""
    statements: list[Import] = []
    members: dict[str, list[ast.alias]] = {}
    for name, target in sorted(imports):
        module, _, member = target.rpartition(".")
        alias = ast.alias(member, None if name == member else name)
        if module:
            members.setdefault(module, []).append(alias)
        else:
            statements.append(ast.Import([alias]))
    statements += (_from(module, names) for module, names in members.items())
    return sorted(statements, key=_rank)


def _from(module: str, names: list[ast.alias]) -> ast.ImportFrom:
    """With the constants first, and then the classes."""
    ordered = sorted(
        names, key=lambda a: (not a.name.isupper(), a.name[0].islower(), a.name.lower())
    )
    return ast.ImportFrom(module, ordered, 0)


def _rank(statement: Import) -> tuple[bool, str]:
    return isinstance(statement, ast.ImportFrom), modules(statement)[0].lower()


def _merged(new: Import, old: Iterable[Import], source: Source) -> Change | None:
    """The change that adds members to a line that already imports from their module."""
    for statement in old:
        is_plain = source.written(statement) == ast.unparse(statement)
        if isinstance(new, ast.ImportFrom) and _rank(statement) == _rank(new) and is_plain:
            names = [*statement.names, *new.names]
            if all(own.name != "*" for own in names):
                return source.span(statement), ast.unparse(_from(modules(new)[0], names))
    return None


def _new_section(rows: list[str], source: Source, style: Style) -> Change:
    """The change that adds a file's first imports, below any of `__future__`."""
    newline, body = style.newline, source.tree.body
    above = [] if ast.get_docstring(source.tree) is None else [body[0]]
    above += (own for own in leading_imports(source.tree) if modules(own)[0] == "__future__")
    while above and source.indentation(body[len(above)]) is None:  # after a semicolon
        above.append(body[len(above)])
    following = body[len(above)]
    wanted = 2 if isinstance(following, Def | ast.ClassDef) else 1  # blank lines below the imports
    if above:
        line = last_line(above[-1])
        missing = max(0, wanted - source.blank_lines(range(line + 1, following.lineno)))
        offset = source.end_of_line(line)
        return Span(offset, offset), 2 * newline + newline.join(rows) + newline * missing
    offset = source.offset(source.start_of_comments(following))
    return Span(offset, offset), newline.join(rows) + newline * (1 + wanted)


def below(span: Span, rows: Iterable[str], source: Source, style: Style) -> Change:
    """The change that adds rows under a span that starts a line, indented like it."""
    start = max(source.text.rfind(mark, 0, span.start) for mark in "\r\n") + 1
    indent = re.sub(r"\S.*", "", source.text[start : span.start])
    rest = _COMMENT.match(source.text, span.end)
    end = rest.end() if rest else span.end
    return Span(end, end), "".join(style.newline + indent + row for row in rows)
