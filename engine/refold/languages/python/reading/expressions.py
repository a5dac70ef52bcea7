"""Reads Python expressions as terms. A comprehension is a loop, and a lambda a definition.

    [x + 1 for x in xs]         MAP(LAMBDA(x, x + 1), list(xs))
    a < b < c                   a < b and b < c
    f(b=2, a=1)                 f(1, 2), for `def f(a, b)`

Nothing is run. What has no term raises `Unreadable`.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

from refold.languages.python.interface import (
    BINARY,
    CLASSES,
    COMPARISONS,
    FUNCTIONS,
    METHODS,
    Declared,
    Role,
    members_of,
)
from refold.languages.python.nodes import dotted, is_packed, last_name
from refold.languages.python.reading.library import CONSTANTS, CONSTRUCTORS, as_lambda, constructed
from refold.languages.python.reading.members import dispatched, members_named
from refold.languages.python.reading.namespace import Declaration, Namespace
from refold.languages.python.reading.templates import primitive_for
from refold.languages.python.source import tree_of
from refold.languages.source import shortened
from refold.primitives.registry import BUILTINS
from refold.terms.loops import fold_over, free_variables, loop_over
from refold.terms.program import Definition, Equation
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Sym, Term, Var, app
from refold.terms.values import Symbolic, is_list, make_list, parts_of

_LONGEST_QUOTE = 40
_RECEIVER = "the receiver"

SELVES = "self", "cls"
"""The attributes of a test's class and of its instance are in a scope under both names."""


class Unreadable(Exception):
    """Code is outside the Python that Refold reads. The message says what."""


Scope = Mapping[str, Term | Unreadable]
"""The value of each local name, or why it is not known."""


@dataclass
class Lifted:
    """What reading has added to the program."""

    definitions: dict[str, Definition] = field(default_factory=dict)
    iterators: set[Term] = field(default_factory=set)
    """The terms that are lists, where Python has something that may only be iterated."""
    names: int = 0

    def copy(self) -> Lifted:
        return Lifted(dict(self.definitions), set(self.iterators), self.names)

    def name(self, role: str) -> str:
        self.names += 1
        return f"{role}#{self.names}"

    def define(self, name: str, *equations: Equation) -> None:
        self.definitions[name] = Definition(name, equations, is_hidden=True)


@dataclass
class Reader:
    """Reads the expressions of one file."""

    names: Namespace
    lifted: Lifted
    home: Namespace
    """Of the file whose functions and records have symbols."""
    special: Callable[[ast.expr, Scope], Term | None] = lambda _node, _scope: None
    """Gives the value of a call or a name that only tests have, such as `pytest.approx(1)`."""
    method: Declared | None = None
    """The method whose body is being read."""
    awaited: ast.expr | None = None

    def term(self, node: ast.expr, scope: Scope) -> Term:
        def each(nodes: Sequence[ast.expr | None]) -> tuple[Term, ...]:
            return tuple(NONE if part is None else self.term(part, scope) for part in nodes)

        match node:
            case ast.Constant(bool() | int() | float() | str() | None as value):
                return Lit(value)
            case ast.Name() | ast.Attribute() if (name := dotted(node) or "") in scope:
                if isinstance(known := scope[name], Unreadable):
                    raise known
                return known
            case ast.Name() | ast.Attribute():
                return self._named(node, scope)
            case ast.List(items):
                return self._list(items, scope)
            case ast.Tuple(items) if not is_packed(items):
                return app("tuple", self._list(items, scope))
            case ast.Tuple(items) | ast.Set(items):
                return App(Op.TUPLE if isinstance(node, ast.Tuple) else Op.SET, each(items))
            case ast.Dict(keys, values) if None not in keys:
                return App(
                    Op.DICT, each([x for pair in zip(keys, values, strict=True) for x in pair])
                )
            case ast.UnaryOp(ast.Not() | ast.USub() as op, operand):
                return App(Op.NOT if isinstance(op, ast.Not) else Op.NEG, each([operand]))
            case ast.BinOp(left, op, right) if type(op).__name__ in BINARY:
                return App(BINARY[type(op).__name__], each([left, right]))
            case ast.BoolOp(op, values):
                return _chained(Op.AND if isinstance(op, ast.And) else Op.OR, each(values))
            case ast.Compare(ast.Call(function, [value]), [ast.Is() | ast.Eq()], [class_]) if (
                self.names.outside(function) == "type"
            ):
                return self._is_exactly(self.term(value, scope), class_)
            case ast.Compare(left, ops, rights):
                sides = pairwise(each([left, *rights]))
                return _chained(Op.AND, list(map(self._comparison, ops, sides)))
            case ast.IfExp(test, then, otherwise):
                return App(Op.IF, each([test, then, otherwise]))
            case ast.Subscript(whole, ast.Slice(start, stop, step)):
                return App(Op.SLICE, each([whole, start, stop, step]))
            case ast.Subscript(whole, key) if found := self._declaration(whole, scope, "[]"):
                return App(found.declared.symbol, each([key]))
            case ast.Subscript(whole, key):
                return App(Op.INDEX, each([whole, key]))
            case ast.JoinedStr(parts):
                return app("join", Lit(""), make_list(each(parts)))
            case ast.FormattedValue(shown, -1, None):
                return App("str", each([shown]))
            case ast.FormattedValue(shown, -1, specification):
                return App("text.format", each([shown, specification]))
            case ast.FormattedValue(shown, -1, ast.JoinedStr() as specification):
                return App("text.format", each([shown, specification]))
            case ast.FormattedValue(shown, conversion, None) if conversion == ord("r"):
                return App("text.repr", each([shown]))
            case ast.Lambda():
                return self._lambda(node, scope)
            case ast.ListComp(item, loops):
                return self._comprehension(item, loops, scope)
            case ast.GeneratorExp(item, loops):
                return self._iterator(self._comprehension(item, loops, scope))
            case ast.SetComp(item, loops):
                return app("set", self._comprehension(item, loops, scope))
            case ast.DictComp(key, item, loops):
                return app("dict", self._comprehension(ast.Tuple([key, item]), loops, scope))
            case ast.Await(ast.Call() as call):
                return replace(self, awaited=call).term(call, scope)
            case ast.Call(function, [call], []) if self._runs_a_coroutine(function):
                return self.term(ast.Await(call), scope)
            case ast.Call():
                return self.special(node, scope) or self._call(node, scope)
        raise unreadable(node)

    def assigned(self, target: ast.expr, value: Term) -> dict[str, Term]:
        """The value of each name that assigning to the target binds."""
        match target:
            case ast.Name(name):
                return {name: value}
            case ast.Attribute(ast.Name(owner), name) if owner in SELVES:
                return {f"{own}.{name}": value for own in SELVES}
            case ast.Tuple(parts) | ast.List(parts):
                items = (item_of(value, position) for position in range(len(parts)))
                return {k: v for own in map(self.assigned, parts, items) for k, v in own.items()}
        raise unreadable(target)

    def _runs_a_coroutine(self, function: ast.expr) -> bool:
        is_of_a_loop = last_name(function) == "run_until_complete"
        return is_of_a_loop or self.names.outside(function) == "asyncio.run"

    def _list(self, items: Sequence[ast.expr], scope: Scope) -> Term:
        rest: Term = NIL
        for item in reversed(items):
            if isinstance(item, ast.Starred):
                rest = app(Op.SPLICE, self.term(item.value, scope), rest)
            else:
                rest = app(Op.CONS, self.term(item, scope), rest)
        return rest

    def _named(self, node: ast.Name | ast.Attribute, scope: Scope) -> Term:
        """The value of a name that is not local: a constant, a function, or a record's field."""
        name = _global_name(node, scope)
        outside = self.names.outside(node) if name else None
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
            return Reader(Namespace(), self.lifted, self.home).term(expression_of(code), {})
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
        outside = self.names.outside(function) if _global_name(function, scope) else None
        if found := self._declaration(function, scope):
            return self.bound(found, *self.arguments(node, scope), node)
        if isinstance(function, ast.Attribute) and not self._is_standard(function, outside):
            return self._method_call(node, function, scope)
        if outside == "isinstance" and len(node.args) == 2:
            return self._is_instance(self.term(node.args[0], scope), node.args[1])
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
        def outside(name: ast.expr) -> str | None:
            return self.names.outside(name) if _global_name(name, scope) else None

        found = primitive_for(node, outside)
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
        at_home = Reader(callee.names, self.lifted, self.home)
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

    def _is_instance(self, value: Term, classes: ast.expr) -> Term:
        match classes:
            case ast.Tuple([_, *_] as parts):
                return _chained(Op.OR, [self._is_instance(value, part) for part in parts])
            case ast.BinOp(left, ast.BitOr(), right):
                return self._is_instance(value, ast.Tuple([left, right]))
        if found := self._declaration(classes, {}):
            if found.declared.role is Role.ENUM:
                return app(Op.IN, value, self.term(classes, {}))
            return app("isinstance", value, App(found.declared.symbol))
        if (name := self.names.outside(classes)) in CLASSES:
            return app("isinstance", value, App(name.capitalize()))
        raise unreadable(classes)

    def _is_exactly(self, value: Term, class_: ast.expr) -> Term:
        """The test `type(value) is class_`. It differs from `isinstance` only for `int`."""
        is_instance = self._is_instance(value, class_)
        if self.names.outside(class_) != "int":
            return is_instance
        return app(Op.AND, is_instance, app(Op.NOT, app("isinstance", value, App("Bool"))))

    def _comparison(self, op: ast.cmpop, sides: tuple[Term, Term]) -> Term:
        if not isinstance(op, ast.Is | ast.IsNot):
            return App(COMPARISONS[type(op).__name__], sides)
        declared = (one.declared for one in self.home.declarations.values())
        same = App(Op.EQ, sides)
        if sides[1] is NONE:
            return same if isinstance(op, ast.Is) else App(Op.NE, sides)
        if sides[1] in (TRUE, FALSE):
            class_: Term = App("Bool")
        elif any(own.role is Role.MEMBER and own.symbol == sides[1].head for own in declared):
            class_ = sides[1]
        else:
            raise Unreadable("Refold knows values, and not which objects are the same")
        same = app("all", make_list([same, app("isinstance", sides[0], class_)]))  # as 1 == True
        return same if isinstance(op, ast.Is) else app(Op.NOT, same)

    def _lambda(self, node: ast.Lambda, scope: Scope) -> Term:
        """The name of a definition for the lambda. Equal ones share it, as examples may."""
        names = [arg.arg for arg in node.args.args]
        parameters = [Var(f"#{position}") for position in range(len(names))]
        body = self.term(node.body, {**scope, **dict(zip(names, parameters, strict=True))})
        is_plain = names and len(names) == len(list(ast.iter_child_nodes(node.args)))
        if not is_plain or not set(free_variables(body)) <= set(parameters):
            raise unreadable(node)
        equation = Equation(tuple(parameters), body)
        equal = (d.name for d in self.lifted.definitions.values() if d.equations == (equation,))
        text = ast.unparse(node)
        name = next(equal, self.lifted.name(text) if text in self.lifted.definitions else text)
        self.lifted.define(name, equation)
        return Sym(name)

    def _comprehension(
        self, result: ast.expr, loops: Sequence[ast.comprehension], scope: Scope
    ) -> Term:
        """The comprehension as filters and a map. With a further `for`, the outer is a fold."""
        loop, *inner = loops
        name = self.lifted.name("item")
        item, total = Var(name), Var(f"{name} total")
        inside = {**scope, **self.assigned(loop.target, item)}
        items: Term = app("list", self.term(loop.iter, scope))
        for test in loop.ifs:
            items = loop_over(Op.FILTER, item, self.term(test, inside), items)
        if not inner:
            return loop_over(Op.MAP, item, self.term(result, inside), items)
        step = app(Op.SPLICE, total, self._comprehension(result, inner, inside))
        return fold_over(total, item, step, NIL, items)

    def _iterator(self, term: Term) -> Term:
        self.lifted.iterators.add(term)
        return term


def expression_of(code: str) -> ast.expr:
    match tree_of(code).body:
        case [ast.Expr(value)]:
            return value
    raise SyntaxError("it is no expression")


def quoted(node: ast.AST) -> str:
    return shortened(ast.unparse(node).partition("\n")[0], _LONGEST_QUOTE)


def unreadable(node: ast.AST) -> Unreadable:
    return Unreadable(f"Refold cannot work out {quoted(node)} without running it")


def item_of(whole: Term, position: int) -> Term:
    """`whole[position]`, or the item itself if the tuple is written out."""
    if whole.head is Op.TUPLE and position < len(whole.args):
        return whole.args[position]
    return app(Op.INDEX, whole, Lit(position))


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


def _chained(op: Op, parts: Sequence[Term]) -> Term:
    return reduce(lambda right, left: app(op, left, right), reversed(parts))
