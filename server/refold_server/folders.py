"""Finding the sources in a folder."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from refold.analysis.registry import SUFFIXES
from refold.languages.source import TEXTS
from refold_server.gitignore import Exclusions, exclusions_in

_IN_A_WORKSPACE = *SUFFIXES, *TEXTS
_NO_SOURCES = {"node_modules", "site-packages", "__pycache__"}
_ENVIRONMENT_MARKS = "pyvenv.cfg", "conda-meta"
_PROJECT_MARKS = ".git", "pyproject.toml", "setup.py"


def is_folder(path: Path) -> bool:
    """Whether a path is a folder. Unlike `Path.is_dir`, it never fails."""
    return os.access(path, os.F_OK) and path.is_dir()


def real(path: Path) -> Path:
    """A path with its links followed. Unlike `Path.resolve`, it does not fail for a loop."""
    return Path(os.path.realpath(path))


def leads_out(path: Path, folder: Path) -> bool:
    """Whether a link takes a path in the folder to somewhere outside it."""
    return not real(path).is_relative_to(real(folder))


def files_in(
    path: Path, suffixes: Iterable[str] = SUFFIXES, recursive: bool = True
) -> Iterator[Path]:
    """The sources in a folder, or else the file that is named."""
    if is_folder(path):
        yield from _walk(path, exclusions_in(path), path, tuple(suffixes), recursive)
    else:
        yield path


def files_at(paths: Iterable[Path], root: Path) -> Iterator[Path]:
    """Those files of a workspace that are at or below these paths, which need not exist."""
    suffixes = _IN_A_WORKSPACE

    @cache
    def exclusions(folder: Path) -> Exclusions | None:
        """The exclusions in a folder. None if a search from the root does not enter it."""
        if folder == root:
            return exclusions_in(root)
        above = exclusions(folder.parent)
        if above is None or not _is_searched(folder, above):
            return None
        return above.entering(folder)

    for path in paths:
        if not path.is_relative_to(root):
            continue
        if is_folder(path):
            if own := exclusions(path):
                yield from _walk(path, own, root, suffixes, recursive=True)
        elif path != root:
            own = exclusions(path.parent)
            if own and _is_source(path, own, root, suffixes):
                yield path


def files_beside(folder: Path) -> Iterator[Path]:
    """The sources in the folder of a file that a user has named, even those that git excludes."""
    return _walk(folder, Exclusions(), folder, _IN_A_WORKSPACE, recursive=False)


def files_around(folder: Path) -> Iterator[Path]:
    """The workspace of a command: the folder, and its project or else the folder above."""
    whole = real(folder)
    for above in whole, *whole.parents:
        if any(os.access(above / mark, os.F_OK) for mark in _PROJECT_MARKS):
            found = [*files_in(above, _IN_A_WORKSPACE), *files_beside(whole)]
            break
    else:
        found = [*files_beside(whole.parent), *files_beside(whole)]
    return (folder / os.path.relpath(file, whole) for file in dict.fromkeys(found))


def _walk(
    start: Path, exclusions: Exclusions, root: Path, suffixes: tuple[str, ...], recursive: bool
) -> Iterator[Path]:
    by_folder = {start: exclusions}
    for place, folders, names in os.walk(start):
        folder = Path(place)
        own = by_folder.pop(folder)
        for name in sorted(names):
            if name.lower().endswith(suffixes) and _is_source(folder / name, own, root, suffixes):
                yield folder / name
        if not recursive:
            return
        folders[:] = sorted(name for name in folders if _is_searched(folder / name, own))
        for name in folders:
            by_folder[folder / name] = own.entering(folder / name)


def _is_source(file: Path, exclusions: Exclusions, root: Path, suffixes: tuple[str, ...]) -> bool:
    if file.name.startswith(".") or not file.name.lower().endswith(suffixes):
        return False
    if exclusions.excludes(file.name, is_folder=False) or not os.access(file, os.F_OK):
        return False
    return not (file.is_symlink() and leads_out(file, root))


def _is_searched(folder: Path, exclusions: Exclusions) -> bool:
    """Whether a search enters a folder: not a hidden one, a link, an environment, or ignored."""
    if folder.name.startswith(".") or folder.name in _NO_SOURCES:
        return False
    if not is_folder(folder) or folder.is_symlink():
        return False
    if any(os.access(folder / mark, os.F_OK) for mark in _ENVIRONMENT_MARKS):
        return False
    return not exclusions.excludes(folder.name, is_folder=True)
