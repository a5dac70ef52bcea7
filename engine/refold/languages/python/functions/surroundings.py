"""A function on its own, with all that a comparison has to know about the file around it."""

import ast
import builtins
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

from refold.languages.python.functions.frames import frames_up
from refold.languages.python.functions.outline import Listed, outline
from refold.languages.python.functions.text import indentation_at, shifted, without_prose
from refold.languages.python.nodes import Def, bound_names, dotted, imported, type_parameters
from refold.languages.python.source import Source
from refold.languages.source import LINE_BREAK

_PORTABLE = {"bisect", "cmath", "functools", "heapq", "itertools", "json", "math", "operator", "re"}
"""Modules that have the same members on every platform."""

_PROBES = {"AttributeError", "NameError", "getattr", "hasattr", ".version_info"}
_PLAIN_DECORATORS = {"abstractmethod", "abc.abstractmethod", "classmethod", "staticmethod"}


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


class Surroundings:
    def __init__(self, source: Source, path: str) -> None:
        self.source, self.path = source, path
        self.module = posixpath.basename(path).removesuffix(".py")
        self.functions = {listed.name: listed for listed in outline(source)}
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
        return {name for listed in self.functions.values() for name in listed.digest.changes}

    @cached_property
    def imports(self) -> dict[str, str]:
        """Those that are always made."""
        found = (s for s in self.source.tree.body if isinstance(s, ast.Import | ast.ImportFrom))
        return {name: origin for statement in found for name, origin in imported(statement)}

    def is_steady(self, name: str, user: Listed) -> bool:
        """Whether a global name has its one value by the time that a function can first run."""
        if name in self.changed or self.bound[name] > 1:
            return False
        if name not in self.bound:
            return hasattr(builtins, name)
        if (statement := self._certain.get(name)) is None:
            return False
        return not any(user.top.lineno <= line <= statement.lineno for line in self._early_calls)

    def is_lent(self, method: Listed) -> bool:
        """Whether it is used as a plain function, and so perhaps on an object of another class."""
        assert method.owner is not None
        name, others = method.node.name, (s for s in method.owner.body if not isinstance(s, Def))
        calls = (n for s in others for n in ast.walk(s) if isinstance(n, ast.Call))
        passed = (dotted(a) for c in calls if dotted(c.func) != "property" for a in c.args)
        return f"{method.owner.name}.{name}" in self._dotted or name in passed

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
            is_class = "classmethod" in decorators or node.name in ("__new__", "__init_subclass__")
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
        )

    def _origin(self, name: str) -> str:
        return ".".join(self.imports.get(name, f"{self.module}.{name}").split(".")[-2:])

    def _steady(self, listed: Listed, receiver: Receiver) -> Iterator[str]:
        names = listed.digest.names
        attributes = {name for name in names if name[0] == "." and name not in self.changed}
        for name in names:
            if name[0] == "." or not self.is_steady(name, listed):
                continue
            yield name
            if isinstance(statement := self._certain.get(name), ast.ClassDef):
                yield from (name + member for member in attributes & _members(statement))
            elif name not in self.bound:
                kind = getattr(builtins, name)
                yield from (name + member for member in attributes if hasattr(kind, member[1:]))
            elif self.imports.get(name) in _PORTABLE and not names & _PROBES:
                yield from (name + member for member in attributes)
        if listed.owner and receiver is not Receiver.NONE:
            own = _first_parameter(listed.node)
            yield from (own + member for member in attributes & _members(listed.owner))

    @cached_property
    def _dotted(self) -> set[str]:
        return set(re.findall(r"(?=\b(\w+\.\w+))", without_prose(self.source.text)))

    @cached_property
    def _certain(self) -> dict[str, ast.stmt]:
        """The statements that bind a name under no condition."""
        return {name: s for s in self.source.tree.body if _binds(s) for name in bound_names([s])}

    @cached_property
    def _early_calls(self) -> list[int]:
        """The top-level statements that may run the file's own functions as it is imported."""
        own = {listed.name.partition(".")[0] for listed in self.functions.values()}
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


def _binds(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.AnnAssign):
        return statement.value is not None
    return isinstance(statement, Def | ast.ClassDef | ast.Assign | ast.Import | ast.ImportFrom)


def _members(owner: ast.ClassDef) -> set[str]:
    """Its plain methods and its constants. Looking one up runs no code."""
    found = set()
    for statement in owner.body:
        match statement:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                if _PLAIN_DECORATORS.issuperset(map(dotted, statement.decorator_list)):
                    found.add(f".{statement.name}")
            case ast.Assign([ast.Name(name)], ast.Constant()) if name.isupper():
                found.add(f".{name}")
    return found


def run_by(statement: ast.stmt) -> Iterator[ast.expr]:
    """Its calls and decorators, outside the bodies of functions."""
    nodes: list[ast.AST] = [statement]
    for node in nodes:  # which grows
        yield from [node] if isinstance(node, ast.Call) else getattr(node, "decorator_list", ())
        nodes += [node.args] if isinstance(node, Def) else ast.iter_child_nodes(node)
