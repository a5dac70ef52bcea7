"""Python's operators as functions of the `operator` module."""

import ast
from collections.abc import Sequence

from refold.refactoring.comparison.sites import Site

_BINARY: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitOr: "or_",
    ast.BitXor: "xor",
    ast.BitAnd: "and_",
}
_COMPARISONS: dict[type[ast.AST], str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
    ast.Is: "is_",
    ast.IsNot: "is_not",
}


def is_operator(site: Site, operands: Sequence[Site], side: int) -> bool:
    """Whether one side of a site only applies an operator to these operands, in their order."""
    part = site.parts[side]
    return part.below == [one.parts[side] for one in operands] and bool(operator_of(part.node))


def operator_of(node: ast.AST | None) -> str | None:
    """The name of the function that does what a node does, such as `iadd` for `+=`."""
    match node:
        case ast.BinOp(op=operator):
            return _BINARY[type(operator)]
        case ast.AugAssign(op=operator):
            return "i" + _BINARY[type(operator)].rstrip("_")
        case ast.Compare(ops=[comparison]):
            return _COMPARISONS.get(type(comparison))
    return None
