"""Links from a word to the operations that have it in their name or summary.

"median" leads to `statistics.median` even if no counted function calls that. Such a link is weaker
the more operations share the word, and the more functions have it anyway, as they have "list".
"""

from dataclasses import dataclass
from functools import cache
from math import log2

from refold.primitives.primitive import Primitive
from refold.primitives.registry import PRIMITIVES
from refold.synthesis.words import counts
from refold.synthesis.words.operations import Key, key_of, label_of
from refold.synthesis.words.stems import stems

_UNCHANGED_LETTERS = 4
"""So many letters of a stem, but for a last `y`, are always the first letters of the word."""
_LEAST_LIFT = 0.5


@dataclass(frozen=True)
class _Place:
    lift: float
    """From a rare word, if no other operation has it."""
    functions: float
    """It is as good as so many counted functions that have both the word and the operation."""


_WHOLE_NAME, _PART_OF_NAME, _SUMMARY = _Place(7.0, 20), _Place(5.5, 10), _Place(5.5, 8)


@dataclass(frozen=True)
class _Entry:
    primitive: Primitive
    key: Key
    name: str
    summary: str
    text: str
    """The name and the summary, in a form that is much quicker to search than to stem."""


def summary_links(word: str) -> dict[str, float]:
    start = word[:_UNCHANGED_LETTERS].removesuffix("y")
    found = [
        (entry, place)
        for entry in _entries()
        if start in entry.text and (place := _place(word, entry))
    ]
    chance = counts.share(counts.occurrences(word))
    lifts: dict[str, float] = {}
    for entry, place in found:
        label = label_of(entry.key)
        rivals = {other.primitive for other, own in found if own.lift >= place.lift}
        # Half of the imagined functions that use the operation have the word.
        with_word = place.functions / (2 * place.functions + counts.uses(label))
        lift = min(place.lift - log2(len(rivals)), log2(with_word / chance))
        if lift >= lifts.get(label, _LEAST_LIFT):
            lifts[label] = lift
    return lifts


def is_a_name(word: str) -> bool:
    """Whether a primitive is called so."""
    return word in _names()


def _place(word: str, entry: _Entry) -> _Place | None:
    name = stems(entry.name)
    if name == [word]:
        return _WHOLE_NAME
    may_be_glued = len(word) >= _UNCHANGED_LETTERS  # as "upper" is in `isupper`
    if word in name or (may_be_glued and entry.name.endswith(word)):
        return _PART_OF_NAME
    return _SUMMARY if word in stems(entry.summary) else None


@cache
def _entries() -> list[_Entry]:
    """One for each primitive, and one for each form that has a summary of its own."""
    entries = []
    for one in PRIMITIVES.values():
        name = one.short_name if isinstance(one.name, str) else ""
        entries.append(_Entry(one, one.name, name, one.summary, f"{name} {one.summary.lower()}"))
        entries += [
            _Entry(one, key_of(one, own), "", own.summary, own.summary.lower())
            for own in one.overloads
            if own.summary
        ]
    return entries


@cache
def _names() -> frozenset[str]:
    return frozenset(entry.name for entry in _entries())
