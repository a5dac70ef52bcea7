"""Whether `Any` may spread from some variables to a result. `mypy --strict` objects to that.

def f(xs: list[int], compute: Any) -> int:
    best = compute(xs)       # so `best` is Any
    return best              # "Returning Any from function declared to return int"
"""

import ast
from collections.abc import Collection, Iterator, Sequence

from refold.languages.python.nodes import Def, last_name

_TYPED_RESULTS = {"all", "any", "bool", "bytes", "dict", "float", "frozenset", "int", "isinstance"}
_TYPED_RESULTS |= {"len", "list", "repr", "set", "sorted", "str", "tuple"}
_TYPED_NODES = ast.Constant, ast.JoinedStr, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Lambda
_COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


class Spread:
    """The variables of some statements that may be `Any`, or hold it, because `sources` are."""

    def __init__(self, statements: Sequence[ast.stmt], sources: Collection[str]) -> None:
        self._statements = statements
        self._reached, self._plainly = {*sources, "NotImplemented"}, set(sources)
        flows = [flow for statement in statements for flow in _flows(statement)]
        while True:
            count = len(self._reached) + len(self._plainly)
            for target, value in flows:
                self._follow(target, value)
            if len(self._reached) + len(self._plainly) == count:
                break

    def reaches_a_result(self) -> bool:
        return any(self._is_returned(statement) for statement in self._statements)

    def reaches_an_inner_result(self) -> bool:
        """Whether a function that the statements define may return `Any` against its annotation."""
        nodes = (node for statement in self._statements for node in ast.walk(statement))
        inner = (node for node in nodes if isinstance(node, Def))
        strict = (one for one in inner if last_name(one.returns) not in ("Any", "object"))
        return any(self._is_returned(statement) for one in strict for statement in one.body)

    def _is_returned(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Return):
            return node.value is not None and self._may_be_any(node.value)
        children = () if isinstance(node, Def) else ast.iter_child_nodes(node)
        return any(map(self._is_returned, children))

    def _follow(self, target: ast.expr, value: ast.expr) -> None:
        """`target` is assigned `value`, or is a collection that is given it."""
        if not self._mentions(value):
            return
        names = {node.id for node in ast.walk(target) if isinstance(node, ast.Name)}
        self._reached |= names
        is_assigned = isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store)
        if isinstance(target, ast.Tuple | ast.List) or (is_assigned and self._may_be_any(value)):
            self._plainly |= names

    def _mentions(self, node: ast.expr) -> bool:
        return any(isinstance(n, ast.Name) and n.id in self._reached for n in ast.walk(node))

    def _may_be_any(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return name in self._plainly or name == "NotImplemented"
            case ast.UnaryOp(ast.Not()) | ast.Call(ast.Attribute(ast.Constant())):
                return False
            case ast.Compare(_, [ast.Is() | ast.IsNot() | ast.In() | ast.NotIn()]):
                return False
            case ast.Call(called) if _gives_a_type(called):
                return self._mentions(called)
            case ast.IfExp(_, then, otherwise):
                return self._may_be_any(then) or self._may_be_any(otherwise)
        return not isinstance(node, _TYPED_NODES + _COMPREHENSIONS) and self._mentions(node)


def _gives_a_type(called: ast.expr) -> bool:
    """Whether it is a class, or another function whose result is typed whatever it is given."""
    name = last_name(called)
    is_class = name.lstrip("_")[:1].isupper() and not name.isupper()
    return is_class or name == "cast" or (isinstance(called, ast.Name) and name in _TYPED_RESULTS)


def _flows(statement: ast.stmt) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each target with an expression whose type may become its own, or that of its items."""
    for node in ast.walk(statement):
        match node:
            case ast.Assign(targets, value):
                yield from ((target, value) for target in targets)
            case ast.NamedExpr(target, value) | ast.AugAssign(target, _, value):
                yield target, value
            case ast.For() | ast.AsyncFor() | ast.comprehension():
                yield ast.Tuple([node.target]), node.iter
            case ast.withitem(value, ast.expr() as target):
                yield ast.Tuple([target]), value
            case ast.ExceptHandler(ast.expr() as errors, str(name)):
                yield ast.Tuple([ast.Name(name)]), errors
            case ast.Call(ast.Name("isinstance"), [tested, classes]):
                yield ast.Tuple([tested]), classes
            case ast.Expr(ast.Call(ast.Attribute(ast.Name() as collection), arguments)):
                yield from ((collection, argument) for argument in arguments)
