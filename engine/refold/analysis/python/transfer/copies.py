"""A function's body as a body for the stub: with the stub's parameters, and recursive calls of it.

def longest(words): … longest(words[1:]) …     gives     … the_stub_itself(names[1:]) …
"""

import ast
from collections.abc import Mapping, Sequence

from refold.analysis.python.transfer.problem import ITSELF, Problem, body_of
from refold.languages.python.nodes import code_of
from refold.languages.python.source import tree_of
from refold.refactoring.workspace.pure import PureFunction, free_names, local_names
from refold.terms.program import claim


def copy_of(source: PureFunction, order: Sequence[int], problem: Problem) -> str | None:
    """`order` has the position of the stub's parameter for each of the source's.

    None if the body would not mean the same.
    """
    (function,) = tree_of(source.excerpt.function).body
    assert isinstance(function, ast.FunctionDef)
    args, free = function.args, free_names(function)
    if len(source.parameters) != len(order) or args.vararg or args.kwonlyargs or args.kwarg:
        return None
    if function.decorator_list or not free.isdisjoint(problem.parameters):
        return None
    is_recursive = source.name in free
    is_plain = "." not in problem.function.name and problem.function.positional == len(order)
    if is_recursive and (list(order) != sorted(order) or not is_plain):
        return None
    names = {old: problem.parameters[n] for old, n in zip(source.parameters, order, strict=True)}
    taken = {*free, *local_names(function), *problem.parameters}
    for own in sorted(local_names(function) & {*problem.parameters} - names.keys()):
        names[own] = claim([f"own_{own}"], taken)
    function.body = code_of(function)
    rename(function, names | ({source.name: ITSELF} if is_recursive else {}))
    return body_of(_WithoutHints().visit(function))


def rename(tree: ast.AST, names: Mapping[str, str]) -> None:
    """Changes these names wherever they stand for a variable. A new one may have dots."""
    for node in ast.walk(tree):
        match node:
            case ast.Name(name):
                node.id = names.get(name, name)
            case ast.arg(name):
                node.arg = names.get(name, name)
            case ast.Nonlocal(declared):
                node.names = [names.get(name, name) for name in declared]
            case ast.FunctionDef(name) | ast.ExceptHandler(_, str(name)):
                node.name = names.get(name, name)
            case ast.Call(ast.Name(name), _, keywords) if names.get(name) == ITSELF:
                for keyword in keywords:
                    keyword.arg = names.get(keyword.arg or "", keyword.arg)


class _WithoutHints(ast.NodeTransformer):
    """Drops the annotations with names that the stub's file may not have."""

    _PLAIN = frozenset({"bool", "dict", "float", "int", "list", "set", "str", "tuple"})

    def _is_plain(self, hint: ast.expr | None) -> bool:
        nodes = list(ast.walk(hint)) if hint else []
        has_text = any(isinstance(getattr(node, "value", None), str) for node in nodes)
        return not has_text and {n.id for n in nodes if isinstance(n, ast.Name)} <= self._PLAIN

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        if self._is_plain(node.annotation):
            return node
        plain = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return ast.copy_location(plain, node)

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return node if self._is_plain(node.annotation) else ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = node.returns if self._is_plain(node.returns) else None
        return self.generic_visit(node)
