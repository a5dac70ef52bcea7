"""The layout that new Python code is to have, and the formatter that gives it that layout."""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol

Quotes = Literal["double", "single", "preserve"]


class Formatter(Protocol):
    """A formatter of Python, which a front end supplies, since the engine starts no process.

    Jobs hold it, so it must be hashable and picklable. Lines end with `\\n`, and code that it
    cannot read comes back unchanged.
    """

    def __hash__(self) -> int: ...

    def format(self, module: str, style: Style) -> str:
        """The text of a whole module, laid out in a style."""

    def sort_imports(self, module: str, first_party: frozenset[str]) -> str:
        """The text with its imports in isort's order. `first_party` are the project's packages."""


class Style(NamedTuple):
    """The defaults are those of ruff and black."""

    width: int = 88
    indent: str = "    "
    """One level: some spaces, or a tab."""
    tab_width: int = 4
    quotes: Quotes = "double"
    magic_trailing_comma: bool = True
    """Whether a comma before a closing bracket keeps each item on a line of its own."""
    newline: str = "\n"
    formatter: Formatter | None = None
    """Without one, new code is indented to fit, but keeps its quotes and its long lines."""

    def columns(self, line: str, depth: int) -> int:
        """How wide a line is, once it is indented by `depth` levels."""
        return len((self.indent * depth + line).expandtabs(self.tab_width))
