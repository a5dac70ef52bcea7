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
    Role,
)
from refold.languages.python.nodes import dotted, is_packed, last_name
from refold.languages.python.reading.library import CONSTANTS, CONSTRUCTORS, constructed
from refold.languages.python.reading.namespace import Declaration, Namespace
from refold.languages.python.reading.templates import primitive_for
from refold.languages.python.source import tree_of
from refold.languages.source import shortened
from refold.primitives.registry import BUILTINS
from refold.terms.loops import fold_over, free_variables, loop_over
from refold.terms.program import Definition, Equation
from refold.terms.term import NIL, NONE, App, Lit, Op, Sym, Term, Var, app
from refold.terms.values import Symbolic, is_list, make_list, parts_of

_DEFINED = {
    "bool": "lambda x: not not x",
    "copy.copy": "lambda x: x",
    "copy.deepcopy": "lambda x: x",
    "divmod": "lambda a, b: (a // b, a % b)",
    "filter": "lambda keep, xs: (x for x in xs if (x if keep is None else keep(x)))",
    "iter": "lambda xs: (x for x in xs)",
    "map": "lambda change, xs: (change(x) for x in xs)",
    "math.isclose": "lambda a, b: abs(a - b) <= 1e-9 * max(abs(a), abs(b))",
    "pow": "lambda a, b: a ** b",
    "operator.add": "lambda a, b: a + b",
    "operator.mul": "lambda a, b: a * b",
    "operator.neg": "lambda a: -a",
    "operator.sub": "lambda a, b: a - b",
    **{f"str.{name}": f"lambda s: s.{name}()" for name in METHODS},
}
"""Library functions that are no built-ins of Refold's, in terms of those that are."""

_LONGEST_QUOTE = 40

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
                return _chained(Op.AND, list(map(_comparison, ops, sides)))
            case ast.IfExp(test, then, otherwise):
                return App(Op.IF, each([test, then, otherwise]))
            case ast.Subscript(whole, ast.Slice(start, stop, step)):
                return App(Op.SLICE, each([whole, start, stop, step]))
            case ast.Subscript(whole, key):
                return App(Op.INDEX, each([whole, key]))
            case ast.JoinedStr(parts):
                return app("join", Lit(""), make_list(each(parts)))
            case ast.FormattedValue(shown, -1, None):
                return App("str", each([shown]))
            case ast.FormattedValue(shown, -1, specification):
                return App("text.format", each([shown, specification]))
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
        if found := self._declaration(name):
            if found.node:
                return Sym(found.declared.symbol)
        elif outside in CONSTANTS:
            return Lit(CONSTANTS[outside])
        elif outside in _DEFINED or outside in FUNCTIONS:
            code = _DEFINED.get(outside, f"lambda x: {outside}(x)")
            return Reader(Namespace(), self.lifted, self.home).term(expression_of(code), {})
        elif value := self.special(node, scope):
            return value
        elif isinstance(node, ast.Attribute) and (own := self._member(node.attr, Role.ATTRIBUTE)):
            return app(own.declared.symbol, self.term(node.value, scope))
        elif isinstance(node, ast.Attribute) and (value := self._by_template(node, scope)):
            return value
        elif own_name in owner.classes:
            raise Unreadable(f"{name} is no plain dataclass or named tuple of the function's file")
        root = (dotted(node) or "").partition(".")[0]
        if root not in SELVES and isinstance(reason := scope.get(root), Unreadable):
            raise reason
        raise Unreadable(f"the value of {quoted(node)} is not known")

    def _declaration(self, name: str) -> Declaration | None:
        owner, own_name = self.names.origin(name)
        return owner.declarations.get(own_name) if owner.path == self.home.path else None

    def _member(self, name: str, role: Role) -> Declaration | None:
        """The method or attribute of this name, if just one class has it: types are unknown."""
        all_ = self.home.declarations.values()
        found = [d for d in all_ if d.declared.name == name and d.declared.role is role]
        return found[0] if len(found) == 1 else None

    def _call(self, node: ast.Call, scope: Scope) -> Term:
        function, name = node.func, _global_name(node.func, scope)
        outside = self.names.outside(function) if name else None
        if outside == "isinstance" and len(node.args) == 2:
            return self._is_instance(self.term(node.args[0], scope), node.args[1])
        is_own = self._declaration(name) or self._member(last_name(function), Role.METHOD)
        is_built_in = outside in FUNCTIONS or last_name(function) in METHODS
        has_a_reading = is_own or outside in CONSTRUCTORS or (is_built_in and not node.keywords)
        if not has_a_reading and (value := self._by_template(node, scope)):
            return value
        args, keywords = self.arguments(node, scope)
        if found := self._declaration(name):
            return self.bound(found, args, keywords, node)
        if outside in CONSTRUCTORS and (value := constructed(outside, args, keywords)):
            return value
        if outside in FUNCTIONS:
            return self._built_in(FUNCTIONS[outside], args, keywords, node)
        if isinstance(function, ast.Attribute) and not outside:
            args = [self.term(function.value, scope), *args]
            if method := self._member(function.attr, Role.METHOD):
                return self.bound(method, args, keywords, node)
            if function.attr in METHODS:
                return self._built_in(METHODS[function.attr], args, keywords, node)
            if function.attr == "copy" and len(args) == 1:
                return args[0]
        elif not keywords:
            call = App(Op.CALL, (self.term(function, scope), *args))
            return self._iterator(call) if outside in ("filter", "iter", "map") else call
        raise unreadable(node)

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
        given = args[: declared.positional]
        if declared.starred and len(given) == declared.positional:
            given.append(make_list(args[declared.positional :]))
        elif len(args) > len(given):
            raise Unreadable(f"{quoted(node)} has too many arguments")
        at_home = Reader(self.home, self.lifted, self.home)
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
        if record := self._declaration(dotted(classes) or ""):
            return app("isinstance", value, App(record.declared.symbol))
        if (name := self.names.outside(classes)) in CLASSES:
            return app("isinstance", value, App(name.capitalize()))
        raise unreadable(classes)

    def _is_exactly(self, value: Term, class_: ast.expr) -> Term:
        """The test `type(value) is class_`. It differs from `isinstance` only for `int`."""
        is_instance = self._is_instance(value, class_)
        if self.names.outside(class_) != "int":
            return is_instance
        return app(Op.AND, is_instance, app(Op.NOT, app("isinstance", value, App("Bool"))))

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


def _global_name(node: ast.expr, scope: Scope) -> str:
    name = dotted(node) or ""
    return "" if name.partition(".")[0] in scope else name


def _chained(op: Op, parts: Sequence[Term]) -> Term:
    return reduce(lambda right, left: app(op, left, right), reversed(parts))


def _comparison(op: ast.cmpop, sides: tuple[Term, Term]) -> Term:
    if not isinstance(op, ast.Is | ast.IsNot):
        return App(COMPARISONS[type(op).__name__], sides)
    if not (isinstance(sides[1], Lit) and isinstance(sides[1].value, bool | None)):
        raise Unreadable("Refold knows values, and not which objects are the same")
    same = App(Op.EQ, sides)
    if sides[1] is not NONE:  # since 1 == True
        same = app("all", make_list([same, app("isinstance", sides[0], App("Bool"))]))
    elif isinstance(op, ast.IsNot):
        return App(Op.NE, sides)
    return same if isinstance(op, ast.Is) else app(Op.NOT, same)
