"""A piece of a file, with the names that it binds, uses and may change."""

import ast
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module

from refold.sandbox.changes import changed_names
from refold.sandbox.instrumentation.nodes import Unsupported
from refold.sandbox.instrumentation.statements import Statements
from refold.sandbox.library.known import MODULES

_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


@dataclass(frozen=True, eq=False)
class Piece:
    """Nothing that it tells depends on its place, so it can be kept while the file is edited."""

    node: ast.stmt | ast.Module
    is_unfinished: bool = False
    """Whether it is a function that nothing may call yet."""

    @cached_property
    def parts(self) -> list["Piece"]:
        """For an import, one for each name. Any other piece is its own part."""
        match self.node:
            case ast.Import(aliases):
                return [Piece(ast.Import([alias])) for alias in aliases]
            case ast.ImportFrom("typing", [ast.alias("*")], 0):
                return []
            case ast.ImportFrom(str(module), [ast.alias("*")], 0) if module in MODULES:
                members = vars(import_module(module))
                names = members.get("__all__") or [name for name in members if name[0] != "_"]
                return [Piece(ast.ImportFrom(module, [ast.alias(name)], 0)) for name in names]
            case ast.ImportFrom(module, aliases, level):
                return [Piece(ast.ImportFrom(module, [alias], level)) for alias in aliases]
        return [self]

    @cached_property
    def bound(self) -> list[str]:
        return list(bound_names(self.node))

    @cached_property
    def used(self) -> set[str]:
        return used_names(self.node)

    @cached_property
    def code(self) -> str | None:
        """Without comments or a docstring. None if it is nested too deeply to be written."""
        node = self.node
        if isinstance(node, _SCOPES) and ast.get_docstring(node, clean=False) is not None:
            node = copy(node)
            node.body = [ast.Expr(ast.Constant("")), *node.body[1:]]
        try:
            return ast.unparse(node)
        except (RecursionError, ValueError):
            return None

    @cached_property
    def can_be_evaluated(self) -> bool:
        """As far as its syntax tells."""
        try:
            Statements().block(self.node.body if isinstance(self.node, ast.Module) else [self.node])
        except (Unsupported, RecursionError, ValueError):
            return False
        return self.code is not None

    @cached_property
    def rebound(self) -> set[str]:
        """The names that it declares `global`."""
        return {name for node in self._nodes if type(node) is ast.Global for name in node.names}

    @cached_property
    def assigned_attributes(self) -> list[ast.Attribute]:
        attributes = (node for node in self._nodes if type(node) is ast.Attribute)
        return [node for node in attributes if type(node.ctx) is not ast.Load]

    @cached_property
    def patched(self) -> set[str]:
        """The names of which it assigns an attribute."""
        owners = (node.value for node in self.assigned_attributes)
        return {owner.id for owner in owners if isinstance(owner, ast.Name)}

    @cached_property
    def changed(self) -> set[str]:
        """The names whose values it may change in place."""
        return changed_names(self._nodes)

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node))


def used_names(node: ast.AST) -> set[str]:
    """The names that code may read, outside its hints."""
    names, pending = set(), [node]
    while pending:
        part = pending.pop()
        if isinstance(part, ast.Name):
            names.add(part.id)
        hint = getattr(part, "annotation", None) or getattr(part, "returns", None)
        pending += (child for child in ast.iter_child_nodes(part) if child is not hint)
    return names


def bound_names(statement: ast.AST) -> Iterator[str]:
    """The names that a statement binds or deletes in its own scope."""
    for node in (nodes := [statement]):  # which grows
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias(name, other_name):
                yield other_name or name.partition(".")[0]
            case ast.Name(name, ast.Store() | ast.Del()):
                yield name
            case ast.comprehension():
                nodes += node.ifs
            case ast.AnnAssign(value=None) | ast.Lambda():
                pass
            case _:
                nodes += ast.iter_child_nodes(node)
                if captured := getattr(node, "name", None) or getattr(node, "rest", None):
                    yield str(captured)  # by `except … as`, or by a pattern
