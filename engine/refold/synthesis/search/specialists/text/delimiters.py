"""Finds the delimiters at which a text may be cut.

For the pieces ("Ann", "Bo") of ("Emma by Ann; 3", "It by Bo; 12"), they include " by " and "; ",
which stand next to the pieces, and the marks " " and ";". "Emma " is none: only one row has it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from refold.synthesis.search.specialists.text.places import LABELS, MARKS, Place, Texts

_LAST_MARKS = re.compile(r"[\W_]+$")
_LAST_WORD = re.compile(r" ?[^\W\d_]+[\W_]*$")
_FIRST_WORD = re.compile(r"[\W_]*[^\W\d_]+ ?")
_CONTEXT = 16
_MOST_DELIMITERS = 24


def delimiters(texts: Texts, places: Sequence[Place]) -> list[str]:
    """What stands next to the wanted pieces, then all punctuation, and the labels that recur."""
    befores = [place.before[-_CONTEXT:] for place in places if place.before]
    afters = [place.after for place in places if place.after]
    near_marks = _found([*map(_LAST_MARKS.search, befores), *map(MARKS.match, afters)])
    near_words = (
        *_believed(_found(list(map(_LAST_WORD.search, befores))), texts, len(befores)),
        *_believed(_found(list(map(_FIRST_WORD.match, afters))), texts, len(afters)),
    )
    runs = [run for text in texts for run in MARKS.findall(text)]
    marks = [mark for run in runs for mark in (*run, run, run.strip()) if mark]
    rows_with = Counter(label for text in texts for label in dict.fromkeys(LABELS.findall(text)))
    labels = [label for label, count in rows_with.items() if count > 1]
    return list(dict.fromkeys([*near_marks, *near_words, *marks, *labels]))[:_MOST_DELIMITERS]


def _found(matches: Sequence[re.Match[str] | None]) -> list[str]:
    return [match[0] for match in matches if match]


def _believed(words: Sequence[str], texts: Texts, neighbours: int) -> Iterator[str]:
    """Those that recur, or else a label, if no other row has anything in its place."""
    for word in words:
        if sum(word in text for text in texts) > 1 or (neighbours == 1 and LABELS.search(word)):
            yield word
