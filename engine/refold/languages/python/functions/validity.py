"""The last check of an extraction: Python must compile each file that it changes."""

import ast
import warnings
from collections.abc import Iterator, Sequence

from refold.languages.python.functions.stretch import Unsafe
from refold.languages.python.functions.surroundings import Surroundings
from refold.languages.python.functions.text import has_own_lines, lines_of
from refold.languages.python.nodes import Def
from refold.languages.python.source import Source
from refold.languages.source import Change, spliced


def check_compiles(file: Surroundings, changes: Sequence[Change]) -> None:
    """The code is not run. Unchanged definitions are read as `pass`, to keep up with typing."""
    source = file.source
    text = spliced(source.text, [*changes, *_unchanged(source.tree.body, changes, source)])
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text.removeprefix("\ufeff"), file.path, "exec", dont_inherit=True)
    except (SyntaxError, RecursionError, MemoryError) as error:
        message = getattr(error, "msg", "it is nested too deeply")
        raise Unsafe(f"{file.module}.py would not compile: {message}") from None


def _unchanged(
    block: list[ast.stmt], changes: Sequence[Change], source: Source
) -> Iterator[Change]:
    """A `pass` for each definition or assignment that no change touches."""
    for statement in block:
        lines = lines_of(source, statement)
        if any(span.start <= lines.end and lines.start <= span.end for span, _ in changes):
            if isinstance(statement, ast.ClassDef):
                yield from _unchanged(statement.body, changes, source)
        elif isinstance(statement, Def | ast.ClassDef) or _is_table(statement, source):
            yield lines, f"{source.margin(statement.lineno)}pass"


def _is_table(statement: ast.stmt, source: Source) -> bool:
    return isinstance(statement, ast.Assign) and has_own_lines(source, statement)
