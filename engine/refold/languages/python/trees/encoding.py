"""A syntax tree as a term, with the path of each statement and expression in it."""

import ast
from collections.abc import Iterable

from refold.languages.python.nodes import is_packed
from refold.languages.python.trees.heads import (
    ABSENT,
    BLOCK,
    BLOCKS,
    DOCSTRING,
    OPERATORS,
    SEQUENCE,
    fields_of,
    head_of,
)
from refold.terms.term import NIL, NONE, App, Head, Lit, Op, Path, Sym, Term, Var

_NOT_RUN = "annotation", "returns", "decorator_list", "type_params", "pattern"


class Encoded:
    def __init__(self, node: ast.AST, path: Path = ()) -> None:
        """`path` is that of the node itself."""
        self.nodes: dict[Path, ast.stmt | ast.expr] = {}
        """The statements, and the expressions that give a value. Outer ones come first."""
        self._is_run = True
        self.term = self._term(node, path)

    def _term(self, node: object, path: Path) -> Term:
        if node is None:
            return ABSENT
        if isinstance(node, list):
            return self._applied(SEQUENCE, node, path)
        if not isinstance(node, ast.AST):
            return Sym(repr(node))
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        is_a_part = isinstance(node, ast.Starred | ast.Slice | ast.FormattedValue)
        if isinstance(node, ast.stmt | ast.expr) and self._is_run and not (is_stored or is_a_part):
            self.nodes[path] = node
        if isinstance(node, ast.expr) and (term := self._expression(node, path)):
            return term
        match node:
            case ast.Expr(ast.Constant(str())):
                return DOCSTRING
            case ast.keyword(str(name), value):
                return self._applied(f"{name}=", [value], path)
        fields = enumerate(fields_of(type(node)))
        args = tuple(self._field(node, name, (*path, step)) for step, name in fields)
        return App(head_of(type(node)), args)

    def _field(self, node: ast.AST, name: str, path: Path) -> Term:
        value = getattr(node, name, None)
        if name in BLOCKS and isinstance(value, list):
            return self._applied(BLOCK, value, path)
        was_run = self._is_run
        self._is_run = was_run and name not in _NOT_RUN
        term = self._term(value, path)
        self._is_run = was_run
        if name == "format_spec":  # which is no expression, although it has the node of one
            self.nodes.pop(path, None)
        return term

    def _applied(self, head: Head, nodes: Iterable[object], path: Path) -> Term:
        return App(head, tuple(self._term(node, (*path, i)) for i, node in enumerate(nodes)))

    def _expression(self, node: ast.expr, path: Path) -> Term | None:
        """Its term, if it has one of its own."""
        match node:
            case ast.Name(name):
                return Var(name)
            case ast.Constant(int() | float() | str() | None as value):
                return Lit(value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)) if (
                number > 0 and number is not True
            ):
                return Lit(-number)
            case ast.UnaryOp(op, operand) if type(op) in OPERATORS:
                return self._applied(OPERATORS[type(op)], [operand], path)
            case ast.Compare(left, [ast.Is() | ast.IsNot() as op], [ast.Constant(None)]):
                operator = Op.EQ if type(op) is ast.Is else Op.NE
                return App(operator, (self._term(left, (*path, 0)), NONE))
            case ast.Compare(_, [ast.Eq() | ast.NotEq()], [ast.Constant(None)]):
                return None
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                known = OPERATORS.get(type(op))
                return known and self._applied(known, [left, right], path)
            case ast.BoolOp(op, values):
                return self._chain(OPERATORS[type(op)], values, path)
            case ast.IfExp(test, then, otherwise):
                return self._applied(Op.IF, [test, then, otherwise], path)
            case ast.Subscript(whole, ast.Slice(lower, upper, step)):
                parts = enumerate([whole, lower, upper, step])
                args = (self._term(part, (*path, i)) if part else NONE for i, part in parts)
                return App(Op.SLICE, tuple(args))
            case ast.Subscript(whole, key):
                return self._applied(Op.INDEX, [whole, key], path)
            case ast.Call():
                return self._call(node, path)
        return self._display(node, path)

    def _call(self, node: ast.Call, path: Path) -> Term:
        arguments = [*node.args, *node.keywords]
        match node.func:
            case ast.Name(name):
                return self._applied(name, arguments, path)
            case ast.Attribute(ast.Name("math"), name):
                return self._applied(f"math.{name}", arguments, path)
            case ast.Attribute(receiver, name):
                return self._applied(f".{name}", [receiver, *arguments], path)
        return self._applied(Op.CALL, [node.func, *arguments], path)

    def _display(self, node: ast.expr, path: Path) -> Term | None:
        match node:
            case ast.List(items, ast.Load()) if is_packed(items):
                terms = [self._term(item, (*path, *[1] * i, 0)) for i, item in enumerate(items)]
                rest: Term = NIL
                for term in reversed(terms):
                    rest = App(Op.CONS, (term, rest))
                return rest
            case ast.Tuple(items):
                return self._applied(Op.TUPLE, items, path)
            case ast.Set(items):
                return self._applied(Op.SET, items, path)
            case ast.Dict(keys, values) if all(keys):
                entries = zip(keys, values, strict=True)
                return self._applied(Op.DICT, (part for entry in entries for part in entry), path)
        return None

    def _chain(self, operator: Op, values: list[ast.expr], path: Path) -> Term:
        """`a and b and c` is `(a and b) and c`."""
        *others, last = values
        if not others:
            return self._term(last, path)
        left = self._chain(operator, others, (*path, 0))
        return App(operator, (left, self._term(last, (*path, 1))))
