"""A term as a syntax tree, which has no positions."""

import ast
from collections.abc import Iterator
from math import copysign
from typing import Any

from refold.languages.python.trees.heads import (
    ABSENT,
    BLOCK,
    CLASSES,
    DOCSTRING,
    SEQUENCE,
    TARGETS,
    fields_of,
    is_keyword,
)
from refold.terms.term import NIL, NONE, App, Lit, Op, Sym, Term, Var

_LOAD = ast.Load()


class NotPython(Exception):
    """A term has something that Python has no syntax for, such as a date."""


class Decoder:
    def __init__(self, shares: bool = False, nests: bool = False) -> None:
        """With `shares`, equal terms give one node, also from call to call.

        With `nests`, `a and b and c` has a node for `a and b`.
        """
        self._known: dict[Term, Any] | None = {} if shares else None
        self._nests = nests

    def statements(self, term: Term) -> list[ast.stmt]:
        """A block or one statement. An expression becomes a statement."""
        if term.head == BLOCK:
            return [statement for part in term.args for statement in self.statements(part)]
        node = self.node(term)
        return [node if isinstance(node, ast.stmt) else ast.Expr(node)]

    def node(self, term: Term) -> Any:
        if self._known is None:
            return self._new(term, _LOAD)
        if term not in self._known:
            self._known[term] = self._new(term, _LOAD)
        return self._known[term]

    def _new(self, term: Term, context: ast.expr_context) -> Any:
        head, args = term.head, term.args
        match term:
            case Var(name):
                return ast.Name(name, context)
            case Lit(value):
                return _literal(value)
            case Sym(text):
                return ... if text == "Ellipsis" else ast.literal_eval(text)
        if isinstance(head, Op):
            return self._operation(head, term, context)
        assert head is not None
        if term is ABSENT or term is DOCSTRING:
            return None if term is ABSENT else ast.Expr(ast.Constant(""))
        if head == BLOCK:
            return self.statements(term)
        if head == SEQUENCE:
            return [self._in(context, item) for item in args]
        if head.startswith("<"):
            return self._by_fields(getattr(ast, head[1:-1]), args, context)
        if head.endswith("="):
            return ast.keyword(head[:-1], self.node(args[0]))
        owner, dot, name = head.rpartition(".")
        if not dot:
            return self._call(ast.Name(name, _LOAD), args)
        if owner:
            return self._call(ast.Attribute(ast.Name(owner, _LOAD), name, _LOAD), args)
        if is_keyword(args[0]):
            raise NotPython
        return self._call(ast.Attribute(self.node(args[0]), name, _LOAD), args[1:])

    def _in(self, context: ast.expr_context, term: Term) -> Any:
        return self.node(term) if context is _LOAD else self._new(term, context)

    def _by_fields(
        self, class_: type[ast.AST], args: tuple[Term, ...], context: ast.expr_context
    ) -> ast.AST:
        fields: dict[str, Any] = {"ctx": context} if "ctx" in class_._fields else {}
        for name, arg in zip(fields_of(class_), args, strict=True):
            if name in TARGETS:
                fields[name] = self._new(arg, ast.Del() if class_ is ast.Delete else ast.Store())
            else:
                fields[name] = self._in(
                    context if class_ in (ast.List, ast.Starred) else _LOAD, arg
                )
        if class_ is ast.JoinedStr:
            fields["values"] = list(map(_formatted, fields["values"]))
        node = class_(**fields)
        vars(node)["lineno"] = 1  # which `ast.unparse` asks of some statements
        return node

    def _call(self, function: ast.expr, args: tuple[Term, ...]) -> ast.expr:
        nodes = list(map(self.node, args))
        keywords = [node for node in nodes if isinstance(node, ast.keyword)]
        return ast.Call(function, [node for node in nodes if node not in keywords], keywords)

    def _operation(self, head: Op, term: Term, context: ast.expr_context) -> ast.expr:
        if head is Op.TUPLE:
            return ast.Tuple([self._in(context, item) for item in term.args], context)
        if head is Op.CONS or head is Op.NIL:
            return ast.List(list(self._items(term)), _LOAD)
        nodes = list(map(self.node, term.args))
        match head:
            case Op.IF:
                return ast.IfExp(*nodes)
            case Op.INDEX:
                return ast.Subscript(nodes[0], nodes[1], context)
            case Op.SLICE:
                bounds = (None if arg is NONE else self.node(arg) for arg in term.args[1:])
                return ast.Subscript(nodes[0], ast.Slice(*bounds), context)
            case Op.SET:
                return ast.Set(nodes) if nodes else ast.Call(ast.Name("set", _LOAD), [], [])
            case Op.DICT:
                return ast.Dict(nodes[::2], nodes[1::2])
            case Op.CALL:
                return self._call(nodes[0], term.args[1:])
            case Op.EQ | Op.NE if term.args[1] is NONE:
                return ast.Compare(
                    nodes[0], [ast.Is() if head is Op.EQ else ast.IsNot()], nodes[1:]
                )
        return self._by_operator(head, nodes)

    def _by_operator(self, head: Op, nodes: list[ast.expr]) -> ast.expr:
        match CLASSES[head]() if head in CLASSES else None:
            case ast.operator() as operator:
                return ast.BinOp(nodes[0], operator, nodes[1])
            case ast.cmpop() as operator:
                return ast.Compare(nodes[0], [operator], nodes[1:])
            case ast.unaryop() as operator:
                return ast.UnaryOp(operator, nodes[0])
            case ast.boolop() as operator:
                values: list[ast.expr] = []
                for node in nodes:
                    is_alike = isinstance(node, ast.BoolOp) and type(node.op) is type(operator)
                    values += vars(node)["values"] if is_alike and not self._nests else [node]
                return ast.BoolOp(operator, values)
        raise NotPython

    def _items(self, term: Term) -> Iterator[ast.expr]:
        while isinstance(term, App) and term.head is Op.CONS:
            item, term = term.args
            yield self.node(item)
        if term is not NIL:
            yield ast.Starred(self.node(term), _LOAD)


def _literal(value: object) -> ast.expr:
    if not isinstance(value, int | float | str | None):
        raise NotPython
    if isinstance(value, int | float) and (value < 0 or (not value and copysign(1, value) < 0)):
        return ast.UnaryOp(ast.USub(), ast.Constant(-value))
    return ast.Constant(value)


def _formatted(part: ast.expr) -> ast.expr:
    """A part of an f-string."""
    is_text = isinstance(part, ast.Constant) and isinstance(part.value, str)
    return part if is_text or isinstance(part, ast.FormattedValue) else ast.FormattedValue(part, -1)
