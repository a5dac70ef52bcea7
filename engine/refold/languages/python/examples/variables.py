"""The variables of a test while it is being followed, in the test and in the helpers it calls."""

import ast
from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from refold.languages.python.nodes import (
    Def,
    Import,
    bound_names,
    mentioned,
    parameters_of,
    scope_statements,
)
from refold.languages.python.reading.modules import Module
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import SELVES, Scope, Unreadable
from refold.terms.term import Op, Term
from refold.terms.walk import reachable

Values = dict[str, Term | Unreadable]


@dataclass
class Frame:
    module: Module
    names: Namespace
    values: Values = field(default_factory=dict)
    functions: dict[str, Def] = field(default_factory=dict)
    """Those that are defined inside it."""
    function: Def | None = None


class Variables:
    def __init__(self, module: Module) -> None:
        self._frames = [Frame(module, module.names)]
        self._attributes: Values = {}
        """Of the test's class and instance, which all frames share."""

    @property
    def frame(self) -> Frame:
        return self._frames[-1]

    @property
    def depth(self) -> int:
        return len(self._frames)

    @property
    def scope(self) -> Scope:
        return ChainMap(self.frame.values, self._attributes)

    def assign(self, values: Scope) -> None:
        for name, value in values.items():
            is_attribute = "." in name and name.partition(".")[0] in SELVES
            (self._attributes if is_attribute else self.frame.values)[name] = value

    @contextmanager
    def inside(self, module: Module, function: Def, arguments: Scope) -> Iterator[None]:
        """A function that is defined in the current frame sees its variables."""
        frame = Frame(module, module.names)
        if self.frame.functions.get(function.name) is function:
            frame = Frame(module, self.frame.names, dict(self.scope), dict(self.frame.functions))
        frame.function = function
        own = [*(arg.arg for arg in parameters_of(function.args)), *_assigned(function.body)]
        frame.values |= {name: Unreadable(f"the value of {name} is not known") for name in own}
        frame.values |= arguments
        self._frames.append(frame)
        try:
            yield
        finally:
            self._frames.pop()

    def is_only_name(self, name: str) -> bool:
        """Whether the variable has a list that nothing else holds, so that it can grow alone."""
        items = self.frame.values.get(name)
        if not isinstance(items, Term) or items.head not in (Op.NIL, Op.CONS, Op.SPLICE):
            return False
        holders = [
            value
            for values in (*(frame.values for frame in self._frames), self._attributes)
            for value in values.values()
            if isinstance(value, Term) and items in changeable_parts([value])
        ]
        return len(holders) == 1

    def forget(self, statement: ast.stmt, reason: Unreadable) -> None:
        """After a statement that was not understood: the names that it binds, and every name of
        a value that it may have changed in place."""
        used = mentioned(statement)
        known = (self.scope.get(name) for name in used)
        exposed = changeable_parts(value for value in known if isinstance(value, Term))
        for values in (*(frame.values for frame in self._frames), self._attributes):
            for name, value in values.items():
                if exposed and isinstance(value, Term) and exposed & changeable_parts([value]):
                    values[name] = reason
        stored = [
            f"{own}.{node.attr}"
            for node in ast.walk(statement)
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
            for own in SELVES
        ]
        self.assign(dict.fromkeys([*_assigned([statement]), *stored], reason))
        for inner in scope_statements([statement]):
            if isinstance(inner, Import):
                self.frame.names = self.frame.names.with_imports(inner)
            elif isinstance(inner, Def | ast.ClassDef) and self._is_declared(inner):
                self.frame.values.pop(inner.name, None)

    def _is_declared(self, definition: Def | ast.ClassDef) -> bool:
        """At the top level of the file, so that its namespace says what the name means."""
        return definition in scope_statements(self.frame.module.source.tree.body)


def _assigned(statements: list[ast.stmt]) -> set[str]:
    """The names that they bind, other than by importing them."""
    imports = [inner for inner in scope_statements(statements) if isinstance(inner, Import)]
    return set(bound_names(statements)) - set(bound_names(imports))


def changeable_parts(values: Iterable[Term]) -> set[Term]:
    """The lists and the like in these. Equal values are one term, so they count as one object."""

    def parts(term: Term) -> list[Term]:
        items = []
        while term.head is Op.CONS:  # the tail of a list is no object of its own
            item, term = term.args
            items.append(item)
        return [*items, *term.args]

    return {part for part in reachable(values, parts) if part.head not in (None, Op.TUPLE, Op.NEG)}
