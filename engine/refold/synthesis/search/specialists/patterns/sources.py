"""What a goal supplies: the texts to run a pattern on, and the counts that it may have."""

from dataclasses import replace

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.terms.types import STR

_MOST_VARIABLES = 3
_LONGEST_TEXT = 400
_MOST_COUNTS, _LARGEST_COUNT = 3, 99


def texts_of(goal: Goal) -> list[Piece]:
    """The goal's variables that hold text, unless it is single characters or very long."""
    variables = goal.variables(STR)[:_MOST_VARIABLES]
    return [text for text in variables if 1 < max(map(len, text.values)) <= _LONGEST_TEXT]


def mentioned_counts(goal: Goal) -> list[int]:
    """The likeliest numbers from the task's words, for bounds such as `{2,3}`."""
    numbers = (value for value in goal.prices.suggested if type(value) is int)
    return [number for number in numbers if 0 < number <= _LARGEST_COUNT][:_MOST_COUNTS]


def called(goal: Goal, method: str, text: Piece) -> Piece:
    """A method such as `lower` on the text, with its values."""
    values = tuple(map(getattr(str, method), text.values))
    return replace(goal.apply(method, text), values=values)
