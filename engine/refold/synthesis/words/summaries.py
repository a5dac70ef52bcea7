"""Links from a word to the primitives that have it in their name or summary.

"median" leads to `statistics.median` even if no counted function calls that. The fewer primitives
share a word, the stronger its links are.
"""

from functools import cache
from math import log2

from refold.primitives.primitive import Primitive
from refold.primitives.registry import PRIMITIVES
from refold.synthesis.words.operations import label_of
from refold.synthesis.words.stems import stems

_WHOLE_NAME, _PART_OF_NAME, _SUMMARY = 7.0, 5.0, 4.5
"""The lift from a word in each place, if no other primitive has it."""
_UNCHANGED_LETTERS = 3
"""So many letters of a stem are always the first letters of the word."""


def summary_links(word: str) -> dict[str, float]:
    start = word[:_UNCHANGED_LETTERS].removesuffix("y")
    lifts = {
        label_of(primitive.name): lift
        for primitive, text in _texts()
        if start in text and (lift := _lift(word, primitive))
    }
    shared = {
        label: lift - log2(sum(other >= lift for other in lifts.values()))
        for label, lift in lifts.items()
    }
    return {label: lift for label, lift in shared.items() if lift > 0}


def _lift(word: str, primitive: Primitive) -> float:
    name = stems(_short_name(primitive))
    if word in name:
        return _WHOLE_NAME if len(name) == 1 else _PART_OF_NAME
    return _SUMMARY if word in stems(primitive.summary) else 0


def _short_name(primitive: Primitive) -> str:
    return primitive.short_name if isinstance(primitive.name, str) else ""


@cache
def _texts() -> list[tuple[Primitive, str]]:
    """Searching these is much quicker than stemming them all."""
    return [(one, f"{_short_name(one)} {one.summary}".lower()) for one in PRIMITIVES.values()]
