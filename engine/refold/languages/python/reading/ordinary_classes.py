"""Ordinary classes as records. An instance is known by the arguments that it was made from.

    class Basket:                               the record Basket(prices, rate)
        def __init__(self, prices, rate):
            self._prices = prices               whose field `prices` is the attribute `_prices`,
            self.factor = 1 + rate              and whose `factor` is worked out, like a property

That holds only while nothing changes the instance. A method that may do so is never read.
"""

import ast
from collections import Counter

from refold.languages.python.interface import CHECKED, Role
from refold.languages.python.nodes import Def, bound_names, defaults_of, parameters_of
from refold.languages.python.reading.changes import MUTATORS
from refold.languages.python.reading.namespace import Record

_STATEMENTS = ast.Assign | ast.AnnAssign | ast.If | ast.Raise | ast.Assert | ast.Pass


def ordinary_record(node: ast.ClassDef) -> Record | None:
    """The record, if its `__init__` does no more than check its arguments and set attributes."""
    initialiser = initialiser_of(node)
    if initialiser is None:
        return Record(Role.CLASS, ())
    args = initialiser.args
    if args.vararg or args.kwarg or not only_stores(initialiser):
        return None
    stores = Counter(attributes_set(initialiser))
    if not stores.keys().isdisjoint(own.name for own in node.body if isinstance(own, Def)):
        return None  # it goes through a property
    parameters = [parameter.arg for parameter in parameters_of(args)][1:]
    unchanged = set(parameters) - set(bound_names(initialiser.body))
    stored: dict[str, str] = {}
    options: tuple[str, ...] = ()
    for statement in initialiser.body:
        match _store(statement):
            case attribute, ast.Name(name) if name in unchanged and stores[attribute] == 1:
                stored.setdefault(name, attribute)
            case _ if not _cannot_fail(statement):
                options = (CHECKED,)
    keyword_only = tuple(parameter.arg for parameter in args.kwonlyargs)
    return Record(Role.CLASS, tuple(parameters), defaults_of(args), keyword_only, options, stored)


def initialiser_of(node: ast.ClassDef) -> ast.FunctionDef | None:
    found = [m for m in node.body if isinstance(m, ast.FunctionDef) and m.name == "__init__"]
    return found[-1] if found else None


def attributes_set(function: Def) -> list[str]:
    """The attributes that it assigns to or deletes, of any object, once for each time."""
    attributes = (node for node in ast.walk(function) if isinstance(node, ast.Attribute))
    return [node.attr for node in attributes if not isinstance(node.ctx, ast.Load)]


def only_stores(initialiser: ast.FunctionDef) -> bool:
    """Whether it changes no argument, and hands the new object to nothing else."""
    if [parameter.arg for parameter in parameters_of(initialiser.args)][:1] != ["self"]:
        return False
    uses, as_owner = 0, 0
    for node in (part for statement in initialiser.body for part in ast.walk(statement)):
        match node:
            case ast.Expr(ast.Constant()):
                pass
            case ast.stmt() if not isinstance(node, _STATEMENTS):
                return False
            case ast.Call(ast.Attribute(owner, name)) if name in MUTATORS or _is_self(owner):
                return False
            case ast.Attribute(owner) if _is_self(owner):
                as_owner += 1
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                return False
            case ast.Name("self"):
                uses += 1
    return uses == as_owner


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id == "self"


def _store(statement: ast.stmt) -> tuple[str, ast.expr] | None:
    """The attribute and its value, if the statement sets one."""
    match statement:
        case ast.Assign([ast.Attribute(_, name)], value):
            return name, value
        case ast.AnnAssign(ast.Attribute(_, name), _, ast.expr() as value):
            return name, value
    return None


def _cannot_fail(statement: ast.stmt) -> bool:
    match _store(statement):
        case _, ast.Constant() | ast.List([]) | ast.Dict([]):
            return True
    return isinstance(statement, ast.Expr | ast.Pass)
