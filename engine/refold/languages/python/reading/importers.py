"""Which files are tests of a module, and by which names they reach its declarations."""

import ast
import posixpath
from collections.abc import Callable
from dataclasses import replace

from refold.languages.python.nodes import imported
from refold.languages.python.reading.declarations import Namespace, namespace_of


def is_test_file(path: str) -> bool:
    name = posixpath.basename(path).removesuffix(".py")
    return name in ("test", "tests") or name.startswith("test_") or name.endswith("_test")


def module_name(path: str) -> str:
    """With all the folders above it, since where the import path starts is not known."""
    return "." + path.removesuffix(".py").removesuffix("/__init__").strip("/").replace("/", ".")


def seen_from(
    test: ast.Module, path: str, home: Namespace, is_home: Callable[[str], bool]
) -> Namespace | None:
    """A test file's names, if it imports the module whose dotted name `is_home` accepts."""
    own = namespace_of(test)
    declarations = {}
    statements = (n for n in ast.walk(test) if isinstance(n, ast.Import | ast.ImportFrom))
    for statement in statements:
        meanings = dict(imported(statement))
        if isinstance(statement, ast.Import):
            meanings = {alias.asname or alias.name: alias.name for alias in statement.names}
        for local, target in meanings.items():
            target = _absolute(target, path)
            module, _, member = target.rpartition(".")
            for name, declaration in home.declarations.items():
                first, dot, rest = name.partition(".")
                if first == member and is_home(module):
                    declarations[local + dot + rest] = declaration
                elif member == "*" and is_home(module):
                    declarations[name] = declaration
                elif is_home(target):
                    declarations[f"{local}.{name}"] = declaration
    return replace(own, declarations=declarations) if declarations else None


def _absolute(target: str, path: str) -> str:
    """With a dot in front, so that it can be compared to the end of a `module_name`."""
    name = target.lstrip(".")
    levels = len(target) - len(name)
    package = path.strip("/").split("/")[:-levels] if levels else []
    return "." + ".".join([*package, name])
