"""The functions that wait for a body."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from refold.languages.python.nodes import code_of, is_test
from refold.languages.python.reading.declarations import Namespace, decorators

_MEANT_TO_BE_EMPTY = ("abstractmethod", "abstractproperty", "overload", "fixture")
_INTERFACES = {"Protocol", "ABC", "TestCase"}


@dataclass(frozen=True)
class Stub:
    name: str
    """With its class, if it has one."""
    node: ast.FunctionDef

    @property
    def has_doctest(self) -> bool:
        return ">>>" in (ast.get_docstring(self.node) or "")


def stubs(tree: ast.Module, names: Namespace) -> Iterator[Stub]:
    """Not abstract methods, protocols, overloads and tests."""
    for statement in tree.body:
        owner, members = "", [statement]
        if isinstance(statement, ast.ClassDef) and not _is_interface(statement, names):
            owner, members = f"{statement.name}.", statement.body
        for node in members:
            if isinstance(node, ast.FunctionDef) and is_empty(node) and not is_test(node):
                marks = (name or "" for name in decorators(node, names))
                if not any(mark.endswith(_MEANT_TO_BE_EMPTY) for mark in marks):
                    yield Stub(owner + node.name, node)


def is_empty(function: ast.FunctionDef) -> bool:
    match code_of(function):
        case [] | [ast.Pass()]:
            return True
        case [ast.Expr(ast.Constant(value))]:
            return value is Ellipsis
        case [ast.Raise(ast.Name(name) | ast.Call(ast.Name(name)))]:
            return name == "NotImplementedError"
    return False


def _is_interface(node: ast.ClassDef, names: Namespace) -> bool:
    bases = (base.value if isinstance(base, ast.Subscript) else base for base in node.bases)
    return any((names.outside(base) or "").rpartition(".")[2] in _INTERFACES for base in bases)
