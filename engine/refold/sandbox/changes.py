"""Tells which of a file's constants may be changed in place, by how the file uses their names."""

import ast
from collections.abc import Iterable, Iterator

_READING_METHODS = {
    *("copy", "count", "difference", "get", "index", "intersection", "isdisjoint", "issubset"),
    *("issuperset", "items", "join", "keys", "translate", "union", "values"),
}
_READING_FUNCTIONS = {
    *("all", "any", "dict", "enumerate", "frozenset", "len", "list", "max", "min", "print"),
    *("reversed", "set", "sorted", "sum", "tuple", "zip"),
}
CHANGING_METHODS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "insert", "pop", "popitem"),
    *("popleft", "remove", "reverse", "setdefault", "sort", "update"),
}
_MAKES_A_COLLECTION = ast.List, ast.Dict, ast.Set, ast.Call, ast.ListComp, ast.DictComp, ast.BinOp
_IMMUTABLE_RESULTS = {"compile", "float", "frozenset", "int", "join", "len", "range", "sqrt", "str"}


def is_immutable(value: ast.expr) -> bool:
    """Whether the expression is sure to give a value that cannot change."""
    match value:
        case ast.Constant() | ast.JoinedStr() | ast.Lambda() | ast.Compare() | ast.UnaryOp():
            return True
        case ast.Tuple(items):
            return all(map(is_immutable, items))
        case ast.BinOp(left, ast.Mult(), right):
            return is_immutable(left) and is_immutable(right)
        case ast.BinOp(left, _, right):
            return is_immutable(left) or is_immutable(right)
        case ast.Attribute(ast.Name("math" | "string" | "sys")):
            return True
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in _IMMUTABLE_RESULTS
    return False


def changed_names(nodes: Iterable[ast.AST]) -> set[str]:
    """The names that are used in any way but the plain ways of reading a collection."""
    nodes = list(nodes)
    read = {id(operand) for node in nodes for operand in _read_by(node)}
    names = (node for node in nodes if type(node) is ast.Name and type(node.ctx) is ast.Load)
    changed = {name.id for name in names if id(name) not in read}
    for node in nodes:
        match node:
            case ast.Subscript(owner, _, ast.Store() | ast.Del()):
                changed.add(_root(owner))
            case ast.Attribute(owner, name) if name in CHANGING_METHODS:
                changed.add(_root(owner))
    return changed


def keeps_state(tree: ast.Module) -> bool:
    """Whether a function changes a default of its own, or has a decorator that may have state."""
    for function in tree.body:
        if not isinstance(function, ast.FunctionDef):
            continue
        if not all("cache" in ast.unparse(own) for own in function.decorator_list):
            return True
        given = function.args
        positional = reversed([*given.posonlyargs, *given.args])
        defaults: list[tuple[ast.arg, ast.expr | None]] = [
            *zip(positional, reversed(given.defaults), strict=False),
            *zip(given.kwonlyargs, given.kw_defaults, strict=True),
        ]
        made = {own.arg for own, value in defaults if isinstance(value, _MAKES_A_COLLECTION)}
        if made and made & changed_names(ast.walk(function)):
            return True
    return False


def _read_by(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.Subscript(items, key, ast.Load()):
            yield from (items, key)
        case ast.Compare(left, _, others):
            yield from (left, *others)
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.For(iter=items) | ast.comprehension(iter=items) | ast.Starred(items):
            yield items
        case ast.FormattedValue(value) | ast.UnaryOp(_, value):
            yield value
        case ast.Call(ast.Attribute(owner, name), args) if name in _READING_METHODS:
            yield from (owner, *args)
        case ast.Call(ast.Name(name), args) if name in _READING_FUNCTIONS:
            yield from args


def _root(node: ast.expr) -> str:
    """The variable that an expression such as `table[1].get(2)` starts from."""
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
