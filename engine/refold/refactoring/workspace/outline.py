"""The functions of a file, each with what one quick pass over it can tell."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock
from zlib import crc32

from cachetools import LRUCache, cached

from refold.languages.python.nodes import Def, code_of, last_line, last_name
from refold.languages.python.source import Source
from refold.languages.source import Span
from refold.refactoring.text import end_of_comments

MAX_NODES = 3_000
MAX_DEPTH = 80

_FIELDS_WITHOUT_NODES = {
    "ctx",
    "op",
    "ops",
    "id",
    "attr",
    "name",
    "names",
    "arg",
    "kind",
    "type_comment",
}
_BLOCKS = ast.stmt, ast.ExceptHandler, ast.match_case


@dataclass(frozen=True)
class Digest:
    """What one quick pass over a function's body tells."""

    features: tuple[int, ...]
    """Hashes. Functions that are alike share many. They are the same in any process."""
    size: int
    depth: int
    names: frozenset[str]
    """The names that it mentions, and the attributes, each after a dot."""
    changes: frozenset[str]
    """The global names and the attributes that it assigns or deletes."""

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_NODES or self.depth > MAX_DEPTH


@dataclass(frozen=True, eq=False)
class Outlined:
    """A function or a method, as the outline of its file lists it."""

    name: str
    """Its name after those of its classes, as in `Stack.push`."""
    node: Def
    around: tuple[ast.stmt, ...]
    """The statements that it is in, from the outermost."""
    text: str
    digest: Digest

    @property
    def top(self) -> ast.stmt:
        """The top-level statement that holds it, which may be itself."""
        return (*self.around, self.node)[0]

    @property
    def owner(self) -> ast.ClassDef | None:
        """The innermost class around it."""
        return next((s for s in reversed(self.around) if isinstance(s, ast.ClassDef)), None)


def outline(source: Source) -> list[Outlined]:
    """A file's functions and methods, but not those inside functions."""
    found = []
    for node, around in _definitions(source.tree):
        lines = Span(source.offset(node.lineno), source.end_of_line(last_line(node)))
        text = source.text[lines.start : end_of_comments(source.text, lines)]
        digest = _digest(node, text)
        classes = [statement.name for statement in around if isinstance(statement, ast.ClassDef)]
        found.append(Outlined(".".join([*classes, node.name]), node, around, text, digest))
    return found


def _definitions(module: ast.Module) -> Iterator[tuple[Def, tuple[ast.stmt, ...]]]:
    stack: list[tuple[ast.AST, tuple[ast.stmt, ...]]] = [(s, ()) for s in reversed(module.body)]
    while stack:
        node, around = stack.pop()
        if isinstance(node, Def):
            yield node, around
        else:
            if isinstance(node, ast.stmt):
                around += (node,)
            inner = [child for child in ast.iter_child_nodes(node) if isinstance(child, _BLOCKS)]
            stack += [(child, around) for child in reversed(inner)]


# An edit leaves all but one as they were.
@cached(LRUCache(2_048), key=lambda _, text: text, lock=Lock())
def _digest(function: Def, text: str) -> Digest:
    """A function's digest. `text` is only the key of the cache.

    Each statement gives three features: its shape, its shape with its constants and attributes, and
    its place after the two statements before it. Each call gives one more.
    """
    features: list[str] = []
    skeleton = ["", ""]
    names: set[str] = set()
    changes: set[str] = set()
    size = deepest = 0
    statements: list[tuple[ast.AST, int]] = [(s, 0) for s in reversed(code_of(function))]
    while statements:
        statement, depth = statements.pop()
        nodes, inner, height = _own_nodes(statement)
        statements += [(child, depth + 1) for child in reversed(inner)]
        words = []
        for node in nodes:
            if type(node) is ast.Name:
                names.add(node.id)
            elif type(node) is ast.Constant:
                words.append(node.value if type(node.value) is str else type(node.value).__name__)
            elif type(node) is ast.Attribute:
                words.append(f".{node.attr}")
                names.add(words[-1])
                if type(node.ctx) is not ast.Load:
                    changes.add(words[-1])
            elif type(node) is ast.Call:
                features.append(f"{last_name(node.func)}({len(node.args)})")
            elif type(node) is ast.Global:
                changes.update(node.names)
        shape = " ".join([type(node).__name__ for node in nodes])
        skeleton.append(f"{depth}{type(statement).__name__}")
        features += shape, f"{shape}:{words}", "/".join(skeleton[-3:])
        size, deepest = size + len(nodes), max(deepest, depth + height)
    hashed = {crc32(ascii(feature).encode()) for feature in (*features, skeleton)}
    return Digest(tuple(sorted(hashed)), size, deepest, frozenset(names), frozenset(changes))


def _own_nodes(statement: ast.AST) -> tuple[list[ast.AST], Sequence[ast.AST], int]:
    """A statement's nodes outside its blocks, the statements of those blocks, and its height."""
    children = _children([statement])
    inner = [node for node in children if isinstance(node, _BLOCKS)]
    level = [node for node in children if not isinstance(node, _BLOCKS)]
    nodes, height = [statement], 1
    while level:
        nodes += level
        height += 1
        level = _children(level)
    return nodes, inner, height


def _children(nodes: list[ast.AST]) -> list[ast.AST]:
    """The nodes directly below some nodes, without operators and contexts."""
    values: list[object] = []
    for node in nodes:
        node_class: type = type(node)
        for field in _node_fields(node_class):
            value = getattr(node, field)
            if type(value) is list:
                values += value
            else:
                values.append(value)
    return [value for value in values if isinstance(value, ast.AST)]


@cache
def _node_fields(node_class: type) -> list[str]:
    assert issubclass(node_class, ast.AST)
    if node_class is ast.Constant:
        return []
    return [field for field in node_class._fields if field not in _FIELDS_WITHOUT_NODES]
