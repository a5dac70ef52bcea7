"""The languages that Refold reads. To add one, write its record and list it in `LANGUAGES`.

Each function of a record imports its part when it is called, so this module is quick to import.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from refold.analysis.language import Editing, Language, suffix_of

if TYPE_CHECKING:
    from refold.analysis.inquiry import Analysis
    from refold.analysis.language import ImportFinder
    from refold.analysis.learn_command import LearnCommand
    from refold.analysis.repair.command import RepairCommand
    from refold.languages.source import Sources, Span
    from refold.languages.symbols.formatter import FormattingRules
    from refold.languages.symbols.table import Dialect
    from refold.synthesis.analogy.memory import Entry


def _rps_analysis() -> Analysis[Any]:
    from refold.analysis.rps.kinds import ANALYSIS

    return ANALYSIS


def _rps_learn_command() -> LearnCommand:
    from refold.analysis.rps.learn_command import learn

    return learn


def _rps_repair_command() -> RepairCommand:
    from refold.analysis.rps.repair_command import attempt

    return attempt


def _rps_dialect() -> Dialect:
    from refold.languages.rps.symbols import DIALECT

    return DIALECT


def _rps_formatting() -> FormattingRules:
    from refold.languages.rps.formatting import FORMATTING

    return FORMATTING


def _rps_type_hints(sources: Sources, path: str, shown: Span) -> Iterable[tuple[int, str]]:
    from refold.analysis.rps.type_hints import type_hints

    return type_hints(sources, path, shown)


def _rps_memory_entries(path: str, text: str) -> list[Entry]:
    from refold.analysis.recall import entries_of

    return entries_of(path, text)


RPS = Language(
    name="rps",
    suffix=".rps",
    analysis=_rps_analysis,
    learn_command=_rps_learn_command,
    learns_in_folders=True,
    repair_command=_rps_repair_command,
    editing=Editing(_rps_dialect, _rps_formatting, type_hints=_rps_type_hints),
    memory_entries=_rps_memory_entries,
)


def _python_analysis() -> Analysis[Any]:
    from refold.analysis.python.kinds import ANALYSIS

    return ANALYSIS


def _python_learn_command() -> LearnCommand:
    from refold.analysis.python.learn_command import learn

    return learn


def _python_repair_command() -> RepairCommand:
    from refold.analysis.python.repair_command import attempt

    return attempt


PYTHON = Language(
    name="python",
    suffix=".py",
    analysis=_python_analysis,
    learn_command=_python_learn_command,
    learns_in_folders=True,
    repair_command=_python_repair_command,
    has_coding_line=True,
    has_slow_analogies=True,
)


def _pddl_analysis() -> Analysis[Any]:
    from refold.analysis.pddl.kinds import ANALYSIS

    return ANALYSIS


def _pddl_learn_command() -> LearnCommand:
    from refold.analysis.pddl.learn_command import learn

    return learn


def _pddl_dialect() -> Dialect:
    from refold.languages.pddl.symbols import DIALECT

    return DIALECT


def _pddl_formatting() -> FormattingRules:
    from refold.languages.pddl.formatting import FORMATTING

    return FORMATTING


def _pddl_imports(sources: Sources, paths: Sequence[str]) -> ImportFinder:
    from refold.analysis.pddl.imports import DomainFinder

    return DomainFinder(sources, paths).imports


PDDL = Language(
    name="pddl",
    suffix=".pddl",
    analysis=_pddl_analysis,
    learn_command=_pddl_learn_command,
    learns_from_several_files=True,
    editing=Editing(_pddl_dialect, _pddl_formatting, implicit_imports=_pddl_imports),
)


def _rules_analysis() -> Analysis[Any]:
    from refold.analysis.rules.kinds import ANALYSIS

    return ANALYSIS


def _rules_learn_command() -> LearnCommand:
    from refold.analysis.rules.learn_command import learn

    return learn


def _rules_dialect() -> Dialect:
    from refold.languages.rules.symbols import DIALECT

    return DIALECT


def _rules_formatting() -> FormattingRules:
    from refold.languages.rules.formatting import FORMATTING

    return FORMATTING


def _rules_is_foreign(text: str) -> bool:
    from refold.languages.rules.foreign import is_foreign

    return is_foreign(text)


def _rules_may_be_foreign(text: str) -> bool:
    from refold.languages.rules.foreign import without_comments

    return not without_comments(text)


RULES = Language(
    name="rules",
    suffix=".rules",
    analysis=_rules_analysis,
    learn_command=_rules_learn_command,
    editing=Editing(_rules_dialect, _rules_formatting),
    is_foreign=_rules_is_foreign,
    may_be_foreign=_rules_may_be_foreign,
)


LANGUAGES = RPS, PYTHON, PDDL, RULES
SUFFIXES = tuple(language.suffix for language in LANGUAGES)

_BY_SUFFIX = {language.suffix: language for language in LANGUAGES}
_BY_NAME = {language.name: language for language in LANGUAGES}


def language_of(path: str) -> Language | None:
    """The language that a path's suffix stands for."""
    return _BY_SUFFIX.get(suffix_of(path))


def language_named(name: str) -> Language | None:
    """The language that editors know by this name."""
    return _BY_NAME.get(name)


def is_foreign(path: str, text: str) -> bool:
    """Whether a file is another program's, although its suffix is one of Refold's."""
    language = language_of(path)
    if language is None or language.is_foreign is None:
        return False
    return language.is_foreign(text)
