"""The pure functions of a file, which a stub may call or be adapted from.

A function is pure if the sandbox knows all that it and its helpers use, and none of them prints or
is unfinished. Nothing is run to find that out.
"""

import ast
from dataclasses import dataclass
from functools import cache, lru_cache

from refold.budget import Budget
from refold.languages.python.nodes import Import, is_test, modules
from refold.languages.python.reading.holes import holes_in
from refold.languages.python.reading.importers import is_for_tests
from refold.languages.python.reading.stubs import is_empty
from refold.languages.python.source import tree_of
from refold.sandbox.evaluator import Evaluator
from refold.sandbox.excerpt import Excerpt
from refold.sandbox.library.known import MODULES
from refold.sandbox.outline import Outline
from refold.sandbox.piece import used_names
from refold.synthesis.words.description import Description

_MOST_LINES = 120


@dataclass(frozen=True)
class PureFunction:
    """It holds no place in its file, so it stays equal while the rest of the file is edited."""

    path: str
    excerpt: Excerpt
    parameters: tuple[str, ...]
    """Those that it takes by position."""
    required: int
    """How many of them have no default."""
    hints: tuple[str, ...]
    """The outermost name of each one's annotation, and then of the result's. Empty for none."""
    words: tuple[tuple[str, float], ...]
    """The stems of its name and its docstring, with their weights."""

    @property
    def name(self) -> str:
        return self.excerpt.name

    @property
    def text(self) -> str:
        """Its definition, among those that it needs."""
        return _whole(self.excerpt)


def pure_functions(path: str, tree: ast.Module) -> tuple[PureFunction, ...]:
    """Those at the top level. A file of tests has none."""
    if is_for_tests(path):
        return ()
    outline = Outline(tree)
    nodes = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    return tuple(filter(None, (_pure_function(path, node, outline) for node in nodes)))


def _pure_function(path: str, node: ast.FunctionDef, outline: Outline) -> PureFunction | None:
    args = node.args
    positional = [*args.posonlyargs, *args.args]
    is_long = (node.end_lineno or 0) - node.body[-1].lineno > _MOST_LINES
    if not positional or None in args.kw_defaults or is_test(node) or is_long:
        return None
    excerpt = outline.excerpt(node.name)
    if excerpt is None or not _is_pure(excerpt):
        return None
    description = Description(node.name, docstring=ast.get_docstring(node) or "")
    return PureFunction(
        path,
        excerpt,
        tuple(arg.arg for arg in positional),
        len(positional) - len(args.defaults),
        tuple(map(_outermost, [*(arg.annotation for arg in positional), node.returns])),
        tuple(description.words().items()),
    )


def free_names(node: ast.AST) -> set[str]:
    """The names that code reads, and binds nowhere."""
    return used_names(node) - local_names(node)


def local_names(node: ast.AST) -> set[str]:
    """The names that code binds, in any of its scopes."""
    found = set()
    for part in ast.walk(node):
        match part:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                found.add(name)
            case ast.alias(name, alias):
                found.add(alias or name.partition(".")[0])
            case _ if part is not node:
                found.add(getattr(part, "name", None) or getattr(part, "rest", None) or "")
    return found - {""}


@lru_cache(maxsize=4_096)
def _is_pure(excerpt: Excerpt) -> bool:
    tree = tree_of(_whole(excerpt))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and (is_empty(node) or holes_in(node)):
            return False
        if isinstance(node, Import) and not MODULES.keys() >= set(modules(node)):
            return False
        if isinstance(node, ast.Global):
            return False
    defined = {name for one in tree.body for name in _defined_by(one)}
    needed = set().union(*map(free_names, tree.body)) - defined
    if not needed <= _built_in() - {*excerpt.unknown}:
        return False
    return Evaluator(excerpt, Budget()).load().refusal is None


def _whole(excerpt: Excerpt) -> str:
    return "\n".join([*excerpt.before, excerpt.function, *excerpt.after])


def _defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    return local_names(statement)


@cache
def _built_in() -> frozenset[str]:
    known = Evaluator(Excerpt("f", "def f(): pass"), Budget()).library.builtins
    return frozenset(known) - {"print", "NotImplementedError"}


def _outermost(annotation: ast.expr | None) -> str:
    node = annotation.value if isinstance(annotation, ast.Subscript) else annotation
    return node.id if isinstance(node, ast.Name) else ""
