"""Two functions that may be alike, as a job sees them, and the fix that its result gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from refold.analysis.finding import Edit, Fix
from refold.analysis.python.context import Context
from refold.languages.python.formatting import style_of
from refold.languages.python.style import Style
from refold.languages.source import Change
from refold.refactoring.comparison.sites import RIGHT
from refold.refactoring.jobs import Pair
from refold.refactoring.placement.across_files import Crossing
from refold.refactoring.placement.importing import Folders, import_name
from refold.refactoring.placement.in_file import changes, function_of, home_of
from refold.refactoring.placement.validity import check_compiles
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.catalogue import Catalogue
from refold.refactoring.workspace.mentions import Mention, Use
from refold.refactoring.workspace.surroundings import Placed, Surroundings
from refold.refactoring.writing.extraction import Extraction

_TO_SAVE_ELSEWHERE = 4
"""The lines to save across two files. Sharing code takes imports, and ties the files together."""


class Project:
    """What the candidates of one document need to know of the files around it."""

    def __init__(self, context: Context, catalogue: Catalogue) -> None:
        self._context, self.catalogue = context, catalogue
        self._styles: dict[str, Style] = {}

    def exists(self, path: str) -> bool:
        return self._context.read(path) is not None

    def style(self, file: Surroundings) -> Style:
        if file.path not in self._styles:
            read, formatter = self._context.read, self._context.setting.formatter
            self._styles[file.path] = style_of(file.source, file.path, read, formatter)
        return self._styles[file.path]

    @cached_property
    def _others(self) -> list[str]:
        return self._context.others(".py")

    def is_root(self, folder: str) -> bool:
        """Whether a folder holds all of the workspace's Python."""
        prefix = f"{folder}/" if folder else ""
        return all(path.startswith(prefix) for path in self._others)


@dataclass(frozen=True)
class Candidate:
    """A function of the document, and another that may be like it."""

    own: Placed
    other: Placed
    project: Project

    @property
    def is_local(self) -> bool:
        return self.own.file is self.other.file

    @cached_property
    def sides(self) -> list[Placed]:
        """The left function and the right. Of two files, the left one's gets the common function.

        The order is the same from either end, so that both get the same answer.
        """
        first, second = self._in_order
        if self._crossing and first.file is self._crossing.guest:
            return [second, first]
        return [first, second]

    @cached_property
    def pair(self) -> Pair:
        left, right = self.sides
        ours, theirs = (function_of(side, self._is_mentioned) for side in self.sides)
        home = home_of(left, right, self.project.style(left.file), self._is_mentioned)
        return Pair(ours, theirs, home, 1 if self.is_local else _TO_SAVE_ELSEWHERE)

    def fix(self, found: Extraction) -> Fix:
        """The fix that makes an extraction. Raises `Unsafe` if the files do not allow it."""
        (left, right), home = self.sides, self.pair.home
        for file in left.file, right.file:
            if error := file.source.error:
                raise Unsafe(
                    f"line {error.lineno or 1} of {file.module}.py is not understood: {error.msg}"
                )
        title = f"Extract the common scheme of {left.outlined.name} and {right.outlined.name}"
        if not found.code:
            caller, callee = (right, left) if found.calls[0].side == RIGHT else (left, right)
            title = f"Rewrite {caller.outlined.name} to call {callee.outlined.name}"
        fix = Fix(title, _checked(left.file, changes(found, home, self.sides)), refactors=True)
        if self.is_local:
            return fix
        if self._crossing is None:
            raise Unsafe("an import between the files might fail, or have side effects")
        style = self.project.style(right.file)
        if style._replace(newline=home.style.newline) != home.style:
            raise Unsafe("the two files are laid out in different styles")
        edits = _checked(right.file, self._crossing.changes(found, home, right.outlined, style))
        title += f" into {left.file.module}.py"
        beside = Fix(title, edits, path=right.file.path)
        return replace(fix, title=title, path=left.file.path, beside=(beside,))

    @property
    def _in_order(self) -> list[Placed]:
        return sorted([self.own, self.other], key=lambda s: (s.file.path, s.outlined.node.lineno))

    def _is_mentioned(self, use: Use, name: str) -> bool:
        """Whether any file makes that use of a name. The catalogue may lag behind these two."""
        mention = Mention(use, name)
        is_here = mention in self.own.file.mentions or mention in self.other.file.mentions
        return is_here or self.project.catalogue.has(mention)

    @cached_property
    def _crossing(self) -> Crossing | None:
        """How one of two files can import from the other, if either can."""
        if self.is_local:
            return None
        folders = Folders(self.project.exists, self.project.is_root, self._is_mentioned)
        first, second = self._in_order
        for home, guest in (first, second), (second, first):
            if module := import_name(home.file, home.outlined, guest.file, folders):
                return Crossing(home.file, guest.file, module, folders)
        return None


def _checked(file: Surroundings, found: Iterable[Change]) -> tuple[Edit, ...]:
    """The changes as edits. Raises `Unsafe` if they leave no valid Python."""
    every = list(found)
    check_compiles(file, every)
    return tuple(Edit(*change) for change in every)
