"""Reads any Python expression as a term, roughly: the term is counted, and never run.

`[w.upper() for w in s.split() if w]` is MAP(upper(w), FILTER(w, split(s))). A call's head is its
Python name, as in `len`, `.zfill` or `statistics.median`, unless a primitive has that spelling.
"""

import ast
import math
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import reduce

from refold.languages.python.interface import BINARY, COMPARISONS
from refold.terms.loops import loop_over
from refold.terms.term import NIL, NONE, App, Head, Lit, Op, Term, Var, app

FORMAT = "format"
"""The head for a value with a format specification, however that is written."""
UNKNOWN = Var("?")
_NEARLY = 1e-3

_OPERATORS: dict[str, Head] = {
    **BINARY,
    **COMPARISONS,
    "And": Op.AND,
    "Or": Op.OR,
    "Not": Op.NOT,
    "USub": Op.NEG,
}
"""By their names in `ast`. Any other operator has that name as its head."""


class Expressions:
    def __init__(self, imports: Mapping[str, str], make: Callable[[App], Term]) -> None:
        """`make` gives each new node its usual spelling."""
        self._imports, self._make = imports, make
        self.locals: dict[str, Term] = {}
        """What each local variable stands for, where that is known."""

    def apply(self, head: Head, *args: Term) -> Term:
        return self._make(App(head, args))

    def operate(self, operator: ast.AST, *args: Term) -> Term:
        name = type(operator).__name__
        return self.apply(_OPERATORS.get(name, name), *args)

    def test(self, node: ast.expr) -> Term:
        """An expression whose truth is wanted. `n % 2` is then `n % 2 != 0`."""
        term = self.term(node)
        is_number = term.head in (Op.MOD, Op.INTERSECTION)
        return self.apply(Op.NE, term, Lit(0)) if is_number else term

    def term(self, node: ast.expr | None) -> Term:
        match node:
            case None:
                return NONE
            case ast.Constant(float() as value) if math.isclose(value, math.pi, rel_tol=_NEARLY):
                return Lit(math.pi)
            case ast.Constant(bool() | int() | float() | str() | None as value):
                return Lit(value)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
                return Lit(-value)
            case ast.Name() | ast.Attribute():
                return self._named(node)
            case ast.Call():
                return self._call(node)
            case ast.UnaryOp(ast.Not() as operator, operand):
                return self.operate(operator, self.test(operand))
            case ast.UnaryOp(operator, operand):
                return self.operate(operator, self.term(operand))
            case ast.BinOp(left, operator, right):
                return self.operate(operator, self.term(left), self.term(right))
            case ast.BoolOp(operator, values):
                return self.operate(operator, *map(self.test, values))
            case ast.Compare(first, operators, others):
                sides = self._terms([first, *others])
                tests = [self.operate(op, *sides[i : i + 2]) for i, op in enumerate(operators)]
                return tests[0] if len(tests) == 1 else self.apply(Op.AND, *tests)
            case ast.IfExp(test, body, otherwise):
                return self.apply(Op.IF, self.test(test), *self._terms([body, otherwise]))
            case ast.Subscript(value, ast.Slice(start, stop, step)):
                return self.apply(Op.SLICE, *self._terms([value, start, stop, step]))
            case ast.Subscript(value, index):
                return self.apply(Op.INDEX, *self._terms([value, index]))
            case ast.JoinedStr(values):
                pieces = self._terms(values) or [Lit("")]
                return reduce(lambda left, right: app(Op.ADD, left, right), pieces)
            case ast.FormattedValue(value, _, ast.JoinedStr(specification)):
                return self.apply(FORMAT, *self._terms([value, *specification]))
            case ast.FormattedValue(value) | ast.Starred(value) | ast.NamedExpr(_, value):
                return self.term(value)
            case ast.Lambda(_, body):
                return app(Op.LAMBDA, UNKNOWN, self.term(body))
        return self._collection(node)

    def _collection(self, node: ast.expr) -> Term:
        match node:
            case ast.List(items):
                term: Term = NIL
                for item in reversed(items):
                    head = Op.SPLICE if isinstance(item, ast.Starred) else Op.CONS
                    term = app(head, self.term(item), term)
                return term
            case ast.Tuple(items):
                return app(Op.TUPLE, *self._terms(items))
            case ast.Set(items):
                return app(Op.SET, *self._terms(items))
            case ast.Dict(keys, values) if keys and not any(keys):
                return app(Op.UNION, *self._terms(values))
            case ast.Dict(keys, values):
                parts = (part for pair in zip(keys, values, strict=True) for part in pair)
                return app(Op.DICT, *self._terms(parts))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops)
            case ast.SetComp(item, loops):
                return self.apply("set", self._comprehension(item, loops))
            case ast.DictComp(key, value, loops):
                return self.apply("dict", self._comprehension(ast.Tuple([key, value]), loops))
        return UNKNOWN

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension]) -> Term:
        first, *inner = loops
        items = self.term(first.iter)
        self.forget(first.target)
        variable = self.term(first.target)
        for test in first.ifs:
            items = loop_over(Op.FILTER, variable, self.test(test), items)
        body = self._comprehension(item, inner) if inner else self.term(item)
        if body is not variable:
            items = loop_over(Op.MAP, variable, body, items)
        return self.apply("sum", items, NIL) if inner else items

    def forget(self, target: ast.expr) -> None:
        """Makes plain variables of the names in the target of an assignment or a loop."""
        for node in ast.walk(target):
            if isinstance(node, ast.Name):
                self.locals[node.id] = Var(node.id)

    def _terms(self, nodes: Iterable[ast.expr | None]) -> list[Term]:
        return [self.term(node) for node in nodes]

    def _named(self, node: ast.Name | ast.Attribute) -> Term:
        name = self._imported(node)
        if name and name.rpartition(".")[2] == "pi":
            return Lit(math.pi)
        if name and _is_standard(name):
            return self.apply(name)
        if isinstance(node, ast.Name):
            return self.locals.get(node.id) or Var(node.id)
        owner = self.term(node.value)
        if isinstance(owner, Var) and owner.name == "self":
            return Var(f"self.{node.attr}")
        return self.apply(f".{node.attr}", owner)

    def _call(self, call: ast.Call) -> Term:
        args = self._terms(call.args)
        args += [app(f"{one.arg}=", self._argument(one.value)) for one in call.keywords]
        name = self._imported(call.func)
        if name and not _is_standard(name):  # as in `numpy.mean`
            name = name.rpartition(".")[2]
        match call.func:
            case ast.Name("map" | "filter" as loop) if call.args:
                args[0] = self._argument(call.args[0])
                return self.apply(loop, *args)
            case _ if name:
                return self.apply(name, *args)
            case ast.Name(own):
                return self.apply(own, *args)
            case ast.Attribute(ast.Name("str" | "dict" | "int" | "set"), method):
                return self.apply(f".{method}", *args)
            case ast.Attribute(owner, method):
                return self.apply(f".{method}", self.term(owner), *args)
        return app(Op.CALL, self.term(call.func), *args)

    def _argument(self, node: ast.expr) -> Term:
        """Where a function may be passed by name, `len` is as good as `lambda x: len(x)`."""
        match node:
            case ast.Name("len" | "int" | "str" | "abs" | "sum" | "ord" | "chr" | "max" | "min"):
                return app(Op.LAMBDA, UNKNOWN, self.apply(node.id, UNKNOWN))
        return self.term(node)

    def _imported(self, node: ast.expr) -> str | None:
        """The full name of something in a module."""
        if isinstance(node, ast.Name) and node.id not in self.locals:
            return self._imports.get(node.id)
        if isinstance(node, ast.Attribute) and (owner := self._imported(node.value)):
            return f"{owner}.{node.attr}"
        return None


def _is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names
