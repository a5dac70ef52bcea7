"""The texts that a pattern may be run on."""

from dataclasses import replace

from refold.synthesis.search.goal import Goal, Piece
from refold.terms.types import STR

_MOST_VARIABLES = 3
_LONGEST_TEXT = 400


def texts_of(goal: Goal) -> list[Piece]:
    """The goal's variables that hold text, unless it is single characters or very long."""
    variables = goal.variables(STR)[:_MOST_VARIABLES]
    return [text for text in variables if 1 < max(map(len, text.values)) <= _LONGEST_TEXT]


def called(goal: Goal, method: str, text: Piece) -> Piece:
    """A method such as `lower` on the text, with its values."""
    values = tuple(map(getattr(str, method), text.values))
    return replace(goal.apply(method, text), values=values)
