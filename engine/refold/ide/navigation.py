"""Go to definition, and find references."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple

from refold.analysis.registry import RPS
from refold.ide.project import Project
from refold.languages.source import Span
from refold.languages.symbols.table import Category, Key, Name, Role
from refold.terms.walk import reachable

if TYPE_CHECKING:
    from refold.ide.strategies import Origin


class Place(NamedTuple):
    path: str
    span: Span


def definition(project: Project, offset: int) -> Place | None:
    """Where the name at an offset is declared, or the file of the import there."""
    table = project.own
    for path, span in table.imports:
        if span.touches(Span(offset, offset)):
            return Place(path, Span(0, 0)) if project.text(path) else None
    if not (name := table.name_at(offset)):
        return None
    if name.key.scope:
        binders = (other for other in table.occurrences[name.key] if other.role is Role.DEFINES)
        return next((Place(project.path, binder.span) for binder in binders), None)
    if origin := origin_in_domain(project, name.key):
        return Place(origin.project.path, origin.span)
    found = project.declaration(name.key)
    return Place(found.path, found.symbol.name.span) if found and found.path else None


def origin_in_domain(project: Project, key: Key) -> "Origin | None":
    """Where a PDDL domain declares the name, if the document is one of its strategies."""
    if (
        project.language is not RPS
        or key.category is not Category.FUNCTION
        or project.declaration(key)
    ):
        return None
    from refold.ide.strategies import origin  # slow to import

    return origin(project, key)


def references(project: Project, key: Key) -> dict[str, list[Name]]:
    """The occurrences of a name, by file."""
    paths = [project.path] if key.scope else _sharing(project, key)
    return {path: project.table(path).occurrences[key] for path in paths}


def _sharing(project: Project, key: Key) -> list[str]:
    """The files in which the name means what it does in the document.

    A name that a file leaves undefined takes its meaning from whichever file imports that one.
    """
    users = dict.fromkeys(
        path for path in project.mentioning(key.text) if key in project.table(path).occurrences
    )
    definers = {path: project.definer(key, path) for path in users}
    linked = defaultdict(list)
    for path in users:
        for other in project.visible(path):
            if other in users and (other == definers[path] or definers[other] is None):
                linked[path].append(other)
                linked[other].append(path)
    return reachable([project.path], linked.__getitem__)
