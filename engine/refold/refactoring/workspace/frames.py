"""Calls that look at the frames of the stack, and so would notice a further function."""

import ast

from refold.languages.python.nodes import dotted

_READ_STACK = {"_getframe", "currentframe", "extract_stack", "format_stack", "print_stack", "stack"}


def frames_up(node: ast.AST) -> int:
    """How many frames must stay as they are for a call to do the same, from its own upwards."""
    if not isinstance(node, ast.Call):
        return 0
    *owner, name = (dotted(node.func) or "").split(".")
    levels = [keyword.value for keyword in node.keywords if keyword.arg == "stacklevel"]
    if name == "warn" and owner in ([], ["warnings"], ["_warnings"]):
        levels += node.args[2:3]
    match levels:
        case [ast.Constant(int(level))]:
            return level - 1
        case [_]:
            return 2
    return 2 if name in _READ_STACK and (name != "stack" or owner == ["inspect"]) else 0


def reads_locals(node: ast.AST | None) -> bool:
    """Whether a node is a call that looks at its function's variables, as `locals()` does."""
    match node:
        case ast.Call(ast.Name("dir" | "locals" | "vars"), []):
            return True
        case ast.Call(ast.Name("eval" | "exec"), [_]):
            return True
        case ast.Call(ast.Attribute(attr="eval" | "query"), [ast.Constant(str(code)), *_]):
            return "@" in code  # which is how pandas names a variable of its caller
    return False
