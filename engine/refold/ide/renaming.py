"""Renaming changes no meaning: a name that would clash, or be of another category, is refused."""

import posixpath

from refold.analysis.finding import Edit, apply_edits
from refold.analysis.registry import PDDL
from refold.ide.navigation import origin_in_domain, references
from refold.ide.project import Project
from refold.ide.refusal import Refused
from refold.languages.symbols.table import Category, Key, Name
from refold.languages.written import read_name


def renamable(project: Project, offset: int) -> Name:
    """The name at an offset. Raises `Refused` if there is none, or if it comes with Refold."""
    if not (name := project.own.name_at(offset)):
        raise Refused("There is no name here.")
    found = None if name.key.scope else project.declaration(name.key)
    if found and (found.path is None or found.path in project.dialect.bundled):
        raise Refused(f"{name.key.text} comes with Refold, and cannot be renamed.")
    return name


def rename(project: Project, offset: int, wanted: str) -> dict[str, list[Edit]]:
    """The edits that rename the name at an offset, by file."""
    old = renamable(project, offset).key
    if origin := origin_in_domain(project, old):
        prefix = "is_" if origin.key.category is Category.TYPE else ""
        new_name = read_name(wanted.strip()).removeprefix(prefix)
        return rename(origin.project, origin.span.start, new_name)
    written = project.dialect.spell(wanted.strip())
    places = references(project, old)
    if bundled := [path for path in places if path in project.dialect.bundled]:
        raise Refused(f"{posixpath.basename(bundled[0])} uses {old.text}, and comes with Refold.")
    edits = {path: [Edit(name.span, written) for name in names] for path, names in places.items()}
    new = _as_read(project, old, edits[project.path])
    if new is None:
        raise Refused(f"“{wanted}” cannot be the name of a {old.category.value}.")
    if new != old.text and (path := _clash(project, old, new, places)):
        raise Refused(f"{new} already has a meaning in {posixpath.basename(path)}.")
    if project.language is PDDL and not old.scope:
        from refold.ide.strategies import strategy_edits  # slow to import

        edits |= strategy_edits(project, old, new, edits)
    return edits


def _as_read(project: Project, old: Key, edits: list[Edit]) -> str | None:
    """The new name, provided that each edited name keeps its category."""
    before = project.own.names
    after = project.dialect.table(project.path, apply_edits(project.own.text, edits)).names
    if len(before) != len(after):
        return None
    pairs = [(b, a) for b, a in zip(before, after, strict=True) if b.key == old]
    is_whole = all(a.span.end - a.span.start == len(edits[0].text) for _, a in pairs)
    # A new name that a local one captures is a clash, and gets that message.
    is_alike = all(
        a.key.category is b.key.category or (a.key.scope and not old.scope) for b, a in pairs
    )
    return pairs[0][1].key.text if is_whole and is_alike else None


def _clash(project: Project, old: Key, new: str, places: dict[str, list[Name]]) -> str | None:
    """A file in which the new name is in use, within reach of the old."""
    seen = {other for path in places for other in project.visible(path)}
    paths = [project.path] if old.scope else project.mentioning(new)
    for path in paths:
        if path not in seen and places.keys().isdisjoint(project.visible(path)):
            continue
        for key, names in project.table(path).occurrences.items():
            if key.text != new:
                continue
            if old.scope:
                is_near = any(_within(name, old) for name in names)
            else:
                is_near = not key.scope and key.category is old.category
            if is_near or any(_within(name, key) for name in places.get(path, ())):
                return path
    return project.path if old._replace(text=new) in project.dialect.builtins else None


def _within(name: Name, key: Key) -> bool:
    return key.scope is not None and key.scope.start <= name.span.start < key.scope.end
