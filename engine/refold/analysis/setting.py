"""What a front end tells the analysis, besides the texts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING

from refold.languages.python.style import Formatter

if TYPE_CHECKING:
    from refold.refactoring.workspace.catalogue import Catalogue
    from refold.synthesis.analogy.memory import Memory
    from refold.synthesis.task import Choice

METHODS = ("fold", "transfer", "search")


class Suggestion(Enum):
    """A group of findings that a user can switch off. Then its work is not done either."""

    SCHEMES = "schemes"
    BODIES = "bodies"
    REPAIRS = "repairs"
    QUESTIONS = "questions"
    ANALOGIES = "analogies"
    STRATEGIES = "strategies"
    PROOFS = "proofs"
    CHUNKS = "chunks"


def _empty_memory() -> Memory:
    from refold.synthesis.analogy.memory import Memory  # commands that learn nothing start faster

    return Memory()


@dataclass(frozen=True)
class Setting:
    """The options of one analysis, and its view of the workspace."""

    memory: Callable[[], Memory] | None = _empty_memory
    """Gives the definitions of other files, when they are needed. None turns analogy off."""
    paths: Callable[[], Sequence[str]] | None = None
    """Lists the workspace's files, when they are needed. None means those of the snapshot."""
    functions: Callable[[], Catalogue] | None = None
    """Gives the Python functions of other files, as far as they are known yet."""
    hints: bool = True
    """Whether to look for definitions that are alike, and for other things that are only hints."""
    methods: frozenset[str] = frozenset(METHODS)
    earlier: Mapping[str, Choice] = field(default_factory=dict)
    """What was offered before the last edit. While it fits, it stays on offer during a search."""
    keep_in: str | None = None
    """The file for remembered schemes, if that is not the file itself."""
    chunks_in: str | None = None
    """The file for saved chunks, if the user has named one."""
    recursive_form: bool = False
    """Whether a Python body is the recursive scheme as it is, and not loops and built-ins."""
    evaluates: bool = True
    """Whether the user's pure Python functions may be evaluated."""
    muted: frozenset[Suggestion] = frozenset()
    formatter: Formatter | None = None
    """Lays out new Python code. Without one, it is only indented to fit."""

    def suggests(self, suggestion: Suggestion) -> bool:
        return suggestion not in self.muted
