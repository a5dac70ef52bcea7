"""Declares functions and classes: gives a symbol to each, and to each field, method and member.

The keys of the declarations are `Point` for a class, `Point.norm` for what is in it, and `.x` for
a field of any class.
"""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from refold.languages.python.interface import Declared, Role
from refold.languages.python.nodes import Def, bound_names, defaults_of, functions_in, parameters_of
from refold.languages.python.reading.changes import is_immutable
from refold.languages.python.reading.enums import Enumeration, enumeration
from refold.languages.python.reading.namespace import Declaration, Namespace, Record
from refold.languages.python.reading.ordinary_classes import attributes_set, initialiser_of
from refold.languages.python.reading.records import class_record
from refold.languages.python.source import tree_of
from refold.terms.program import claim

CACHES = frozenset({"functools.cache", "functools.lru_cache"})


@dataclass(frozen=True)
class Declarer:
    names: Namespace
    """Of the file that has the code."""
    home: Namespace
    """Of the file that gets the declarations, which is the stub's."""

    def function(self, node: Def, name: str, has_receiver: bool = False) -> Declaration:
        """With `has_receiver`, its first parameter holds no data, and a term leaves it out."""
        args = node.args
        parameters = [arg.arg for arg in parameters_of(args) if arg is not args.kwarg]
        positional = len(args.posonlyargs) + len(args.args)
        receiver = ""
        if has_receiver and positional:
            receiver, positional = parameters.pop(0), positional - 1
        declared = Declared(
            self._symbol(node.name),
            name,
            Role.FUNCTION,
            tuple(parameters),
            positional,
            starred=args.vararg is not None,
            is_cached=not CACHES.isdisjoint(self.names.decorators(node)),
            is_async=isinstance(node, ast.AsyncFunctionDef),
            receiver=receiver,
        )
        return Declaration(declared, defaults_of(args), node, self.names)

    def declare_class(self, node: ast.ClassDef) -> None:
        owner = None
        if members := enumeration(node, self.names):
            owner = self._declare_enum(node.name, members)
        elif record := class_record(node, self.names):
            owner = self.declare_record(node.name, record)
            self._declare_attributes(node, record, owner)
        for method in _methods(node, owner):
            self._declare_method(method, node.name, owner)

    def declare_record(self, name: str, record: Record) -> Declared:
        positional = [field for field in record.fields if field not in record.keyword_only]
        attributes = tuple(record.stored.get(field, field) for field in record.fields)
        declared = Declared(
            claim([name if name[0].isupper() else f"Class_{name}"], self.home.symbols),
            name,
            record.role,
            (*positional, *record.keyword_only),
            len(positional),
            fields=attributes,
            options=record.options,
            held=tuple(record.stored.values()) if record.role is Role.CLASS else attributes,
        )
        self._add(name, Declaration(declared, record.defaults, None, self.names))
        for attribute in attributes:
            self._declare_selector(attribute)
        return declared

    def _declare_selector(self, attribute: str) -> None:
        if f".{attribute}" not in self.home.declarations:
            selector = Declared(self._symbol(attribute), attribute, Role.ATTRIBUTE, ("self",), 1)
            self.home.declarations[f".{attribute}"] = Declaration(selector, {}, None, self.names)

    def _declare_attributes(self, node: ast.ClassDef, record: Record, owner: Declared) -> None:
        """Those that `__init__` works out. Each is a property, with that as its code."""
        initialiser = initialiser_of(node)
        for name in dict.fromkeys(attributes_set(initialiser) if initialiser else ()):
            if name not in record.stored.values():
                symbol = self._symbol(name)
                declared = Declared(symbol, name, Role.ATTRIBUTE, ("self",), 1, owner=owner.symbol)
                self._add(f"{node.name}.{name}", Declaration(declared, {}, initialiser, self.names))

    def _declare_enum(self, name: str, members: Enumeration) -> Declared:
        lookup = Declared(self._symbol(f"{name.lower()}_of"), name, Role.ENUM, ("value",), 1)
        declared = replace(lookup, options=members.bases)
        by_name = Declared(self._symbol(f"{name.lower()}_named"), name, Role.BY_NAME, ("name",), 1)
        inside = {f"{name}[]": by_name}
        for member, value in members.values.items():
            key = f"{name}.{member}"
            symbol = claim([key if name[0].isupper() else f"Class_{key}"], self.home.symbols)
            inside[key] = Declared(symbol, key, Role.MEMBER, (), 0, value=value)
        self._add(name, Declaration(declared, {}, None, self.names))
        for key, own in inside.items():
            self._add(key, Declaration(replace(own, owner=declared.symbol), {}, None, self.names))
        self._declare_selector("name")
        self._declare_selector("value")
        return declared

    def _declare_method(self, method: Def, class_name: str, owner: Declared | None) -> None:
        key, role = f"{class_name}.{method.name}", Role.FUNCTION
        holds_no_data = owner is not None and owner.role is Role.CLASS and not owner.parameters
        match [mark for mark in self.names.decorators(method) if mark not in CACHES]:
            case ["staticmethod" | "classmethod" as mark]:
                found = self.function(method, key, has_receiver=mark == "classmethod")
            case [] if holds_no_data and not method.name.startswith("__"):
                key = f"{class_name}().{method.name}"
                found = self.function(method, key, has_receiver=True)
            case [] | ["property" | "functools.cached_property"] as marks if owner:
                found = self.function(method, method.name)
                role = Role.ATTRIBUTE if marks else Role.METHOD
            case _:
                return
        declared = replace(found.declared, role=role, owner=owner.symbol if owner else "")
        self._add(key, replace(found, declared=declared))

    def _add(self, key: str, declaration: Declaration) -> None:
        self.home.declarations[self.home.key_for(self.names, key)] = declaration

    def _symbol(self, name: str) -> str:
        """A free symbol for a function. It is not capitalised, since only constructors are."""
        return claim([f"_{name}" if name[0].isupper() else name], self.home.symbols)


def _methods(node: ast.ClassDef, owner: Declared | None) -> Iterator[Def]:
    """The methods of a class. Of several with one name, such as a property's, the last counts."""
    found: dict[str, Def] = {}
    if owner and owner.is_record:
        found |= {constant.name: constant for constant in _constants(node, owner)}
    found |= {m.name: m for m in node.body if isinstance(m, Def) and m.name != "__init__"}
    yield from found.values()


def _constants(node: ast.ClassDef, owner: Declared) -> Iterator[Def]:
    """Each constant of the class that no instance has a value of its own for, as a property."""
    stored = {
        name for member in node.body if isinstance(member, Def) for name in attributes_set(member)
    }
    counts = Counter(bound_names(node.body))
    for member in node.body:
        match member:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value) if (
                value and is_immutable(value) and counts[name] == 1
            ):
                if name not in (*stored, *owner.fields) and not name.startswith("__"):
                    code = f"@property\ndef {name}(self): return {ast.unparse(value)}"
                    yield from functions_in(tree_of(code).body)
