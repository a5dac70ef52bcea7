"""Formatting, for the editor and the command line."""

from refold.analysis.finding import Edit
from refold.analysis.language import Language
from refold.languages.source import Fault
from refold.languages.symbols.formatter import changes


def formatting(text: str, language: Language) -> list[Edit] | Fault:
    """The edits that format a text, or the first fault of one that cannot be read."""
    assert language.editing is not None
    formatter = language.editing.formatter()
    if faults := formatter.faults(text):
        return faults[0]
    placed = list(formatter.place(text))
    return [Edit(*change) for change in changes(text, placed, formatter.comment_gap)]
