"""Reads names and calls: of the user's functions and classes, and of the standard library.

f(b=2, a=1)                 f(1, 2), for `def f(a, b)`
Point(1, 2).norm()          norm(Point(1, 2))
max(words, key=len)         max_by(words, [len(word) for word in words])
"""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from refold.languages.python.interface import (
    FUNCTIONS,
    METHODS,
    Declared,
    Role,
    members_of,
)
from refold.languages.python.nodes import dotted
from refold.languages.python.reading.library import CONSTANTS, CONSTRUCTORS, as_lambda, constructed
from refold.languages.python.reading.members import dispatched, members_named
from refold.languages.python.reading.namespace import Declaration, Namespace
from refold.languages.python.reading.scopes import (
    SELVES,
    Lifted,
    Scope,
    Unreadable,
    expression_of,
    quoted,
    unreadable,
)
from refold.languages.python.reading.templates import primitive_for
from refold.primitives.registry import BUILTINS
from refold.terms.term import App, Lit, Op, Sym, Term, Var, app
from refold.terms.values import Symbolic, is_list, make_list, parts_of

_RECEIVER = "the receiver"
_WITH_KEYS = {"max": "max_by", "min": "min_by", "sorted": "sorted_by"}


@dataclass
class CallReader(ABC):
    """The half of `Reader` that knows what names mean."""

    names: Namespace
    lifted: Lifted
    home: Namespace
    """Of the file whose functions and records have symbols."""
    special: Callable[[ast.expr, Scope], Term | None] = lambda _node, _scope: None
    """Gives the value of a call or a name that only tests have, such as `pytest.approx(1)`."""
    method: Declared | None = None
    """The method whose body is being read."""
    awaited: ast.expr | None = None

    @abstractmethod
    def term(self, node: ast.expr, scope: Scope) -> Term: ...

    def _in_file(self, names: Namespace) -> Self:
        return type(self)(names, self.lifted, self.home)

    def _outside(self, node: ast.expr, scope: Scope) -> str | None:
        """The full name of something imported or built in, unless a local name hides it."""
        return self.names.outside(node) if _global_name(node, scope) else None

    def _named(self, node: ast.Name | ast.Attribute, scope: Scope) -> Term:
        """The value of a name that is not local: a constant, a function, or a record's field."""
        name = _global_name(node, scope)
        outside = self._outside(node, scope)
        owner, own_name = self.names.origin(name)
        if own_name in owner.constants:
            if owner.may_change(own_name):
                raise Unreadable(f"the value of {quoted(node)} may be changed elsewhere")
            reader = replace(self, names=owner)
            return reader.term(owner.constants[own_name], {own_name: unreadable(node)})
        if found := self._declaration(node, scope):
            if value := self._as_value(found.declared):
                return value
        elif outside in CONSTANTS:
            return Lit(CONSTANTS[outside])
        elif outside and (code := as_lambda(outside)):
            return self._in_file(Namespace()).term(expression_of(code), {})
        elif (value := self.special(node, scope)) or (
            isinstance(node, ast.Attribute) and (value := self._attribute(node, scope))
        ):
            return value
        elif own_name in owner.classes:
            raise Unreadable(f"{name} is not a class that only holds its arguments")
        root = (dotted(node) or "").partition(".")[0]
        if root not in SELVES and isinstance(reason := scope.get(root), Unreadable):
            raise reason
        raise Unreadable(f"the value of {quoted(node)} is not known")

    def _declaration(self, node: ast.expr, scope: Scope, suffix: str = "") -> Declaration | None:
        """What a global name, or one that starts with a class method's `cls`, stands for."""
        root, dot, rest = _global_name(node, scope).partition(".")
        if self.method and root and root == self.method.receiver:
            root = self.method.name.partition(".")[0]
        owner, own_name = self.names.origin(root + dot + rest)
        found = self.home.declarations.get(self.home.key_for(owner, own_name + suffix))
        return None if found and found.declared.needs_an_instance else found

    def _as_value(self, declared: Declared) -> Term | None:
        """A function, an enum's member, or the members that an enum gives when it is iterated."""
        if declared.role is Role.MEMBER:
            return App(declared.symbol)
        if declared.role is Role.ENUM:
            members = members_of(declared, (d.declared for d in self.home.declarations.values()))
            return self._iterator(make_list([App(member.symbol) for member in members]))
        is_plain = declared.role is Role.FUNCTION and not declared.is_async
        return Sym(declared.symbol) if is_plain else None

    def _attribute(self, node: ast.Attribute, scope: Scope) -> Term | None:
        members = members_named(node.attr, self.home, is_called=False)
        if not members:
            return self._by_template(node, scope)
        value = self.term(node.value, scope)
        built_in = self._by_template(_on_receiver(node), {**scope, _RECEIVER: value})
        return self._dispatched(value, members, lambda m: app(m.declared.symbol, value), built_in)

    def _dispatched(
        self,
        value: Term,
        members: list[Declaration],
        use: Callable[[Declaration], Term],
        otherwise: Term | None,
    ) -> Term | None:
        class_ = None
        if self.method and self.method.needs_an_instance and isinstance(value, Var):
            class_ = self.method.owner if value.name in self.method.parameters[:1] else None
        return dispatched(value, class_, members, use, otherwise, self.home)

    def _call(self, node: ast.Call, scope: Scope) -> Term:
        function = node.func
        outside = self._outside(function, scope)
        if found := self._declaration(function, scope):
            return self.bound(found, *self.arguments(node, scope), node)
        if isinstance(function, ast.Attribute) and not self._is_standard(function, outside):
            return self._method_call(node, function, scope)
        if outside in _WITH_KEYS and (value := self._with_key(outside, node, scope)):
            return value
        has_a_reading = outside in CONSTRUCTORS or (outside in FUNCTIONS and not node.keywords)
        if not has_a_reading and (value := self._by_template(node, scope)):
            return value
        args, keywords = self.arguments(node, scope)
        if outside and (value := constructed(outside, args, keywords)):
            return value
        if outside in FUNCTIONS:
            return self._built_in(FUNCTIONS[outside], args, keywords, node)
        if outside == "operator.itemgetter" and len(args) == 1:
            return self.term(expression_of("lambda item: item[key]"), {"key": args[0]})
        if keywords:
            raise unreadable(node)
        call = App(Op.CALL, (self.term(function, scope), *args))
        return self._iterator(call) if outside in ("filter", "iter", "map") else call

    def _with_key(self, name: str, node: ast.Call, scope: Scope) -> Term | None:
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        primitive = _WITH_KEYS[name]
        match keywords.pop("reverse", ast.Constant(False)):
            case ast.Constant(True) if name == "sorted":
                primitive = "lists.descending_by"
            case ast.Constant(False):
                pass
            case _:
                return None
        if len(node.args) != 1 or list(keywords) != ["key"]:
            return None
        given = {"items": self.term(node.args[0], scope), "key": self.term(keywords["key"], scope)}
        keys = self.term(expression_of("[key(item) for item in items]"), given)
        return app(primitive, app("list", given["items"]), keys)

    def _is_standard(self, function: ast.Attribute, outside: str | None) -> bool:
        """Whether it is reached through an import, other than that of a value of the workspace."""
        owner, own_name = self.names.origin(dotted(function.value) or "")
        is_value = own_name in owner.constants or self._declaration(function.value, {})
        return outside is not None and not is_value

    def _method_call(self, node: ast.Call, function: ast.Attribute, scope: Scope) -> Term:
        value = self.term(function.value, scope)
        args, keywords = self.arguments(node, scope)

        def use(method: Declaration) -> Term:
            given = [value, *args] if method.declared.role is Role.METHOD else args
            return self.bound(method, given, dict(keywords), node)

        if function.attr in METHODS and not keywords:
            call: Term | None = self._built_in(METHODS[function.attr], [value, *args], {}, node)
        elif function.attr == "copy" and not args:
            call = value
        else:
            again = ast.Call(_on_receiver(function), node.args, node.keywords)
            call = self._by_template(again, {**scope, _RECEIVER: value})
        if members := members_named(function.attr, self.home, is_called=True):
            call = self._dispatched(value, members, use, call)
        if call is None:
            raise unreadable(node)
        return call

    def _by_template(self, node: ast.Call | ast.Attribute, scope: Scope) -> Term | None:
        found = primitive_for(node, lambda name: self._outside(name, scope))
        if found is None:
            return None
        name, args = found
        return self._built_in(name, [self.term(arg, scope) for arg in args], {}, node)

    def arguments(self, call: ast.Call, scope: Scope) -> tuple[list[Term], dict[str, Term]]:
        """The arguments by position and by keyword, with `*` and `**` spread out."""
        args: list[Term] = []
        for node in call.args:
            if not isinstance(node, ast.Starred):
                args.append(self.term(node, scope))
            elif (whole := self.term(node.value, scope)).head is Op.TUPLE or is_list(whole):
                args += _parts(whole, node)
            else:
                raise unreadable(node)
        keywords: dict[str, Term] = {}
        for keyword in call.keywords:
            value = self.term(keyword.value, scope)
            keywords |= {keyword.arg: value} if keyword.arg else _entries(value, keyword)
        return args, keywords

    def _built_in(
        self, name: str, args: list[Term], keywords: dict[str, Term], node: ast.expr
    ) -> Term:
        if name == "zip":
            keywords.pop("strict", None)
        if keywords:
            raise unreadable(node)
        call = App(name, tuple(args))
        python = BUILTINS[name].python
        return self._iterator(call) if python and python.is_lazy else call

    def bound(
        self,
        callee: Declaration,
        args: list[Term],
        keywords: dict[str, Term],
        node: ast.Call,
    ) -> Term:
        """The call, with a value for each parameter."""
        declared = callee.declared
        if declared.is_async != (node is self.awaited):
            raise Unreadable(f"{quoted(node)} must be awaited if, and only if, it is async")
        given = args[: declared.positional]
        if declared.starred and len(given) == declared.positional:
            given.append(make_list(args[declared.positional :]))
        elif len(args) > len(given):
            raise Unreadable(f"{quoted(node)} has too many arguments")
        at_home = self._in_file(callee.names)
        for parameter in declared.parameters[len(given) :]:
            if parameter in keywords:
                given.append(keywords.pop(parameter))
            elif parameter in callee.defaults:
                given.append(at_home.term(callee.defaults[parameter], {}))
            else:
                raise Unreadable(f"{quoted(node)} has no argument for {parameter}")
        if keywords:
            raise Unreadable(f"{quoted(node)} has a keyword that is no parameter")
        return App(declared.symbol, tuple(given))

    def _iterator(self, term: Term) -> Term:
        self.lifted.iterators.add(term)
        return term


def _parts(whole: Term, node: ast.AST) -> list[Term]:
    try:
        return list(parts_of(whole))
    except Symbolic:
        raise unreadable(node) from None


def _entries(dictionary: Term, node: ast.AST) -> dict[str, Term]:
    keys = [key.value for key in dictionary.args[::2] if isinstance(key, Lit)]
    if dictionary.head is not Op.DICT or 2 * len(keys) < len(dictionary.args):
        raise unreadable(node)
    return dict(zip(map(str, keys), dictionary.args[1::2], strict=True))


def _on_receiver(node: ast.Attribute) -> ast.Attribute:
    """With a name in place of a value that has been read, so that it is not read twice."""
    return ast.Attribute(ast.Name(_RECEIVER, ast.Load()), node.attr, ast.Load())


def _global_name(node: ast.expr, scope: Scope) -> str:
    name = dotted(node) or ""
    return "" if name.partition(".")[0] in scope else name
