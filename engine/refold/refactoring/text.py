"""Lines, indentation and comments. Code is moved as text, so that it keeps its spelling."""

import ast
import re
from collections.abc import Iterator

from refold.languages.python.formatting import formatted_module
from refold.languages.python.nodes import first_line, last_line
from refold.languages.python.source import Source, tree_of
from refold.languages.python.style import Style
from refold.languages.source import Span

_STRING_OR_COMMENT = re.compile(
    r"#.*|('''|\"\"\")(?:\\[\s\S]|[^\\])*?\1|(['\"])(?:\\[\s\S]|[^\\\n])*?\2"
)
_ELIF = re.compile(r"elif\b")
_INDENTATION = re.compile(r"[ \t]*")


def reindented(text: str, old: str, new: str) -> str:
    """The text with one indentation in place of another. Lines inside strings stay as they are."""
    strings = [found.span() for found in _STRING_OR_COMMENT.finditer(text) if "\n" in found[0]]

    def shift(line: re.Match[str]) -> str:
        return line[0] if any(start < line.start() < end for start, end in strings) else new

    return re.sub(f"(?m)^{old}(?=.)", shift, text)


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def indentation_at(text: str, offset: int) -> str:
    found = _INDENTATION.match(text, line_start(text, offset))
    assert found is not None
    return found[0]


def end_of_comments(text: str, lines: Span) -> int:
    """The offset after the comments below a statement that are indented as part of it."""
    indent = _INDENTATION.match(text, lines.start)
    assert indent is not None
    found = re.compile(rf"(?:\s*[\r\n]{indent[0]}[ \t]+#[^\r\n]*)*").match(text, lines.end)
    return found.end() if found else lines.end


def lines_of(source: Source, statement: ast.AST | None) -> Span:
    """A statement's whole lines, from its decorators on, without the last line break."""
    assert isinstance(statement, ast.stmt)
    return Span(source.offset(first_line(statement)), source.end_of_line(last_line(statement)))


def has_own_lines(source: Source, statement: ast.AST | None) -> bool:
    """Whether a statement shares no line with other code.

    An `elif` does not count, since it cannot be put under another statement.
    """
    assert isinstance(statement, ast.stmt)
    span, text = source.span(statement), source.text
    before = text[line_start(text, span.start) : span.start]
    after = text[span.end : lines_of(source, statement).end]
    return not before.strip() and is_blank_or_comment(after) and not _ELIF.match(text, span.start)


def comments(text: str) -> Iterator[tuple[int, str]]:
    """The comments of a text, each after its offset."""
    found = _STRING_OR_COMMENT.finditer(text)
    return ((one.start(), one[0].rstrip()) for one in found if one[0][0] == "#")


def is_in_string(text: str, span: Span) -> bool:
    strings = (found for found in _STRING_OR_COMMENT.finditer(text) if found[0][0] != "#")
    return any(found.start() < span.start and span.end < found.end() for found in strings)


def code_lines(text: str) -> int:
    """The number of lines that are neither blank nor comments."""
    return len([line for line in text.split("\n") if not is_blank_or_comment(line)])


def is_blank_or_comment(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def with_quotes_of(text: str, style: Style) -> Style:
    """The style with the quotes that most strings of a text have, where either would do."""
    found = _STRING_OR_COMMENT.finditer(text)
    quotes = [one[2] for one in found if one[2] and not set("'\"") <= set(one[0])]
    if not quotes or style.quotes == "preserve":
        return style
    return style._replace(quotes="single" if quotes.count("'") > quotes.count('"') else "double")


def laid_out(code: str, style: Style, depth: int) -> str:
    """Statements at the left margin, formatted for a place `depth` blocks deep.

    Raises `SyntaxError` if they are not Python.
    """
    around = "".join(f"{style.indent * level}if _:\n" for level in range(depth))
    text = formatted_module(around + reindented(code, "", style.indent * depth), style)
    text = reindented(text.split("\n", depth)[-1].lstrip("\n"), style.indent * depth, "")
    if text == code:
        tree_of(code)  # the formatter also returns code as it is if that does not parse
        return code
    return text if _meaning(text) == _meaning(code) else code


def _meaning(code: str) -> list[str]:
    """The statements' trees without their docstrings, which are all that a formatter may change."""
    tree = tree_of(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return [ast.dump(statement) for statement in tree.body]
