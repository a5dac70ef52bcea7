"""By what name one module can import another, if that is sure to work and to do nothing else."""

import ast
import posixpath
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from refold.languages.python.nodes import (
    Def,
    Import,
    bound_names,
    dotted,
    last_name,
    leading_imports,
    modules,
)
from refold.languages.python.reading.importers import is_test_file
from refold.refactoring.workspace.mentions import IsMentioned, Use
from refold.refactoring.workspace.outline import Outlined
from refold.refactoring.workspace.surroundings import Surroundings, run_by

_NOT_EVERYWHERE = {"curses", "fcntl", "grp", "msvcrt", "pwd", "readline", "resource", "termios"}
_NOT_EVERYWHERE |= {"tkinter", "tty", "turtle", "winreg"}
_QUIET_MODULES = sys.stdlib_module_names - _NOT_EVERYWHERE - {"antigravity", "this"}
_HARMLESS = {"Path", "TypeVar", "abstractmethod", "auto", "cache", "cached_property", "classmethod"}
_HARMLESS |= {"compile", "dataclass", "field", "frozenset", "getLogger", "lru_cache", "namedtuple"}
_HARMLESS |= {"dict", "maketrans", "object", "property", "set", "setter", "staticmethod", "tuple"}


@dataclass(frozen=True)
class Folders:
    """What is known of the files and folders around a module."""

    exists: Callable[[str], bool]
    is_root: Callable[[str], bool]
    """Whether a folder holds all of the workspace's Python."""
    is_mentioned: IsMentioned

    def is_package(self, folder: str) -> bool:
        return self.exists(posixpath.join(folder, "__init__.py"))

    def holds(self, module: str, importer: str) -> bool:
        """Whether a top-level module is the project's own, and lies above its importer."""
        folders = accumulate((f"{part}/" for part in importer.split("/")[:-1]), initial="")
        places = (folder + module for folder in folders if not self.is_package(folder))
        return any(self.is_package(place) or self.exists(f"{place}.py") for place in places)


def import_name(
    home: Surroundings, function: Outlined, guest: Surroundings, folders: Folders
) -> str | None:
    """What the guest must write after `from`, to import what is defined above a function.

    None if no name is sure to work, or if importing the home might do more than define things.
    """
    folder, stem = posixpath.dirname(home.path), home.module
    if not stem.isidentifier() or is_test_file(home.path) or "__" in (stem[:2], guest.module[:2]):
        return None
    if folders.is_package(posixpath.join(folder, stem)):
        return None  # which hides the module
    imports = [s for s in leading_imports(guest.source.tree) if not getattr(s, "is_lazy", False)]
    for statement in imports:
        name = modules(statement)[0]
        is_home = _is_name_of(name, home.path, guest.path, folders)
        if is_home and _reaches(statement, function, home, folders):
            return name
    if not _are_quiet(home.source.tree.body, home, folders):
        return None
    for name in (name for statement in imports for name in modules(statement)):
        package, dot, sibling = name.rpartition(".")
        path = posixpath.join(folder, f"{sibling}.py")
        if _is_name_of(name, path, guest.path, folders) and folders.exists(path):
            return package + dot + stem
    if posixpath.dirname(guest.path) != folder:
        return None
    if any(modules(statement)[0].startswith(".") for statement in imports):
        return f".{stem}"
    if folders.is_package(folder):
        return None if _may_run_outside_package(guest, folders) else f".{stem}"
    if _is_imported_from_package(guest, folders):
        return None
    is_script = any(map(_is_main, guest.source.tree.body))
    is_found = _is_name_of(stem, home.path, guest.path, folders)
    return stem if is_found and (is_script or folders.is_root(folder)) else None


def _is_name_of(name: str, path: str, importer: str, folders: Folders) -> bool:
    """Whether a module's name, as the file `importer` writes it, means the file at `path`.

    An absolute name must start in a folder that holds the importer, and is no package.
    """
    bare = name.lstrip(".")
    tail, levels = bare.replace(".", "/") + ".py", len(name) - len(bare)
    if levels:
        return posixpath.normpath(posixpath.join(importer, *[".."] * levels, tail)) == path
    root = path.removesuffix(tail)
    is_above = root != path and root[-1:] in ("", "/") and importer.startswith(root)
    is_standard = bare.partition(".")[0] in sys.stdlib_module_names
    return is_above and not is_standard and not folders.is_package(root)


def _reaches(statement: Import, function: Outlined, home: Surroundings, folders: Folders) -> bool:
    """Whether the home has run as far as a function, whenever an import from it succeeds.

    In a cycle of imports, a module is imported from while it has run only in part.
    """
    if not isinstance(statement, ast.ImportFrom):
        return False
    body = home.source.tree.body
    missing = {alias.name for alias in statement.names} - {"*"}
    done = 0
    while missing and done < len(body):
        missing.difference_update(bound_names([body[done]]))
        done += 1
    if missing:
        done = 0  # they come from a star import, or from `__getattr__`
    return _are_quiet(body[done : body.index(function.top)], home, folders)


def _may_run_outside_package(file: Surroundings, folders: Folders) -> bool:
    """Whether a module may run as a script, or be imported by one beside it.

    A relative import would then fail.
    """
    text, body = file.source.text, file.source.tree.body
    if text.removeprefix("\ufeff").startswith("#!") or ">>>" in text or "__main__" in text:
        return True
    if folders.is_mentioned(Use.IMPORTS, file.module):
        return True
    folder = posixpath.dirname(file.path)
    for name in _roots(body):
        if folders.exists(posixpath.join(folder, f"{name}.py")):
            return True
    return not _only_define([s for s in body if not isinstance(s, Import)], file)


def _is_imported_from_package(file: Surroundings, folders: Folders) -> bool:
    """Whether a module is imported as part of a package, which needs no `__init__.py`."""
    package = posixpath.basename(posixpath.dirname(file.path))
    names = f"{package}.{file.module}", f".{file.module}"
    return any(folders.is_mentioned(Use.IMPORTS, name) for name in names)


def _are_quiet(statements: list[ast.stmt], file: Surroundings, folders: Folders) -> bool:
    """Whether statements only define things, and import nothing but the standard library."""
    for name in _roots(statements):
        if name not in _QUIET_MODULES or folders.holds(name, file.path):
            return False
    others = [s for s in statements if not isinstance(s, Import) and not _is_main(s)]
    return _only_define(others, file)


def only_defines(file: Surroundings) -> bool:
    """Whether a module, beyond its imports, only defines things when it is imported."""
    others = [s for s in file.source.tree.body if not isinstance(s, Import) and not _is_main(s)]
    return _only_define([s for s in others if not _is_for_types(s)], file)


def _is_for_types(statement: ast.stmt) -> bool:
    """Whether a statement is `if TYPE_CHECKING:`, with no `else`."""
    is_test = isinstance(statement, ast.If) and not statement.orelse
    return is_test and last_name(getattr(statement, "test", None)) == "TYPE_CHECKING"


def _roots(statements: list[ast.stmt]) -> Iterator[str]:
    """The top-level packages that statements import. That of a relative import is empty."""
    for statement in statements:
        if isinstance(statement, Import):
            yield from (name.partition(".")[0] for name in modules(statement))


def _only_define(statements: list[ast.stmt], file: Surroundings) -> bool:
    """Whether statements are definitions, whose calls and decorators are known to be harmless."""
    for statement in statements:
        for run in run_by(statement):
            called = dotted(getattr(run, "func", run)) or ""
            if called.rpartition(".")[2] not in _HARMLESS or called in file.functions:
                return False
    return all(map(_is_definition, statements))


def _is_definition(statement: ast.stmt) -> bool:
    match statement:
        case ast.ClassDef(body=body, keywords=keywords):
            is_plain = all(last_name(keyword.value) == "ABCMeta" for keyword in keywords)
            return is_plain and all(map(_is_definition, body))
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, value):
            return not isinstance(value, ast.Subscript)  # such as os.environ["HOME"]
        case ast.Expr(value):
            return isinstance(value, ast.Constant)
        case ast.FunctionDef(name="__init_subclass__"):
            return False
    return isinstance(statement, Def | ast.Pass)


def _is_main(statement: ast.stmt) -> bool:
    """Whether a statement is `if __name__ == "__main__":`, with no `else`."""
    match statement:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []
        ):
            return True
    return False
