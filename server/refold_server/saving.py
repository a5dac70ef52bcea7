"""Writing users' files: all of the new texts, or none of them.

Each text first goes to a draft beside its file, so that a full disk shows before anything changes.
The drafts then take the files' places. If one cannot, the files before it get their old bytes back.
"""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from refold_server.files import decoded, encoded, reason_for
from refold_server.folders import real

_ENDING_SIGNALS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"


@dataclass(frozen=True)
class NewText:
    file: Path
    old: str | None
    """The text that was read, or None for a file that is to be created."""
    new: str


class CannotSave(Exception):
    """The files were not written. The message names a file and the reason."""


@dataclass(frozen=True)
class _Draft:
    change: NewText
    target: Path
    """The file, after any links."""
    old: bytes
    new: bytes
    path: Path


def save(changes: Sequence[NewText]) -> None:
    """Writes only over the texts that were read, and creates no file where a name is taken."""
    with _signals_held(), ExitStack() as undo, ExitStack() as cleanup:
        drafts = []
        for change in changes:
            with _blaming(change.file):
                drafts.append(_drafted(change, cleanup))
        for draft in drafts:
            with _blaming(draft.change.file):
                _claim(draft, undo)
        for draft in drafts:
            with _blaming(draft.change.file):
                _put_in_place(draft, undo)
        undo.pop_all()


def _drafted(change: NewText, cleanup: ExitStack) -> _Draft:
    if change.old is None:
        target, old = change.file, b""
    else:
        target = real(change.file)
        old = target.read_bytes()
    new = encoded(change.new, change.file.name, like=old)
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".refold-")
    os.close(descriptor)
    cleanup.callback(Path(name).unlink, missing_ok=True)
    _overwrite(Path(name), new)
    return _Draft(change, target, old, new, Path(name))


def _claim(draft: _Draft, undo: ExitStack) -> None:
    """Takes the name of a new file, or checks that an old one may be replaced."""
    change, target = draft.change, draft.target
    if change.old is None:
        target.touch(exist_ok=False)  # which follows no link
        undo.callback(target.unlink)
    elif target.read_bytes() != draft.old or decoded(draft.old, change.file.name) != change.old:
        raise ValueError("it has changed since it was read")
    elif not os.access(target, os.W_OK) or not target.stat().st_mode & 0o222:
        raise ValueError("it is read-only")


def _put_in_place(draft: _Draft, undo: ExitStack) -> None:
    own, drafts = draft.target.stat(), draft.path.stat()
    if own.st_nlink == 1 and (own.st_uid, own.st_gid) == (drafts.st_uid, drafts.st_gid):
        shutil.copystat(draft.target, draft.path)
        draft.path.touch()
        draft.path.replace(draft.target)
        undo.callback(_restore, draft)
    else:  # a new file would lose the other names, or the owner
        undo.callback(_restore, draft)
        _overwrite(draft.target, draft.new)


def _restore(draft: _Draft) -> None:
    try:
        _overwrite(draft.target, draft.old)
    except OSError as error:
        reason = reason_for(error)
        raise CannotSave(f"cannot give {draft.change.file} its old text back: {reason}") from None


def _overwrite(path: Path, data: bytes) -> None:
    """Writes into the space that a file has, so that a full disk still takes the old text back."""
    with path.open("r+b") as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


@contextmanager
def _blaming(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotSave(f"cannot write {file}: {error.strerror or error}") from None
    except ValueError as error:
        raise CannotSave(f"cannot write {file}: {error}") from None


@contextmanager
def _signals_held() -> Iterator[None]:
    """Holds back any signal to end the process until after the block."""
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda arrived, _frame: received.append(arrived))
        for number in signal.Signals
        if number.name in _ENDING_SIGNALS
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for arrived in received:
            signal.raise_signal(arrived)
