"""Instruments expressions."""

import ast
from collections.abc import Sequence
from typing import Any

from refold.sandbox.instrumentation.nodes import LOAD, PLACE, Unsupported, call, constant, variable

OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and_",
    ast.BitOr: "or_",
    ast.BitXor: "xor",
}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}

_MAKES_AN_OBJECT = {
    *(ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Lambda),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp),
}
SIZE_OF_AN_OBJECT, _SIZE_OF_A_CALL, _SIZE_FOR_A_STEP = 16, 4, 32


class Expressions:
    size = 0
    """Of the code so far. Each expression counts 1, and more if it may take memory."""

    def payment(self, start: int) -> ast.expr:
        """For one run through the code that has been copied since the size was `start`."""
        return call("spend", constant(1 + (self.size - start) // _SIZE_FOR_A_STEP))

    def expression(self, node: ast.expr) -> ast.expr:
        copy = self.expression
        self.size += SIZE_OF_AN_OBJECT if type(node) in _MAKES_AN_OBJECT else 1
        match node:
            case ast.Name():
                return variable(node.id)
            case ast.Constant():
                return ast.Constant(node.value, **PLACE)
            case ast.Call():
                return self._call(node)
            case ast.BinOp() if type(node.op) in OPERATORS:
                return call(OPERATORS[type(node.op)], copy(node.left), copy(node.right))
            case ast.Compare():
                return self._comparison(node)
            case ast.Subscript():
                return call("item", copy(node.value), copy(node.slice))
            case ast.Attribute():
                return call("attribute", copy(node.value), constant(node.attr))
            case ast.BoolOp():
                return ast.BoolOp(node.op, self.each(node.values), **PLACE)
            case ast.UnaryOp(ast.Not(), operand) | ast.UnaryOp(_, ast.Constant() as operand):
                return ast.UnaryOp(node.op, copy(operand), **PLACE)
            case ast.UnaryOp():
                return ast.UnaryOp(node.op, call("charge", copy(node.operand)), **PLACE)
            case ast.IfExp():
                return ast.IfExp(copy(node.test), copy(node.body), copy(node.orelse), **PLACE)
            case ast.List() | ast.Tuple():
                return type(node)(self.each(node.elts), LOAD, **PLACE)
            case ast.Slice():
                bounds = node.lower, node.upper, node.step
                return call("slice", *(copy(own) if own else constant(None) for own in bounds))
            case ast.Starred():
                return ast.Starred(call("consumed", copy(node.value)), LOAD, **PLACE)
        return self._rarer_expression(node)

    def _rarer_expression(self, node: ast.expr) -> ast.expr:
        copy, start = self.expression, self.size
        match node:
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return type(node)(copy(item), self._loops(loops, start), **PLACE)
            case ast.SetComp(item, loops):
                return ast.SetComp(self.weighed(item), self._loops(loops, start), **PLACE)
            case ast.DictComp(key, ast.expr() as value, loops):
                return ast.DictComp(
                    self.weighed(key), copy(value), self._loops(loops, start), **PLACE
                )
            case ast.Set(items):
                return ast.Set([self.weighed(item) for item in items], **PLACE)
            case ast.Dict(keys, values):
                pairs = zip(keys, values, strict=True)
                copies = [copy(value) if key else self.weighed(value) for key, value in pairs]
                return ast.Dict([key and self.weighed(key) for key in keys], copies, **PLACE)
            case ast.Lambda(parameters, body):
                result = copy(body)
                paid = ast.BoolOp(ast.And(), [self.payment(start), result], **PLACE)
                return ast.Lambda(self.parameters(parameters), paid, **PLACE)
            case ast.JoinedStr(parts):
                return call("charge", ast.JoinedStr([self._part(own) for own in parts], **PLACE))
            case ast.NamedExpr(target, value):
                return ast.NamedExpr(variable(target.id, ast.Store()), copy(value), **PLACE)
            case ast.Yield(value):
                return ast.Yield(value and copy(value), **PLACE)
            case ast.YieldFrom(value):
                return ast.YieldFrom(call("delegated", copy(value)), **PLACE)
        raise unsupported(node)

    def each(self, nodes: Sequence[ast.expr]) -> list[ast.expr]:
        return [self.expression(node) for node in nodes]

    def weighed(self, node: ast.expr) -> ast.expr:
        """For a value that is about to be hashed or compared."""
        if isinstance(node, ast.Starred):
            return ast.Starred(call("compared", self.expression(node.value)), LOAD, **PLACE)
        copy = self.expression(node)
        return copy if isinstance(copy, ast.Constant) else call("weigh", copy)

    def parameters(self, node: ast.arguments) -> ast.arguments:
        """Without their hints."""

        def plain(parameter: Any) -> Any:
            return parameter and ast.arg(parameter.arg, **PLACE)

        return ast.arguments(
            list(map(plain, node.posonlyargs)),
            list(map(plain, node.args)),
            plain(node.vararg),
            list(map(plain, node.kwonlyargs)),
            [own and self.expression(own) for own in node.kw_defaults],
            plain(node.kwarg),
            self.each(node.defaults),
        )

    def target(self, node: ast.expr, context: ast.expr_context, depth: int = 0) -> ast.expr:
        """What is assigned to, or deleted. Its statement pays for a star, if that is outermost."""
        match node:
            case ast.Name(name):
                return variable(name, context)
            case ast.Tuple(items) | ast.List(items):
                targets = [self.target(item, context, depth + 1) for item in items]
                return ast.Tuple(targets, context, **PLACE)
            case ast.Starred(ast.Name(name)) if depth == 1:
                return ast.Starred(variable(name, context), context, **PLACE)
            case ast.Subscript(items, ast.Slice() as key) if depth == 0:
                owner = call("charge", self.expression(items))
                return ast.Subscript(owner, self.weighed(key), context, **PLACE)
            case ast.Subscript(items, key):
                checked = call("key", self.expression(key))
                return ast.Subscript(self.expression(items), checked, context, **PLACE)
        raise Unsupported("it assigns to something other than a variable or an item")

    def iterated(self, items: ast.expr, target: ast.expr) -> ast.expr:
        if isinstance(target, ast.Subscript):
            raise Unsupported("a loop assigns to an item")
        return call("each_consumed" if has_star(target) else "in_order", self.expression(items))

    def _loops(self, loops: list[ast.comprehension], start: int) -> list[ast.comprehension]:
        """Each round pays for the item, which has been copied, and for the loops within it."""
        copies = []
        for loop in reversed(loops):
            target, tests = self.target(loop.target, ast.Store()), self.each(loop.ifs)
            tests.insert(0, self.payment(start))
            items = self.iterated(loop.iter, loop.target)
            copies.append(ast.comprehension(target, items, tests, loop.is_async))
        return copies[::-1]

    def _call(self, node: ast.Call) -> ast.expr:
        """If unpacking the arguments fails, Python's message prints what is called."""
        self.size += _SIZE_OF_A_CALL
        has_stars = any(isinstance(own, ast.Starred) for own in node.args)
        unpacks = has_stars or not all(own.arg for own in node.keywords)
        callee = self.weighed(node.func) if unpacks else self.expression(node.func)
        keywords = [self._keyword(own) for own in node.keywords]
        return ast.Call(callee, self.each(node.args), keywords, **PLACE)

    def _keyword(self, node: ast.keyword) -> ast.keyword:
        value = self.expression(node.value)
        return ast.keyword(node.arg, value if node.arg else call("charge", value), **PLACE)

    def _comparison(self, node: ast.Compare) -> ast.expr:
        operands = [node.left, *node.comparators]
        match node.ops:
            case [ast.In()]:
                return call("contains", *self.each(operands))
            case [ast.NotIn()]:
                return ast.UnaryOp(ast.Not(), call("contains", *self.each(operands)), **PLACE)
            case [ast.Is() | ast.IsNot()]:
                first, *others = self.each(operands)
            case [_] if any(isinstance(own, ast.Constant) for own in operands):
                first, *others = self.each(operands)
            case [op]:
                return call(_COMPARISONS[type(op)], *self.each(operands))
            case _ if any(isinstance(op, ast.In | ast.NotIn) for op in node.ops):
                raise Unsupported("it has `in` in a chain of comparisons")
            case _:
                first, *others = map(self.weighed, operands)
        return ast.Compare(first, node.ops, others, **PLACE)

    def _part(self, node: ast.expr) -> ast.expr:
        """A part of an f-string."""
        if not isinstance(node, ast.FormattedValue):
            return Expressions().expression(node)
        specification = Expressions.expression(self, node.format_spec or constant(""))
        value = self.expression(node.value)
        text = call("formatted", value, constant(node.conversion), specification)
        return ast.FormattedValue(text, -1, None, **PLACE)


def has_star(target: ast.expr) -> bool:
    items = target.elts if isinstance(target, ast.Tuple | ast.List) else []
    return any(isinstance(item, ast.Starred) for item in items)


def unsupported(node: ast.AST) -> Unsupported:
    return Unsupported(f"it has syntax that is not evaluated ({type(node).__name__})")
