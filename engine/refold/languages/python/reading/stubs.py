"""The functions that wait for a body."""

import ast
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from refold.languages.python.nodes import (
    Def,
    bound_names,
    code_of,
    is_test,
    parameters_of,
    scope_statements,
)
from refold.languages.python.reading.namespace import Namespace

_MEANT_TO_BE_EMPTY = ("abstractmethod", "abstractproperty", "overload", "fixture")
_INTERFACES = {"Protocol", "ABC", "TestCase"}


@dataclass(frozen=True)
class Stub:
    name: str
    """With the classes and functions that it is in."""
    node: Def
    enclosing: tuple[Def, ...] = ()
    """The functions that it is in."""

    @property
    def enclosing_names(self) -> set[str]:
        """The local names of those."""
        parameters = (arg.arg for outer in self.enclosing for arg in parameters_of(outer.args))
        return {*parameters, *bound_names(own for outer in self.enclosing for own in outer.body)}

    @property
    def has_doctest(self) -> bool:
        return ">>>" in (ast.get_docstring(self.node) or "")


def stubs(tree: ast.Module, names: Namespace) -> Iterator[Stub]:
    """The empty functions, except abstract methods and overloads.

    Tests, inner functions and the methods of an interface count only if they have a doctest.
    """
    return _stubs(tree.body, names, "", may_be_empty=False)


def _stubs(
    statements: Iterable[ast.stmt], names: Namespace, owner: str, may_be_empty: bool
) -> Iterator[Stub]:
    for node in scope_statements(statements):
        if isinstance(node, ast.ClassDef):
            is_excused = may_be_empty or _is_interface(node, names)
            yield from _stubs(node.body, names, f"{owner}{node.name}.", is_excused)
        elif isinstance(node, Def) and not is_empty(node):
            for inner in _stubs(node.body, names, f"{owner}{node.name}.", may_be_empty=True):
                yield replace(inner, enclosing=(node, *inner.enclosing))
        elif isinstance(node, Def):
            stub = Stub(owner + node.name, node)
            if any((mark or "").endswith(_MEANT_TO_BE_EMPTY) for mark in names.decorators(node)):
                continue
            if stub.has_doctest or not (may_be_empty or is_test(node)):
                yield stub


def has_empty_function(statements: Iterable[ast.stmt]) -> bool:
    """At any depth. Unlike `stubs`, it needs nothing of the rest of the file."""
    for node in scope_statements(statements):
        if isinstance(node, Def) and is_empty(node):
            return True
        if isinstance(node, Def | ast.ClassDef) and has_empty_function(node.body):
            return True
    return False


def preamble(function: Def) -> list[ast.stmt]:
    """The plain imports and the strings above its last statement, if there is nothing else."""
    parameters = {arg.arg for arg in parameters_of(function.args)}

    def does_nothing(statement: ast.stmt) -> bool:
        match statement:
            case ast.Import(modules):
                bound = {own.name for own in modules if not own.asname} - parameters
                return len(bound & sys.stdlib_module_names) == len(modules)
            case ast.Expr(ast.Constant(str())):
                return True
        return False

    above = code_of(function)[:-1]
    return above if all(map(does_nothing, above)) else []


def is_empty(function: Def) -> bool:
    match code_of(function)[len(preamble(function)) :]:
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
