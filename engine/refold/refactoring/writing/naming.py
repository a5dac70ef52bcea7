"""Names for the common function and for its parameters, from the words that the code uses."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile

from refold.languages.python.nodes import dotted, last_name
from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.comparison.parts import Part

_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[A-Z]?[^\W\dA-Z_]+|\d+")
_FILLERS = {"as", "at", "by", "do", "from", "get", "in", "is", "of", "on", "set", "to", "with"}
_LONGEST = 32
_TESTS = ast.Compare, ast.BoolOp
_FIRST_ARGUMENTS = {"endswith": "suffix", "get": "key", "startswith": "prefix"}
_FIRST_ARGUMENTS |= dict.fromkeys(["partition", "rpartition", "rsplit", "split"], "separator")


def function_name(left: str, right: str) -> str:
    """The common function's name, from the words that the two names share.

    `read_short_header` and `read_long_header` give `_read_header`. `lowest` and `highest` give
    `_lowest_or_highest`.
    """
    ours, theirs = _words(left), _words(right)
    start, end = _same_at_start(ours, theirs), _same_at_start(ours[::-1], theirs[::-1])
    common = _common_words(left, right)
    if ours == theirs:
        words = ["common", *ours]
    elif not _FILLERS.issuperset(common):
        words = common[:-1] if common[-1] in _FILLERS else common
    else:
        words = [*ours[: len(ours) - end], "or", *theirs[start:]]
        if len("_".join(words)) > _LONGEST:
            words = ["common", *ours]
    return "_".join(["", *words])


def flag_name(own: str, other: str) -> str:
    """The flag's name, from the words that only the function that passes `True` has in its name."""
    for mine, theirs in zip(own.split(".")[::-1], other.split(".")[::-1], strict=False):
        special = [word for word in _words(mine) if word not in {*_words(theirs), *_FILLERS}]
        if special:
            return "_".join(["is", *special[:2]])
    return "extended"


def parameter_names(hole: Hole) -> list[str]:
    """Names for a hole's parameter, the best first."""
    left, right = hole.site.parts
    common = "_".join(word for word in _common_words(_name(left), _name(right)) if len(word) > 1)
    found = [common] if common.isidentifier() and common not in _FILLERS else []
    if hole.passing is Passing.VALUE:
        preferred = [*found, *_roles(left), "value", "item", "other"]
    else:
        if not isinstance(left.node, ast.Call):
            found = [f"get_{name}" for name in found]
        preferred = [*found, *_actions(hole), "compute", "function"]
    return [name for name in preferred if len(name) <= _LONGEST]


def _actions(hole: Hole) -> Iterator[str]:
    """Names for a hole that is called, from what it does."""
    left, right = hole.site.parts
    above = left.above and left.above.node
    if hole.passing is Passing.OPERATOR and isinstance(left.node, ast.Compare):
        yield "compare"
    elif getattr(above, "test", None) is left.node or isinstance(left.node, _TESTS):
        yield from ("condition", "accepts")
    elif any(left is a.parts[0] or right is a.parts[1] for a in hole.site.below):
        yield "transform"
    elif isinstance(left.node, ast.BinOp | ast.AugAssign):
        if len(hole.arguments) + len(hole.variables) == 1:
            yield "transform"
        else:
            yield from ("combine", "operation")
    elif isinstance(left.node, ast.Attribute | ast.Subscript) and isinstance(above, ast.Compare):
        yield "key"
    elif isinstance(above, ast.Expr):
        yield "action"
    yield from (f"get_{role}" for role in _roles(left) if not role.startswith("initial"))


def _roles(part: Part) -> Iterator[str]:
    """Names for an expression, from the place where it stands."""
    assert part.above is not None
    node = part.node
    is_text = isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", 0), str)
    is_raised = any(isinstance(above.node, ast.Raise) for above in part.ancestors())
    match part.above.node:
        case ast.Call(called) if called is node:
            if is_raised:
                yield "error"
            elif _name(part).lstrip("_")[:2].istitle() and not _name(part).isupper():  # a class
                yield "factory"
            else:
                yield "function"
        case ast.Call(ast.Attribute(attr=method), [first, *_]) if (
            first is node and method in _FIRST_ARGUMENTS
        ):
            yield _FIRST_ARGUMENTS[method]
        case ast.Call(ast.Name("isinstance" | "issubclass"), [_, classes]) if classes is node:
            yield "kind"
        case ast.Call(keywords=keywords):
            yield from (k.arg for k in keywords if k.value is node and k.arg)
        case ast.Assign([target]) | ast.AnnAssign(target) if name := dotted(target):
            own = name.rpartition(".")[2].strip("_")
            if isinstance(target, ast.Name):
                yield from ("initial", f"initial_{own}")
            else:
                yield own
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
        if is_raised:
            yield "message"
        yield from ("text", "label")


def _name(part: Part) -> str:
    """The name of a variable or an attribute, or of what a call calls."""
    return last_name(getattr(part.node, "func", part.node))


def _same_at_start(ours: list[str], theirs: list[str]) -> int:
    """The number of words that two names start with alike."""
    pairs = zip(ours, theirs, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _common_words(left: str, right: str) -> list[str]:
    return [word for word in dict.fromkeys(_words(left)) if word in _words(right)]


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name.rpartition(".")[2])]
