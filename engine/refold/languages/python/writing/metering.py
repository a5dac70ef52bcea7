"""Charges the work of a body on trial to the budget, so that the budget bounds it.

Counting lines is not enough: `2 ** n` or `sum(range(n))` is one line that may run for minutes. So
each operation goes through its primitive's size guard, and each result costs steps:

    2 ** n              meter.operate("Pow", 2, n)
    sum(range(n))       meter.charge(sum(meter.charge(range(n))))
"""

import ast
import operator
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from types import GeneratorType, SimpleNamespace
from typing import Any

from refold.budget import Budget
from refold.languages.python.interface import BINARY, CLASSES, FUNCTIONS, METHODS
from refold.languages.python.writing.spellings import module_and_member
from refold.primitives.formats import FORMAT
from refold.primitives.primitive import Primitive
from refold.primitives.registry import BUILTINS, PRIMITIVES
from refold.terms.library_values import Path
from refold.terms.term import Head, Op
from refold.terms.values import MAX_BITS, Refused

_METER = "the meter"
"""No code of a user's can have this name."""

_ITEMS_FOR_A_STEP = 8
_CHECKED_METHODS = {name for name, own in METHODS.items() if BUILTINS[own].items}
_IN_PLACE: dict[Head, Callable[[Any, Any], object]] = {
    Op.ADD: operator.iadd,
    Op.UNION: operator.ior,
}
_MATCHERS = {
    **{name: f"re.{name}" for name in ("findall", "fullmatch", "match", "search", "split", "sub")},
    "finditer": "re.findall",
}
"""The functions of `re` that a body may call, and the primitives that know their cost."""


def metered(code: ast.Module) -> ast.Module:
    """The code with its operations sent through a `Meter`. It must be run with `Meter.names`."""
    tree: ast.Module = _Metering().visit(code)
    return ast.fix_missing_locations(tree)


class Meter:
    """What metered code calls to do its operations."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    @property
    def names(self) -> dict[str, object]:
        return {_METER: self, "__builtins__": vars(self.module("builtins"))}

    def imported(self, name: str) -> object:
        """A standard module or a member of one, by its full name. None if there is none."""
        module, member = module_and_member(name)
        loaded = self.module(module)
        return getattr(loaded, member, None) if member else loaded

    def module(self, name: str) -> object:
        """A copy of a standard module, in which the primitives have their size guards."""
        members = dict(vars(import_module(name)))
        if name == "pathlib":
            members |= dict.fromkeys(["Path", "PosixPath", "WindowsPath"], Path)
        for full_name, own in FUNCTIONS.items():
            module, _, member = full_name.rpartition(".")
            is_here = (module or "builtins") == name
            is_class = own in CLASSES  # which `isinstance` may need
            if is_here and not is_class and BUILTINS[own].guarded is not members[member]:
                members[member] = partial(_guarded, BUILTINS[own])
        if name == "re":
            for member, own in _MATCHERS.items():
                members[member] = partial(self._matching, BUILTINS[own], members[member])
        return SimpleNamespace(**members)

    def _matching(self, own: Primitive, function: Callable[..., object], *args: object) -> object:
        """Calls a function of `re`, after paying for the backtracking that it may do."""
        assert own.steps
        self._budget.spend(own.steps(*args))
        return function(*args)

    def operate(self, name: str, a: object, b: object, in_place: bool = False) -> object:
        op = BINARY[name]
        if in_place and op in _IN_PLACE and isinstance(a, list | dict | set):
            self.charge(b)
            return _IN_PLACE[op](a, b)
        return self.charge(PRIMITIVES[op].guarded(a, b))

    def method(self, owner: object, name: str) -> Callable[..., object]:
        if isinstance(owner, str):
            return partial(_guarded, BUILTINS[METHODS[name]], owner)
        method: Callable[..., object] = getattr(owner, name)
        return method

    def format(self, value: object, specification: str) -> object:
        return BUILTINS[FORMAT].guarded(value, specification)

    def charge(self, value: Any) -> object:
        """The value, after spending steps for its size. An iterator pays as it is consumed."""
        if isinstance(value, int):
            if value.bit_length() > MAX_BITS:
                raise Refused("a number is too large")
            self._budget.spend(value.bit_length() >> 10)
        elif isinstance(value, str | list | tuple | set | dict | range):
            self._budget.spend(len(value) // _ITEMS_FOR_A_STEP)
        elif isinstance(value, Iterator) and not isinstance(value, GeneratorType):
            return self._counted(value)
        return value

    def _counted(self, items: Iterator[object]) -> Iterator[object]:
        for item in items:
            self._budget.spend()
            yield item


def _guarded(primitive: Primitive, *args: object) -> object:
    """Calls the primitive with lists for iterators, since a size guard has to see all the items."""
    return primitive.guarded(*(list(arg) if isinstance(arg, Iterator) else arg for arg in args))


class _Metering(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        """Its hints may have names of the user's, which a trial lacks."""
        node.returns = None
        for parameter in node.args.args:
            parameter.annotation = None
        self.generic_visit(node)
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        return _call("operate", ast.Constant(type(node.op).__name__), node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        old = ast.parse(ast.unparse(node.target), mode="eval").body
        name = ast.Constant(type(node.op).__name__)
        return ast.Assign(
            [node.target], _call("operate", name, old, node.value, ast.Constant(True))
        )

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.func, ast.Attribute) and node.func.attr == "extend":
            node.args = [_call("charge", arg) for arg in node.args]
        if isinstance(node.func, ast.Attribute) and node.func.attr in _CHECKED_METHODS:
            node.func = _call("method", node.func.value, ast.Constant(node.func.attr))
        return _call("charge", node)

    def visit_Starred(self, node: ast.Starred) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Load):
            node.value = _call("charge", node.value)
        return node

    def visit_FormattedValue(self, node: ast.FormattedValue) -> ast.expr:
        self.generic_visit(node)
        if node.format_spec:
            node.value, node.format_spec = _call("format", node.value, node.format_spec), None
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.expr:
        self.generic_visit(node)
        return _call("charge", node)


def _call(method: str, *args: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(_METER, ast.Load()), method, ast.Load()), list(args), [])
