"""Gives a body the names of the stub's file, and the imports that it needs there.

In the source's file:  return slug(title)       In the stub's:  return text.slug(title)
"""

import ast
import builtins
import posixpath
import symtable
from collections.abc import Iterator
from typing import NamedTuple

from refold.analysis.python.document import Document
from refold.analysis.python.transfer.copies import rename
from refold.analysis.python.transfer.importing import Importer
from refold.analysis.python.transfer.problem import ITSELF, Candidate, Problem, body_of, definition
from refold.languages.latest import latest
from refold.languages.python.nodes import Import, bound_names, imported, modules
from refold.languages.python.source import parse, tree_of
from refold.languages.python.tidying import with_raw_strings, without_idle_parentheses
from refold.languages.python.writing.site import Site
from refold.refactoring.workspace.pure import PureFunction, free_names, local_names
from refold.sandbox.library.known import MODULES
from refold.sandbox.outline import Outline

_CHARACTERS_KEPT = 1_000_000


class Placed(NamedTuple):
    code: str
    imports: tuple[tuple[str, str], ...]
    """Each name that it needs bound, and the full name of the module or the member for it."""


class Placer:
    def __init__(
        self, problem: Problem, site: Site, late: set[str], importer: Importer, context: Document
    ) -> None:
        """`late` has the file's names that are bound too late for the stub, or hidden from it."""
        self._problem, self._site, self._late = problem, site, late
        self._importer, self._modules, self._context = importer, importer.modules, context

    def placed(self, candidate: Candidate) -> Placed | None:
        """None if the file has no sure name for something that the body uses."""
        source = candidate.source.function
        if not self._is_current(source) or self._has_a_hidden_module(source):
            return None
        text = definition(candidate.code, self._problem)
        (function,) = tree_of(text).body
        assert isinstance(function, ast.FunctionDef)
        if not local_names(function).isdisjoint(_global_names(symtable.symtable(text, "", "exec"))):
            return None  # a name is a variable in one scope, and the file's in another
        names: dict[str, str] = {}
        imports: list[tuple[str, str]] = []
        for name in sorted(free_names(function)):
            found = self._spelling(name, source)
            if found is None or found.code.partition(".")[0] in local_names(function):
                return None
            names[name] = found.code
            imports += found.imports
        _name_options(function, source)
        rename(function, names)
        code = with_raw_strings(without_idle_parentheses(body_of(function)))
        return Placed(code, tuple(imports))

    def _is_current(self, source: PureFunction) -> bool:
        """Whether the function that was tried is the one in its file. The memory may lag."""
        text = self._context.read(source.path)
        return (
            text is not None and _outline(source.path, text).excerpt(source.name) == source.excerpt
        )

    def _has_a_hidden_module(self, source: PureFunction) -> bool:
        """Whether a file beside the source stands in for a standard module that it was run with."""
        nodes = ast.walk(tree_of(source.text))
        names = (name for node in nodes if isinstance(node, Import) for name in modules(node))
        found = filter(None, (self._modules.find(source.path, name) for name in names))
        return posixpath.dirname(source.path) in map(posixpath.dirname, found)

    def _spelling(self, name: str, source: PureFunction) -> Placed | None:
        """How the stub's file can write a global name of the source's."""
        site = self._site
        if name == ITSELF:
            return Placed(site.function.name, ())
        statements = tree_of(source.text).body
        origins = dict(p for one in statements if isinstance(one, Import) for p in imported(one))
        defined = set(bound_names(statements))
        if name not in defined:
            return Placed(name, ()) if self._is_free(name) and hasattr(builtins, name) else None
        if source.path == self._context.path:
            is_ready = self._late.isdisjoint(defined)
            return Placed(name, ()) if is_ready else None
        if name in origins:
            if origins[name].partition(".")[0] in site.hidden_modules:
                return None
            return self._import(name, origins[name])
        if name.startswith("_"):
            return None
        if known := self._imported_already(name, source.path):
            return Placed(known, ())
        module = self._importer.name_of(source.path)
        return self._import(name, f"{module}.{name}") if module else None

    def _imported_already(self, name: str, path: str) -> str | None:
        """How the file's imports reach a name of another: directly, renamed, or in a module."""
        names = self._modules[self._context.path].names
        own_names = [own for _, own in self._site.imported]
        for spelling in *own_names, *(f"{own}.{name}" for own in own_names):
            owner, own_name = names.origin(spelling)
            if (owner.path, own_name) == (path, name) and self._importer.is_imported(path):
                return spelling
        return None

    def _import(self, name: str, target: str) -> Placed | None:
        imported_as = dict(self._site.imported)
        module, _, member = target.rpartition(".")
        if target in imported_as:
            return Placed(imported_as[target], ())
        if module in imported_as and module in MODULES:
            return Placed(f"{imported_as[module]}.{member}", ())
        is_free = self._is_free(name) and not hasattr(builtins, name)
        return Placed(name, ((name, target),)) if is_free else None

    def _is_free(self, name: str) -> bool:
        return name not in self._site.bound and "*" not in self._site.bound


@latest(_CHARACTERS_KEPT)
def _outline(_: str, text: str) -> Outline:
    return Outline(parse(text).tree)


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    for inner in scope.get_children():
        yield from (symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())
        yield from _global_names(inner)


def _name_options(function: ast.FunctionDef, source: PureFunction) -> None:
    """Passes a constant by name where the parameter has a default, as in `wrap(text, width=72)`."""
    (called,) = tree_of(source.excerpt.function).body
    if not isinstance(called, ast.FunctionDef) or called.args.posonlyargs:
        return
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Name(source.name), [*others, ast.Constant() as last], []):
                if source.required <= len(others) < len(source.parameters):
                    node.args = others
                    node.keywords = [ast.keyword(source.parameters[len(others)], last)]
