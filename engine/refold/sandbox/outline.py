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
from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from refold.sandbox.changes import is_immutable
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.instrumentation.statements import is_bare_class
from refold.sandbox.library.known import CONSTANTS, MODULES
from refold.sandbox.piece import Piece


class Outline:
    """The top level of one file."""

    def __init__(
        self,
        tree: ast.Module,
        hidden_modules: Collection[str] = (),
        examples: Iterable[Piece] = (),
        piece_of: Callable[[ast.stmt], Piece] = Piece,
    ) -> None:
        """Hidden modules are the standard ones that a file of the workspace may stand in for.

        `examples` is the code outside the tree that may change its constants, such as doctests.
        """
        self._hidden_modules = hidden_modules
        self._pieces = [part for statement in tree.body for part in piece_of(statement).parts]
        self._all_code = [*self._pieces, *examples]
        self._bound = Counter(name for piece in self._pieces for name in piece.bound)
        self._places = {
            name: place for place, piece in enumerate(self._pieces) for name in piece.bound
        }

    def excerpt(self, name: str, also: Iterable[str] = ()) -> Excerpt | None:
        """A top-level function, with what it and some further names need.

        None if the name may stand for something else, or an `import *` may hide anything.
        """
        if not self._is_bound_once(name) or "*" in self._bound:
            return None
        home = self._places[name]
        function = self._pieces[home]
        if not isinstance(function.node, ast.FunctionDef) or function.code is None:
            return None
        needed, unknown = self._needed([*function.used, *also], {home})
        before = (self._pieces[place].code or "" for place in needed if place < home)
        after = (self._pieces[place].code or "" for place in needed if place > home)
        return Excerpt(name, function.code, tuple(before), tuple(after), unknown)

    def binds(self, name: str) -> bool:
        return name in self._bound

    def _needed(self, names: list[str], given: set[int]) -> tuple[list[int], tuple[str, ...]]:
        """The places of the statements that define these names, and the built-ins that are lost."""
        needed, unknown = set(given), set()
        for name in names:  # which grows
            place = self._places.get(name)
            if place in needed:
                continue
            if place is not None and self._is_settled(name):
                needed.add(place)
                names += self._pieces[place].used
            elif (place is not None or name in self._rebound) and hasattr(builtins, name):
                unknown.add(name)
        return sorted(needed), tuple(sorted(unknown))

    def _is_bound_once(self, name: str) -> bool:
        return self._bound[name] == 1 and name not in self._rebound

    def _is_settled(self, name: str) -> bool:
        piece = self._pieces[self._places[name]]
        return (
            self._is_bound_once(name) and self._keeps_value(name, piece) and piece.can_be_evaluated
        )

    def _keeps_value(self, name: str, piece: Piece) -> bool:
        match piece.node:
            case ast.Assign(_, value) | ast.AnnAssign(_, _, ast.expr() as value):
                return is_immutable(value) or name not in self._changed
            case ast.Import([alias]):
                return self._is_known(alias.name) and name not in self._patched
            case ast.ImportFrom(str(module), [alias], 0) if self._is_known(module):
                return alias.name in (*MODULES[module], *CONSTANTS.get(module, "").split())
            case ast.ClassDef() as node:
                return is_bare_class(node)
            case ast.FunctionDef():
                return name not in self._patched and not piece.is_unfinished
        return False

    def _is_known(self, module: str) -> bool:
        return module in MODULES and module.partition(".")[0] not in self._hidden_modules

    @cached_property
    def _rebound(self) -> set[str]:
        return {name for piece in self._all_code for name in piece.rebound}

    @cached_property
    def _patched(self) -> set[str]:
        return {name for piece in self._all_code for name in piece.patched}

    @cached_property
    def _changed(self) -> set[str]:
        return {name for piece in self._all_code for name in piece.changed}
