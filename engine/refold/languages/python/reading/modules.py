"""The Python files of a workspace as modules, and what their imports refer to."""

import ast
import posixpath
import sys
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import import_module

from refold.languages.python.nodes import modules
from refold.languages.python.reading.changes import (
    Changes,
    changes_in,
    is_immutable,
    may_be_rebound,
)
from refold.languages.python.reading.declarations import namespace_of
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.source import Source, parse

_PACKAGE = "/__init__.py"
_QUIET_MODULES = {
    *("abc", "bisect", "cmath", "collections", "collections.abc", "copy", "dataclasses"),
    *("datetime", "decimal", "enum", "fractions", "functools", "heapq", "itertools", "math"),
    *("operator", "pprint", "random", "re", "statistics", "string", "sys", "typing", "unittest"),
}
"""Standard modules that Refold may import itself, to see which names a star brings in."""


@dataclass(frozen=True, eq=False)
class Module:
    path: str
    source: Source
    names: Namespace
    is_text: bool = False
    """Whether it is no Python, but a text with doctests."""


class Modules:
    """Reads a file when an import first leads to it.

    Where the import path starts is not known. So `import a.b` means the nearest file whose path
    ends in `a/b.py` or `a/b/__init__.py`.
    """

    def __init__(
        self,
        start: str,
        others: Iterable[str],
        read: Callable[[str], str | None],
        distance: Callable[[str, str], tuple[int, int]],
    ) -> None:
        self._start, self._paths = start, [start, *others]
        self._read, self._distance = read, distance
        self.users = [start]
        """The stub's file, and then those that may use it or change its constants."""
        self._changes: dict[frozenset[str], Changes] = {}
        self._modules: dict[str, Module] = {}
        self._reading: set[str] = set()
        self._found: dict[tuple[str, str], str | None] = {}

    def __getitem__(self, path: str) -> Module:
        if path not in self._modules:
            text = self._read(path) or ""
            is_python = path.lower().endswith(".py") or path == self._start
            source = parse(text) if is_python else Source(text, ast.Module([], []))
            self._reading.add(path)
            names = namespace_of(source.tree, partial(self._exports, path))
            self._reading.remove(path)
            names.path = path
            names.exports = partial(self._exports, path)
            names.link = partial(self._link, path)
            names.may_change = partial(self._may_change, path)
            self._modules[path] = Module(path, source, names, not is_python)
        return self._modules[path]

    def has(self, path: str) -> bool:
        return path in self._by_stem.get(stem(path), ())

    def import_name(self, path: str) -> str:
        """The dotted name of a file, with the packages that it is in."""
        parts, folder = [stem(path)], posixpath.dirname(_without_suffix(path))
        while posixpath.basename(folder) and self.has(folder + _PACKAGE):
            folder, package = posixpath.split(folder)
            parts.insert(0, package)
        return ".".join(parts)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self._paths:
            paths.setdefault(stem(path), []).append(path)
        return paths

    def _may_change(self, path: str, name: str) -> bool:
        paths = frozenset({path, *self.users})
        value = self[path].names.constants.get(name)
        is_mutable = value is not None and not is_immutable(value)
        if not (is_mutable or any(may_be_rebound(name, self[one].source.text) for one in paths)):
            return False
        if paths not in self._changes:
            self._changes[paths] = changes_in(self[one].source.tree for one in sorted(paths))
        changes = self._changes[paths]
        return name in changes.rebound or (is_mutable and name in changes.mutated)

    def _link(self, importer: str, target: str) -> tuple[Namespace, str] | None:
        """Splits `shop.prices.net` into the module `shop.prices` and the name `net`."""
        dots = target[: len(target) - len(target.lstrip("."))]
        parts = target.removeprefix(dots).split(".")
        for count in reversed(range(0 if dots else 1, len(parts))):
            path = self.find(importer, dots + ".".join(parts[:count]))
            if path and parts[count] in self[path].names.bound:
                return self[path].names, ".".join(parts[count:])
        return None

    def find(self, importer: str, module: str) -> str | None:
        """The path of the file that a module's name means in another."""
        if (importer, module) not in self._found:
            self._found[importer, module] = self._search(importer, module)
        return self._found[importer, module]

    def _search(self, importer: str, module: str) -> str | None:
        name = module.lstrip(".")
        levels = len(module) - len(name)
        place = name.replace(".", "/")
        if levels:
            place = posixpath.normpath(posixpath.join(importer, "../" * levels, place))
            return next(filter(self.has, (place + _PACKAGE, f"{place}.py")), None)
        candidates = [
            path
            for path in self._by_stem.get(name.rpartition(".")[2], ())
            if f"/{_without_suffix(path)}".endswith(f"/{place}")
        ]
        if name in sys.stdlib_module_names:  # such as `math`, which `shop/math.py` does not hide
            candidates = [path for path in candidates if self.import_name(path) == name]
        return min(
            candidates, key=lambda path: (self._distance(importer, path), path), default=None
        )

    def _exports(self, importer: str, statement: ast.ImportFrom) -> Collection[str] | None:
        (module,) = modules(statement)
        path = self.find(importer, module)
        if path is None and module in _QUIET_MODULES:
            loaded = import_module(module)
            return getattr(loaded, "__all__", _public(vars(loaded)))
        if path is None or path in self._reading:
            return None
        names = self[path].names
        match names.constants.get("__all__"):
            case ast.List(items) | ast.Tuple(items):
                return [str(item.value) for item in items if isinstance(item, ast.Constant)]
        return _public(names.bound)


def stem(path: str) -> str:
    """The last part of a module's name."""
    return posixpath.basename(_without_suffix(path))


def _without_suffix(path: str) -> str:
    return path.removesuffix(_PACKAGE).removesuffix(".py")


def _public(names: Iterable[str]) -> list[str]:
    return [name for name in names if name[0] not in "_*"]
