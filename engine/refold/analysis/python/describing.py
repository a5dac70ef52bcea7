"""What a stub says about itself: its name, parameters, type hints and docstring."""

import ast
import re

from refold.languages.python.reading.stubs import Stub
from refold.languages.python.writing.site import Site
from refold.synthesis.words.description import Description

_DOCTEST = re.compile(r"^[ \t]*>>>.*(?:\n[ \t]*\S.*)*", re.MULTILINE)
"""From a prompt to the next blank line."""


def description_of(stub: Stub, site: Site) -> Description:
    """A method's class counts as a type hint, and the fields of that as parameters."""
    node = stub.node
    listed = [*node.args.posonlyargs, *node.args.args, node.args.vararg, *node.args.kwonlyargs]
    parameters = [parameter for parameter in listed if parameter]
    annotations = [*(parameter.annotation for parameter in parameters), node.returns]
    owners = [one for one in site.declared if one.symbol == site.function.owner]
    return Description(
        node.name,
        (*(one.arg for one in parameters), *(name for one in owners for name in one.parameters)),
        (*(ast.unparse(hint) for hint in annotations if hint), *(one.name for one in owners)),
        _DOCTEST.sub("", ast.get_docstring(node) or "").strip(),
    )
