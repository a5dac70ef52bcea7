"""Counts the signs of a slip in Python, such as a variable that is never read."""

import ast
import builtins

from refold.languages.python.nodes import bound_names, parameters_of
from refold.languages.python.trees.decoding import Decoder
from refold.terms.term import Term

_FOR_A_LOCAL = 0.3
"""A local variable that is never read is a weaker sign than a parameter or a helper is."""

_FOR_AN_ARGUMENT, _FOR_THE_FILE = 0.5, 10.0
_CHANGING = {"append", "extend", "insert", "pop", "remove", "add", "update", "sort", "reverse"}


def flaws(tree: Term) -> float:
    functions = [Decoder().node(function) for function in tree.args]
    idle = sum(_is_idle(node) for function in functions for node in ast.walk(function))
    return idle + sum(map(_unread, functions)) + sum(map(_side_effects, functions))


def _unread(function: ast.FunctionDef) -> float:
    nodes = list(ast.walk(function))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    parameters = {one.arg for one in parameters_of(function.args)}
    bound = {name.id for name in names}
    helpers = {one.name for one in nodes[1:] if isinstance(one, ast.FunctionDef)}
    return len((parameters | helpers) - read) + _FOR_A_LOCAL * len(bound - parameters - read)


def _side_effects(function: ast.FunctionDef) -> float:
    """Its changes to an argument, and to something of the file's, which no example would show."""
    parameters = {one.arg for one in parameters_of(function.args)}
    own = set(bound_names(function.body))
    inner = (node for node in ast.walk(function) if isinstance(node, ast.FunctionDef))
    own.update(name for node in inner for name in bound_names(node.body))
    count = 0.0
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGING:
                if name not in own:
                    count += _FOR_AN_ARGUMENT if name in parameters else _FOR_THE_FILE
    return count


def _is_idle(node: ast.AST) -> bool:
    """Whether a statement does nothing, or a test decides nothing."""
    match node:
        case ast.Expr(ast.Constant(str())):
            return False
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name()) | ast.BinOp() | ast.List()))):
            return True
        case ast.Expr(ast.Call(ast.Attribute(ast.Subscript(_, ast.Slice())))):
            return True
        case ast.Expr(ast.Call(ast.Name(name))) if name != "print" and hasattr(builtins, name):
            return True
        case ast.Expr(value):
            return not isinstance(value, ast.Call | ast.Yield | ast.YieldFrom)
        case ast.AugAssign(_, ast.Add() | ast.Sub(), ast.Constant(0 | "")):
            return True
        case ast.AugAssign(_, ast.Mult() | ast.FloorDiv() | ast.Div() | ast.Pow(), ast.Constant(1)):
            return True
        case ast.Assign([target], value):
            return ast.unparse(target) == ast.unparse(value)
        case ast.If(ast.Constant()):
            return True
        case ast.While(ast.Constant(value)):
            return value is not True
        case ast.comprehension(ifs=tests):
            return any(isinstance(test, ast.Constant) for test in tests)
    return False
