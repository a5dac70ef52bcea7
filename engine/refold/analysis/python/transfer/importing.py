"""By what name the stub's file can import another of the workspace, if that is sure to be right.

The other must be no test and no private module of another package. Importing it must not lead back
to the stub's file, and must only define things, but for modules that the file imports already.
"""

import posixpath
import sys
from collections.abc import Iterator
from functools import cached_property
from keyword import iskeyword
from typing import NamedTuple

from refold.analysis.python.document import Document
from refold.languages.latest import latest
from refold.languages.python.nodes import (
    Import,
    imported,
    leading_imports,
    modules,
    scope_statements,
)
from refold.languages.python.reading.importers import is_for_tests
from refold.languages.python.reading.modules import Modules, stem
from refold.languages.python.source import parse
from refold.refactoring.placement.importing import only_defines
from refold.refactoring.workspace.mentions import Mention, Use, mentions_in
from refold.refactoring.workspace.surroundings import Surroundings
from refold.terms.walk import reachable

_PACKAGE = "__init__.py"
_SOURCE_FOLDER = "src"
_CHARACTERS_KEPT = 8_000_000


class _Effects(NamedTuple):
    """What a module does when it is imported."""

    imports: tuple[str, ...]
    """With the dots of relative ones. `from a import b` also gives `a.b`, which may be a module."""
    is_quiet: bool
    """Whether beyond those it only defines things."""


@latest(_CHARACTERS_KEPT)
def _effects_of(path: str, text: str) -> _Effects:
    source = parse(text)
    statements = [one for one in scope_statements(source.tree.body) if isinstance(one, Import)]
    names = [name for one in statements for name in modules(one)]
    names += (target for one in statements for _, target in imported(one))
    is_quiet = source.error is None and only_defines(Surroundings(source, path))
    return _Effects(tuple(dict.fromkeys(names)), is_quiet)


class Importer:
    """Names the modules of a workspace for one file."""

    def __init__(self, context: Document, modules: Modules) -> None:
        self._context, self._path, self.modules = context, context.path, modules

    def name_of(self, path: str) -> str | None:
        """What to write after `from`."""
        if is_for_tests(path) or stem(path) == "__main__":
            return None
        name = self._imported.get(path) or self._new_name(path)
        if name is None or self.modules.find(self._path, name) != path:
            return None
        run = reachable(self._with_packages(path), self._imports_of)
        if self._path in run:
            return None
        loud = {one for one in run if not self._effects(one).is_quiet}
        return None if loud and loud - self._run_already else name

    def is_imported(self, path: str) -> bool:
        """Whether the file's first imports are sure to run this one."""
        return path in self._imported or path in self._run_already

    @cached_property
    def _named(self) -> dict[str, str]:
        """The workspace's files that the first imports may name, each with that name."""
        found = {}
        for statement in leading_imports(self._context.source.tree):
            for name in *modules(statement), *(target for _, target in imported(statement)):
                if name.strip(".") and (path := self.modules.find(self._path, name)):
                    found[path] = name
        return found

    @cached_property
    def _imported(self) -> dict[str, str]:
        return {path: name for path, name in self._named.items() if self._means(name, path)}

    def _means(self, name: str, path: str) -> bool:
        """Whether a name is sure to mean a file. `import yaml` may not mean `formats/yaml.py`."""
        if name.startswith("."):
            return True
        if not f".{name}".endswith(f".{self.modules.import_name(path)}"):
            return False
        root = path.rpartition(name.replace(".", "/"))[0]
        is_source_folder = posixpath.basename(root.rstrip("/")) == _SOURCE_FOLDER
        return self._path.startswith(root) or is_source_folder

    def _new_name(self, path: str) -> str | None:
        absolute = self.modules.import_name(path)
        parts, folder = absolute.split("."), posixpath.dirname(self._path)
        is_beside = posixpath.dirname(path) == folder
        if not all(part.isidentifier() and not iskeyword(part) for part in parts):
            return None
        if parts[0] in sys.stdlib_module_names or (not is_beside and "._" in f".{absolute}"):
            return None
        for other, name in self._imported.items():  # a neighbour shows how the folder is reached
            are_modules = _PACKAGE not in map(posixpath.basename, (path, other))
            if are_modules and posixpath.dirname(other) == posixpath.dirname(path):
                return name.removesuffix(stem(other)) + stem(path)
        is_relative = any(name[0] == "." for name in self._effects(self._path).imports)
        if is_beside and is_relative and posixpath.basename(path) != _PACKAGE:
            return f".{stem(path)}"
        known = (other for other, name in self._imported.items() if name[0] != ".")
        for other in known:
            if self._top(other) == self._top(path):
                above = self._imported[other].removesuffix(self.modules.import_name(other))
                return above + absolute
        return absolute if self._shares_a_root_with(path) else None

    def _shares_a_root_with(self, path: str) -> bool:
        """Whether a file is on the import path whenever the stub's is.

        A package may be installed without what lies beside it, and a script in it may not find it.
        """
        own, other = self._top(self._path), self._top(path)
        if own != self._path:
            has_bare_imports = len(self._named) > len(self._imported)
            if own != other or has_bare_imports or "__main__" in self._context.text:
                return False
        root = posixpath.dirname(own)
        return posixpath.dirname(other) == root and not self._is_a_namespace(root, [own, other])

    def _is_a_namespace(self, folder: str, members: list[str]) -> bool:
        """Whether a folder may be imported as a package, though it has no `__init__.py`."""
        above, name = posixpath.split(folder)
        if posixpath.basename(above) == _SOURCE_FOLDER or self._packages(folder):
            return True
        loose = (member for member in members if member.endswith(".py"))
        if any(one[0] == "." for member in loose for one in self._effects(member).imports):
            return True
        context = self._context
        beside = (path for path in context.others(".py") if posixpath.dirname(path) == folder)
        wanted = {Mention(Use.IMPORTS, f"{name}.{stem(path)}") for path in (*members, *beside)}
        if context.setting.functions:
            return any(map(context.setting.functions().has, wanted))
        texts = (context.read(path) or "" for path in (self._path, *context.others(".py")))
        naming = (text for text in texts if f"{name}." in text or f"{name} import" in text)
        return any(wanted & mentions_in(text) for text in naming)

    def _top(self, path: str) -> str:
        """The folder of the outermost package that a file is in, or else the file."""
        return [path, *map(posixpath.dirname, self._packages(path))][-1]

    def _packages(self, path: str) -> list[str]:
        """The `__init__.py` of each package that a file is in, from the innermost."""
        found, folder = [], posixpath.dirname(path)
        while posixpath.basename(folder) and self.modules.has(f"{folder}/{_PACKAGE}"):
            found.append(f"{folder}/{_PACKAGE}")
            folder = posixpath.dirname(folder)
        return found

    def _with_packages(self, path: str) -> list[str]:
        """The files that its import starts. The stub's own packages have begun already."""
        begun = self._packages(self._path)
        return [path, *(package for package in self._packages(path) if package not in begun)]

    @cached_property
    def _run_already(self) -> set[str]:
        starts = (one for path in self._imported for one in self._with_packages(path))
        return {*reachable(starts, self._imports_of), *self._packages(self._path)}

    def _imports_of(self, path: str) -> Iterator[str]:
        for name in self._effects(path).imports:
            if found := self.modules.find(path, name):
                yield from self._with_packages(found)

    def _effects(self, path: str) -> _Effects:
        return _effects_of(path, self._context.read(path) or "")
