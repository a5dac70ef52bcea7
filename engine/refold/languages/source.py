"""What the languages share: places in a text, and faults found there."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

Sources = Mapping[str, str]
"""Texts by path, with `/` between folders. A `KeyError` may have a reason after the path."""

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
    span: Span
    code: str
    message: str
    is_error: bool = True

    def shifted(self, by: int) -> "Fault":
        return Fault(self.span.shifted(by), self.code, self.message, self.is_error)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
