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
from functools import cached_property, lru_cache
from typing import NamedTuple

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
from refold.refactoring.text import indentation_at, reindented
from refold.refactoring.workspace.frames import frames_up
from refold.refactoring.workspace.mentions import Mention, mentions_in, pieces_of
from refold.refactoring.workspace.outline import Outlined, outline

_PORTABLE = {"bisect", "cmath", "functools", "heapq", "itertools", "json", "math", "operator", "re"}
"""Modules that have the same members on every platform."""

_PROBES = {"AttributeError", "NameError", "getattr", "hasattr", ".version_info"}
"""Signs that a function finds out at run time which members a module has."""

_PLAIN_DECORATORS = {"abstractmethod", "abc.abstractmethod", "classmethod", "staticmethod"}
_COMPILERS = {"cfunc", "guvectorize", "jit", "kernel", "njit", "script", "vectorize"}
"""Decorators, as of Numba and PyTorch, whose functions cannot call plain Python."""

_IMPLICIT_CLASS_METHODS = {"__class_getitem__", "__init_subclass__", "__new__"}
_MAY_ASSIGN_ANY_GLOBAL = re.compile(
    r"\b(?:globals\(|__globals__|vars\(\)|exec\(|reload\(|modules(?:\[|\.get\()|setattr\((?!self,))"
)
_MAY_ASSIGN_ANY_MEMBER = re.compile(r"setattr(?:__)?\(|\.__dict__|\bvars\(")
_PRIVATE_WORD = re.compile(r"_\w*")
_LOOP_TARGET = re.compile(r"for ([\w, ()]{1,80}?) in ")


class Receiver(Enum):
    """What a function's first parameter is."""

    NONE = 0
    INSTANCE = 1
    CLASS = 2


@dataclass(frozen=True)
class Function:
    """A function's text, with the facts about its file that a comparison needs.

    It holds no place in its file, so it stays equal while the rest of the file is edited.
    """

    name: str
    text: str
    """Its text from `def` on, at the left margin."""
    depth: int
    """How many blocks it is in."""
    receiver: Receiver
    is_direct: bool
    """Whether a call of its name is sure to run this body, and nothing else."""
    origins: tuple[tuple[str, str], ...]
    """Where each global name that it uses is defined."""
    stable: frozenset[str]
    """Dotted names that exist and stay the same while it runs, so they can be looked up early."""
    frame_readers: frozenset[str]
    """The functions of its file that look at their callers' frames."""
    is_generic: bool
    """Whether its body uses a type parameter."""
    is_compiled: bool
    """Whether a decorator compiles it, so that it cannot call plain Python."""


class Surroundings:
    """A parsed file, with what it tells about the names that its functions use."""

    def __init__(self, source: Source, path: str) -> None:
        self.source, self.path = source, path
        self.module = posixpath.basename(path).removesuffix(".py")
        self._outline = outline(source)
        self.functions = {outlined.name: outlined for outlined in self._outline}
        self._made: dict[str, Function] = {}

    def function(self, name: str) -> Function:
        """The function of that name, taken out of the file."""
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
        owners = {outlined.owner for outlined in self.functions.values() if outlined.owner}
        return Counter(name for owner in owners for name in bound_names(owner.body))

    @cached_property
    def classes(self) -> dict[str, ast.ClassDef]:
        """The classes at the top level, by name."""
        return {s.name: s for s in self.source.tree.body if isinstance(s, ast.ClassDef)}

    @cached_property
    def mentions(self) -> frozenset[Mention]:
        return mentions_in(self.source.text)

    @cached_property
    def words(self) -> set[str]:
        """The words that a new private name could clash with, each from its first underscore on."""
        return self._matches(_PRIVATE_WORD)

    @cached_property
    def loop_variables(self) -> set[str]:
        """The variables of all its loops. A linter objects if one hides an import."""
        targets = self._matches(_LOOP_TARGET)
        return set(re.findall(r"\w+", " ".join(targets)))

    @cached_property
    def changed(self) -> set[str]:
        """The global names, and the attributes after a dot, that its functions assign or delete."""
        return {name for outlined in self._outline for name in outlined.digest.changes}

    @cached_property
    def imports(self) -> dict[str, str]:
        """The names that it imports under no condition, each with its origin."""
        found = (s for s in self.source.tree.body if isinstance(s, ast.Import | ast.ImportFrom))
        return {name: origin for statement in found for name, origin in imported(statement)}

    def is_stable(self, name: str, user: Outlined) -> bool:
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

    def _function(self, outlined: Outlined) -> Function:
        node, names, receiver = outlined.node, outlined.digest.names, _receiver(outlined)
        indent = indentation_at(outlined.text, len(outlined.text) - len(outlined.text.lstrip()))
        is_plain = not outlined.around and not node.decorator_list
        generic = {p.name for owner in (*outlined.around, node) for p in type_parameters(owner)}
        decorators = {last_name(getattr(one, "func", one)) for one in node.decorator_list}
        return Function(
            name=outlined.name,
            text=reindented(LINE_BREAK.sub("\n", outlined.text), indent, ""),
            depth=len({statement.col_offset for statement in outlined.around}),  # `elif` adds none
            receiver=receiver,
            is_direct=is_plain and self.is_stable(node.name, outlined),
            origins=tuple((n, self.origin(n)) for n in sorted(names) if n in self.bound),
            stable=frozenset(self._stable(outlined, receiver)),
            frame_readers=frozenset(
                n for n in self._frame_readers if n in names or f".{n}" in names
            ),
            is_generic=not generic.isdisjoint(names),
            is_compiled=not decorators.isdisjoint(_COMPILERS),
        )

    def origin(self, name: str) -> str:
        """The last two parts of the dotted name under which a global name is defined."""
        return ".".join(self.imports.get(name, f"{self.module}.{name}").split(".")[-2:])

    def _stable(self, outlined: Outlined, receiver: Receiver) -> Iterator[str]:
        """The global names of a function that are stable, and their stable members."""
        names = outlined.digest.names
        attributes = {name for name in names if name[0] == "." and name not in self.changed}
        for name in names:
            if name[0] == "." or not self.is_stable(name, outlined):
                continue
            if self._has_open_globals and name in self.bound and not self._is_standard(name):
                continue
            yield name
            statement = self._certain.get(name)
            if isinstance(statement, ast.ClassDef):
                yield from (
                    name + member for member in attributes & self._stable_methods(statement)
                )
            elif name not in self.bound:
                value = getattr(builtins, name)
                yield from (name + member for member in attributes if hasattr(value, member[1:]))
            elif self.imports.get(name) in _PORTABLE and not names & _PROBES:
                yield from (name + member for member in attributes)
        if outlined.owner and receiver is not Receiver.NONE:
            own = _first_parameter(outlined.node)
            yield from (
                own + member for member in attributes & self._stable_methods(outlined.owner)
            )

    def _matches(self, pattern: re.Pattern[str]) -> set[str]:
        return {match for piece in self._pieces for match in _matches_in(piece, pattern)}

    @cached_property
    def _pieces(self) -> list[str]:
        return pieces_of(self.source.text)

    def _is_standard(self, name: str) -> bool:
        return self.imports.get(name, "").partition(".")[0] in sys.stdlib_module_names

    def _stable_methods(self, owner: ast.ClassDef) -> set[str]:
        return set() if self._has_open_members else _methods(owner)

    @cached_property
    def _has_open_globals(self) -> bool:
        """Whether it may assign global names that it does not spell out."""
        return bool(self._matches(_MAY_ASSIGN_ANY_GLOBAL))

    @cached_property
    def _has_open_members(self) -> bool:
        """Whether it may assign attributes that it does not spell out."""
        return bool(self._matches(_MAY_ASSIGN_ANY_MEMBER))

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
    def _frame_readers(self) -> set[str]:
        """The functions that look at their callers' frames."""
        suspects = (f for f in self.functions.values() if _may_read_frames(f))
        return {f.node.name for f in suspects if any(frames_up(n) > 1 for n in ast.walk(f.node))}


class Placed(NamedTuple):
    """A function, with the file that it is in."""

    file: Surroundings
    outlined: Outlined


@lru_cache(maxsize=4_096)
def _matches_in(text: str, pattern: re.Pattern[str]) -> frozenset[str]:
    return frozenset(pattern.findall(text))


def _receiver(outlined: Outlined) -> Receiver:
    decorators = [dotted(decorator) for decorator in outlined.node.decorator_list]
    if (
        outlined.owner is None
        or "staticmethod" in decorators
        or not _first_parameter(outlined.node)
    ):
        return Receiver.NONE
    if "classmethod" in decorators or outlined.node.name in _IMPLICIT_CLASS_METHODS:
        return Receiver.CLASS
    return Receiver.INSTANCE


def _may_read_frames(outlined: Outlined) -> bool:
    """Whether a function's text has a word that a look at the stack would need."""
    return any(word in outlined.text for word in ("warn(", "stack", "frame"))


def _first_parameter(function: Def) -> str:
    return next((arg.arg for arg in (*function.args.posonlyargs, *function.args.args)), "")


@lru_cache(maxsize=64)
def _methods(owner: ast.ClassDef) -> set[str]:
    """The names of a class's plain methods, each after a dot. Looking one up runs no code."""
    found = set()
    counts = Counter(bound_names(owner.body))
    for statement in owner.body:
        if isinstance(statement, Def) and counts[statement.name] == 1:
            decorators = map(dotted, statement.decorator_list)
            if _PLAIN_DECORATORS.issuperset(decorators):
                found.add(f".{statement.name}")
    return found


def run_by(statement: ast.stmt) -> Iterator[ast.expr]:
    """The calls and decorators that a statement runs: those outside the bodies of functions."""
    nodes: list[ast.AST] = [statement]
    for node in nodes:  # which grows
        if isinstance(node, ast.Call):
            yield node
        elif isinstance(node, Def | ast.ClassDef):
            yield from node.decorator_list
        if isinstance(node, Def):
            nodes.append(node.args)
        else:
            nodes += ast.iter_child_nodes(node)
