"""What the names of one file mean."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from refold.languages.python.interface import Declared
from refold.languages.python.nodes import Def, Import, dotted, imported

_MAX_IMPORTS_IN_A_ROW = 10
_IMPORTERS = {"__import__", "importlib.import_module", "pytest.importorskip"}

Exports = Callable[[ast.ImportFrom], Collection[str] | None]
"""The names that a star import brings in, or None if they are not known."""


@dataclass(frozen=True)
class Declaration:
    declared: Declared
    defaults: dict[str, ast.expr]
    node: ast.FunctionDef | None = None
    """For a function."""


@dataclass(eq=False)
class Namespace:
    path: str = ""
    declarations: dict[str, Declaration] = field(default_factory=dict)
    """By the dotted name that reaches each. A field is `.name`, whatever its class."""
    constants: dict[str, ast.expr] = field(default_factory=dict)
    functions: dict[str, Def] = field(default_factory=dict)
    """All those at the top level, whether or not they can be read."""
    classes: dict[str, ast.ClassDef] = field(default_factory=dict)
    imports: dict[str, str] = field(default_factory=dict)
    """From a name to the dotted name of what was imported as it."""
    bound: Counter[str] = field(default_factory=Counter)
    """How often each name is given a meaning."""
    link: Callable[[str], tuple[Namespace, str] | None] = lambda _: None
    """From an imported dotted name to a file of the workspace, and the rest of the name."""
    exports: Exports = lambda _: ()
    may_change: Callable[[str], bool] = lambda _: False
    """Whether a constant or a function may not stay what its definition says."""

    def origin(self, name: str) -> tuple[Namespace, str]:
        """The file that defines a dotted name, and its name there. Re-exports are followed."""
        names = self
        for _ in range(_MAX_IMPORTS_IN_A_ROW):
            root, dot, rest = name.partition(".")
            linked = names.link(names.imports[root] + dot + rest) if root in names.imports else None
            if linked is None:
                break
            names, name = linked
        return names, name

    def outside(self, node: ast.expr) -> str | None:
        """The full name of something imported or built in, as `math.pi` or `len`."""
        root, dot, rest = (dotted(node) or "").partition(".")
        if root in self.imports:
            return f"{self.imports[root]}{dot}{rest}".removeprefix("builtins.")
        return None if not root or root in self.bound else f"{root}{dot}{rest}"

    def decorators(self, node: Def | ast.ClassDef) -> list[str | None]:
        return [self.outside(d.func if isinstance(d, ast.Call) else d) for d in node.decorator_list]

    def with_imports(self, statement: Import) -> Namespace:
        """The names after an import inside a test or a doctest."""
        new = dict(imported(statement))
        if isinstance(statement, ast.ImportFrom) and (star := new.pop("*", None)):
            new = {name: star.removesuffix("*") + name for name in self.exports(statement) or ()}
        return replace(self, imports=self.imports | new)

    def as_import(self, statement: ast.AST) -> Import | None:
        """The statement as an import: `m = import_module("shop")` is `import shop as m`."""
        match statement:
            case ast.Import() | ast.ImportFrom():
                return statement
            case ast.Assign([ast.Name(name)], ast.Call(function, [ast.Constant(str(module))])) if (
                self.outside(function) in _IMPORTERS
            ):
                return ast.Import([ast.alias(module, name)])
        return None

    def forget(self, name: str) -> None:
        """Drops the meaning of a name that is bound again."""
        if self.classes.pop(name, None):
            for member in [key for key in self.declarations if key.startswith(f"{name}.")]:
                del self.declarations[member]
        self.declarations.pop(name, None)
        self.functions.pop(name, None)
        self.constants.pop(name, None)
        self.imports.pop(name, None)
