"""A function on its own, with all that a comparison has to know about the file around it."""

import ast
import builtins
import posixpath
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from refold.languages.python.nodes import (
    Def,
    Import,
    bound_names,
    dotted,
    imported,
    last_name,
    type_parameters,
)
from refold.languages.python.source import Source
from refold.languages.source import LINE_BREAK
from refold.refactoring.frames import frames_up
from refold.refactoring.mentions import Mention, mentions_in
from refold.refactoring.outline import Listed, outline
from refold.refactoring.text import indentation_at, shifted

_PORTABLE = {"bisect", "cmath", "functools", "heapq", "itertools", "json", "math", "operator", "re"}
"""Modules that have the same members on every platform."""

_PROBES = {"AttributeError", "NameError", "getattr", "hasattr", ".version_info"}
_PLAIN_DECORATORS = {"abstractmethod", "abc.abstractmethod", "classmethod", "staticmethod"}
_COMPILERS = {"cfunc", "guvectorize", "jit", "kernel", "njit", "script", "vectorize"}
"""Decorators, as of Numba and PyTorch, whose functions cannot call plain Python."""

_IMPLICIT_CLASS_METHODS = {"__class_getitem__", "__init_subclass__", "__new__"}
_MAY_ASSIGN_ANY_GLOBAL = re.compile(
    r"\b(?:globals\(|__globals__|vars\(\)|exec\(|reload\(|modules(?:\[|\.get\()|setattr\((?!self,))"
)
_MAY_ASSIGN_ANY_MEMBER = re.compile(r"setattr(?:__)?\(|\.__dict__|\bvars\(")


class Receiver(Enum):
    """What a function's first parameter is."""

    NONE = 0
    INSTANCE = 1
    CLASS = 2


@dataclass(frozen=True)
class Function:
    """It holds no place in its file, so it stays equal while the rest of the file is edited."""

    name: str
    text: str
    """From `def` on, at the left margin."""
    depth: int
    """How many blocks it is in."""
    receiver: Receiver
    is_direct: bool
    """Whether a call of its name is sure to run this body, and nothing else."""
    origins: tuple[tuple[str, str], ...]
    """Where each global name that it uses is defined."""
    steady: frozenset[str]
    """Dotted names that exist and stay the same while it runs, so they can be looked up early."""
    prying: frozenset[str]
    """The functions of its file that look at their callers' frames."""
    is_generic: bool
    """Whether its body uses a type parameter."""
    is_compiled: bool


class Surroundings:
    def __init__(self, source: Source, path: str) -> None:
        self.source, self.path = source, path
        self.module = posixpath.basename(path).removesuffix(".py")
        self._outline = outline(source)
        self.functions = {listed.name: listed for listed in self._outline}
        self._made: dict[str, Function] = {}

    def function(self, name: str) -> Function:
        if name not in self._made:
            self._made[name] = self._function(self.functions[name])
        return self._made[name]

    @cached_property
    def bound(self) -> Counter[str]:
        """How often the file gives each global name a meaning."""
        return Counter(bound_names(self.source.tree.body))

    @cached_property
    def members(self) -> Counter[str]:
        """How often its classes give each name a meaning."""
        owners = {listed.owner for listed in self.functions.values() if listed.owner}
        return Counter(name for owner in owners for name in bound_names(owner.body))

    @cached_property
    def classes(self) -> dict[str, ast.ClassDef]:
        """Those at the top level."""
        return {s.name: s for s in self.source.tree.body if isinstance(s, ast.ClassDef)}

    @cached_property
    def mentions(self) -> frozenset[Mention]:
        return mentions_in(self.source.text)

    @cached_property
    def words(self) -> set[str]:
        """Each from its first underscore on, wherever it stands."""
        return set(re.findall(r"_\w*", self.source.text))

    @cached_property
    def loop_variables(self) -> set[str]:
        """In any of its functions. A linter objects if one hides an import."""
        return set(
            re.findall(r"\w+", " ".join(re.findall(r"for ([\w, ()]{1,80}?) in ", self.source.text)))
        )

    @cached_property
    def changed(self) -> set[str]:
        return {name for listed in self._outline for name in listed.digest.changes}

    @cached_property
    def imports(self) -> dict[str, str]:
        """Those that are always made."""
        found = (s for s in self.source.tree.body if isinstance(s, ast.Import | ast.ImportFrom))
        return {name: origin for statement in found for name, origin in imported(statement)}

    def is_steady(self, name: str, user: Listed) -> bool:
        """Whether a global name has its one value by the time that a function can first run.

        Only definitions and imports count. Any module may assign a variable, at any time.
        """
        if name in self.changed or self.bound[name] > 1:
            return False
        if name not in self.bound:
            return hasattr(builtins, name) and "*" not in self.bound
        if (statement := self._certain.get(name)) is None:
            return False
        return not any(user.top.lineno <= line <= statement.lineno for line in self._early_calls)

    @cached_property
    def is_closed(self) -> bool:
        """Whether it deletes most of its private functions, and so minds what names it has."""
        statements = [s for s in self.source.tree.body if not isinstance(s, Def | ast.ClassDef)]
        deletes = (n for s in statements for n in ast.walk(s) if isinstance(n, ast.Delete))
        names = (n for one in deletes for n in ast.walk(one) if isinstance(n, ast.Name))
        own = {name for name in self.functions if "." not in name and name[0] == "_"}
        return len(own) > 1 and 2 * len(own & {name.id for name in names}) > len(own)

    def _function(self, listed: Listed) -> Function:
        node, names = listed.node, listed.digest.names
        indent = indentation_at(listed.text, len(listed.text) - len(listed.text.lstrip()))
        decorators = [dotted(decorator) for decorator in node.decorator_list]
        if listed.owner is None or "staticmethod" in decorators or not _first_parameter(node):
            receiver = Receiver.NONE
        else:
            is_class = "classmethod" in decorators or node.name in _IMPLICIT_CLASS_METHODS
            receiver = Receiver.CLASS if is_class else Receiver.INSTANCE
        return Function(
            listed.name,
            shifted(LINE_BREAK.sub("\n", listed.text), indent, ""),
            len({statement.col_offset for statement in listed.around}),  # an `elif` adds none
            receiver,
            not listed.around and not decorators and self.is_steady(node.name, listed),
            tuple((name, self._origin(name)) for name in sorted(names) if name in self.bound),
            frozenset(self._steady(listed, receiver)),
            frozenset(name for name in self._prying if name in names or f".{name}" in names),
            any(p.name in names for s in (*listed.around, node) for p in type_parameters(s)),
            any(last_name(getattr(d, "func", d)) in _COMPILERS for d in node.decorator_list),
        )

    def _origin(self, name: str) -> str:
        return ".".join(self.imports.get(name, f"{self.module}.{name}").split(".")[-2:])

    def _steady(self, listed: Listed, receiver: Receiver) -> Iterator[str]:
        names = listed.digest.names
        attributes = {name for name in names if name[0] == "." and name not in self.changed}
        for name in names:
            if name[0] == "." or not self.is_steady(name, listed):
                continue
            if self._has_open_globals and name in self.bound and not self._is_standard(name):
                continue
            yield name
            if isinstance(statement := self._certain.get(name), ast.ClassDef):
                yield from (
                    name + member for member in attributes & self._steady_methods(statement)
                )
            elif name not in self.bound:
                kind = getattr(builtins, name)
                yield from (name + member for member in attributes if hasattr(kind, member[1:]))
            elif self.imports.get(name) in _PORTABLE and not names & _PROBES:
                yield from (name + member for member in attributes)
        if listed.owner and receiver is not Receiver.NONE:
            own = _first_parameter(listed.node)
            yield from (own + member for member in attributes & self._steady_methods(listed.owner))

    def _is_standard(self, name: str) -> bool:
        return self.imports.get(name, "").partition(".")[0] in sys.stdlib_module_names

    def _steady_methods(self, owner: ast.ClassDef) -> set[str]:
        return set() if self._has_open_members else _methods(owner)

    @cached_property
    def _has_open_globals(self) -> bool:
        """Whether it may assign global names that it does not spell out."""
        return _MAY_ASSIGN_ANY_GLOBAL.search(self.source.text) is not None

    @cached_property
    def _has_open_members(self) -> bool:
        """Whether it may assign attributes that it does not spell out."""
        return _MAY_ASSIGN_ANY_MEMBER.search(self.source.text) is not None

    @cached_property
    def _certain(self) -> dict[str, ast.stmt]:
        """The definitions and imports that are made under no condition."""
        found = (s for s in self.source.tree.body if isinstance(s, Def | ast.ClassDef | Import))
        return {name: statement for statement in found for name in bound_names([statement])}

    @cached_property
    def _early_calls(self) -> list[int]:
        """The top-level statements that may run the file's own functions as it is imported."""
        own = {part for name in self.functions for part in name.split(".")}
        body = self.source.tree.body
        nodes = ((s, node) for s in body for run in run_by(s) for node in ast.walk(run))
        return [s.lineno for s, node in nodes if isinstance(node, ast.Name) and node.id in own]

    @cached_property
    def _prying(self) -> set[str]:
        suspects = (f for f in self.functions.values() if _is_suspect(f))
        return {f.node.name for f in suspects if any(frames_up(n) > 1 for n in ast.walk(f.node))}


def _is_suspect(listed: Listed) -> bool:
    return any(word in listed.text for word in ("warn(", "stack", "frame"))


def _first_parameter(function: Def) -> str:
    return next((arg.arg for arg in (*function.args.posonlyargs, *function.args.args)), "")


def _methods(owner: ast.ClassDef) -> set[str]:
    """The plain ones, each after a dot. Looking one up runs no code."""
    found = set()
    counts = Counter(bound_names(owner.body))
    for statement in owner.body:
        if isinstance(statement, Def) and counts[statement.name] == 1:
            decorators = map(dotted, statement.decorator_list)
            if _PLAIN_DECORATORS.issuperset(decorators):
                found.add(f".{statement.name}")
    return found


def run_by(statement: ast.stmt) -> Iterator[ast.expr]:
    """Its calls and decorators, outside the bodies of functions."""
    nodes: list[ast.AST] = [statement]
    for node in nodes:  # which grows
        yield from [node] if isinstance(node, ast.Call) else getattr(node, "decorator_list", ())
        nodes += [node.args] if isinstance(node, Def) else ast.iter_child_nodes(node)
