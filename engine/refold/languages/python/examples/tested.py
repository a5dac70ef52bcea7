"""What the tests in other files say of one function, in the form that the sandbox runs."""

import ast
from dataclasses import dataclass
from functools import lru_cache

from refold.languages.python.examples.claims import Place
from refold.languages.python.nodes import parameters_of
from refold.languages.python.source import tree_of
from refold.sandbox.changes import changed_names
from refold.sandbox.example import Example
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.outline import Outline
from refold.sandbox.piece import used_names

_GIVE_ITERATORS = {"enumerate", "filter", "iter", "itertools", "map", "reversed", "zip"}


@dataclass(frozen=True)
class Restated:
    example: Example
    place: Place
    is_shared: bool
    """Whether its test uses a list that it passes, or its call, in another example too."""


@dataclass(frozen=True)
class Tested:
    examples: tuple[Restated, ...] = ()
    unread: int = 0
    """How many more places call the function, in a way that cannot be restated."""
    touched: frozenset[str] = frozenset()
    """The names that some test may replace or change, as with `monkeypatch`."""

    def usable(self, excerpt: Excerpt, outline: Outline) -> list[Restated]:
        """Those that mean the same in the function's file, and without the rest of their test."""
        texts = excerpt.function, *excerpt.before, *excerpt.after
        needed = (name for text in texts for name in _names_in(text))
        if any(name in self.touched and outline.binds(name) for name in needed):
            return []
        usable = []
        for own in self.examples:
            built_ins = _names_in(own.example.code) - {excerpt.name}
            is_alone = not (own.is_shared and _may_leave_a_trace(excerpt.function))
            if is_alone and not any(map(outline.binds, built_ins)):
                usable.append(own)
        return usable


@lru_cache(maxsize=8192)
def _names_in(code: str) -> frozenset[str]:
    return frozenset(used_names(tree_of(code)))


@lru_cache(maxsize=1024)
def _may_leave_a_trace(code: str) -> bool:
    """Whether a function may change an argument, or give an iterator, which is used up."""
    (function,) = tree_of(code).body
    assert isinstance(function, ast.FunctionDef)
    nodes = list(ast.walk(function))
    changed = changed_names(nodes)
    changed.update(ast.unparse(own.target) for own in nodes if isinstance(own, ast.AugAssign))
    if any(parameter.arg in changed for parameter in parameters_of(function.args)):
        return True
    for node in nodes:
        match node:
            case ast.Yield() | ast.YieldFrom() | ast.Return(ast.GeneratorExp()):
                return True
            case ast.Return(ast.Call(ast.Name(name) | ast.Attribute(ast.Name(name)))):
                if name in _GIVE_ITERATORS:
                    return True
    return False
