"""A function's tree, with an expression in place of a hole."""

import ast
from copy import deepcopy

from refold.analysis.python.holes.solution import Filling
from refold.languages.python.editing import import_statements
from refold.languages.python.reading.holes import Hole, Role, holes_in


def with_returns(function: ast.FunctionDef) -> ast.FunctionDef:
    """With `return ...` for a last statement that is a hole, so that each hole is an expression."""
    tree = deepcopy(function)
    if any(hole.role is Role.ENDING for hole in holes_in(tree)):
        last = tree.body[-1]
        tree.body[-1] = ast.Return(ast.copy_location(ast.Constant(...), last))
    return tree


def filled(function: ast.FunctionDef, hole: Hole, filling: Filling) -> ast.FunctionDef:
    """It imports what the filling needs itself. The other holes stay the nodes that they are."""
    kept = {id(other.node): other.node for other in holes_in(function)}
    tree = deepcopy(function, {**kept, id(hole.node): ast.parse(filling.code, mode="eval").body})
    tree.body[:0] = import_statements(filling.imports)
    return tree
