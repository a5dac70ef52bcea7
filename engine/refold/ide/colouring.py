"""What each token is, for an editor to colour. It is complete, so no grammar is needed besides."""

from typing import NamedTuple

from refold.ide.project import Project
from refold.languages.source import Span
from refold.languages.symbols.table import Category, Role
from refold.languages.symbols.tokens import Mark


class Coloured(NamedTuple):
    """A token, with what decides its colour."""

    span: Span
    what: Category | Mark
    is_definition: bool = False
    is_built_in: bool = False


def colours(project: Project) -> list[Coloured]:
    """The document's tokens, in the order of the text."""
    table = project.own
    found = [Coloured(token.span, token.mark) for token in table.marks]
    for key, names in table.occurrences.items():
        declared = None if key.scope else project.declaration(key)
        is_built_in = declared is not None and declared.path is None
        found += (
            Coloured(n.span, key.category, n.role is Role.DEFINES, is_built_in) for n in names
        )
    return sorted(found, key=lambda coloured: coloured.span.start)
