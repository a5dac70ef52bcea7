"""Methods of related classes share a method of their nearest common base, if the file has that.

    class Shape:
        def _describe(self, unit): …

    class Circle(Shape):                      class Square(Shape):
        def describe(self):                       def describe(self):
            return self._describe(unit="r")           return self._describe(unit="a")

The subclasses must see its name, so that has one underscore, and no file may use it already.
"""

import ast
from collections.abc import Sequence
from functools import lru_cache

from refold.languages.python.nodes import Def, bound_names, last_line
from refold.languages.python.source import Source
from refold.languages.python.style import Style
from refold.languages.source import Change, Span
from refold.refactoring.placement.methods import (
    base_names,
    has_known_bases,
    has_own_receiver,
    is_ordinary,
    lineage_of,
)
from refold.refactoring.text import end_of_comments, lines_of, reindented
from refold.refactoring.workspace.mentions import IsMentioned, Use
from refold.refactoring.workspace.outline import Outlined
from refold.refactoring.workspace.surroundings import Surroundings
from refold.terms.program import claim

_WITHOUT_PRIVATE_METHODS = {"ABC", "Exception", "Generic", "object"}


def common_base(
    left: Outlined, right: Outlined, file: Surroundings, is_mentioned: IsMentioned
) -> ast.ClassDef | None:
    """The nearest class that both methods' classes are or inherit from, if it may get a method."""
    ours, theirs = left.owner, right.owner
    if ours is None or theirs is None or ours is theirs:
        return None
    if (left.around, right.around) != ((ours,), (theirs,)):
        return None
    lineages = lineage_of(ours, file), lineage_of(theirs, file)
    base = next((known for known in lineages[0] if known in lineages[1]), None)
    if base is None or any("Protocol" in ast.unparse(one) for one in base.bases):
        return None
    every = *lineages[0], *lineages[1]
    if not all(is_ordinary(known) and file.bound[known.name] == 1 for known in every):
        return None
    if not (has_known_bases(ours, file) and has_known_bases(theirs, file)):
        return None
    if not all(has_own_receiver(method, file, is_mentioned) for method in (left, right)):
        return None
    has_a_block = file.source.indentation(base.body[0]) is not None
    return base if has_a_block or _is_empty(base) else None


def inherited_name(
    preferred: str, base: ast.ClassDef, file: Surroundings, is_mentioned: IsMentioned
) -> str:
    """A name that no class has. A base from the standard library may have any ordinary one."""
    outside = {name.rpartition(".")[2] for name in base_names(base, file)} - file.classes.keys()
    marked = preferred if preferred.startswith("_common") else f"_common{preferred}"
    choices = [preferred, marked] if outside <= _WITHOUT_PRIVATE_METHODS else [marked]
    taken = set(file.words)
    while True:
        name = claim(choices, taken)
        if not is_mentioned(Use.HAS_PRIVATE, name):
            return name


def addition_to(base: ast.ClassDef, code: str, source: Source, style: Style) -> Change:
    """The change that puts a method at the end of a class, or in place of its `pass`."""
    last = base.body[-1]
    margin = source.indentation(base.body[0])
    new = reindented(code, "", style.indent if margin is None else margin)
    end = source.end_of_line(last_line(last))
    if not _is_empty(base):
        end = end_of_comments(source.text, lines_of(source, last))
        return Span(end, end), f"\n\n{new}".replace("\n", style.newline)
    span = source.span(last)
    comment = source.text[span.end : end].strip()
    if margin is None:  # as in `class Base: ...`
        start = len(source.text[: span.start].rstrip())
        new = f"  {comment}\n{new}" if comment else f"\n{new}"
    else:
        start = source.offset(last.lineno)
        new = f"{margin}{comment}\n{new}" if comment else new
    return Span(start, end), new.replace("\n", style.newline)


def _is_empty(owner: ast.ClassDef) -> bool:
    match owner.body:
        case [ast.Pass()]:
            return True
        case [ast.Expr(ast.Constant(value))]:
            return value is Ellipsis
    return False


def shared_members(
    base: ast.ClassDef, classes: Sequence[ast.ClassDef], file: Surroundings
) -> frozenset[str]:
    """The attributes that a base declares, and to which these classes give no other type."""
    inherited = lineage_of(base, file)
    members: dict[str, str] = {}
    for known in reversed(inherited):
        members |= _declarations(known)
    for known in (one for own in classes for one in lineage_of(own, file) if one not in inherited):
        for name, declaration in _declarations(known).items():
            if declaration and declaration != members.get(name):
                members.pop(name, None)
    return frozenset(members)


@lru_cache(maxsize=64)
def _declarations(owner: ast.ClassDef) -> dict[str, str]:
    """Each attribute that a class defines or assigns, with the types that it states for it."""
    found = dict.fromkeys(bound_names(owner.body), "")
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                found.setdefault(name, "")
            case ast.AnnAssign(ast.Attribute(ast.Name("self"), name), annotation):
                found[name] = ast.unparse(annotation)
    for statement in owner.body:
        if isinstance(statement, Def):
            returns = ast.unparse(statement.returns) if statement.returns else ""
            found[statement.name] = f"({ast.unparse(statement.args)}) {returns}"
        elif isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
            found[statement.target.id] = ast.unparse(statement.annotation)
    return found
