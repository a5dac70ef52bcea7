"""Finds where a wanted piece stands in a text, whatever the case of its letters.

"an" occurs twice in "Jan An". Its place is the second, since that is a whole word.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

Texts = tuple[str, ...]
"""One for each row."""

MARKS = re.compile(r"[\W_]+")
"""Punctuation and white space."""

LABELS = re.compile(r" ?\b[a-z]{2,4} |\b[^\W\d_]+ ?[:=] ?")
"""Words that often introduce a field: short ones such as "by", and those before a colon."""

_MOST_OCCURRENCES = 8


@dataclass(frozen=True)
class Place:
    """A text, cut in three."""

    before: str
    piece: str
    after: str

    @property
    def broken_words(self) -> int:
        """At how many of its two ends the piece stops in the middle of a word."""
        joints = self.before[-1:] + self.piece[:1], self.piece[-1:] + self.after[:1]
        return len([joint for joint in joints if len(joint) == 2 and joint.isalnum()])


def folded(text: str) -> str:
    """In lower case, with each character where it was."""
    lower = text.lower()
    return lower if len(lower) == len(text) else text


def has(text: str, piece: str) -> bool:
    return folded(piece) in folded(text)


def occurrences(text: str, wanted: str) -> list[Place]:
    """The likeliest first: whole words, and then those that are in the wanted case already."""
    haystack, needle = folded(text), folded(wanted)
    found: list[Place] = []
    start = haystack.find(needle)
    while start >= 0 and len(found) < _MOST_OCCURRENCES:
        stop = start + len(needle)
        found.append(Place(text[:start], text[start:stop], text[stop:]))
        start = haystack.find(needle, start + 1)
    if len(found) > 1:
        found.sort(key=lambda place: (place.broken_words, place.piece != wanted))
    return found


def places(texts: Texts, wanted: Texts) -> list[Place]:
    """The likeliest in each row in which something is wanted."""
    rows = zip(texts, wanted, strict=True)
    return [place for text, piece in rows if piece for place in occurrences(text, piece)[:1]]


def common_start(texts: Sequence[str]) -> str:
    first, last = min(texts), max(texts)
    length = 0
    while length < len(first) and first[length] == last[length]:
        length += 1
    return first[:length]


def common_end(texts: Sequence[str]) -> str:
    return common_start([text[::-1] for text in texts])[::-1]
