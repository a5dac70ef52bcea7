"""Writes an expression that the search has found as one expression of Python."""

import ast

from refold.languages.python.interface import Declared, Role
from refold.languages.python.source import tree_of
from refold.languages.python.trees.encoding import Encoded
from refold.languages.python.writing.bodies import Manner, write
from refold.languages.python.writing.site import Site
from refold.synthesis.folding.tables import Table
from refold.terms.program import Definition, Example, Program
from refold.terms.term import Term
from refold.terms.walk import variables


def spelled(expression: Term, table: Table, tree: Term) -> Term | None:
    """None if it takes statements or an import. Its own variables hide none of the tree's."""
    names = tuple(parameter.name for parameter in table.parameters)
    function = Declared(table.name, "place", Role.FUNCTION, names, len(names))
    site = Site(
        function, (function,), tuple(one.name for one in variables(tree)), (("math", "math"),)
    )
    examples = [Example(table.name, *row) for row in table.rows.items()]
    scheme = [Definition.of(table.name, table.parameters, expression)]
    body = write(scheme, Program(), examples, site, Manner())
    match tree_of(body.code).body:
        case [ast.Return(ast.expr() as value)] if not body.imports:
            return Encoded(value).term
    return None
