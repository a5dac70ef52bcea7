"""The clues in a description: each word or constant, with what it makes likelier.

`countvowels(text)` has the clues "count", "vowel" and "text". "vowel" lifts `in "aeiou"` by many
bits, and so calls for it. "text" lifts `split` and `lower` a little, and calls for nothing.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import log2

from refold.synthesis.words import counts
from refold.synthesis.words.description import MOST_CHARACTERS, Description
from refold.synthesis.words.mentions import Mention, mentions
from refold.synthesis.words.operations import constant_label, is_constant
from refold.synthesis.words.stems import split, stem, stems
from refold.synthesis.words.summaries import is_a_name, summary_links

MOST_LIFT = 8.0
STRONG_LIFT = 2.0
"""Only a lift of so many bits calls for an operation, or answers such a call."""

_SPELLED, _WORDED = 0.6, 0.3
"""The chance that a body has a constant which is written as such, or as a number word."""
_LEAST_MENTIONED_LIFT = 0.5

_LEAST_TELLING_WEIGHT = 0.6
_NAMING_LIFT, _LEAST_DEMAND = 5.0, 1.5

_SHORTEST_PART, _LONGEST_COMPOUND = 3, 24
_USUAL_WORD = 10.0
"""A word is usual if so many functions have it."""


@dataclass(frozen=True)
class Clue:
    weight: float
    lifts: dict[str, float]
    """By the labels of operations and constants, before they are weighted."""
    demand: float = 0.0
    """The bits by which it calls for some operation, before they are weighted."""


def clues_in(description: Description) -> list[Clue]:
    weights = description.words()
    for compound in split(description.name[:MOST_CHARACTERS]):
        weights |= dict.fromkeys(_parts(compound), 1.0)
    for first, second in pairwise(split(f"{description.name} {description.prose}")):
        if is_a_name(first + second):  # as in "starts with"
            weight = max(weights.get(stem(first), 0.0), weights.get(stem(second), 0.0))
            weights.setdefault(stem(first + second), weight)
    clues = {word: _clue(word, weight) for word, weight in weights.items()}
    for mention in mentions(description):
        label = constant_label(mention.value)
        lifts = clues.setdefault(mention.word or label, Clue(1.0, {})).lifts
        lifts[label] = max(_mention_lift(mention), lifts.get(label, 0.0))
    return list(clues.values())


def _clue(word: str, weight: float) -> Clue:
    lifts = counts.links(word)
    for label, lift in summary_links(word).items():
        lifts[label] = max(lift, lifts.get(label, 0.0))
    return Clue(weight, lifts, _demand(word, lifts) if weight >= _LEAST_TELLING_WEIGHT else 0.0)


def _demand(word: str, lifts: dict[str, float]) -> float:
    """The lift that a function with this word can expect from its operations, if that is much."""
    strong = {
        label: lift
        for label, lift in lifts.items()
        if lift >= STRONG_LIFT and not is_constant(label)
    }
    best = max(strong.values(), default=0.0)
    if best >= _NAMING_LIFT and counts.occurrences(word) < _USUAL_WORD:
        return best / 2  # too rare for the counts to tell: it is meant about half of the time
    shares = {label: counts.share(counts.uses(label)) * 2**lift for label, lift in strong.items()}
    expected = sum(share * strong[label] for label, share in shares.items())
    expected /= max(1.0, sum(shares.values()))
    return expected if expected >= _LEAST_DEMAND else 0.0


def _mention_lift(mention: Mention) -> float:
    """It is small for 1 or 2, which many bodies have anyway."""
    chance = counts.share(counts.uses(constant_label(mention.value)))
    lift = log2((_WORDED if mention.word else _SPELLED) / chance)
    return max(_LEAST_MENTIONED_LIFT, min(MOST_LIFT, lift))


def _parts(word: str) -> list[str]:
    """The stems of the two usual words that an unknown one is run together from, if any."""
    if len(word) > _LONGEST_COMPOUND or counts.occurrences(stem(word)):
        return []
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        parts = stems(f"{word[:cut]} {word[cut:]}")
        if parts and all(counts.occurrences(part) >= _USUAL_WORD for part in parts):
            return parts
    return []
