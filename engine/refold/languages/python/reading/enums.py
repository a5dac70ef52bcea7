"""Enums whose members are literals or `auto()`. Each member is a constructor without fields."""

import ast
from dataclasses import dataclass

from refold.languages.python.nodes import Def
from refold.languages.python.reading.namespace import Namespace
from refold.terms.term import Term
from refold.terms.values import Refused, from_python

_BASES = {
    ("enum.Enum",): ("Enum",),
    ("enum.IntEnum",): ("IntEnum",),
    ("enum.StrEnum",): ("StrEnum",),
    ("int", "enum.Enum"): ("Enum", "int"),
    ("str", "enum.Enum"): ("Enum", "str"),
}
_HARMLESS_SPECIALS = {"__str__", "__repr__"}


@dataclass(frozen=True)
class Enumeration:
    bases: tuple[str, ...]
    """The class in `enum`, and then any built-in class that is mixed in."""
    values: dict[str, Term]
    """By the name of each member."""


def enumeration(node: ast.ClassDef, names: Namespace) -> Enumeration | None:
    """None unless the class is such an enum, with no two names for a member."""
    bases = _BASES.get(tuple(names.outside(base) or "" for base in node.bases))
    if bases is None or node.keywords or not {"enum.unique"}.issuperset(names.decorators(node)):
        return None
    values: dict[str, object] = {}
    try:
        for statement in node.body:
            match statement:
                case ast.Assign([ast.Name(name)], value) if name[0] != "_" and name not in values:
                    values[name] = _value(name, value, values, bases, names)
                case ast.Expr(ast.Constant()):
                    pass
                case _ if not _is_harmless_method(statement):
                    return None
        if not values or len(set(values.values())) < len(values) or not _fit(values, bases):
            return None
        return Enumeration(bases, {name: from_python(value) for name, value in values.items()})
    except (ValueError, TypeError, RecursionError, Refused):
        return None


def _value(
    name: str, node: ast.expr, earlier: dict[str, object], bases: tuple[str, ...], names: Namespace
) -> object:
    if not (isinstance(node, ast.Call) and names.outside(node.func) == "enum.auto"):
        return ast.literal_eval(node)
    if bases == ("StrEnum",):
        return name.lower()
    numbers = [value for value in earlier.values() if type(value) is int]
    if len(numbers) < len(earlier) or numbers != sorted(numbers):
        raise ValueError  # where versions of Python differ
    return max(numbers, default=0) + 1


def _fit(values: dict[str, object], bases: tuple[str, ...]) -> bool:
    """Whether the values are of the class that is mixed in, which would otherwise convert them."""
    wanted = bases[-1].removesuffix("Enum").lower()
    return not wanted or all(type(value).__name__ == wanted for value in values.values())


def _is_harmless_method(statement: ast.stmt) -> bool:
    if not isinstance(statement, Def) or statement.name in ("name", "value"):
        return False
    return not statement.name.endswith("_") or statement.name in _HARMLESS_SPECIALS
