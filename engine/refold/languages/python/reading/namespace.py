"""What the names of one file mean."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from refold.languages.python.interface import Declared, Role
from refold.languages.python.nodes import Def, Import, dotted, imported

_MAX_IMPORTS_IN_A_ROW = 10
_IMPORTERS = {"__import__", "importlib.import_module", "pytest.importorskip"}

Exports = Callable[[ast.ImportFrom], Collection[str] | None]
"""The names that a star import brings in, or None if they are not known."""


@dataclass(frozen=True)
class Declaration:
    declared: Declared
    defaults: dict[str, ast.expr]
    node: Def | None
    """For a function."""
    names: Namespace
    """Of the file that has its code."""

    @property
    def is_class(self) -> bool:
        return self.declared.is_record or self.declared.role is Role.ENUM


@dataclass(frozen=True)
class Record:
    """A class whose instances are known by the arguments that they were made from."""

    role: Role
    fields: tuple[str, ...]
    defaults: dict[str, ast.expr] = field(default_factory=dict)
    keyword_only: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    stored: dict[str, str] = field(default_factory=dict)
    """For an ordinary class, the attribute for each argument that it stores as it is."""


@dataclass(eq=False)
class Namespace:
    path: str = ""
    declarations: dict[str, Declaration] = field(default_factory=dict)
    """By the dotted name that reaches each. A field is `.name`, whatever its class."""
    symbols: set[str] = field(default_factory=set)
    """Those that are taken."""
    constants: dict[str, ast.expr] = field(default_factory=dict)
    functions: dict[str, Def] = field(default_factory=dict)
    """All those at the top level, whether or not they can be read."""
    classes: dict[str, ast.ClassDef] = field(default_factory=dict)
    bases: frozenset[str] = frozenset()
    """The names that its classes inherit from."""
    tuples: dict[str, ast.expr] = field(default_factory=dict)
    """The calls of `namedtuple`."""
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

    def as_shown(self, imports: dict[str, str]) -> Namespace:
        """The names in a `repr`: these, and that of each class, whichever file defines it."""
        owners = {
            own.declared.name: own.names for own in self.declarations.values() if own.is_class
        }

        def link(name: str) -> tuple[Namespace, str] | None:
            owner = owners.get(name.partition(".")[0])
            return (owner, name) if owner else None

        return Namespace(imports=imports | {name: name for name in owners}, link=link)

    def key_for(self, owner: Namespace, name: str) -> str:
        """The key among its `declarations` for what a file, perhaps another, has under a name."""
        return name if owner.path == self.path else f"{owner.path}:{name}"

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
            prefixes = f"{name}.", f"{name}(", f"{name}["
            for member in [key for key in self.declarations if key.startswith(prefixes)]:
                del self.declarations[member]
        self.declarations.pop(name, None)
        self.functions.pop(name, None)
        self.tuples.pop(name, None)
        self.constants.pop(name, None)
        self.imports.pop(name, None)
