"""The fix that adds an example below a stub's last one, in the same file and form.

>>> total([1, 2])                           a doctest gets a doctest
assert shop.total([1, 2]) == 3              an assert gets an assert, which says `shop.` too
self.assertEqual(total([1, 2]), 3)          and likewise for unittest
@parametrize("xs, n", [([1, 2], 3)])        a table gets a row
"""

import ast
import builtins
from collections.abc import Sequence
from dataclasses import dataclass

from refold.analysis.finding import Edit, Fix
from refold.analysis.python.document import Document
from refold.languages.python.editing import below, encodable
from refold.languages.python.examples.claims import Place
from refold.languages.python.formatting import formatted, style_of
from refold.languages.python.nodes import Def, dotted, last_name, mentioned
from refold.languages.python.source import Source, parse
from refold.languages.python.style import Style
from refold.languages.source import Change, Span

_ENDS_A_DOCSTRING = "\\", '"""', "'''"
_SINGLETONS = "True", "False", "None"


def new_example(
    call: str, answer: str, is_repr: bool, places: Sequence[Place], context: Document
) -> Fix | None:
    """Beside the last of these examples that allows it. The stub's own file comes first."""
    for place in sorted(places, key=lambda place: place.path == context.path)[::-1]:
        is_here = place.path == context.path
        source = context.source if is_here else parse(context.sources[place.path])
        style = style_of(source, place.path, context.read, context.setting.formatter)
        stated = (
            (f"{call} == {answer}", "True") if place.is_doctest and not is_repr else (call, answer)
        )
        if change := _File(source, style, is_here).change(place, *stated):
            title = f"Add the example {call} == {answer}"
            if is_here:
                return Fix(title, (Edit(*change),))
            name = place.path.rpartition("/")[2]
            return Fix(f"{title} to {name}", (Edit(*change),), path=place.path)
    return None


@dataclass(frozen=True)
class _File:
    source: Source
    style: Style
    has_the_stub: bool

    def change(self, place: Place, call: str, answer: str) -> Change | None:
        if place.is_doctest:
            return self._doctest(place.span, call, answer) if self.has_the_stub else None
        statement = self._statement_at(place.span)
        own_call, own_answer = self._spelled(call), self._spelled(answer)
        if statement is None or own_call is None or own_answer is None:
            return None
        row = self._row(statement, own_call, own_answer)
        return row or self._assertion(statement, own_call, own_answer)

    def _doctest(self, span: Span, call: str, answer: str) -> Change | None:
        text = call + answer
        if encodable(text, self.source) != text or any(mark in text for mark in _ENDS_A_DOCSTRING):
            return None
        rows = [f">>> {call}"]
        if answer != "None":  # which a doctest shows as no output
            rows.append(answer)
        return below(span, rows, self.source, self.style)

    def _assertion(self, statement: ast.stmt, call: str, answer: str) -> Change | None:
        match statement:
            case ast.Assert():
                code = f"assert {call} {'is' if answer in _SINGLETONS else '=='} {answer}"
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method))) if (
                method.startswith("assert") and "Raises" not in method
            ):
                code = f"{owner}.assertEqual({call}, {answer})"
            case _:
                return None
        if self.source.indentation(statement) is None:
            return None
        return below(self.source.span(statement), self._rows(code), self.source, self.style)

    def _row(self, statement: ast.stmt, call: str, answer: str) -> Change | None:
        """A row for the table of a test that only asserts `f(a, b) == c` of its columns."""
        tests = (node for node in ast.walk(self.source.tree) if isinstance(node, Def))
        test = next((one for one in tests if one.body[-1] is statement), None)
        match test and test.decorator_list:
            case [ast.Call(mark, [ast.Constant(str(header)), ast.List([*_, last])], [])] if (
                last_name(mark) == "parametrize"
            ):
                columns = header.replace(",", " ").split()
            case _:
                return None
        cells = _cells(statement, call, answer)
        if len(columns) < 2 or sorted(columns) != sorted(cells):
            return None
        rows = self._rows(f"({', '.join(cells[column] for column in columns)})")
        span, margin = self.source.span(last), self.source.margin(last.lineno)
        if span.start != self.source.offset(last.lineno) + len(margin):
            return Span(span.end, span.end), ", " + self.style.newline.join(rows)
        if self.source.text[span.end] == ",":
            rows[-1] += ","
            return below(Span(span.start, span.end + 1), rows, self.source, self.style)
        return Span(span.end, span.end), "," + "".join(
            self.style.newline + margin + r for r in rows
        )

    def _statement_at(self, span: Span) -> ast.stmt | None:
        statements = (node for node in ast.walk(self.source.tree) if isinstance(node, ast.stmt))
        return next((node for node in statements if self.source.span(node) == span), None)

    def _spelled(self, code: str) -> str | None:
        """An expression of the stub's file, with its names as this one has them, if it has all."""
        if self.has_the_stub:
            return code
        known = mentioned(self.source.tree)
        attributes = (n for n in ast.walk(self.source.tree) if isinstance(n, ast.Attribute))
        qualified = {node.attr: dotted(node) for node in attributes}
        tree = ast.parse(code, mode="eval")
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id not in known:
                if name := qualified.get(node.id):
                    node.id = name
                elif not hasattr(builtins, node.id):
                    return None
        return ast.unparse(tree.body)

    def _rows(self, code: str) -> list[str]:
        return encodable(formatted(code, self.style), self.source).split(self.style.newline)


def _cells(statement: ast.stmt, call: str, answer: str) -> dict[str, str]:
    """What each variable of `assert f(a, b) == c` stands for in the new example."""
    match statement, ast.parse(call, mode="eval").body:
        case (
            ast.Assert(ast.Compare(ast.Call(old, names, []), [ast.Eq() | ast.Is()], [wanted])),
            ast.Call(new, values, []),
        ) if len(names) == len(values) and ast.unparse(old) == ast.unparse(new):
            texts = [*map(ast.unparse, values), answer]
            return dict(zip(map(ast.unparse, [*names, wanted]), texts, strict=True))
    return {}
