"""Reads Python expressions as terms. A comprehension is a loop, and a lambda a definition.

    [x + 1 for x in xs]         MAP(LAMBDA(x, x + 1), list(xs))
    a < b < c                   a < b and b < c

Nothing is run. What has no term raises `Unreadable`.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from refold.languages.python.interface import (
    BINARY,
    CLASSES,
    COMPARISONS,
    Role,
)
from refold.languages.python.nodes import dotted, is_packed, last_name
from refold.languages.python.reading.calls import CallReader
from refold.languages.python.reading.restatements import restated
from refold.languages.python.reading.scopes import (
    SELVES,
    Scope,
    Unreadable,
    item_of,
    unreadable,
)
from refold.terms.loops import fold_over, free_variables, loop_over
from refold.terms.program import Equation
from refold.terms.term import FALSE, NIL, NONE, TRUE, App, Lit, Op, Sym, Term, Var, app
from refold.terms.values import make_list


class Reader(CallReader):
    """Reads the expressions of one file."""

    def term(self, node: ast.expr, scope: Scope) -> Term:
        def each(nodes: Sequence[ast.expr | None]) -> tuple[Term, ...]:
            return tuple(NONE if part is None else self.term(part, scope) for part in nodes)

        node = restated(node, lambda name: self._outside(name, scope))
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
            case ast.JoinedStr([only]):
                return self.term(only, scope)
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
            case ast.Call(function, [value, classes], []) if (
                self._outside(function, scope) == "isinstance"
            ):
                return self._is_instance(self.term(value, scope), classes)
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


def _chained(op: Op, parts: Sequence[Term]) -> Term:
    return reduce(lambda right, left: app(op, left, right), reversed(parts))
