"""Which of the workspace's functions a piece of a test may come to call, going by names alone.

This makes sure that no example is overlooked: what may reach a stub is either read or reported.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from refold.languages.python.examples.claims import Bearing
from refold.languages.python.nodes import (
    Def,
    bound_names,
    is_test,
    last_name,
    mentioned,
    parameters_of,
    scope_statements,
)
from refold.languages.python.reading.importers import is_for_tests
from refold.languages.python.reading.modules import Module, Modules
from refold.languages.python.reading.namespace import Namespace
from refold.terms.walk import reachable

_LOADERS = {
    "import_module",
    "importorskip",
    "__import__",
    "spec_from_file_location",
    "run_path",
    "run_module",
}
_DYNAMIC = re.compile("|".join([r"getattr\(", *sorted(_LOADERS)]))
_QUOTED_WORD = re.compile(r"""["'](\w+)["']""")

Key = tuple[str, str]
"""A path, and a name that the file defines. A member of any class is `.name`."""


@dataclass(frozen=True)
class Reached:
    directly: frozenset[Key] = frozenset()
    """Through nothing but the tests' own helpers and constants."""
    at_all: frozenset[Key] = frozenset()

    def __or__(self, other: "Reached") -> "Reached":
        return Reached(self.directly | other.directly, self.at_all | other.at_all)

    def bearing(self, stub: Key) -> Bearing:
        if stub in self.directly:
            return Bearing.DIRECT
        return Bearing.INDIRECT if stub in self.at_all else Bearing.NONE


class Reach:
    """The call graph by names. Only the definitions of `Modules.users` are looked into."""

    def __init__(self, modules: Modules, home: Module) -> None:
        self._modules, self._home = modules, home
        self._definitions = cache(self._index)
        self._uses = cache(self._read_uses)
        self._is_dynamic = cache(self._finds_by_name)
        self._from = cache(self._follow)
        self._is_helper = cache(is_helper)

    def of(self, node: ast.AST, names: Namespace) -> Reached:
        return self._from(frozenset(self._uses(node, names)))

    def of_names(self, used: Iterable[str], names: Namespace) -> Reached:
        return self._from(frozenset(self._keys(used, names)))

    def asserts(self, node: ast.AST, names: Namespace) -> bool:
        """Whether it has an assertion, or calls a helper that has one."""
        helpers = (d for key in self.of(node, names).directly for d in self._test_code(key))
        return has_assertion(node) or any(isinstance(d, Def) and has_assertion(d) for d in helpers)

    def leading_to(self, stubs: set[Key], path: str) -> Iterator[str]:
        """The names in a file whose definitions may reach one of these."""
        for name in self._definitions(path):
            is_a_test = re.match(r"\.?test", name)
            if not is_a_test and stubs & self._from(frozenset([(path, name)])).at_all:
                yield name.removeprefix(".")

    def _follow(self, starts: frozenset[Key]) -> Reached:
        def used_by(key: Key, definitions: Iterable[ast.stmt]) -> list[Key]:
            return [k for d in definitions for k in self._uses(d, self._modules[key[0]].names)]

        directly = reachable(starts, lambda key: used_by(key, self._test_code(key)))
        at_all = reachable(directly, lambda key: used_by(key, self._code(key)))
        return Reached(frozenset(directly), frozenset(at_all))

    def _code(self, key: Key) -> list[ast.stmt]:
        path, name = key
        if path not in self._modules.users:
            return []
        return self._definitions(path).get(name, [])

    def _test_code(self, key: Key) -> list[ast.stmt]:
        code = self._code(key)
        return [own for own in code if not isinstance(own, Def) or self._is_helper(own, key[0])]

    def _read_uses(self, node: ast.AST, names: Namespace) -> list[Key]:
        used = mentioned(node)
        if isinstance(node, Def):
            own = {arg.arg for arg in parameters_of(node.args)} | set(bound_names(node.body))
            for statement in filter(None, map(names.as_import, scope_statements(node.body))):
                names = names.with_imports(statement)
                own -= set(bound_names([statement]))
            used = {name for name in used if name.partition(".")[0] not in own}
            inner = (own for own in ast.walk(node) if isinstance(own, Def) and own is not node)
            used.update(map(inner_name, inner))
        if "getattr" in used:  # then any word in the file may name a function
            used |= {f".{word}" for word in self._words(names.path)}
        return list(self._keys(used, names))

    def _words(self, path: str) -> list[str]:
        if not is_for_tests(path):
            return []
        return _QUOTED_WORD.findall(self._modules[path].source.text)

    def _finds_by_name(self, path: str) -> bool:
        """Whether a file's tests may get at the stub in some other way than by importing it."""
        source = self._modules[path].source
        if not (is_for_tests(path) and _DYNAMIC.search(source.text)):
            return False
        if path == self._home.path:
            return True
        own = set(self._modules.import_name(self._home.path).split("."))  # a package may export it
        return any(_may_load(node, own) for node in ast.walk(source.tree))

    def _keys(self, used: Iterable[str], names: Namespace) -> Iterator[Key]:
        for name in used:
            if name.startswith("."):
                yield from ((names.path, name), (self._home.path, name))
                if self._is_dynamic(names.path):
                    yield self._home.path, name.removeprefix(".")
            else:
                owner, own_name = names.origin(name)
                yield owner.path, own_name

    def _index(self, path: str) -> dict[str, list[ast.stmt]]:
        """A class leads to its special methods, since those are called without their names."""
        index: dict[str, list[ast.stmt]] = {}
        for statement in scope_statements(self._modules[path].source.tree.body):
            if isinstance(statement, ast.ClassDef):
                for name, member in _defined(statement.body):
                    key = statement.name if name.startswith("__") else f".{name}"
                    index.setdefault(key, []).append(member)
            else:
                for name, definition in _defined([statement]):
                    index.setdefault(name, []).append(definition)
        return index


def inner_name(function: Def) -> str:
    """What a function inside another is known by, to which the outer one leads."""
    return f"{function.name} on line {function.lineno}"


def _may_load(node: ast.AST, modules: set[str]) -> bool:
    """Whether it imports a module of one of these names, or one whose name it computes."""
    match node:
        case ast.Import() | ast.ImportFrom():
            text = ast.unparse(node)
        case ast.Call(func, args) if last_name(func) in _LOADERS:
            if not (args and all(isinstance(arg, ast.Constant) for arg in args)):
                return True
            text = ast.unparse(node)
        case _:
            return False
    return not modules.isdisjoint(re.findall(r"[\w-]+", text))


def _defined(statements: Iterable[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    for statement in statements:
        if isinstance(statement, Def | ast.Assign | ast.AnnAssign | ast.AugAssign):
            yield from ((name, statement) for name in bound_names([statement]))


def is_helper(function: Def, path: str) -> bool:
    """Whether it is part of the tests. Outside their files, it must assert and give no value."""
    if is_for_tests(path) or is_test(function):
        return True
    gives_value = any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))
    return has_assertion(function) and not gives_value


def has_assertion(node: ast.AST) -> bool:
    for part in ast.walk(node):
        if isinstance(part, ast.Assert):
            return True
        if isinstance(part, ast.Call) and last_name(part.func).startswith(("assert", "raises")):
            return True
    return False
