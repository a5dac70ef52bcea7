"""Checks the patterns of a `match`. One that names an attribute would reach it unguarded."""

import ast

from refold.sandbox.instrumentation.nodes import PLACE, Unsupported, plain_name, variable
from refold.sandbox.runtime import MATCHED_CLASSES, hidden


def pattern(node: ast.pattern) -> ast.pattern:
    match node:
        case ast.MatchValue(value):
            return ast.MatchValue(_literal(value), **PLACE)
        case ast.MatchSingleton(value):
            return ast.MatchSingleton(value, **PLACE)
        case ast.MatchSequence(parts) | ast.MatchOr(parts):
            return type(node)(list(map(pattern, parts)), **PLACE)
        case ast.MatchMapping(keys, parts, rest):
            return ast.MatchMapping(
                list(map(_literal, keys)), list(map(pattern, parts)), plain_name(rest), **PLACE
            )
        case ast.MatchStar(name):
            return ast.MatchStar(plain_name(name), **PLACE)
        case ast.MatchAs(inner, name):
            return ast.MatchAs(inner and pattern(inner), plain_name(name), **PLACE)
        case ast.MatchClass(ast.Name(name), parts, []) if name in MATCHED_CLASSES:
            real = variable(hidden(f"class {name}"))
            return ast.MatchClass(real, list(map(pattern, parts)), [], [], **PLACE)
    raise Unsupported("it matches a class that is not built in, or an attribute")


def _literal(node: ast.expr) -> ast.expr:
    match node:
        case ast.Constant(value):
            return ast.Constant(value, **PLACE)
        case ast.UnaryOp(op, ast.Constant() as operand):
            return ast.UnaryOp(op, _literal(operand), **PLACE)
    raise Unsupported("it matches a value that is not a literal")
