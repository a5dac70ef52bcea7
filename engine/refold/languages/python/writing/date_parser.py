"""Writes the inner function that reads a date in any of several formats.

    def parse_date(text: str, layouts: list[str]) -> datetime:
        for layout in layouts:
            try:
                return datetime.strptime(text, layout)
            except ValueError:
                continue
        raise ValueError(f"unknown format: {text!r}")

The standard library has no such function, and no expression can catch an exception.
"""

from collections.abc import Iterator, Sequence

from refold.languages.python.interface import Declared, Role
from refold.languages.python.writing.notation import Notation
from refold.primitives.formats import PARSE
from refold.terms.program import claim
from refold.terms.term import Term, app
from refold.terms.values import make_list
from refold.terms.walk import names, rewrite


def parsers_for(body: Term, taken: set[str]) -> list[Declared]:
    """The function, if the body calls it. Its name is added to those that are taken."""
    if PARSE not in names(body):
        return []
    return [Declared(PARSE, claim(["parse_date"], taken), Role.FUNCTION, ("text", "layouts"), 2)]


def with_listed_formats(body: Term) -> Term:
    """The primitive takes each format as an argument, and the function takes a list of them."""

    def listed(node: Term) -> Term:
        return app(PARSE, node.args[0], make_list(node.args[1:])) if node.head == PARSE else node

    return rewrite(body, listed)


def parser_lines(parsers: Sequence[Declared], notation: Notation) -> Iterator[str]:
    for parser in parsers:
        text, list_, error = map(notation.imports.name_for, ("str", "list", "ValueError"))
        moment = notation.imports.name_for("datetime.datetime")
        yield f"def {parser.name}(text: {text}, layouts: {list_}[{text}]) -> {moment}:"
        yield "    for layout in layouts:"
        yield "        try:"
        yield f"            return {moment}.strptime(text, layout)"
        yield f"        except {error}:"
        yield "            continue"
        yield f'    raise {error}(f"unknown format: {{text!r}}")'
        yield ""
