"""Users' files: the snapshot that the engine reads, and writing back without loss."""

import os
import posixpath
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath

from refold.analysis.analyse import LANGUAGES
from refold.languages.rps.reader import MAX_CHARACTERS

SCHEMES = ".rps"
_IGNORED = {"node_modules", "site-packages", "__pycache__"}
_PROJECT_MARKS = ".git", "pyproject.toml", "setup.py"
_MAX_BYTES = 4 * MAX_CHARACTERS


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
            raise KeyError(path, f"it is over the limit of {MAX_CHARACTERS:,} characters")
        return file.read_bytes().decode()
    except OSError as error:
        raise KeyError(path, error.strerror) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise KeyError(path, f"line {line} is not UTF-8; save the file as UTF-8") from error


def files_in(
    path: Path, suffixes: Iterable[str] = LANGUAGES, recursive: bool = True
) -> Iterator[Path]:
    """A folder's sources, without hidden folders, environments and links to folders; or a file."""
    if not path.is_dir():
        yield path
        return
    wanted = tuple(suffixes)
    for folder, folders, names in os.walk(path):
        is_open = recursive and "pyvenv.cfg" not in names
        folders[:] = sorted(f for f in folders if is_open and f[0] != "." and f not in _IGNORED)
        yield from (
            Path(folder, n) for n in sorted(names) if n.lower().endswith(wanted) and n[0] != "."
        )


def files_around(folder: Path) -> Iterator[Path]:
    """The workspace of a command: the folder's project, or else the folder and the one above."""
    whole = folder.resolve()
    for above in whole, *whole.parents:
        if any((above / mark).exists() for mark in _PROJECT_MARKS):
            found: Iterable[Path] = files_in(above)
            break
    else:
        found = {*files_in(whole.parent, recursive=False), *files_in(whole, recursive=False)}
    return (folder / os.path.relpath(file, whole) for file in found)


def source_path(file: PurePath) -> str:
    """The engine's name for a file."""
    return posixpath.normpath(file.as_posix())


def replace_text(path: Path, old: str, new: str) -> None:
    """Write all of the new text or none of it, and only over the text that was read."""
    target = path.resolve()
    if not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
        raise OSError(0, "it is read-only")
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    temporary = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(new.encode())
            file.flush()
            os.fsync(file.fileno())
        shutil.copymode(target, temporary)
        if target.read_bytes() != old.encode():
            raise OSError(0, "it has changed since it was read")
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
