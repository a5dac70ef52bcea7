"""Makes the nodes of instrumented code. All are on line 1, since no place is ever reported."""

import ast
from typing import Any, TypeVar

from refold.sandbox.runtime import hidden

LOAD, STORE = ast.Load(), ast.Store()
PLACE: dict[str, Any] = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}

Name = TypeVar("Name", str, str | None)


class Unsupported(Exception):
    """The code has syntax that is not evaluated. The message says which."""


def constant(value: Any) -> ast.expr:
    return ast.Constant(value, **PLACE)


def plain_name(name: Name) -> Name:
    """For each name that code reads or binds. With `__builtins__` it could replace its runtime."""
    if name and name.startswith("__") and name.endswith("__"):
        raise Unsupported(f"it uses {name}")
    return name


def variable(name: str, context: ast.expr_context = LOAD) -> ast.Name:
    return ast.Name(plain_name(name), context, **PLACE)


def call(function: str, *args: ast.expr) -> ast.expr:
    """A call of a function of the runtime."""
    return ast.Call(ast.Name(hidden(function), LOAD, **PLACE), list(args), [], **PLACE)


def statement(value: ast.expr) -> ast.stmt:
    return ast.Expr(value, **PLACE)


def assignment(name: str, value: ast.expr) -> ast.stmt:
    return ast.Assign([variable(name, STORE)], value, **PLACE)


def either(first: ast.expr, second: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.Or(), [first, second], **PLACE)
