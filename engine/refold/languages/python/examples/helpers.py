"""Finds the functions that tests are made of: helpers, fixtures, and methods of a test's class."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from refold.languages.python.examples.reach import is_helper
from refold.languages.python.examples.variables import Frame
from refold.languages.python.nodes import Def, defaults_of, dotted, last_name
from refold.languages.python.reading.expressions import Reader
from refold.languages.python.reading.modules import Module, Modules
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import SELVES, Scope, unreadable
from refold.languages.python.reading.stubs import is_empty
from refold.terms.term import App, Op, Term
from refold.terms.walk import reachable


@dataclass(frozen=True)
class Helper:
    module: Module
    node: Def
    is_method: bool = False

    @property
    def parameters(self) -> list[str]:
        """Those that can be given by position, without `self`."""
        args = self.node.args
        names = [arg.arg for arg in (*args.posonlyargs, *args.args)]
        is_static = "staticmethod" in map(last_name, self.node.decorator_list)
        return names[1:] if self.is_method and not is_static else names


@dataclass(frozen=True)
class Class:
    module: Module
    node: ast.ClassDef

    @property
    def methods(self) -> dict[str, Helper]:
        members = (member for member in self.node.body if isinstance(member, Def))
        return {member.name: Helper(self.module, member, is_method=True) for member in members}


def lineage(own: Class, modules: Modules) -> list[Class]:
    """The class, and then those of its bases that are in the workspace."""

    def bases(one: Class) -> Iterator[Class]:
        for base in one.node.bases:
            owner, name = one.module.names.origin(dotted(base) or "")
            if name in owner.classes:
                yield Class(modules[owner.path], owner.classes[name])

    return reachable([own], bases)


def function_named(name: str, names: Namespace, modules: Modules) -> Helper | None:
    """The function at the top level of this file, or of the file that it is imported from."""
    owner, own_name = names.origin(name)
    node = owner.functions.get(own_name)
    return Helper(modules[owner.path], node) if node else None


@dataclass
class Helpers:
    """The helpers within reach of one test."""

    modules: Modules
    classes: Sequence[Class] = ()

    def methods(self, name: str) -> list[Helper]:
        """The methods of this name: the one that counts, and then those that it overrides."""
        return [method for one in self.classes if (method := one.methods.get(name))]

    def called_by(self, callee: ast.expr, frame: Frame, scope: Scope) -> Helper | None:
        name = dotted(callee) or ""
        match callee:
            case ast.Name() if name in frame.functions:
                return Helper(frame.module, frame.functions[name])
            case ast.Attribute(ast.Name(owner), method) if owner in SELVES:
                return next(iter(self.methods(method)), None)
            case ast.Attribute(ast.Call(ast.Name("super")), method):
                return self._above(frame.function, method)
        if not name or name.partition(".")[0] in scope:
            return None
        found = function_named(name, frame.names, self.modules)
        if found is None or found.node.decorator_list or is_empty(found.node):
            return None
        # The other functions of the stub's file have terms of their own.
        is_elsewhere = found.module.path in self.modules.users[1:]
        return found if is_elsewhere or is_helper(found.node, found.module.path) else None

    def _above(self, caller: Def | None, name: str) -> Helper | None:
        owners = [i for i, one in enumerate(self.classes) if caller in one.node.body]
        if not owners:
            return None
        above = self.classes[owners[0] + 1 :]
        return next((one.methods[name] for one in above if name in one.methods), None)


def bound_arguments(
    helper: Helper, args: list[Term], keywords: dict[str, Term], reader: Reader, call: ast.Call
) -> dict[str, Term]:
    """The value of each parameter. `reader` is for the defaults."""
    signature, positional = helper.node.args, helper.parameters
    defaults = defaults_of(signature)
    values = dict(zip(positional, args, strict=False)) | keywords
    values |= {name: reader.term(node, {}) for name, node in defaults.items() if name not in values}
    if values.keys() != {*positional, *(arg.arg for arg in signature.kwonlyargs)}:
        raise unreadable(call)
    if signature.vararg:
        values[signature.vararg.arg] = App(Op.TUPLE, tuple(args[len(positional) :]))
    if signature.kwarg:
        values[signature.kwarg.arg] = App(Op.DICT)
    return values
