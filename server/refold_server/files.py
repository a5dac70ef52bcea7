"""Users' files: the snapshot that the engine reads, and writing back without loss."""

import os
import posixpath
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path, PurePath

from refold.analysis.analyse import LANGUAGES

SCHEMES = ".rps"
_IGNORED = {"node_modules", "site-packages", "__pycache__"}
_ENVIRONMENT_MARKS = "pyvenv.cfg", "conda-meta"
_PROJECT_MARKS = ".git", "pyproject.toml", "setup.py"
_MAX_BYTES = 32_000_000
"""More than any language's limit in characters can take."""

_Rules = tuple[tuple[Path, Callable[[str], bool | None]], ...]
"""For the `.gitignore` of each folder on the way down, whether it excludes a path, if it says."""


class Snapshot(Mapping[str, str]):
    """Open buffers first, and then the disk. A file is read once, when it is first asked for."""

    def __init__(self, buffers: Mapping[str, str] | None = None) -> None:
        self._texts = dict(buffers or {})

    def __getitem__(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = _read(path)
        return self._texts[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def _read(path: str) -> str:
    """Line endings and a byte order mark stay in the text, so that writing it changes nothing."""
    file = Path(path)
    try:
        if not file.is_file():
            raise KeyError(path, "it is not a file" if file.exists() else "there is no such file")
        if file.stat().st_size > _MAX_BYTES:
            raise KeyError(path, f"it is over the limit of {_MAX_BYTES:,} bytes")
        return file.read_bytes().decode()
    except OSError as error:
        raise KeyError(path, error.strerror) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise KeyError(path, f"line {line} is not UTF-8; save the file as UTF-8") from error


def is_folder(path: Path) -> bool:
    """Unlike `Path.is_dir`, it does not fail for a path that is forbidden or too long."""
    return os.access(path, os.F_OK) and path.is_dir()


def files_in(
    path: Path, suffixes: Iterable[str] = LANGUAGES, recursive: bool = True
) -> Iterator[Path]:
    """A folder's sources, without ignored folders and links to folders; or a file."""
    if not is_folder(path):
        yield path
        return
    wanted = tuple(suffixes)
    inherited: dict[Path, _Rules] = {}
    for place, folders, names in os.walk(path):
        folder = Path(place)
        yield from (folder / name for name in sorted(names) if _is_source(name, wanted))
        if recursive and folders:
            rules = inherited[folder] = _rules_in(folder, inherited.get(folder.parent, ()))
            folders[:] = sorted(name for name in folders if not _is_ignored(folder / name, rules))
        else:
            folders.clear()


def files_at(paths: Iterable[Path], root: Path) -> Iterator[Path]:
    """Those of a root's files that are at or below these paths, which need not exist."""

    @cache
    def rules(folder: Path) -> _Rules | None:
        """None, if the folder is ignored or lies in one that is."""
        if folder == root:
            return _rules_in(root, ())
        above = rules(folder.parent)
        return None if above is None or _is_ignored(folder, above) else _rules_in(folder, above)

    for path in paths:
        if path == root or (path.is_relative_to(root) and rules(path.parent) is not None):
            files = (file for file in files_in(path) if _is_source(file.name, tuple(LANGUAGES)))
            yield from (f for f in files if rules(f.parent) is not None and os.access(f, os.F_OK))


def _is_source(name: str, suffixes: tuple[str, ...]) -> bool:
    return name.lower().endswith(suffixes) and name[0] != "."


def _is_ignored(folder: Path, rules: _Rules) -> bool:
    """Hidden folders, environments, and what the nearest `.gitignore` that has a say excludes."""
    if folder.name[0] == "." or folder.name in _IGNORED:
        return True
    if any(os.access(folder / mark, os.F_OK) for mark in _ENVIRONMENT_MARKS):
        return True
    verdicts = (says(f"{folder.relative_to(base).as_posix()}/") for base, says in reversed(rules))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _rules_in(folder: Path, above: _Rules) -> _Rules:
    text = Snapshot().get(source_path(folder / ".gitignore"))
    return (*above, (folder, _excludes(text))) if text else above


@lru_cache
def _excludes(gitignore: str) -> Callable[[str], bool | None]:
    from pathspec import GitIgnoreSpec  # slow to import

    spec = GitIgnoreSpec.from_lines([])
    for line in gitignore.removeprefix("\ufeff").splitlines():
        with suppress(ValueError, re.error):  # as git does, pass over a line that is no pattern
            spec += GitIgnoreSpec.from_lines([line])
    return lambda path: spec.check_file(path).include


def files_around(folder: Path) -> Iterator[Path]:
    """The workspace of a command: the folder's project, or else the folder and the one above."""
    whole = folder.resolve()
    for above in whole, *whole.parents:
        if any(os.access(above / mark, os.F_OK) for mark in _PROJECT_MARKS):
            found: Iterable[Path] = files_in(above)
            break
    else:
        found = {*files_in(whole.parent, recursive=False), *files_in(whole, recursive=False)}
    return (folder / os.path.relpath(file, whole) for file in found)


def source_path(file: PurePath) -> str:
    """The engine's name for a file."""
    return posixpath.normpath(file.as_posix())


def check_replaceable(path: Path, old: str) -> None:
    """Raises `OSError` unless the file may be written, and still has the text that was read."""
    if path.read_bytes() != old.encode():
        raise OSError(0, "it has changed since it was read")
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
        raise OSError(0, "it is read-only")


def replace_text(path: Path, old: str, new: str) -> None:
    """Write all of the new text or none of it, and only over the text that was read."""
    target = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".refold-")
    os.close(descriptor)
    draft = Path(name)
    try:
        _overwrite(draft, new)
        check_replaceable(target, old)
        own, drafts = target.stat(), draft.stat()
        if own.st_nlink == 1 and (own.st_uid, own.st_gid) == (drafts.st_uid, drafts.st_gid):
            shutil.copystat(target, draft)
            draft.touch()
            draft.replace(target)
            return
        # A new file would lose the other names, or the owner. The draft outlives a crash here.
        try:
            _overwrite(target, new)
        except BaseException:
            _overwrite(target, old)
            raise
    finally:
        draft.unlink(missing_ok=True)


def _overwrite(path: Path, text: str) -> None:
    """In the space that the file has, so that a full disk still takes the old text back."""
    with path.open("r+b") as file:
        file.write(text.encode())
        file.truncate()
        os.fsync(file.fileno())
