"""A file reduced to what its tests need to know of it. Typing in a body leaves that text as it is.

def slug(title, gap="-"):                   def slug(title, gap="<its default>"): ...
    return gap.join(title.split())    ->    class Empty(ValueError): pass
class Empty(ValueError): ...
"""

import ast
from collections.abc import Sequence

from refold.languages.python.top_level import TopLevel

DEFAULT = "<its default>"
"""Stands for each default, so that a call which leaves it to the function can be told."""


def interface_text(statements: Sequence[TopLevel]) -> str:
    return "".join(statement.once(_reduced) for statement in statements)


def _reduced(statement: TopLevel) -> str:
    match statement.node:
        case ast.FunctionDef(name, given):
            return f"def {name}({ast.unparse(_bare(given))}): ...\n"
        case ast.ClassDef(name, [ast.Name(base)]) if _is_an_exception(base):
            return f"class {name}({base}): pass\n"
    return ""


def _is_an_exception(name: str) -> bool:
    return name.endswith(("Error", "Exception"))


def _bare(given: ast.arguments) -> ast.arguments:
    """Without hints, and with `DEFAULT` for the defaults."""

    def plain(parameters: list[ast.arg]) -> list[ast.arg]:
        return [ast.arg(own.arg) for own in parameters]

    default = ast.Constant(DEFAULT)
    return ast.arguments(
        plain(given.posonlyargs),
        plain(given.args),
        given.vararg and ast.arg(given.vararg.arg),
        plain(given.kwonlyargs),
        [own and default for own in given.kw_defaults],
        given.kwarg and ast.arg(given.kwarg.arg),
        [default] * len(given.defaults),
    )
