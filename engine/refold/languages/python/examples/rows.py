"""Records that a test file defines for the rows of its tables, as in `Case(given=2, wanted=4)`."""

import ast

from refold.languages.python.nodes import dotted
from refold.languages.python.reading.expressions import Reader, Scope
from refold.terms.term import Lit, Term, app

_ROW = "Row of a table"
"""Its arguments are the values, and then the names of the fields as one string."""


def row(call: ast.Call, reader: Reader, scope: Scope) -> Term | None:
    """The term for a call, if it makes a record of another file than the stub's."""
    owner, name = reader.names.origin(dotted(call.func) or "")
    record = owner.declarations.get(name)
    if owner.path == reader.home.path or record is None or not record.declared.is_record:
        return None
    args, keywords = reader.arguments(call, scope)
    values = Reader(owner, reader.lifted, owner).bound(record, args, keywords, call).args
    return app(_ROW, *values, Lit(" ".join(record.declared.parameters)))


def field_of_row(node: ast.expr, scope: Scope) -> Term | None:
    if not isinstance(node, ast.Attribute):
        return None
    whole = scope.get(dotted(node.value) or "")
    if not isinstance(whole, Term) or whole.head != _ROW:
        return None
    *values, names = whole.args
    assert isinstance(names, Lit)
    return dict(zip(str(names.value).split(), values, strict=True)).get(node.attr)
