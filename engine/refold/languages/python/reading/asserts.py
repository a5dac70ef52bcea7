"""The claims in tests: `assert`, `pytest.raises`, `assertEqual` and `parametrize` tables."""

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from refold.languages.python.nodes import bound_names, code_of, dotted, is_test
from refold.languages.python.reading.claims import Claim, Place, Raises, Script, Unusable, mentioned
from refold.languages.python.reading.declarations import decorators
from refold.languages.python.reading.expressions import Unreadable, unreadable
from refold.languages.python.source import Source
from refold.terms.term import Lit, Op, Term, app

_PARAMETRIZE = "pytest.mark.parametrize"
_NOT_BINDING = {
    "pytest.mark.skip",
    "pytest.mark.xfail",
    "unittest.skip",
    "unittest.expectedFailure",
}
_COMPARISONS: dict[str, type[ast.cmpop]] = {
    **{f"assert{kind}Equal": ast.Eq for kind in ("", "Almost", "Dict", "List", "Set", "Tuple")},
    "assertGreater": ast.Gt,
    "assertIn": ast.In,
    "assertIs": ast.Is,
    "assertLess": ast.Lt,
    "assertNotEqual": ast.NotEq,
    "assertNotIn": ast.NotIn,
}
_MAX_ROWS = 200


def _top_level(tree: ast.Module) -> Iterator[ast.stmt]:
    for statement in tree.body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__")), body):
                yield from body
            case (
                ast.Assert() | ast.Assign() | ast.AnnAssign() | ast.For() | ast.With() | ast.Expr()
            ):
                yield statement


def _test_functions(statements: Sequence[ast.stmt]) -> Iterator[ast.FunctionDef]:
    for statement in statements:
        if isinstance(statement, ast.ClassDef):
            yield from _test_functions(statement.body)
        elif isinstance(statement, ast.FunctionDef) and is_test(statement):
            yield statement


class Tests:
    """Those of one file."""

    def __init__(self, source: Source, path: str) -> None:
        self._source, self._path = source, path
        self._top = [(statement, mentioned(statement)) for statement in _top_level(source.tree)]
        self._functions = [(test, mentioned(test)) for test in _test_functions(source.tree.body)]

    def claims(self, start: Callable[[], Script]) -> Iterator[Claim | Unusable]:
        """`start` gives a script in which no name has a value yet."""
        script = start()
        wanted, names = set(script.wanted), script.reader.names
        top = (s for s, own in self._top if not isinstance(s, ast.Assert) or own & script.wanted)
        yield from self._of_statements(top, script)
        for test, own in self._functions:
            if own & wanted and _NOT_BINDING.isdisjoint(decorators(test, names)):
                yield from self._of_function(test, start)

    def _of_function(
        self, test: ast.FunctionDef, start: Callable[[], Script]
    ) -> Iterator[Claim | Unusable]:
        fixtures = (arg.arg for arg in test.args.args)
        unknown = {
            name: Unreadable(f"the value of {name} is not known")
            for name in (*fixtures, *bound_names(test.body))
        }
        tables = [[dict(_fixtures(test, self._source.tree, start()))]]
        for mark in test.decorator_list:
            script = start()
            if (
                isinstance(mark, ast.Call)
                and script.reader.names.outside(mark.func) == _PARAMETRIZE
            ):
                try:
                    tables.append(list(_rows(mark, script)))
                except Unreadable as reason:
                    yield Unusable(self._place(mark), str(reason))
                    return
        for rows in islice(product(*tables), _MAX_ROWS):
            script = start()
            script.scope = {**unknown, **{k: v for row in rows for k, v in row.items()}}
            yield from self._of_statements(test.body, script)

    def _of_statements(
        self, statements: Iterable[ast.stmt], script: Script
    ) -> Iterator[Claim | Unusable]:
        for found in script.follow(statements, lambda statement: self._read(statement, script)):
            if isinstance(found, Claim):
                yield found
            elif any(isinstance(node, ast.Assert | ast.With) for node in ast.walk(found[0])):
                yield Unusable(self._place(found[0]), str(found[1]))

    def _read(self, statement: ast.stmt, script: Script) -> list[Claim]:
        place = self._place(statement)
        match statement:
            case ast.Assert(test):
                return [script.truth(test, place)]
            case ast.Expr(ast.Call(ast.Attribute(_, method), [left, right, *_])) if (
                method in _COMPARISONS
            ):
                return [script.truth(ast.Compare(left, [_COMPARISONS[method]()], [right]), place)]
            case ast.Expr(ast.Call(ast.Attribute(_, "assertIsNone"), [tested, *_])):
                return [script.truth(ast.Compare(tested, [ast.Is()], [ast.Constant(None)]), place)]
            case ast.Expr(
                ast.Call(ast.Attribute(_, "assertTrue" | "assertFalse" as method), [tested, *_])
            ):
                return [script.truth(tested, place, holds=method == "assertTrue")]
            case ast.With([ast.withitem(ast.Call(context, [kind], options))], [ast.Expr(call)]) if (
                exception := dotted(kind)
            ) and (dotted(context) or "").lower().endswith("raises"):
                return [Claim(place, script.term(call), Raises(exception, _message(options)))]
        raise unreadable(statement)

    def _place(self, node: ast.stmt | ast.expr) -> Place:
        return Place(self._path, self._source.span(node), is_doctest=False)


def _fixtures(
    test: ast.FunctionDef, tree: ast.Module, script: Script
) -> Iterator[tuple[str, Term]]:
    """Those of its own file that do nothing but give a value."""
    wanted = {arg.arg for arg in test.args.args}
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name in wanted:
            match decorators(node, script.reader.names), code_of(node):
                case ["pytest.fixture"], [ast.Return(ast.expr() as value)]:
                    with suppress(Unreadable):
                        yield node.name, script.term(value)


def _message(options: Sequence[ast.keyword]) -> str | None:
    """A message that matches the pattern, which is the pattern itself if that is plain."""
    match options:
        case []:
            return None
        case [ast.keyword("match", ast.Constant(str(text)))] if set(text).isdisjoint("\\^$*+?{[(|"):
            return text
    raise Unreadable("Refold cannot make up a message for its pattern")


def _rows(mark: ast.Call, script: Script) -> Iterator[dict[str, Term]]:
    if len(mark.args) < 2 or any(keyword.arg == "indirect" for keyword in mark.keywords):
        raise unreadable(mark)
    header, table = mark.args[:2]
    texts = (str(node.value) for node in ast.walk(header) if isinstance(node, ast.Constant))
    names = " ".join(texts).replace(",", " ").split()
    is_bare = len(names) == 1 and isinstance(header, ast.Constant)
    table = script.reader.names.constants.get(dotted(table) or "", table)
    if isinstance(table, ast.List | ast.Tuple):
        rows = [script.term(own) for row in table.elts if (own := _row(row, is_bare, script))]
    else:
        rows = script.items(table)
    for row in rows:
        if is_bare:
            yield {names[0]: row}
        elif row.head is Op.TUPLE and len(row.args) == len(names):
            yield dict(zip(names, row.args, strict=True))
        else:
            yield {name: app(Op.INDEX, row, Lit(i)) for i, name in enumerate(names)}


def _row(row: ast.expr, is_bare: bool, script: Script) -> ast.expr | None:
    """None for a row with marks, which may be expected to fail."""
    if not (isinstance(row, ast.Call) and script.reader.names.outside(row.func) == "pytest.param"):
        return row
    if any(keyword.arg == "marks" for keyword in row.keywords) or not row.args:
        return None
    return row.args[0] if is_bare else ast.Tuple(row.args)
