"""Finds an example's call of a function, and the value that it expects of that call."""

import ast
from dataclasses import replace

from refold.languages.python.source import tree_of
from refold.sandbox.example import Example


def with_call(example: Example, statements: list[ast.stmt], name: str) -> Example:
    calls = [own for one in statements for own in ast.walk(one) if isinstance(own, ast.Call)]
    calls = [own for own in calls if isinstance(own.func, ast.Name) and own.func.id == name]
    if len(calls) != 1:
        return example
    expected = None if example.raises else _expected(statements[-1], calls[0], example.want)
    return replace(example, call=ast.unparse(calls[0]), expected=expected)


def _expected(statement: ast.stmt, call: ast.Call, want: str | None) -> str | None:
    match statement:
        case ast.Expr(value) if value is call and want is not None:
            return _if_literal(want.strip() or "None")
        case ast.Assert(test):
            return _asserted(test, call)
        case ast.Expr(ast.Compare() as test) if want == "True\n":
            return _asserted(test, call)
    return None


def _asserted(test: ast.expr, call: ast.Call) -> str | None:
    match test:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]) if call in (left, right):
            return ast.unparse(right if left is call else left)
    return None


def _if_literal(text: str) -> str | None:
    try:
        (statement,) = tree_of(text).body
    except (SyntaxError, ValueError):
        return None
    is_value = isinstance(statement, ast.Expr) and is_literal(statement.value)
    return text if is_value and "..." not in text else None


def is_literal(value: ast.expr) -> bool:
    try:
        ast.literal_eval(value)
    except (ValueError, TypeError, OverflowError, RecursionError):
        return False
    return True
