"""Formatting, for the editor and the command line."""

from refold.analysis.finding import Edit
from refold.analysis.language import Language
from refold.languages.source import Fault
from refold.languages.symbols.formatter import changes


def formatting(text: str, language: Language) -> list[Edit] | Fault:
    """The edits that format a text, or the first fault of one that cannot be read."""
    assert language.editing is not None
    rules = language.editing.formatting()
    if faults := rules.faults(text):
        return faults[0]
    placed = list(rules.place(text))
    return [Edit(*change) for change in changes(text, placed, rules.comment_gap)]
