"""The types that can be read off a body: from annotations, literals and a few built-in functions.

def f(words: list[str]):
    count = 0                # int
    for word in words:       # str
        size = len(word)     # int
        found = look(word)   # not evident
"""

import ast
import re
from collections.abc import Mapping
from functools import cached_property

from refold.languages.python.nodes import last_name
from refold.languages.python.source import tree_of
from refold.refactoring.annotation.scopes import text_of
from refold.refactoring.comparison.parts import Body, Part
from refold.terms.term import Sym, Term, Var

_SCALARS = {"bool", "bytes", "float", "int", "str"}
_RESULTS = {name: name for name in _SCALARS} | {"len": "int", "repr": "str", "isinstance": "bool"}
_COLLECTIONS = {"Collection", "Iterable", "Iterator", "List", "Sequence", "Set"}
_COLLECTIONS |= {"deque", "frozenset", "list", "set"}
MAPPINGS = {"Dict", "Mapping", "MutableMapping", "defaultdict", "dict"}
_ALWAYS_BOOLEAN = ast.Is, ast.IsNot, ast.In, ast.NotIn
_UNION = re.compile(r"\||\b(?:Optional|Union|object)\b")


class EvidentTypes:
    """The types of one body's variables and expressions, as code. None where they do not show."""

    def __init__(self, body: Body, results: Mapping[str, str]) -> None:
        """`results` has the type that each of some functions returns."""
        self._body, self._results = body, results
        self._known: dict[Term, str | None] = {}

    def declared(self, variable: Term) -> str | None:
        """What a type checker takes a variable to be: its annotation, or its first value's type."""
        if variable not in self._known:
            self._known[variable] = None  # while it is worked out
            self._known[variable] = self._declared(variable)
        return self._known[variable]

    def annotation(self, variable: Term) -> str | None:
        """The annotation of a local variable."""
        for store in self._stores.get(variable, ()):
            if store.above and isinstance(store.above.node, ast.AnnAssign):
                return text_of(store.above.node.annotation)
        return None

    def starts_empty(self, variable: Term) -> bool:
        """Whether a variable starts as an empty collection, whose later use gives it its type."""
        match self._first_statement(variable):
            case ast.Assign(_, ast.List([]) | ast.Dict([])):
                return True
            case ast.Assign(_, ast.Call(ast.Name("dict" | "list" | "set"), [], [])):
                return True
        return False

    def of(self, part: Part) -> str | None:
        """The type of an expression. That of a union's variable depends on the tests before it."""
        match part.node:
            case ast.Constant(value) if type(value).__name__ in _SCALARS:
                return type(value).__name__
            case ast.JoinedStr() | ast.Call(ast.Attribute(ast.Constant(str()), "join" | "format")):
                return "str"
            case ast.Name() if isinstance(part.term, Var):
                declared = self.declared(part.term)
                return None if declared is None or is_union(declared) else declared
            case ast.Call(ast.Name(name)) if part.below[0].term is Sym(name):
                return _RESULTS.get(name)
            case ast.Call():
                return self.result_of(part.below[0])
            case ast.UnaryOp(ast.Not()):
                return "bool"
            case ast.Compare(_, [operator]) if isinstance(operator, _ALWAYS_BOOLEAN):
                return "bool"
            case ast.UnaryOp(ast.USub()) | ast.BinOp(_, ast.Add() | ast.Sub() | ast.Mult()):
                types = set(map(self.of, part.below))
                return types.pop() if types in ({"int"}, {"float"}, {"str"}) else None
        return None

    def result_of(self, function: Part) -> str | None:
        """The type that a global function returns."""
        is_global = isinstance(function.term, Sym) and isinstance(function.node, ast.Name)
        return self._results.get(last_name(function.node)) if is_global else None

    @cached_property
    def _stores(self) -> dict[Term, list[Part]]:
        found: dict[Term, list[Part]] = {}
        for part in self._body.block.targets:
            found.setdefault(part.term, []).append(part)
        return found

    def _first_statement(self, variable: Term) -> ast.AST | None:
        stores = () if variable in self._body.parameters else self._stores.get(variable, ())
        return next((store.above.node for store in stores if store.above), None)

    def _declared(self, variable: Term) -> str | None:
        if arg := self._body.parameters.get(variable):
            return self._of_parameter(arg)
        if annotation := self.annotation(variable):
            return None if re.search(r"\bFinal\b", annotation) else annotation
        first = next(iter(self._stores.get(variable, ())), None)
        above = first.above if first else None
        if first is None or above is None:
            return None
        match above.node:
            case ast.Assign([target]) if target is first.node:
                return self.of(above.below[-1])
            case ast.For(target, items) if target is first.node:
                return self._of_items(next(part for part in above.below if part.node is items))
        return None

    def _of_parameter(self, arg: ast.arg) -> str | None:
        own, args = text_of(arg.annotation), self._body.node.args
        if own is None or arg not in (args.vararg, args.kwarg):
            return own
        if own.endswith((".args", ".kwargs")) or own.startswith("*") or "Unpack[" in own:
            return None
        return f"tuple[{own}, ...]" if arg is args.vararg else f"dict[str, {own}]"

    def _of_items(self, items: Part) -> str | None:
        if isinstance(items.node, ast.Call) and items.below[0].term is Sym("range"):
            return "int"
        whole = self.of(items)
        match _node(whole) if whole else None:
            case ast.Name("str"):
                return "str"
            case ast.Subscript(collection, item) if last_name(collection) in _COLLECTIONS:
                return text_of(item)
        return None


def outer_name(type_: str) -> str:
    """`dict` for `dict[str, int]`, and "" for a union with `|`."""
    node = _node(type_)
    return last_name(node.value if isinstance(node, ast.Subscript) else node)


def is_union(type_: str) -> bool:
    """Whether a test or an assignment may plainly narrow it."""
    return outer_name(type_) in ("", "Optional", "Union", "object") and bool(_UNION.search(type_))


def is_built_in(type_: str) -> bool:
    """Whether it is surely no alias of a union."""
    return outer_name(type_) in {*_SCALARS, *_COLLECTIONS, *MAPPINGS, "tuple"}


def _node(type_: str) -> ast.expr | None:
    match tree_of(f"({type_},)").body:
        case [ast.Expr(ast.Tuple([node]))]:
            return node
    return None
