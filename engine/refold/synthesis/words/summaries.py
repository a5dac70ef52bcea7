"""Links from a word to the primitives that have it in their name or summary.

"median" leads to `statistics.median` even if no counted function calls that. The fewer primitives
share a word, the stronger its links are.
"""

from functools import cache
from math import log2

from refold.primitives.registry import PRIMITIVES
from refold.synthesis.words.operations import Key, key_of, label_of
from refold.synthesis.words.stems import stems

_WHOLE_NAME, _PART_OF_NAME, _SUMMARY = 7.0, 5.0, 4.5
"""The lift from a word in each place, if no other primitive has it."""
_UNCHANGED_LETTERS = 3
"""So many letters of a stem are always the first letters of the word."""


def summary_links(word: str) -> dict[str, float]:
    start = word[:_UNCHANGED_LETTERS].removesuffix("y")
    lifts: dict[str, float] = {}
    for key, name, summary, text in _entries():
        if start in text and (lift := _lift(word, name, summary)):
            label = label_of(key)
            lifts[label] = max(lift, lifts.get(label, 0))
    shared = {
        label: lift - log2(sum(other >= lift for other in lifts.values()))
        for label, lift in lifts.items()
    }
    return {label: lift for label, lift in shared.items() if lift > 0}


def _lift(word: str, name: str, summary: str) -> float:
    name_stems = stems(name)
    if word in name_stems:
        return _WHOLE_NAME if len(name_stems) == 1 else _PART_OF_NAME
    return _SUMMARY if word in stems(summary) else 0


@cache
def _entries() -> list[tuple[Key, str, str, str]]:
    """Each operation with its name, its summary, and both as a text that is quick to search."""
    entries: list[tuple[Key, str, str]] = []
    for one in PRIMITIVES.values():
        entries.append((one.name, one.short_name if isinstance(one.name, str) else "", one.summary))
        entries += [(key_of(one, own), "", own.summary) for own in one.overloads if own.summary]
    return [(key, name, summary, f"{name} {summary}".lower()) for key, name, summary in entries]
