"""Instruments a function so that a run shows where it went, and what its variables held there.

The variables are read from the closure of a lambda that names them all. So Python itself decides
which are in scope.
"""

import ast
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any

from refold.sandbox.instrumentation.nodes import (
    LOAD,
    PLACE,
    call,
    constant,
    either,
    statement,
    variable,
)
from refold.sandbox.instrumentation.statements import Statements
from refold.sandbox.runtime import hidden

Variables = dict[str, Any]
Watcher = Callable[[Variables, Any], None]
"""Is given the variables that have a value, and the value of the node: None for a statement."""
Forcer = Callable[[Variables], Any]


class Probes(Statements):
    """An expression is watched after it is evaluated, and a statement before it starts."""

    def __init__(
        self,
        function: ast.FunctionDef,
        is_traced: bool,
        watched: Mapping[ast.AST, Watcher],
        forced: Mapping[ast.AST, Forcer],
    ) -> None:
        self._is_traced, self._watched, self._forced = is_traced, watched, forced
        self._names = _local_names(function) if watched or forced else []
        self._nodes: list[ast.AST] = []
        self.marks: set[int] = set()

    @property
    def passed(self) -> frozenset[ast.AST]:
        return frozenset(self._nodes[number] for number in self.marks)

    @property
    def runtime(self) -> dict[str, object]:
        functions = {"mark": self.marks.add, "watch": self._watch, "force": self._force}
        return {hidden(name): function for name, function in functions.items()}

    def expression(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred):
            return super().expression(node)
        if node in self._forced:
            copy = call("force", self._number(node), self._scope())
        else:
            copy = super().expression(node)
        if node in self._watched:
            copy = call("watch", self._number(node), self._scope(), copy)
        return either(call("mark", self._number(node)), copy) if self._is_traced else copy

    def statement(self, node: ast.stmt) -> list[ast.stmt]:
        probes = []
        if self._is_traced:
            probes.append(call("mark", self._number(node)))
        if node in self._watched:
            probes.append(call("watch", self._number(node), self._scope(), constant(None)))
        if isinstance(node, ast.Nonlocal):  # which must come before any use of its names
            return super().statement(node)
        return [*map(statement, probes), *super().statement(node)]

    def _number(self, node: ast.AST) -> ast.expr:
        self._nodes.append(node)
        return constant(len(self._nodes) - 1)

    def _scope(self) -> ast.expr:
        names = ast.Tuple([variable(name) for name in self._names], LOAD, **PLACE)
        return ast.Lambda(ast.arguments([], [], None, [], [], None, []), names, **PLACE)

    def _watch(self, number: int, scope: FunctionType, value: object) -> object:
        self._watched[self._nodes[number]](_variables(scope), value)
        return value

    def _force(self, number: int, scope: FunctionType) -> object:
        return self._forced[self._nodes[number]](_variables(scope))


def _variables(scope: FunctionType) -> Variables:
    variables = {}
    for name, cell in zip(scope.__code__.co_freevars, scope.__closure__ or (), strict=True):
        try:
            variables[name] = cell.cell_contents
        except ValueError:  # it has no value yet
            continue
    return variables


def _local_names(function: ast.FunctionDef) -> list[str]:
    names = set()
    for node in ast.walk(function):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                names.add(name)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                names.add(name)
    return sorted(names)
