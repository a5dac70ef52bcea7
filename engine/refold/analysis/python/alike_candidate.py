"""Two functions that may be alike, as a job sees them, and the fix that its result gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from refold.analysis.finding import Edit, Fix
from refold.analysis.python.context import Context
from refold.languages.python.formatting import style_of
from refold.languages.python.style import Style
from refold.languages.source import Change
from refold.refactoring.catalogue import Catalogue
from refold.refactoring.crossing import Crossing
from refold.refactoring.extraction import Extraction
from refold.refactoring.jobs import Pair
from refold.refactoring.mentions import Mention, Use
from refold.refactoring.placement import Placed, changes, function_of, home_of
from refold.refactoring.reach import Layout, import_name
from refold.refactoring.stretch import Unsafe
from refold.refactoring.surroundings import Surroundings
from refold.refactoring.validity import check_compiles

_TO_SAVE_ELSEWHERE = 4
"""In lines. Sharing code between files takes imports, and ties the files together."""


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
        return all(path.startswith(folder and f"{folder}/") for path in self._others)


@dataclass(frozen=True)
class Candidate:
    own: Placed
    other: Placed
    project: Project

    @property
    def is_local(self) -> bool:
        return self.own.file is self.other.file

    @cached_property
    def sides(self) -> list[Placed]:
        """In the same order from either end, so that both get the same answer."""
        crossing = self._crossing
        return sorted(self._in_order, key=lambda s: bool(crossing and s.file is crossing.guest))

    @cached_property
    def pair(self) -> Pair:
        left, right = self.sides
        ours, theirs = (function_of(side, self._is_mentioned) for side in self.sides)
        home = home_of(left, right, self.project.style(left.file), self._is_mentioned)
        return Pair(ours, theirs, home, 1 if self.is_local else _TO_SAVE_ELSEWHERE)

    def fix(self, found: Extraction) -> Fix:
        """Raises `Unsafe` if the files do not allow it."""
        (left, right), home = self.sides, self.pair.home
        for file in left.file, right.file:
            if error := file.source.error:
                raise Unsafe(
                    f"line {error.lineno or 1} of {file.module}.py is not understood: {error.msg}"
                )
        title = f"Extract the common scheme of {left.listed.name} and {right.listed.name}"
        if not found.code:
            caller, callee = (right, left) if found.calls[0].side else (left, right)
            title = f"Rewrite {caller.listed.name} to call {callee.listed.name}"
        fix = Fix(title, _checked(left.file, changes(found, home, self.sides)), refactors=True)
        if self.is_local:
            return fix
        if self._crossing is None:
            raise Unsafe("an import between the files might fail, or have side effects")
        style = self.project.style(right.file)
        if style._replace(newline=home.style.newline) != home.style:
            raise Unsafe("the two files are laid out in different styles")
        edits = _checked(right.file, self._crossing.changes(found, home, right.listed, style))
        title += f" into {left.file.module}.py"
        beside = Fix(title, edits, path=right.file.path)
        return replace(fix, title=title, path=left.file.path, beside=(beside,))

    @property
    def _in_order(self) -> list[Placed]:
        return sorted([self.own, self.other], key=lambda s: (s.file.path, s.listed.node.lineno))

    def _is_mentioned(self, use: Use, name: str) -> bool:
        """The catalogue may lag behind an edit, or lack the two files."""
        mention = Mention(use, name)
        is_here = mention in self.own.file.mentions or mention in self.other.file.mentions
        return is_here or self.project.catalogue.has(mention)

    @cached_property
    def _crossing(self) -> Crossing | None:
        if self.is_local:
            return None
        layout = Layout(self.project.exists, self.project.is_root, self._is_mentioned)
        first, second = self._in_order
        for home, guest in (first, second), (second, first):
            if module := import_name(home.file, home.listed, guest.file, layout):
                return Crossing(home.file, guest.file, module, layout)
        return None


def _checked(file: Surroundings, found: Iterable[Change]) -> tuple[Edit, ...]:
    """The changes as edits. Raises `Unsafe` if they leave no valid Python."""
    every = list(found)
    check_compiles(file, every)
    return tuple(Edit(*change) for change in every)
