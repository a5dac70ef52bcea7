"""Finds what a function needs of its file.

A name of the file is used only if it is sure to have one value: it is bound once, by a plain
statement at the top level, and nothing in the file may change what it holds.

    LIMIT = 10                 used
    NAMES = ["a", "b"]         used, if the file only reads it
    seen = []; seen.append(1)  not used: a run that comes to it is refused
"""

import ast
import builtins
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import copy
from functools import cached_property
from importlib import import_module

from refold.sandbox.changes import changed_names, is_immutable
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.instrumentation.nodes import Unsupported
from refold.sandbox.instrumentation.statements import Statements, is_bare_class
from refold.sandbox.library.known import CONSTANTS, MODULES

_SCOPES = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef


class Outline:
    """The top level of one file."""

    def __init__(
        self,
        tree: ast.Module,
        hidden_modules: Collection[str] = (),
        doctests: Iterable[ast.AST] = (),
        is_unfinished: Callable[[ast.FunctionDef], bool] = lambda _: False,
    ) -> None:
        """Hidden modules are the standard ones that a file of the workspace may stand in for.

        The file's doctests may change its constants. No function may call an unfinished one.
        """
        self._doctests, self._is_unfinished = doctests, is_unfinished
        self._tree, self._hidden_modules = tree, hidden_modules
        self._statements = [own for statement in tree.body for own in _split(statement)]
        self._bound = Counter(name for own in self._statements for name in bound_names(own))
        self._places = {
            name: place
            for place, statement in enumerate(self._statements)
            for name in bound_names(statement)
        }
        self._texts: dict[int, str | None] = {}

    def excerpt(self, name: str, also: Iterable[str] = ()) -> Excerpt | None:
        """A top-level function, with what it and some further names need.

        None if the name may stand for something else, or an `import *` may hide anything.
        """
        if name not in self._places or not self._is_bound_once(name) or "*" in self._bound:
            return None
        home = self._places[name]
        function = self._statements[home]
        if not isinstance(function, ast.FunctionDef):
            return None
        needed, unknown = {home}, set()
        for used in (pending := [*used_names(function), *also]):  # which grows
            place = self._places.get(used)
            if place in needed:
                continue
            if place is not None and self._is_settled(used) and self._text(place):
                needed.add(place)
                pending += used_names(self._statements[place])
            elif (place is not None or used in self._rebound) and hasattr(builtins, used):
                unknown.add(used)
        before = (self._text(place) or "" for place in sorted(needed) if place < home)
        after = (self._text(place) or "" for place in sorted(needed) if place > home)
        try:
            text = _unparsed(function)
        except (RecursionError, ValueError):
            return None
        return Excerpt(name, text, tuple(before), tuple(after), tuple(sorted(unknown)))

    def _is_bound_once(self, name: str) -> bool:
        return self._bound[name] == 1 and name not in self._rebound

    def _is_settled(self, name: str) -> bool:
        if not self._is_bound_once(name):
            return False
        match self._statements[self._places[name]]:
            case ast.Assign(_, value) | ast.AnnAssign(_, _, ast.expr() as value):
                return is_immutable(value) or name not in self._changed
            case ast.Import([alias]):
                return self._is_known(alias.name) and name not in self._patched
            case ast.ImportFrom(str(module), [alias], 0) if self._is_known(module):
                return alias.name in _members(module)
            case ast.ClassDef() as node:
                return is_bare_class(node)
            case ast.FunctionDef() as function:
                return name not in self._patched and not self._is_unfinished(function)
        return False

    def _is_known(self, module: str) -> bool:
        return module in MODULES and module.partition(".")[0] not in self._hidden_modules

    def _text(self, place: int) -> str | None:
        """None for a statement whose syntax is not evaluated."""
        if place not in self._texts:
            try:
                Statements().statement(self._statements[place])
                self._texts[place] = _unparsed(self._statements[place])
            except (Unsupported, RecursionError, ValueError):
                self._texts[place] = None
        return self._texts[place]

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        return [node for tree in (self._tree, *self._doctests) for node in ast.walk(tree)]

    @cached_property
    def _rebound(self) -> set[str]:
        return {name for node in self._nodes if type(node) is ast.Global for name in node.names}

    @cached_property
    def _patched(self) -> set[str]:
        """The names of which an attribute is assigned."""
        targets = (node for node in self._nodes if type(node) is ast.Attribute)
        owners = (node.value for node in targets if type(node.ctx) is not ast.Load)
        return {owner.id for owner in owners if isinstance(owner, ast.Name)}

    @cached_property
    def _changed(self) -> set[str]:
        return changed_names(self._nodes)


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


def _members(module: str) -> list[str]:
    return [*MODULES[module], *CONSTANTS.get(module, "").split()]


def _split(statement: ast.stmt) -> list[ast.stmt]:
    """An import as one statement for each name."""
    match statement:
        case ast.Import(aliases):
            return [ast.Import([alias]) for alias in aliases]
        case ast.ImportFrom("typing", [ast.alias("*")], 0):
            return []
        case ast.ImportFrom(str(module), [ast.alias("*")], 0) if module in MODULES:
            members = vars(import_module(module))
            names = members.get("__all__") or [name for name in members if name[0] != "_"]
            return [ast.ImportFrom(module, [ast.alias(name)], 0) for name in names]
        case ast.ImportFrom(module, aliases, level):
            return [ast.ImportFrom(module, [alias], level) for alias in aliases]
    return [statement]


def _unparsed(statement: ast.stmt) -> str:
    if isinstance(statement, _SCOPES) and ast.get_docstring(statement, clean=False) is not None:
        statement = copy(statement)
        statement.body = [ast.Expr(ast.Constant("")), *statement.body[1:]]
    return ast.unparse(statement)
