"""By what name one module can import another, if that is sure to work and to do nothing else."""

import ast
import posixpath
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from refold.languages.python.functions.surroundings import Surroundings, run_by
from refold.languages.python.nodes import Def, Import, dotted, leading_imports, modules
from refold.languages.python.reading.importers import is_test_file

_NOT_EVERYWHERE = {"curses", "fcntl", "grp", "msvcrt", "pwd", "readline", "resource", "termios"}
_NOT_EVERYWHERE |= {"tkinter", "tty", "turtle", "winreg"}
_HARMLESS = {"Path", "TypeVar", "abstractmethod", "auto", "cache", "cached_property", "classmethod"}
_HARMLESS |= {"compile", "dataclass", "field", "frozenset", "getLogger", "lru_cache", "namedtuple"}
_HARMLESS |= {"object", "property", "setter", "staticmethod"}


@dataclass(frozen=True)
class Layout:
    """What is known of the files around."""

    exists: Callable[[str], bool]
    is_root: Callable[[str], bool]
    """Whether a folder holds all of the workspace's Python."""

    def is_package(self, folder: str) -> bool:
        return self.exists(posixpath.join(folder, "__init__.py"))

    def holds(self, module: str, importer: str) -> bool:
        """Whether a top-level module is the project's own, and lies above its importer."""
        folders = accumulate((f"{part}/" for part in importer.split("/")[:-1]), initial="")
        places = (folder + module for folder in folders if not self.is_package(folder))
        return any(self.is_package(place) or self.exists(f"{place}.py") for place in places)


def import_name(home: Surroundings, guest: Surroundings, layout: Layout) -> str | None:
    """What the guest must write after `from`."""
    folder, stem = posixpath.dirname(home.path), home.module
    if not stem.isidentifier() or is_test_file(home.path) or "__" in (stem[:2], guest.module[:2]):
        return None
    for name in (
        modules(s)[0] for s in leading_imports(guest.source.tree) if isinstance(s, ast.ImportFrom)
    ):
        if is_name_of(name, home.path, guest.path, layout) and _has_imports_first(home):
            return name
    if not _is_inert(home):
        return None
    for name in (
        name for statement in leading_imports(guest.source.tree) for name in modules(statement)
    ):
        package, dot, sibling = name.rpartition(".")
        path = posixpath.join(folder, f"{sibling}.py")
        if is_name_of(name, path, guest.path, layout) and layout.exists(path):
            return package + dot + stem
    if posixpath.dirname(guest.path) != folder:
        return None
    is_script = any(map(_is_main, guest.source.tree.body))
    if layout.is_package(folder):
        return None if is_script else f".{stem}"
    is_found = is_name_of(stem, home.path, guest.path, layout)
    return stem if is_found and (is_script or layout.is_root(folder)) else None


def is_name_of(name: str, path: str, importer: str, layout: Layout) -> bool:
    """An absolute name must start in a folder that holds the importer, and is no package."""
    bare = name.lstrip(".")
    tail, levels = bare.replace(".", "/") + ".py", len(name) - len(bare)
    if levels:
        return posixpath.normpath(posixpath.join(importer, *[".."] * levels, tail)) == path
    root = path.removesuffix(tail)
    is_above = root != path and root[-1:] in "/" and importer.startswith(root)
    is_standard = bare.partition(".")[0] in sys.stdlib_module_names
    return is_above and not is_standard and not layout.is_package(root)


def _has_imports_first(file: Surroundings) -> bool:
    """Then no cycle of imports can find it with only some of its definitions."""
    return len(leading_imports(file.source.tree)) == sum(
        isinstance(s, Import) for s in file.source.tree.body
    )


def _is_inert(file: Surroundings) -> bool:
    """Whether importing it only defines things."""
    statements = [s for s in file.source.tree.body if not _is_main(s)]
    called = (dotted(getattr(run, "func", run)) or "" for s in statements for run in run_by(s))
    is_harmless = all(name.rpartition(".")[2] in _HARMLESS for name in called)
    return is_harmless and all(_only_defines(statements))


def _only_defines(statements: list[ast.stmt]) -> Iterator[bool]:
    for statement in statements:
        match statement:
            case ast.Import() | ast.ImportFrom():
                roots = {name.partition(".")[0] for name in modules(statement)}
                yield roots <= sys.stdlib_module_names - _NOT_EVERYWHERE
            case ast.ClassDef(body=body):
                yield from _only_defines(body)
            case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, value):
                yield not isinstance(value, ast.Subscript)  # such as os.environ["HOME"]
            case ast.Expr(value):
                yield isinstance(value, ast.Constant)
            case _:
                yield isinstance(statement, Def | ast.Pass)


def _is_main(statement: ast.stmt) -> bool:
    match statement:
        case ast.If(
            ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]), _, []
        ):
            return True
    return False
