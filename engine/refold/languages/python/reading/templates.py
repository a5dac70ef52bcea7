"""Reads a call or an attribute as the primitive that is written so.

`date.with_day` has the template `{0.}.replace(day={1})`. So `due.replace(day=1)` is that primitive,
with the arguments `due` and `1`.
"""

import ast
import re
from collections.abc import Callable
from functools import cache

from refold.languages.python.nodes import last_name
from refold.primitives.registry import BUILTINS

Outside = Callable[[ast.expr], str | None]
"""Gives the full name of something imported or built in."""

_HOLE = re.compile(r"\{(\d)[.*]?\}")
_NAME = re.compile(r"@([\w.]+)")


def primitive_for(
    node: ast.Call | ast.Attribute, outside: Outside
) -> tuple[str, list[ast.expr]] | None:
    """The primitive's name and its arguments, if the template of just one fits."""
    callee = node.func if isinstance(node, ast.Call) else node
    word = (outside(callee) or last_name(callee)).rpartition(".")[2]
    found = []
    for name, pattern in _patterns(word):
        holes: dict[int, ast.expr] = {}
        if _fits(pattern, node, holes, outside):
            found.append((name, [holes[position] for position in sorted(holes)]))
    return found[0] if len(found) == 1 else None


@cache
def _patterns(word: str) -> list[tuple[str, ast.expr]]:
    """The templates with this word and each argument once. A hole is `_0`, a name `_["len"]`."""
    patterns = []
    for name, primitive in BUILTINS.items():
        if "." not in name or not primitive.python:
            continue
        for template, arity in zip(primitive.python.templates, primitive.arity, strict=False):
            has_a_loop = "$" in template or "key={" in template
            if word in template and not has_a_loop and len(_HOLE.findall(template)) == arity:
                code = _NAME.sub(r"_['\1']", _HOLE.sub(r"_\1", template))
                patterns.append((name, ast.parse(code, mode="eval").body))
    return patterns


def _fits(pattern: object, node: object, holes: dict[int, ast.expr], outside: Outside) -> bool:
    """Whether the node is the pattern, with something for each hole. That is added to `holes`."""
    match pattern, node:
        case ast.Name(hole), ast.expr() as argument if hole[1:].isdigit():
            holes[int(hole[1:])] = argument
            return not isinstance(argument, ast.Starred)
        case ast.Subscript(ast.Name("_"), ast.Constant(name)), ast.expr() as named:
            return outside(named) == name
        case ast.AST() as tree, ast.AST() if type(pattern) is type(node):
            fields = ((own, getattr(node, field, None)) for field, own in ast.iter_fields(tree))
            return all(_fits(own, other, holes, outside) for own, other in fields)
        case list() as parts, list() as others if len(parts) == len(others):
            return all(_fits(*pair, holes, outside) for pair in zip(parts, others, strict=True))
    return type(pattern) is type(node) and pattern == node
