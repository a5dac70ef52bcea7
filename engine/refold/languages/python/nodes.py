"""What reading, writing and comparing all ask of Python's syntax trees."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import cast

Def = ast.FunctionDef | ast.AsyncFunctionDef
Import = ast.Import | ast.ImportFrom


def dotted(node: ast.expr) -> str | None:
    """The text of a name such as `a.b.c`, or None for any other expression."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, attribute) if owner := dotted(value):
            return f"{owner}.{attribute}"
    return None


def last_name(node: ast.AST | None) -> str:
    """The name of a variable or an attribute, and "" for any other node."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def is_packed(items: list[ast.expr]) -> bool:
    """Whether none of the items is starred."""
    return not any(isinstance(item, ast.Starred) for item in items)


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))


def last_line(statement: ast.stmt) -> int:
    return statement.end_lineno or statement.lineno


def code_of(owner: Def | ast.Module) -> list[ast.stmt]:
    """Its body, without the docstring."""
    start = 0 if ast.get_docstring(owner, clean=False) is None else 1
    return owner.body[start:]


def parameters_of(args: ast.arguments) -> list[ast.arg]:
    every = *args.posonlyargs, *args.args, args.vararg, *args.kwonlyargs, args.kwarg
    return [arg for arg in every if arg]


def defaults_of(args: ast.arguments) -> dict[str, ast.expr]:
    positional = [arg.arg for arg in (*args.posonlyargs, *args.args)]
    defaults = dict(zip(reversed(positional), reversed(args.defaults), strict=False))
    by_keyword = zip(args.kwonlyargs, args.kw_defaults, strict=True)
    return defaults | {arg.arg: default for arg, default in by_keyword if default}


def type_parameters(statement: ast.stmt) -> list[ast.alias]:
    """The `T` of `def f[T]`, each with a name. There are none before Python 3.12."""
    return getattr(statement, "type_params", [])


def is_test(function: Def) -> bool:
    return re.match("test(?![a-z])", function.name) is not None


def scope_statements(statements: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """These statements, and those inside their `if`, `try`, `with` and loops."""
    pending = list(statements)[::-1]
    while pending:
        yield (statement := pending.pop())
        if not isinstance(statement, Def | ast.ClassDef):
            pending += list(_inner_statements(statement))[::-1]


def _inner_statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif isinstance(child, ast.ExceptHandler | ast.match_case):
            yield from child.body


def functions_in(statements: Iterable[ast.stmt]) -> Iterator[Def]:
    """The functions and the methods in these statements, without those inside functions."""
    for statement in scope_statements(statements):
        if isinstance(statement, Def):
            yield statement
        elif isinstance(statement, ast.ClassDef):
            yield from functions_in(statement.body)


def docstrings(tree: ast.Module) -> Iterator[ast.Constant]:
    """The docstrings that have a doctest, wherever `doctest` looks for them."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("__test__")], ast.Dict(_, values)):
                yield from (text for text in values if isinstance(text, ast.Constant))
    owners: list[ast.Module | Def | ast.ClassDef] = [tree]
    for owner in owners:  # which grows
        match owner.body:
            case [ast.Expr(ast.Constant(str(text)) as docstring), *_] if ">>>" in text:
                yield docstring
        if not isinstance(owner, Def):
            owners += (s for s in scope_statements(owner.body) if isinstance(s, Def | ast.ClassDef))


def mentioned(node: ast.AST) -> set[str]:
    """The names in it. `a.b` counts as `a`, as `a.b`, and as `.b` for the attribute alone."""
    names = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            names.add(part.id)
        elif isinstance(part, ast.Attribute):
            names.add(f".{part.attr}")
            names.add(dotted(part) or f".{part.attr}")
    return names


def bound_names(statements: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these statements bind in their own scope, once for each time."""
    for node in (nodes := list(statements)):  # which grows
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name
            case ast.Import() | ast.ImportFrom():
                yield from dict(imported(node))
            case ast.Name(name, ast.Store() | ast.Del()):
                yield name
            case ast.comprehension() | ast.Lambda():
                pass
            case _:
                nodes += ast.iter_child_nodes(node)


def imported(statement: Import) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, with the dotted name that it stands for."""
    for alias in statement.names:
        if isinstance(statement, ast.ImportFrom):
            origin = "." * statement.level + (f"{statement.module}." if statement.module else "")
            yield alias.asname or alias.name, origin + alias.name
        elif alias.asname:
            yield alias.asname, alias.name
        else:
            yield (root := alias.name.partition(".")[0]), root


def modules(statement: Import) -> list[str]:
    """The modules that an import names, with the dots of a relative one."""
    if isinstance(statement, ast.ImportFrom):
        return ["." * statement.level + (statement.module or "")]
    return [alias.name for alias in statement.names]


def leading_imports(tree: ast.Module) -> list[Import]:
    leading = takewhile(lambda statement: isinstance(statement, Import), code_of(tree))
    return cast("list[Import]", list(leading))
