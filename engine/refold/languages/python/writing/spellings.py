"""How each call is written: that of a primitive, and those that only the Python writer makes.

`Python.templates`, in `primitives/primitive.py`, explains the marks in a template.
"""

import ast
import builtins
import re
from functools import cache

from refold.languages.precedence import INFIX, Precedence
from refold.languages.python.interface import BINARY
from refold.languages.python.writing.constructs import Py
from refold.primitives.registry import BUILTINS
from refold.terms.term import Head, Op

SUBMODULES = ("urllib.parse",)
"""Those that are not loaded with their package, as `os.path` is."""

_OWN_ITERATORS = {
    ("accumulate", 2): "@itertools.accumulate({0*}, {1})",
    ("combinations", 2): "@itertools.combinations({0*}, {1})",
    ("combinations_with_replacement", 2): "@itertools.combinations_with_replacement({0*}, {1})",
    ("dropwhile", 2): "@itertools.dropwhile({0}, {1*})",
    ("groupby", 1): "@itertools.groupby({0*})",
    ("groupby", 2): "@itertools.groupby({0*}, key={1})",
    ("permutations", 1): "@itertools.permutations({0*})",
    ("permutations", 2): "@itertools.permutations({0*}, {1})",
    ("pairwise", 1): "@itertools.pairwise({0*})",
    ("takewhile", 2): "@itertools.takewhile({0}, {1*})",
}
_OWN: dict[tuple[str, int], str] = {
    **_OWN_ITERATORS,
    (Py.DRAINED, 1): "@list({0*})",
    (Py.COUNTER, 1): "@collections.Counter({0*})",
    ("iter", 1): "@iter({0*})",
    ("max or else", 2): "@max({0*}, default={1})",
    ("min or else", 2): "@min({0*}, default={1})",
    ("next", 1): "@next({0*})",
    ("next", 2): "@next({0*}, {1})",
    ("setdefault", 2): "{0.}.setdefault({1}, [])",
}
"""By name and number of arguments."""


def spelling(name: str, arity: int) -> str:
    """The template for a call."""
    if own := _OWN.get((name, arity)):
        return own
    primitive = BUILTINS[name]
    python, position = primitive.python, arity - primitive.arity[0]
    assert python is not None  # `expansions.py` has spelled the others out
    if 0 <= position < len(python.templates):
        return python.templates[position]
    holes = [f"{{{number}}}" for number in range(arity)]
    if python.owner == "method":
        return f"{{0.}}.{primitive.short_name}({', '.join(holes[1:])})"
    function = f"{python.owner}.{primitive.short_name}".removeprefix("builtins.")
    return f"@{function}({', '.join(holes)})"


@cache
def precedence(template: str) -> Precedence:
    """How tightly the expression of a template binds."""
    code = re.sub(r"\{\d[.*r]?\}|[@$]", "_", template)
    match ast.parse(code, mode="eval").body:
        case ast.BinOp(op=op):
            head = BINARY.get(type(op).__name__)
            return INFIX[head] if isinstance(head, Op) else Precedence.UNION
        case ast.Compare():
            return Precedence.COMPARISON
        case ast.UnaryOp(op):
            return Precedence.NOT if isinstance(op, ast.Not) else Precedence.SIGN
        case ast.BoolOp(op):
            return Precedence.AND if isinstance(op, ast.And) else Precedence.OR
        case ast.IfExp():
            return Precedence.CHOICE
    return Precedence.ATOM


@cache
def repeated_arguments(head: Head | None, arity: int) -> list[int]:
    """The positions of the arguments that a call's template has more than once."""
    primitive = BUILTINS.get(head) if isinstance(head, str) else None
    if not (primitive and primitive.python and arity in primitive.arity):
        return []
    holes = re.findall(r"\{(\d)[.*r]?\}", spelling(str(head), arity))
    return [position for position in range(arity) if holes.count(str(position)) > 1]


def is_lazy(name: str, arity: int) -> bool:
    """Whether the call is a list in a term, and only iterable in Python."""
    python = BUILTINS[name].python if name in BUILTINS else None
    return (name, arity) in _OWN_ITERATORS or bool(python and python.is_lazy)


def module_and_member(name: str) -> tuple[str, str]:
    """The standard module that a dotted name starts with, and the rest, which may be empty."""
    module = next((own for own in SUBMODULES if f"{name}.".startswith(f"{own}.")), None)
    module = module or name.partition(".")[0]
    return module, name[len(module) + 1 :]


def _modules() -> frozenset[str]:
    spelled = (spelling(name, own.arity[0]) for name, own in BUILTINS.items() if own.python)
    owners = re.findall(r"@(\w+)\.", " ".join([*spelled, *_OWN.values()]))
    return frozenset({*owners, "operator", "string", "typing"} - vars(builtins).keys())


MODULES = _modules()
"""The standard modules that a body may import."""
