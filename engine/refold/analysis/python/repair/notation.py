"""The text of the Python functions under repair."""

import ast
import re
from collections.abc import Sequence
from contextlib import suppress

from refold.analysis.repair.layout import has_its_lines
from refold.languages.python.editing import encodable
from refold.languages.python.nodes import first_line
from refold.languages.python.source import Source, tree_of
from refold.languages.python.style import Style
from refold.languages.python.tidying import without_idle_parentheses
from refold.languages.python.trees.decoding import Decoder, NotPython
from refold.languages.python.trees.encoding import Encoded
from refold.languages.python.trees.heads import FORMATTED, block
from refold.languages.source import LINE_BREAK, Span, spliced
from refold.terms.term import Path, Term
from refold.terms.walk import at

_STRING = re.compile(r"""'((?:\\.|[^\\'])*)'|"(?:\\.|[^\\"])*\"""")
_MARGIN = re.compile(r"^(?:    )+", re.MULTILINE)


class Text:
    language = "python"

    def __init__(self, source: Source, functions: Sequence[ast.FunctionDef], style: Style) -> None:
        self.text, self._source, self._functions, self._style = (
            source.text,
            source,
            functions,
            style,
        )
        encoded = [Encoded(function, (number,)) for number, function in enumerate(functions)]
        self.tree = block(*(one.term for one in encoded))
        self._nodes = {path: node for one in encoded for path, node in one.nodes.items()}

    def span(self, path: Path) -> Span | None:
        node = self._nodes.get(path)
        if node is None or any(self.is_closed(at(self.tree, path[:n])) for n in range(len(path))):
            return None
        span = self._source.span(node)
        if isinstance(node, ast.expr):
            return self._with_parentheses(span, path)
        is_elif = isinstance(node, ast.If) and self.text.startswith("elif", span.start)
        return None if is_elif else span

    def takes_lines(self, path: Path) -> bool:
        node = self._nodes.get(path)
        return isinstance(node, ast.stmt) and has_its_lines(self.text, self._source.span(node))

    def is_closed(self, term: Term) -> bool:
        return term.head == FORMATTED

    def show(self, term: Term, like: str = "") -> str:
        try:
            lines = map(ast.unparse, Decoder().statements(term))
            code = without_idle_parentheses("\n".join(lines))
        except ValueError:  # before Python 3.12, an f-string cannot hold every expression
            return "…"
        code = _MARGIN.sub(lambda found: self._style.indent * (len(found[0]) // 4), code)
        if self._quote(like) == '"':
            code = _STRING.sub(_in_double_quotes, code)
        return encodable(code, self._source)

    def heading(self, path: Path) -> Path:
        while not isinstance(self._nodes.get(path), ast.stmt):
            path = path[:-1]
        return path

    def reads_as(self, span: Span, new: str, tree: Term) -> bool:
        """Only the function with the span is parsed."""
        for function, wanted in zip(self._functions, tree.args, strict=True):
            start, end = self._source.offset(first_line(function)), self._source.span(function).end
            if start <= span.start <= end:
                text = spliced(self.text, [(span, new)], Span(start, max(end, span.end)))
                with suppress(SyntaxError, NotPython, RecursionError):
                    found = [Encoded(one).term for one in tree_of(LINE_BREAK.sub("\n", text)).body]
                    return found == [Encoded(Decoder().node(wanted)).term]
        return False

    def _with_parentheses(self, span: Span, path: Path) -> Span:
        """But not with those of a call that it is the only argument of."""
        text, spans = self.text, [span]
        while True:
            start, end = spans[-1].start, spans[-1].end
            if text[start - 1 : start] != "(" or text[end : end + 1] != ")":
                break
            spans.append(Span(start - 1, end + 1))
        call = self._nodes.get(path[:-1])
        is_argument = isinstance(call, ast.Call) and self._source.span(call).end == spans[-1].end
        return spans[-2] if is_argument and spans[1:] else spans[-1]

    def _quote(self, like: str) -> str:
        """That of the text that is replaced, or else the function's usual one, or the project's."""
        function = self._functions[0]
        strings = (one for one in ast.walk(function) if isinstance(one, ast.Constant))
        written = (self._source.written(one) for one in strings if isinstance(one.value, str))
        for text in (like, *(text for text in written if not text.endswith(('"""', "'''")))):
            if quote := re.search("[\"']", text):
                return quote[0]
        return "'" if self._style.quotes == "single" else '"'


def _in_double_quotes(string: re.Match[str]) -> str:
    inner = string[1]
    return string[0] if inner is None or '"' in inner or "'" in inner else f'"{inner}"'
