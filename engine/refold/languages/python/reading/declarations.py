"""What a file declares at its top level: records, functions, constants and imports."""

import ast
import builtins
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from refold.languages.python.interface import CLASS_SYMBOLS, Declared, Role
from refold.languages.python.nodes import Def, Import, bound_names, imported, scope_statements
from refold.languages.python.reading.namespace import Declaration, Exports, Namespace
from refold.languages.python.reading.records import Record, class_record, tuple_record
from refold.primitives.registry import BUILTINS
from refold.terms.library_values import LIBRARY_CLASSES
from refold.terms.program import claim

_CACHES = {"functools.cache", "functools.lru_cache"}
_BUILT_IN_FUNCTIONS = [name for name in vars(builtins) if name.islower() and name[0] != "_"]


def namespace_of(tree: ast.Module, exports: Exports = lambda _: ()) -> Namespace:
    """The file's names. Each means what the last statement that binds it says, if that is sure.

    It is not sure for a class or a constant that is bound twice, or for a function that is
    defined in two branches of an `if`. Such a name means nothing.
    """
    names = Namespace(bound=Counter(bound_names(tree.body)))
    taken = {*BUILTINS, *CLASS_SYMBOLS, *LIBRARY_CLASSES.values(), "None"}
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
            case ast.FunctionDef(name) if _CACHES.issuperset(names.decorators(statement)):
                if statement in unconditional or names.bound[name] == 1:
                    names.declarations[name] = _function(statement, name, names, taken)
            case ast.ClassDef(name) if names.bound[name] == 1:
                names.classes[name] = statement
                _declare_class(statement, names, taken)
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value and names.bound[name] == 1 and statement in unconditional
            ):
                if record := tuple_record(value, names):
                    _declare_record(name, record, names, taken)
                else:
                    names.constants[name] = value
    return names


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


def _function(node: ast.FunctionDef, name: str, names: Namespace, taken: set[str]) -> Declaration:
    args = node.args
    positional = [arg.arg for arg in (*args.posonlyargs, *args.args)]
    others = [arg.arg for arg in (args.vararg, *args.kwonlyargs) if arg]
    defaults = dict(zip(reversed(positional), reversed(args.defaults), strict=False))
    defaults |= {a.arg: d for a, d in zip(args.kwonlyargs, args.kw_defaults, strict=True) if d}
    declared = Declared(
        _symbol(node.name, taken),
        name,
        Role.FUNCTION,
        (*positional, *others),
        len(positional),
        starred=args.vararg is not None,
        is_cached=not _CACHES.isdisjoint(names.decorators(node)),
    )
    return Declaration(declared, defaults, node)


def _symbol(name: str, taken: set[str]) -> str:
    """A free symbol for a function. It is not capitalised, since only constructors are."""
    return claim([f"_{name}" if name[0].isupper() else name], taken)


def _declare_class(node: ast.ClassDef, names: Namespace, taken: set[str]) -> None:
    record = class_record(node, names)
    owner = _declare_record(node.name, record, names, taken) if record else ""
    for method in _methods(node):
        key = f"{node.name}.{method.name}"
        match names.decorators(method):
            case ["staticmethod"]:
                names.declarations[key] = _function(method, key, names, taken)
            case [] | ["property" | "functools.cached_property"] as marks if record:
                found = _function(method, method.name, names, taken)
                role = Role.ATTRIBUTE if marks else Role.METHOD
                declared = replace(found.declared, role=role, owner=owner)
                names.declarations[key] = replace(found, declared=declared)


def _methods(node: ast.ClassDef) -> Iterator[ast.FunctionDef]:
    """The methods of a class. Of several with one name, such as a property's, the last counts."""
    yield from {m.name: m for m in node.body if isinstance(m, ast.FunctionDef)}.values()


def _declare_record(name: str, record: Record, names: Namespace, taken: set[str]) -> str:
    """Declares a record and its fields, and returns its symbol."""
    symbol = claim([name if name[0].isupper() else f"Class_{name}"], taken)
    positional = [field for field in record.fields if field not in record.keyword_only]
    declared = Declared(
        symbol,
        name,
        record.role,
        (*positional, *record.keyword_only),
        len(positional),
        fields=record.fields,
        options=record.options,
    )
    names.declarations[name] = Declaration(declared, record.defaults)
    for field in record.fields:
        if f".{field}" not in names.declarations:
            selector = Declared(_symbol(field, taken), field, Role.ATTRIBUTE, ("self",), 1)
            names.declarations[f".{field}"] = Declaration(selector, {})
    return symbol
