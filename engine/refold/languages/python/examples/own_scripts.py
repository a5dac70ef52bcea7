"""A file's own scripts: its docstrings, its tests that need no fixture, and its top level."""

import ast
import doctest
from collections.abc import Iterable, Iterator, Sequence

from refold.languages.python.examples.doctests import example_spans, flags_of
from refold.languages.python.examples.steps import Script, Step, step_of
from refold.languages.python.nodes import Def, Import, is_test, parameters_of
from refold.languages.python.source import tree_of
from refold.languages.python.top_level import TopLevel
from refold.languages.source import Span
from refold.sandbox.example import Example

_Steps = list[tuple[Step, Span]]
"""With spans that are relative to a top-level statement."""


def docstrings(statements: Sequence[TopLevel], flags: int) -> Iterator[Script]:
    """The file's and its functions'. The flags are those that doctests are run with."""
    for statement in statements:
        node = statement.node
        if ">>>" in statement.text and (
            isinstance(node, ast.FunctionDef) or statement is statements[0]
        ):
            steps = _placed(statement.once(_doctests, flags), statement)
            yield Script(steps, node.name if isinstance(node, ast.FunctionDef) else None)


def asserts(statements: Sequence[TopLevel]) -> Iterator[Script]:
    """Those of each test, and then those of the top level."""
    loose = []
    for statement in statements:
        if not isinstance(statement.node, Def | ast.ClassDef | Import):
            loose.append(statement)
        elif "assert" in statement.text:
            yield Script(_placed(statement.once(_test), statement))
    if any("assert" in statement.text for statement in loose):
        steps: _Steps = []
        for statement in loose:
            own, is_whole = statement.once(_run_on_import)
            steps += _placed(own, statement)
            if not is_whole:
                break
        yield Script(steps)


def _placed(steps: _Steps, statement: TopLevel) -> _Steps:
    return [(step, statement.absolute(span)) for step, span in steps]


def _test(statement: TopLevel) -> _Steps:
    match statement.node:
        case ast.FunctionDef(args=given, body=body, decorator_list=[]) as node if is_test(node):
            if not parameters_of(given):
                return _steps(body, statement)
    return []


def _run_on_import(statement: TopLevel) -> tuple[_Steps, bool]:
    """Its steps, and whether those of later statements may follow."""
    match statement.node:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), body
        ):
            nodes = body
        case node:
            nodes = [node]
    steps = _steps(nodes, statement)
    return steps, len(steps) == len(nodes)


def _steps(nodes: Iterable[ast.stmt], statement: TopLevel) -> _Steps:
    steps = []
    for node in nodes:
        if (step := step_of(node)) is None:
            break
        steps.append((step, statement.relative(statement.source.span(node))))
    return steps


def _doctests(statement: TopLevel, flags: int) -> _Steps:
    node, source = statement.node, statement.source
    match node.body[0] if isinstance(node, ast.FunctionDef) else node:
        case ast.Expr(ast.Constant(str(text))) as docstring:
            try:
                examples = doctest.DocTestParser().get_examples(text, "")
            except ValueError:
                return []
        case _:
            return []
    steps, spans = [], example_spans(examples, source.span(docstring), source.text)
    for found, span in zip(examples, spans, strict=True):
        own_flags = flags_of(found, flags)
        if not own_flags & doctest.SKIP:
            try:
                steps.append((_doctest(found, own_flags), statement.relative(span)))
            except SyntaxError:
                break
    return steps


def _doctest(found: doctest.Example, flags: int) -> Step:
    tree, example = tree_of(found.source), None
    only = tree.body[0] if len(tree.body) == 1 else None
    if isinstance(only, ast.Assert) and not found.want:
        example = Example(found.source)
    elif isinstance(only, ast.Expr) or (found.want and not _may_echo(tree)):
        example = Example(found.source, (), found.want, found.exc_msg, flags)
    return Step(found.source, tree.body, example)


def _may_echo(tree: ast.Module) -> bool:
    """Whether an expression inside a statement may show its value, as one in a loop does."""
    values = (own.value for own in ast.walk(tree) if isinstance(own, ast.Expr))
    return not all(map(_is_print, values))


def _is_print(value: ast.expr) -> bool:
    match value:
        case ast.Call(ast.Name("print")):
            return True
    return False
