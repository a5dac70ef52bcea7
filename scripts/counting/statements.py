"""Reads a function's body as the terms that it computes, with its loops as a search has them.

    total = 0
    for x in xs:            sum(MAP(x * x, FILTER(x > 0, xs)))
        if x > 0:
            total += x * x

A local variable is replaced by its value. What only checks an argument and raises is left out.
"""

import ast
from dataclasses import dataclass, replace

from counting.expressions import UNKNOWN, Expressions
from refold.terms.loops import fold_over, loop_over
from refold.terms.term import NIL, Lit, Op, Term, Var, app, subterms


@dataclass(frozen=True)
class _Loop:
    item: Term
    items: Term

    def where(self, test: Term) -> "_Loop":
        return replace(self, items=loop_over(Op.FILTER, self.item, test, self.items))

    def collect(self, value: Term) -> Term:
        return self.items if value is self.item else loop_over(Op.MAP, self.item, value, self.items)

    def fold(self, step: Term) -> Term:
        return fold_over(UNKNOWN, self.item, step, UNKNOWN, self.items)


class Statements:
    def __init__(self, expressions: Expressions) -> None:
        self._read = expressions
        self._terms: list[Term] = []

    def terms(self, body: list[ast.stmt]) -> list[Term]:
        self._block(body, None)
        return self._terms

    def _block(self, body: list[ast.stmt], loop: _Loop | None) -> None:
        for statement in body:
            self._statement(statement, loop)

    def _statement(self, statement: ast.stmt, loop: _Loop | None) -> None:
        read = self._read
        match statement:
            case ast.Return(value):
                self._terms.append(read.term(value))
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, read.term(value), loop)
            case ast.AugAssign(target, operator, value):
                self._update(target, operator, read.term(value), loop)
            case ast.Expr(value):
                self._terms.append(self._effect(value, loop))
            case ast.If(_, [*_, ast.Raise()], otherwise):
                self._block(otherwise, loop)
            case ast.If(
                ast.Compare(ast.Name(tested), [ast.Is()]), [ast.Assign([ast.Name(given)])], []
            ) if tested == given:
                pass  # it gives an argument its default
            case ast.If():
                self._conditional(statement, loop)
            case ast.For(target, items, body, otherwise):
                source = read.term(items)
                self._terms.append(source)
                read.forget(target)
                self._loop(body, _Loop(read.term(target), source), statement)
                self._block(otherwise, loop)
            case ast.While(test, body):
                self._loop(body, _Loop(UNKNOWN, UNKNOWN), statement)
                self._terms.append(read.test(test))
            case ast.Try(body) | ast.With(_, body) | ast.FunctionDef(_, _, body):
                self._block(body, loop)

    def _loop(self, body: list[ast.stmt], loop: _Loop, statement: ast.stmt) -> None:
        changing = [
            node
            for node in ast.walk(statement)
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        ]
        for name in changing:
            self._read.forget(name)
        self._block(body, loop)

    def _conditional(self, statement: ast.If, loop: _Loop | None) -> None:
        read = self._read
        test = read.test(statement.test)
        if loop is None or statement.orelse:
            self._terms.append(app(Op.IF, test))
            self._block([*statement.body, *statement.orelse], loop)
            return
        match statement.body:
            case [ast.Return(ast.Constant(bool() as found))]:
                self._terms.append(read.apply("any" if found else "all", loop.collect(test)))
            case [ast.Break()]:
                self._terms.append(loop_over(Op.TAKE_WHILE, loop.item, test, loop.items))
            case [ast.Assign([ast.Name(best)], value)] if extreme := self._extreme(
                test, best, value
            ):
                self._set(best, read.apply(extreme, loop.collect(read.term(value))))
            case body:
                self._terms.append(loop.where(test).items)
                self._block(body, loop.where(test))

    def _extreme(self, test: Term, best: str, value: ast.expr) -> str | None:
        """The function that `if x > best: best = x` and the like compute."""
        sides = self._read.term(value), Var(best)
        if test.head not in (Op.GT, Op.GE, Op.LT, Op.LE) or set(test.args) != set(sides):
            return None
        return "max" if (test.head in (Op.GT, Op.GE)) == (test.args == sides) else "min"

    def _assign(self, target: ast.expr, value: Term, loop: _Loop | None) -> None:
        match target:
            case ast.Name(name) if loop and Var(name) in subterms(value):
                self._set(name, loop.fold(value))
            case ast.Name(name):
                self._set(name, value)
            case ast.Subscript(_, key) if loop and _is_a_tally(value):
                keys = loop.collect(self._read.term(key))
                self._terms.append(self._read.apply("collections.Counter", keys))
            case ast.Subscript(_, key) if loop and loop.items.head != "range":
                pair = app(Op.TUPLE, self._read.term(key), value)
                self._terms.append(self._read.apply("dict", loop.collect(pair)))
            case ast.Tuple() if loop and value.head is Op.TUPLE:
                self._terms.append(loop.fold(value))
                self._read.forget(target)
            case _:
                self._terms.append(value)
                self._read.forget(target)

    def _update(
        self, target: ast.expr, operator: ast.operator, value: Term, loop: _Loop | None
    ) -> None:
        read = self._read
        result = read.operate(operator, read.term(target), value)
        if loop and loop.items is not UNKNOWN and isinstance(target, ast.Name):
            if result.head is Op.ADD and value is Lit(1):
                return self._set(target.id, read.apply("len", loop.items))
            if result.head in (Op.ADD, Op.MUL):
                total = "sum" if result.head is Op.ADD else "math.prod"
                return self._set(target.id, read.apply(total, loop.collect(value)))
        return self._assign(target, result, loop)

    def _effect(self, expression: ast.expr, loop: _Loop | None) -> Term:
        read = self._read
        match expression:
            case ast.Call(
                ast.Attribute(ast.Subscript(_, key) | ast.Call(_, [key, _]), "append")
            ) if loop:
                return read.apply("group_by", loop.items, loop.collect(read.term(key)))
            case ast.Yield(value) | ast.Call(ast.Attribute(_, "append"), [value]):
                return loop.collect(read.term(value)) if loop else read.term(value)
            case ast.YieldFrom(value) | ast.Call(ast.Attribute(_, "extend"), [value]) if loop:
                return read.apply("sum", loop.collect(read.term(value)), NIL)
            case ast.Call(ast.Attribute(_, "add"), [value]) if loop:
                return read.apply("set", loop.collect(read.term(value)))
            case ast.YieldFrom(value):
                return read.term(value)
        return read.term(expression)

    def _set(self, name: str, value: Term) -> None:
        self._terms.append(value)
        is_empty = value.head in (Op.NIL, Op.DICT, None) and not value.args
        self._read.locals[name] = Var(name) if is_empty else value


def _is_a_tally(value: Term) -> bool:
    """Whether it is as `counts[key] + 1`."""
    return (
        value.head is Op.ADD and value.args[0].head in (Op.INDEX, "get") and value.args[1] is Lit(1)
    )
