"""Python's operators as functions of the `operator` module."""

import ast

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


def operator_of(node: ast.AST | None) -> str | None:
    match node:
        case ast.BinOp(op=operator):
            return _BINARY[type(operator)]
        case ast.AugAssign(op=operator):
            return "i" + _BINARY[type(operator)].rstrip("_")
        case ast.Compare(ops=[comparison]):
            return _COMPARISONS.get(type(comparison))
    return None
