"""What the languages share: places in a text, changes to it, and faults found there."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

Sources = Mapping[str, str]
"""Texts by path, with `/` between folders. A `KeyError` may have a reason after the path."""

TEXTS = ".md", ".rst", ".txt"
"""The suffixes of files that are not analysed, but may hold doctests."""

LINE_BREAK = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True, order=True)
class Span:
    """Offsets in code points, from `start` up to but not including `end`."""

    start: int
    end: int

    def shifted(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def touches(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(frozen=True)
class Fault:
    """An error or a warning that reading has found."""

    span: Span
    code: str
    message: str
    is_error: bool = True

    def shifted(self, by: int) -> "Fault":
        return Fault(self.span.shifted(by), self.code, self.message, self.is_error)


Change = tuple[Span, str]
"""A place, and the text to put there."""


def spliced(text: str, changes: Iterable[Change], within: Span | None = None) -> str:
    """The text, or a stretch of it, with changes that lie inside that."""
    within = within or Span(0, len(text))
    pieces: list[str] = []
    done = within.start
    for span, new in sorted(changes, key=lambda change: change[0]):
        pieces += text[done : span.start], new
        done = span.end
    return "".join([*pieces, text[done : within.end]])


def appended(new: str, text: str) -> Change:
    """The change that adds to the end of a text, after a blank line and with its line ending."""
    if not text:
        gap = ""
    elif text[-1] in "\r\n":
        gap = "\n"
    else:
        gap = "\n\n"
    return Span(len(text), len(text)), f"{gap}{new}\n".replace("\n", line_ending(text))


def line_ending(text: str, near: int = 0) -> str:
    """The first line break from an offset on, or else the first in the text."""
    found = LINE_BREAK.search(text, near) or LINE_BREAK.search(text)
    return found[0] if found else "\n"


def line_number(text: str, offset: int) -> int:
    """The line that an offset lies in, counting from 1."""
    return len(LINE_BREAK.findall(text, 0, offset)) + 1


def imported_path(importer: str, written: str) -> str:
    """The path of the file that another one imports under this name."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), written))


def cannot_import(path: str, error: KeyError) -> str:
    """The message for a file that `Sources` does not have."""
    reason = error.args[1] if error.args[1:] else "there is no such file"
    return f"cannot import {posixpath.basename(path)}: {reason}"


def too_large(text: str, limit: int) -> Fault | None:
    message = f"the file has {len(text):,} characters, and the limit is {limit:,}"
    return Fault(Span(0, 1), "too-large", message) if len(text) > limit else None


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name. It may be empty."""
    return "".join(f"; did you mean {near}?" for near in get_close_matches(name, list(known), 1))


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def counted(number: int, noun: str) -> str:
    """A number with its noun: `1 step`, `2 steps`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
