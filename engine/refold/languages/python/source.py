"""A Python file's tree, with the places of its nodes."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache

from refold.languages.python.nodes import first_line
from refold.languages.python.versions import with_versions
from refold.languages.source import LINE_BREAK, Span, too_large

MAX_CHARACTERS = 2_000_000
"""A longer file is data, and is read as if it were empty."""

_BOM = "\ufeff"
_MAX_BITS = 14_000
"""Python reads a longer number only in base 2, 8 or 16, and then cannot print its tree."""

_LONG_NUMERAL = re.compile(r"0[boxBOX]\w{3500}")
_MOST_BROKEN = 8
_PREAMBLE = re.compile(r"#!|#.*coding[:=]")
_STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[\w@]")

Node = ast.stmt | ast.expr | ast.arg | ast.alias


@dataclass(frozen=True, eq=False)
class Source:
    """A Python file's text and its tree."""

    text: str
    tree: ast.Module
    error: SyntaxError | None = None
    """The first syntax error. The tree then lacks the top-level statements that have one."""

    @cached_property
    def line_starts(self) -> list[int]:
        first = len(_BOM) if self.text.startswith(_BOM) else 0
        return [first, *(found.end() for found in LINE_BREAK.finditer(self.text))]

    def offset(self, line: int, column: int = 0) -> int:
        """The offset of a place as `ast` gives it: lines from 1, and columns in bytes of UTF-8."""
        start = self.line_starts[line - 1]
        return start + len(self.text[start : start + column].encode()[:column].decode())

    def end_of_line(self, line: int) -> int:
        found = LINE_BREAK.search(self.text, self.offset(line))
        return found.start() if found else len(self.text)

    def line(self, number: int) -> str:
        return self.text[self.offset(number) : self.end_of_line(number)]

    def blank_lines(self, numbers: range) -> int:
        """How many of these lines are blank, before the first that is not."""
        for count, number in enumerate(numbers):
            if self.line(number).strip():
                return count
        return len(numbers)

    def margin(self, line: int) -> str:
        """The spaces and tabs that a line starts with."""
        text = self.line(line)
        return text[: len(text) - len(text.lstrip(" \t"))]

    def indentation(self, statement: ast.stmt) -> str | None:
        """The indentation of a statement. None if something stands before it on its line."""
        before = self.text[self.offset(statement.lineno) : self.span(statement).start]
        return None if before.strip() else before

    def start_of_comments(self, statement: ast.stmt) -> int:
        """The line of the first comment about a statement, or else its own first line."""
        line = first_line(statement)
        while line > 1:
            above = self.line(line - 1).lstrip()
            if (
                not above.startswith("#")
                or _PREAMBLE.match(above)
                or above.endswith(('"""', "'''"))
            ):
                break
            line -= 1
        return line

    def span(self, node: Node) -> Span:
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self.offset(node.lineno, node.col_offset)
        return Span(start, self.offset(node.end_lineno, node.end_col_offset))

    def name_span(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> Span:
        found = re.compile(r"def[\s\\]+([^\s(\[]+)").search(self.text, self.span(function).start)
        assert found is not None
        return Span(*found.span(1))

    def written(self, node: Node) -> str:
        span = self.span(node)
        return self.text[span.start : span.end]


@lru_cache(maxsize=32)
def parse(text: str) -> Source:
    """The tree of a text, without the top-level statements that have syntax errors.

    It never fails. The errors are left for the user's usual Python server to report.
    """
    if fault := too_large(text, MAX_CHARACTERS):
        return Source(text, ast.Module([], []), SyntaxError(fault.message))
    lines = LINE_BREAK.split(text.removeprefix(_BOM))
    first = None
    for _ in range(_MOST_BROKEN):
        try:
            return Source(text, tree_of("\n".join(lines)), first)
        except SyntaxError as error:
            number = min(error.lineno or 1, len(lines)) - 1
            if first is None:
                first = error
                first.msg = with_versions(error.msg, lines, number)
            _blank_statement(lines, number)
    return Source(text, ast.Module([], []), first)


def tree_of(code: str) -> ast.Module:
    """The tree of some code. Any that Python cannot read gives a `SyntaxError`, and no warning."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError(str(error) or "it is nested too deeply") from None
    if _LONG_NUMERAL.search(code):
        _check_numbers(tree)
    return tree


def _check_numbers(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.Constant(int(number)) if number.bit_length() > _MAX_BITS:
                place = "", node.lineno, node.col_offset + 1, ""
                raise SyntaxError(f"a number may have {_MAX_BITS:,} bits", place)


def _blank_statement(lines: list[str], number: int) -> None:
    """Empties the lines of the top-level statement that holds a line."""
    starts = [n for n, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)]
    start = max((n for n in starts if n <= number), default=0)
    end = min((n for n in starts if n > number), default=len(lines))
    lines[start:end] = [""] * (end - start)
