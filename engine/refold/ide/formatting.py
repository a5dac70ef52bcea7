"""Formatting, for the editor and the command line."""

from importlib import import_module

from refold.analysis.finding import Edit
from refold.languages.source import Fault
from refold.languages.symbols.formatter import changes


def formatting(text: str, language: str) -> list[Edit] | Fault:
    """A text that cannot be read is left alone, and gives its first fault."""
    rules = import_module(f"refold.languages.{language}.formatting")
    faults: list[Fault] = rules.faults(text)
    if faults:
        return faults[0]
    return [Edit(*change) for change in changes(text, list(rules.place(text)), rules.COMMENT_GAP)]
