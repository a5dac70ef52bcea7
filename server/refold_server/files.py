"""Reading users' files, as the snapshot of texts that the engine is given."""

import codecs
import io
import posixpath
import stat
import tokenize
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath

from refold.analysis.registry import language_of

_MAX_BYTES = 32_000_000
"""More than any language's limit in characters can take."""


class Snapshot(Mapping[str, str]):
    """Texts by path: open buffers first, and then the disk. Each file is read at most once."""

    def __init__(self, buffers: Mapping[str, str] | None = None) -> None:
        self._texts = dict(buffers or {})
        self._unreadable: dict[str, str] = {}

    def __getitem__(self, path: str) -> str:
        if path not in self._texts and path not in self._unreadable:
            try:
                self._texts[path] = _read(Path(path))
            except OSError as error:
                self._unreadable[path] = reason_for(error)
            except ValueError as error:
                self._unreadable[path] = str(error)
        if path not in self._texts:
            raise KeyError(path, self._unreadable[path])
        return self._texts[path]

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def source_path(file: PurePath) -> str:
    """The engine's name for a file."""
    return posixpath.normpath(file.as_posix())


def reason_for(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file"
    return error.strerror or str(error)


def _read(file: Path) -> str:
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise ValueError("it is not a file")
    if status.st_size > _MAX_BYTES:
        raise ValueError(f"it is over the limit of {_MAX_BYTES:,} bytes")
    return decoded(file.read_bytes(), file.name)


def decoded(data: bytes, name: str) -> str:
    """A file's text as an editor has it: with its line endings, and without a byte order mark.

    Raises `ValueError`, with the reason, if it has none.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise ValueError("it is UTF-16; save the file as UTF-8")
    try:
        return data.decode(*_codec(data, name))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not {error.encoding.upper()}") from None
    except LookupError:
        raise ValueError("its coding line names no encoding of text") from None


def encoded(text: str, name: str, like: bytes) -> bytes:
    """A file's new text, in the encoding of its old bytes.

    Raises `ValueError`, with the reason, if the file would not read back as this text.
    """
    encoding, errors = _codec(like, name)
    try:
        data = text.encode(encoding, errors)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise ValueError(f"its encoding, {encoding}, has no {character!r}") from None
    if decoded(data, name) != text:
        raise ValueError(f"the new text would not read back from {encoding}")
    return data


def has_coding_line(name: str) -> bool:
    """Whether a file of this name may declare an encoding other than UTF-8."""
    language = language_of(name)
    return language is not None and language.has_coding_line


def _codec(data: bytes, name: str) -> tuple[str, str]:
    """The encoding of a file, and what is to become of bytes that do not fit it."""
    if not has_coding_line(name):
        has_mark = data.startswith(codecs.BOM_UTF8)
        return "utf-8-sig" if has_mark else "utf-8", "surrogateescape"
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    except SyntaxError as error:
        raise ValueError(error.msg) from None
    return encoding, "strict"
