"""Writes what the search has found for a hole as one Python expression."""

import ast
from collections.abc import Sequence

from refold.analysis.python.holes.leaves import Leaf
from refold.analysis.python.holes.solution import Filling, Surroundings
from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.synthesis.folding.fold import Definitions
from refold.terms.program import Example, Program
from refold.terms.term import Term

NAME = "the hole"


def spelled(
    definitions: Definitions,
    leaves: Sequence[Leaf],
    output: Term,
    around: Surroundings,
    is_iterated: bool = False,
) -> Filling | None:
    """For a function of these leaves. None if it takes more than an expression."""
    names = tuple(own.phrase.code if own.is_variable else f"{own.term.name}_" for own in leaves)
    function = Declared(NAME, "hole", Role.FUNCTION, names, len(names))
    rows = zip(*(leaf.values for leaf in leaves), strict=True)
    examples = [Example(NAME, row, output) for row in rows]
    site = Site(function, (function,), around.bound, around.imported)
    body = write(definitions, Program(), examples, site, Manner())
    match ast.parse(body.code).body:
        case [ast.Return(ast.expr() as value)]:
            match value:
                case ast.Call(ast.Name("list"), [items]) if is_iterated:
                    value = items
            codes = {name: leaf.phrase.code for name, leaf in zip(names, leaves, strict=True)}
            return Filling(ast.unparse(_Expansion(codes).visit(value)), body.imports)
    return None


class _Expansion(ast.NodeTransformer):
    def __init__(self, codes: dict[str, str]) -> None:
        self._codes = codes

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        """The search has only `>` and `>=`, but people write `i < len(xs)`."""
        match self.generic_visit(node):
            case ast.Compare(left, [ast.Gt() | ast.GtE() as op], [ast.Name() as right]):
                if not isinstance(left, ast.Name):
                    mirrored = ast.Lt() if isinstance(op, ast.Gt) else ast.LtE()
                    return ast.Compare(right, [mirrored], [left])
        return node

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.parse(self._codes[node.id], mode="eval").body if node.id in self._codes else node
