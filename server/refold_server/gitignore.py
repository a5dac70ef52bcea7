"""What the `.gitignore` files of a repository exclude.

As in git, each file or folder is judged by its own path, from the top down. The last line that
matches it decides, a deeper `.gitignore` counts as later, and an excluded folder is not entered.
"""

import os
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from refold_server.files import Snapshot, source_path

if TYPE_CHECKING:
    from gitmatch import Pattern

GITIGNORE = ".gitignore"
_NEEDLESS_SLASH = re.compile(r"\A(!?)/(?=\*\*(?:/| *\Z))")
"""As in `/**/a`, which gitmatch would not match at the top."""


@dataclass(frozen=True)
class Exclusions:
    """The lines that apply in one folder."""

    files: tuple[tuple[str, tuple["Pattern[str]", ...]], ...] = ()
    """For each `.gitignore`, the nearest first: the way from it to the folder, and its lines."""

    def excludes(self, name: str, is_folder: bool) -> bool:
        for way, lines in self.files:
            for line in reversed(lines):
                if line.match(way + name, is_folder):
                    return not line.negative
        return False

    def entering(self, folder: Path) -> "Exclusions":
        """The exclusions in a subfolder. One that is a repository of its own inherits none."""
        files = [(f"{way}{folder.name}/", lines) for way, lines in self.files]
        if _is_repository(folder):
            files.clear()
        text = Snapshot().get(source_path(folder / GITIGNORE))
        if text and not (folder / GITIGNORE).is_symlink():  # git follows no link to one
            files.insert(0, ("", _lines(text)))
        return Exclusions(tuple(files))


def exclusions_in(start: Path) -> Exclusions:
    """The exclusions where a search starts, with the lines above that in its repository.

    A user who names an excluded folder wants it searched, so the lines above that do not count.
    """
    start = Path(os.path.realpath(start))
    top = next(filter(_is_repository, [start, *start.parents]), start)
    folder, exclusions = top, Exclusions().entering(top)
    for name in start.relative_to(top).parts:
        if exclusions.excludes(name, is_folder=True):
            exclusions = Exclusions()
        folder /= name
        exclusions = exclusions.entering(folder)
    return exclusions


def _is_repository(folder: Path) -> bool:
    return os.access(folder / ".git", os.F_OK)


@lru_cache
def _lines(text: str) -> tuple["Pattern[str]", ...]:
    from gitmatch import InvalidPatternError, pattern2regex  # needed only in a repository

    lines = []
    for line in re.split(r"\r?\n", text):
        # As git does, pass over a line that is no pattern.
        with suppress(InvalidPatternError, re.error), warnings.catch_warnings(action="ignore"):
            if regex := pattern2regex(_NEEDLESS_SLASH.sub(r"\1", line)):
                lines.append(regex.compile())
    return tuple(lines)
