"""The places in a half-written function that may wait for an expression.

for i in ...:                   a hole, since no working code iterates over `...`
limit = ...                     perhaps a value: a hole only if an example then fails
raise NotImplementedError       likewise, as the last of several statements
grid[..., 0], x is ...          no hole
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from refold.languages.python.nodes import code_of
from refold.languages.python.reading.stubs import is_empty


class Role(Enum):
    TEST = auto()
    ITERATED = auto()
    OPERAND = auto()
    VALUE = auto()
    RESULT = auto()
    """It is returned."""
    ENDING = auto()
    """It is a last statement, which a `return` is to replace."""


@dataclass(frozen=True)
class Hole:
    node: ast.expr | ast.stmt
    role: Role
    parent: ast.AST

    @property
    def is_certain(self) -> bool:
        """Whether no working code would have `...` there."""
        return self.role in (Role.TEST, Role.ITERATED, Role.OPERAND)


def holes_in(function: ast.FunctionDef) -> list[Hole]:
    """In the order of the text. A stub has none."""
    if is_empty(function):
        return []
    statements = (own for own in function.body if not isinstance(own, ast.ClassDef))
    found = [hole for statement in statements for hole in _holes(statement)]
    match code_of(function)[-1]:
        case ast.Expr(value) as last if _is_ellipsis(value):
            found.append(Hole(last, Role.ENDING, function))
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))) as last:
            if name == "NotImplementedError":
                found.append(Hole(last, Role.ENDING, function))
    return sorted(found, key=lambda hole: (hole.node.lineno, hole.node.col_offset))


def _holes(statement: ast.stmt) -> Iterator[Hole]:
    pending: list[ast.AST] = [statement]
    while pending:
        parent = pending.pop()
        for child in _evaluated_parts(parent):
            if not _is_ellipsis(child):
                pending.append(child)
            elif isinstance(child, ast.expr) and (role := _role(child, parent)):
                yield Hole(child, role, parent)


def _evaluated_parts(node: ast.AST) -> Iterator[ast.AST]:
    """Its children, without hints, defaults, and indexes that may hold `...` as it is."""
    excluded = [getattr(node, "annotation", None), getattr(node, "returns", None)]
    if isinstance(node, ast.Subscript) and not isinstance(node.slice, ast.Slice | ast.BinOp):
        excluded.append(node.slice)
    for child in ast.iter_child_nodes(node):
        if child not in excluded and not isinstance(child, ast.arguments | ast.ClassDef):
            yield child


def _role(node: ast.expr, parent: ast.AST) -> Role | None:
    match parent:
        case ast.Expr():
            return None
        case ast.If() | ast.While() | ast.IfExp() | ast.Assert() if parent.test is node:
            return Role.TEST
        case ast.For() | ast.comprehension():
            return Role.ITERATED if parent.iter is node else Role.TEST
        case ast.BoolOp(_, values) if values[-1] is not node or isinstance(parent.op, ast.And):
            return Role.TEST
        case ast.UnaryOp(ast.Not()):
            return Role.TEST
        case ast.Compare(_, ops) if any(isinstance(op, ast.Is | ast.IsNot) for op in ops):
            return None
        case ast.BinOp(_, ast.Mod()):
            return Role.VALUE
        case (
            ast.BinOp()
            | ast.UnaryOp()
            | ast.Compare(_, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()])
        ):
            return Role.OPERAND
        case ast.Return():
            return Role.RESULT
    return Role.VALUE


def _is_ellipsis(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is Ellipsis
