"""Restates rarer expressions in terms of those that are read.

~n                          -n - 1
{"a": 1, **rest}            {"a": 1} | rest
f(x) == frozenset({1})      f(x) == set({1})
"""

import ast
from functools import reduce

from refold.languages.python.reading.scopes import expression_of
from refold.languages.python.reading.templates import Outside

_ONE, _TWO = ast.Constant(1), ast.Constant(2)
_EQUAL_TO = {
    "collections.Counter": (
        "lambda xs: xs if isinstance(xs, dict) else {x: list(xs).count(x) for x in xs}"
    ),
    "frozenset": "lambda xs: {x for x in xs}",
}
"""Classes that no term has, each with the plain value that is equal to its instance."""


def restated(node: ast.expr, outside: Outside) -> ast.expr:
    match node:
        case ast.UnaryOp(ast.UAdd(), operand):
            return ast.BinOp(ast.Constant(0), ast.Add(), operand)
        case ast.UnaryOp(ast.Invert(), operand):
            return ast.BinOp(ast.UnaryOp(ast.USub(), operand), ast.Sub(), _ONE)
        case ast.BinOp(left, ast.LShift() | ast.RShift() as shift, right):
            op = ast.Mult() if isinstance(shift, ast.LShift) else ast.FloorDiv()
            return ast.BinOp(left, op, ast.BinOp(_TWO, ast.Pow(), right))
        case ast.Dict(keys, values) if None in keys:
            pairs = zip(keys, values, strict=True)
            parts = (ast.Dict([key], [value]) if key else value for key, value in pairs)
            empty: ast.expr = ast.Dict([], [])
            return reduce(lambda whole, part: ast.BinOp(whole, ast.BitOr(), part), parts, empty)
        case ast.Compare(left, [ast.Eq()], [right]):
            return ast.Compare(_plain(left, outside), node.ops, [_plain(right, outside)])
    return node


def _plain(node: ast.expr, outside: Outside) -> ast.expr:
    match node:
        case ast.Call(function, [_] as args, []) if code := _EQUAL_TO.get(outside(function) or ""):
            return ast.Call(expression_of(code), args, [])
    return node
