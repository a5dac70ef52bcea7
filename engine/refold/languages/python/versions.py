"""Names the versions of Python in a syntax error, since the code may only be too new.

Refold reads a file with the parser of the Python that it runs on, which need not be the user's.
"""

import re
import sys
from typing import NamedTuple

_LONGEST_LINE = 500
_CODE = r"""(?:[^'"#]|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")*?"""
"""The start of a line, up to any place outside its strings and its comment."""

_F_STRING = _CODE + r"""\b(?i:f|fr|rf)(['"])(?:(?!\1).)*\{"""
_GENERIC = r"\s*(?:async\s+def|def|class|type)\s+\w+\s*\["


class _Feature(NamedTuple):
    name: str
    since: tuple[int, int]
    line: str = ""
    """A pattern for the start of the line that an older Python stops at."""
    message: str = ""
    """A pattern for what an older Python says."""


_NEWEST_FIRST = (
    _Feature("a lazy import", (3, 15), line=r"\s*lazy\s+(?:import|from)\s"),
    _Feature("unpacking in a comprehension", (3, 15), message="unpacking .* in .*comprehension"),
    _Feature("a t-string", (3, 14), line=_CODE + r"""\b(?i:t|tr|rt)['"]"""),
    _Feature(
        "`except A, B` without brackets",
        (3, 14),
        line=r"(?!.*\sas\s)",
        message="multiple exception types must be parenthesized",
    ),
    _Feature("a default for a type parameter", (3, 13), line=_GENERIC + r"(?:[^][]|\[[^][]*\])*="),
    _Feature("a `type` statement", (3, 12), line=r"\s*type\s+\w+\s*[=[]"),
    _Feature("a type parameter", (3, 12), line=_GENERIC),
    _Feature(
        "an f-string with its own quotes in a field",
        (3, 12),
        line=_F_STRING + r"[^{}]*\1[^{}]*\1[^{}]*\}",
    ),
    _Feature("an f-string's field of several lines", (3, 12), line=_F_STRING + r"\s*$"),
    _Feature(
        "a backslash or a comment in an f-string's field",
        (3, 12),
        message="f-string expression part cannot include",
    ),
)


def with_versions(message: str, lines: list[str], index: int) -> str:
    """The parser's message with Refold's Python, or else the newer syntax that the line has."""
    suspects = [lines[index]]
    if message.startswith("f-string") and index > 0:
        suspects.append(lines[index - 1])  # Python 3.11 reports the place of the next token
    running = sys.version_info[:2]
    for feature in _NEWEST_FIRST:
        is_there = any(re.match(feature.line, line[:_LONGEST_LINE]) for line in suspects)
        if feature.since > running and is_there and re.search(feature.message, message):
            return (
                f"{feature.name} needs {_named(feature.since)} or later,"
                f" and Refold runs on {_named(running)}"
            )
    return f"{message} (as read by {_named(running)}, which Refold runs on)"


def _named(version: tuple[int, int]) -> str:
    major, minor = version
    return f"Python {major}.{minor}"
