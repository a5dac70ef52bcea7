"""Which constants and functions of a file may be changed after they are defined.

    RATES = {"a": 1}
    RATES["a"] = 2        # so RATES is not what its definition says

Nothing is run, so this errs on the safe side. A value counts as changed if it is changed under
any name that it may have, or is passed to an unknown procedure.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from refold.languages.python.nodes import (
    Def,
    bound_names,
    docstrings,
    dotted,
    last_name,
    parameters_of,
)
from refold.languages.python.source import tree_of
from refold.terms.walk import reachable

MUTATORS = {
    *("add", "append", "clear", "discard", "extend", "insert", "pop", "popitem", "remove"),
    *("reverse", "setdefault", "sort", "update", "__delitem__", "__setitem__"),
    *("difference_update", "intersection_update", "symmetric_difference_update"),
}
_GIVE_PARTS = {"copy", "enumerate", "get", "items", "reversed", "setdefault", "values", "zip"}
_PATCHERS = {"delattr", "dict", "multiple", "object", "patch", "setattr", "setitem"}
"""The last names of `setattr`, `monkeypatch.setitem`, `mock.patch.object` and the like."""

_PROMPTED = re.compile(r"^\s*(?:>>>|\.\.\.) +(.*[=.].*)", re.MULTILINE)
_IMMUTABLE = ast.Constant | ast.Tuple | ast.BinOp | ast.UnaryOp | ast.operator | ast.unaryop

_Variable = tuple[Def | None, str]
"""A name, with the function that it is local to. Attributes count as globals of their name."""


@dataclass(frozen=True)
class Changes:
    rebound: frozenset[str] = frozenset()
    """Given another value, through `global`, as an attribute of their module, or by a patch."""
    mutated: frozenset[str] = frozenset()


def is_immutable(value: ast.expr) -> bool:
    return all(isinstance(part, _IMMUTABLE | ast.Load) for part in ast.walk(value))


def may_be_rebound(name: str, text: str) -> bool:
    """Whether the text looks as if it rebinds the name. If not, `changes_in` finds nothing."""
    if name not in text:
        return False
    ways = rf"global .*{name}\b|\.{name}\b(?!\()|{name}[\"']|[(,]\s*{name}\s*="
    return re.search(ways, text) is not None


def changes_in(trees: Iterable[ast.Module]) -> Changes:
    """The changes in these files and their doctests, as if a name meant the same in all."""
    search = _Search()
    for tree in trees:
        search.read(tree, None)
        for docstring in docstrings(tree):
            for line in _PROMPTED.findall(str(docstring.value)):
                with suppress(SyntaxError):
                    search.read(tree_of(line), None)
    return search.result()


class _Search:
    def __init__(self) -> None:
        self._rebound: set[str] = set()
        self._mutated: list[_Variable] = []
        self._sources: dict[_Variable, list[_Variable]] = defaultdict(list)
        """Where the value of each variable may have come from."""
        self._locals: dict[Def | None, set[str]] = {None: set()}
        self._functions: dict[str, list[Def]] = defaultdict(list)
        self._calls: list[tuple[str, list[_Variable], bool]] = []
        """The callee, the arguments, and whether the result is thrown away."""

    def read(self, root: ast.AST, scope: Def | None) -> None:
        nodes = list(ast.iter_child_nodes(root))
        for node in nodes:  # which grows
            if isinstance(node, Def):
                self._functions[node.name].append(node)
                self._locals[node] = {arg.arg for arg in parameters_of(node.args)}
                self._locals[node].update(bound_names(node.body))
                self.read(node, node)
            else:
                self._note(node, scope)
                nodes += ast.iter_child_nodes(node)

    def result(self) -> Changes:
        for name, arguments, is_procedure in self._calls:
            for function in self._functions.get(name, ()):
                for parameter in parameters_of(function.args):
                    self._sources[function, parameter.arg] += arguments
            is_harmless = name in self._functions or name.startswith(("assert", "print", "pprint"))
            if is_procedure and not is_harmless:
                self._mutated += arguments
        mutated = reachable(self._mutated, lambda variable: self._sources.get(variable, ()))
        names = frozenset(name for scope, name in mutated if scope is None)
        return Changes(frozenset(self._rebound), names)

    def _note(self, node: ast.AST, scope: Def | None) -> None:
        def holders(*values: ast.expr) -> list[_Variable]:
            return [variable for value in values for variable in self._holders(value, scope)]

        match node:
            case ast.Global(names):
                self._rebound.update(names)
            case ast.Attribute(owner, name, ast.Store() | ast.Del()):
                if dotted(owner) not in ("self", "cls"):
                    self._rebound.add(name)
                self._mutated += holders(owner)
            case ast.Subscript(owner, _, ast.Store() | ast.Del()) | ast.AugAssign(owner):
                self._mutated += holders(owner)
            case ast.Assign(targets, value):
                for variable in holders(*targets):
                    self._sources[variable] += holders(value)
            case (
                ast.AnnAssign(target, _, ast.expr() as value)
                | ast.NamedExpr(target, value)
                | ast.For(target, value)
                | ast.comprehension(target, value)
            ):
                for variable in holders(target):
                    self._sources[variable] += holders(value)
            case ast.alias(name, str(other)):
                self._sources[None, other].append((None, name))
            case ast.Expr(ast.Call(function) as call):
                self._calls.append((last_name(function), holders(*_arguments(call)), True))
            case ast.Call(function):
                name, arguments = last_name(function), holders(*_arguments(node))
                self._calls.append((name, arguments, False))
                if name in MUTATORS and isinstance(function, ast.Attribute):
                    self._mutated += holders(function.value)
                elif name in _PATCHERS and dotted(function) != "dict":
                    self._mutated += arguments
                    self._rebound.update(_patched(node))

    def _holders(self, value: ast.expr, scope: Def | None) -> Iterator[_Variable]:
        """The variables whose value this may be, or be a part of."""
        parts: list[ast.expr] = []
        match value:
            case ast.Name(name):
                yield (scope if name in self._locals[scope] else None), name
            case ast.Attribute(owner, name):
                yield None, name
                parts = [owner]
            case ast.Subscript(owner) | ast.Starred(owner):
                parts = [owner]
            case ast.Tuple(items) | ast.List(items) | ast.BoolOp(_, items) | ast.Dict(_, items):
                parts = items
            case ast.IfExp(_, then, otherwise):
                parts = [then, otherwise]
            case ast.Call(function) if last_name(function) in _GIVE_PARTS:
                parts = _arguments(value)
        for part in parts:
            yield from self._holders(part, scope)


def _arguments(call: ast.Call) -> list[ast.expr]:
    """The arguments of a call, after the object if it calls a method."""
    arguments = [*call.args, *(keyword.value for keyword in call.keywords)]
    if isinstance(call.func, ast.Attribute):
        return [call.func.value, *arguments]
    return arguments


def _patched(call: ast.Call) -> Iterator[str]:
    """The names that it may be given as text, as in `patch("shop.RATE", 2)`."""
    for argument in call.args:
        if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
            yield argument.value.rpartition(".")[2]
    yield from (keyword.arg for keyword in call.keywords if keyword.arg)
