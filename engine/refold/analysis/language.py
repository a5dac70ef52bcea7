"""The record that describes a language. `registry.py` has one for each.

A field that takes no arguments imports a part of the language and returns it. Importing takes most
of a short command, so each part is loaded only when it is needed.
"""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from refold.analysis.inquiry import Analysis
    from refold.analysis.learn_command import LearnCommand
    from refold.analysis.repair.command import RepairCommand
    from refold.languages.source import Sources, Span
    from refold.languages.symbols.formatter import FormattingRules
    from refold.languages.symbols.table import Dialect
    from refold.synthesis.analogy.memory import Entry

    ImportFinder = Callable[[str], list[str]]


@dataclass(frozen=True, eq=False)
class Editing:
    """What navigation, completion, renaming and formatting need of a language."""

    dialect: Callable[[], Dialect]
    formatting: Callable[[], FormattingRules]
    type_hints: Callable[[Sources, str, Span], Iterable[tuple[int, str]]] | None = None
    """Gives the inferred types in a part of a file, each with the offset to show it at."""
    implicit_imports: Callable[[Sources, Sequence[str]], ImportFinder] | None = None
    """For a language without `import`. Given a workspace, finds the files that each one uses."""


@dataclass(frozen=True, eq=False)
class Language:
    """All that the analysis, the editor and the command line know of one language."""

    name: str
    """What editors call it."""
    suffix: str
    analysis: Callable[[], Analysis[Any]]
    """Its kinds of finding."""
    learn_command: Callable[[], LearnCommand]
    """What `refold learn` shows and writes."""
    learns_from_several_files: bool = False
    learns_in_folders: bool = False
    """Whether its files show by themselves that something is missing, as a stub does."""
    repair_command: Callable[[], RepairCommand] | None = None
    """What `refold repair` attempts, in a language that has functions."""
    editing: Editing | None = None
    """None leaves navigation and formatting to other servers."""
    memory_entries: Callable[[str, str], list[Entry]] | None = None
    """Gives what a file adds to the memory, from its path and its text."""
    is_foreign: Callable[[str], bool] | None = None
    """For a suffix that other programs use too: whether a text is theirs."""
    may_be_foreign: Callable[[str], bool] | None = None
    """Whether a text has too little in it to tell. Such a file is not formatted."""
    has_coding_line: bool = False
    """Whether a file may declare its encoding, as in PEP 263. Otherwise it is UTF-8."""
    has_slow_analogies: bool = False
    """Whether finding them takes most of an analysis, so that an editor had better wait with it."""

    def matches(self, path: str) -> bool:
        """Whether a path has this language's suffix, in either case."""
        return suffix_of(path) == self.suffix


def suffix_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()
