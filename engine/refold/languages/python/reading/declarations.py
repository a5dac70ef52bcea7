"""What a file declares at its top level: records, functions, constants and imports."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator

from refold.languages.python.interface import CLASS_SYMBOLS
from refold.languages.python.nodes import (
    Def,
    Import,
    bound_names,
    imported,
    last_name,
    scope_statements,
)
from refold.languages.python.reading.classes import CACHES, Declarer
from refold.languages.python.reading.namespace import Exports, Namespace
from refold.languages.python.reading.records import tuple_record
from refold.primitives.registry import BUILTINS
from refold.terms.library_values import LIBRARY_CLASSES

_BUILT_IN_FUNCTIONS = [name for name in vars(builtins) if name.islower() and name[0] != "_"]


def namespace_of(tree: ast.Module, exports: Exports = lambda _: ()) -> Namespace:
    """The file's names. Each means what the last statement that binds it says, if that is sure.

    It is not sure for a class or a constant that is bound twice, or for a function that is
    defined in two branches of an `if`. Such a name means nothing.
    """
    names = Namespace(bound=Counter(bound_names(tree.body)))
    names.bases = frozenset(_bases(tree))
    declarer = Declarer(names, names)
    names.symbols = {*BUILTINS, *CLASS_SYMBOLS, *LIBRARY_CLASSES.values(), "None"}
    unconditional = set(tree.body)
    for statement in scope_statements(tree.body):
        if importing := names.as_import(statement):
            _import(importing, names, exports)
            continue
        for name in bound_names([statement]):
            names.forget(name)
        if isinstance(statement, Def):
            names.functions[statement.name] = statement
        match statement:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                is_sure = statement in unconditional or names.bound[name] == 1
                if is_sure and CACHES.issuperset(names.decorators(statement)):
                    names.declarations[name] = declarer.function(statement, name)
            case ast.ClassDef(name) if names.bound[name] == 1:
                names.classes[name] = statement
                declarer.declare_class(statement)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value and names.bound[name] == 1 and statement in unconditional
            ):
                if record := tuple_record(value, names):
                    names.tuples[name] = value
                    declarer.declare_record(name, record)
                else:
                    names.constants[name] = value
    return names


def _bases(tree: ast.Module) -> Iterator[str]:
    for statement in scope_statements(tree.body):
        for base in statement.bases if isinstance(statement, ast.ClassDef) else ():
            yield last_name(base.value if isinstance(base, ast.Subscript) else base)


def _import(statement: Import, names: Namespace, exports: Exports) -> None:
    for name, target in imported(statement):
        if name != "*":
            names.forget(name)
            names.imports[name] = target
            continue
        assert isinstance(statement, ast.ImportFrom)
        exported = exports(statement)
        if exported is None:  # as with `from numpy import *`, which hides `sum`
            names.bound.update(_BUILT_IN_FUNCTIONS)
        for own in exported or ():
            names.forget(own)
            names.bound[own] = max(1, names.bound[own])
            names.imports[own] = target.removesuffix("*") + own
