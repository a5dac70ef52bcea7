"""Names for the common function and for its parameters, from the words that the code uses."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile

from refold.languages.python.nodes import dotted, last_name
from refold.refactoring.holes import Hole, Kind
from refold.refactoring.parts import Part

_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|\d+")
_FILLERS = {"as", "at", "by", "do", "from", "get", "in", "is", "of", "on", "set", "to", "with"}
_LONGEST = 32
_TESTS = ast.Compare, ast.BoolOp
_FIRST_ARGUMENTS = {"endswith": "suffix", "get": "key", "startswith": "prefix"}
_FIRST_ARGUMENTS |= dict.fromkeys(["partition", "rpartition", "rsplit", "split"], "separator")


def function_name(left: str, right: str) -> str:
    """`_read_header` for `read_short_header` and `read_long_header`, else `_left_or_right`."""
    ours, theirs = _words(left), _words(right)
    start, end = _same_at_start(ours, theirs), _same_at_start(ours[::-1], theirs[::-1])
    common = _common_words(left, right)
    if ours == theirs:
        words = ["common", *ours]
    elif not _FILLERS.issuperset(common):
        words = common[:-1] if common[-1] in _FILLERS else common
    else:
        words = [*ours[: len(ours) - end], "or", *theirs[start:]]
        words = words if len("_".join(words)) <= _LONGEST else ["common", *ours]
    return "_".join(["", *words])


def flag_name(own: str, other: str) -> str:
    """For the function that passes `True`."""
    for mine, theirs in zip(own.split(".")[::-1], other.split(".")[::-1], strict=False):
        if special := [word for word in _words(mine) if word not in {*_words(theirs), *_FILLERS}]:
            return "_".join(["is", *special[:2]])
    return "extended"


def parameter_names(hole: Hole) -> list[str]:
    """The best first."""
    left, right = hole.site.parts
    common = "_".join(word for word in _common_words(_name(left), _name(right)) if len(word) > 1)
    found = [common] if common.isidentifier() and common not in _FILLERS else []
    if hole.kind is Kind.VALUE:
        wishes = [*found, *_roles(left), "value", "item", "other"]
    else:
        found = found if isinstance(left.node, ast.Call) else [f"get_{name}" for name in found]
        wishes = [*found, *_actions(hole), "compute", "function"]
    return [name for name in wishes if len(name) <= _LONGEST]


def _actions(hole: Hole) -> Iterator[str]:
    left, right = hole.site.parts
    above = left.above and left.above.node
    if hole.kind is Kind.OPERATOR and isinstance(left.node, ast.Compare):
        yield "compare"
    elif getattr(above, "test", None) is left.node or isinstance(left.node, _TESTS):
        yield from ("condition", "accepts")
    elif any(left is a.parts[0] or right is a.parts[1] for a in hole.site.below):
        yield "transform"
    elif isinstance(left.node, ast.BinOp | ast.AugAssign):
        is_unary = len(hole.arguments) + len(hole.variables) == 1
        yield from ("transform",) if is_unary else ("combine", "operation")
    elif isinstance(left.node, ast.Attribute | ast.Subscript) and isinstance(above, ast.Compare):
        yield "key"
    elif isinstance(above, ast.Expr):
        yield "action"
    yield from (f"get_{role}" for role in _roles(left) if not role.startswith("initial"))


def _roles(part: Part) -> Iterator[str]:
    """What the place of an expression says about it."""
    assert part.above is not None
    node = part.node
    is_text = isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", 0), str)
    is_raised = any(isinstance(above.node, ast.Raise) for above in part.ancestors())
    match part.above.node:
        case ast.Call(called) if called is node:
            is_class = _name(part).lstrip("_")[:2].istitle() and not _name(part).isupper()
            yield "error" if is_raised else "factory" if is_class else "function"
        case ast.Call(ast.Attribute(attr=method), [first, *_]) if (
            first is node and method in _FIRST_ARGUMENTS
        ):
            yield _FIRST_ARGUMENTS[method]
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, kind]) if kind is node:
            yield "kind"
        case ast.Call(keywords=keywords):
            yield from (k.arg for k in keywords if k.value is node and k.arg)
        case ast.Assign([target]) | ast.AnnAssign(target) if name := dotted(target):
            own = name.rpartition(".")[2].strip("_")
            yield from ("initial", f"initial_{own}") if isinstance(target, ast.Name) else (own,)
        case ast.Try():
            yield "errors"
        case ast.For(iter=items) if items is node:
            yield "items"
        case ast.Subscript(slice=index) if index is node:
            yield "key" if is_text else "index"
        case ast.Compare(ops=[operator]):
            is_order = isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
            yield "limit" if is_order else "expected"
        case ast.Return():
            yield from ("result", "default")
        case ast.BinOp(template, ast.Mod()) if template is node and is_text:
            yield "template"
        case ast.BinOp(op=ast.Mult()) if not is_text:
            yield "factor"
    if is_text:
        yield from ("message",) * is_raised
        yield from ("text", "label")


def _name(part: Part) -> str:
    """Of a variable or an attribute, or of what a call calls."""
    return last_name(getattr(part.node, "func", part.node))


def _same_at_start(ours: list[str], theirs: list[str]) -> int:
    pairs = zip(ours, theirs, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _common_words(left: str, right: str) -> list[str]:
    return [word for word in dict.fromkeys(_words(left)) if word in _words(right)]


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name.rpartition(".")[2])]
