"""The last check of an extraction: Python must compile each file that it changes."""

import ast
import warnings
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from refold.languages.python.nodes import Def, first_line, last_line
from refold.languages.python.source import Source
from refold.languages.source import Change, Span, spliced
from refold.refactoring.text import has_own_lines
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.surroundings import Surroundings


class _Extent(NamedTuple):
    """A statement with its lines."""

    statement: ast.stmt
    lines: range
    is_separable: bool
    """Whether it is a definition or an assignment, on lines of its own."""


def check_compiles(file: Surroundings, changes: Sequence[Change]) -> None:
    """Raises `Unsafe` if a file does not compile after the changes. The code is not run.

    Unchanged definitions are read as `pass`, to keep up with typing.
    """
    source, changed_lines = file.source, set[int]()
    for span, _ in changes:
        first, last = (bisect_right(source.line_starts, at) for at in (span.start, span.end))
        changed_lines.update(range(first, last + 1))
    text = spliced(source.text, [*changes, *_left_out(source.tree, changed_lines, source)])
    if error := _compilation_error(text.removeprefix("\ufeff")):
        raise Unsafe(f"{file.module}.py would not compile: {error}")


@lru_cache(maxsize=256)
def _compilation_error(text: str) -> str | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(text, "new.py", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error.msg
    except (RecursionError, MemoryError):
        return "it is nested too deeply"
    return None


def _left_out(
    owner: ast.Module | ast.ClassDef, changed_lines: set[int], source: Source
) -> Iterator[Change]:
    """A `pass` for each run of definitions and assignments that no change touches."""

    def can_go(extent: _Extent) -> bool:
        return extent.is_separable and changed_lines.isdisjoint(extent.lines)

    for is_left_out, group in groupby(_extents(owner, source), can_go):
        run = list(group)
        if is_left_out:
            first, last = run[0].lines[0], run[-1].lines[-1]
            yield (
                Span(source.offset(first), source.end_of_line(last)),
                f"{source.margin(first)}pass",
            )
            continue
        for extent in run:
            if isinstance(extent.statement, ast.ClassDef):
                yield from _left_out(extent.statement, changed_lines, source)


@lru_cache(maxsize=8)
def _extents(owner: ast.Module | ast.ClassDef, source: Source) -> list[_Extent]:
    extents = []
    for statement in owner.body:
        lines = range(first_line(statement), last_line(statement) + 1)
        is_separable = isinstance(statement, Def | ast.ClassDef | ast.Assign)
        extents.append(_Extent(statement, lines, is_separable and has_own_lines(source, statement)))
    return extents
