"""How likely each operation and constant is in the body of a function with a certain description.

Few functions have `% 2 == 0`, but many with "even" in their name do. So for `sum_of_evens` that
operation has a small count and a lift of several bits, and a body without it leaves a word
unexplained.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import log2

from refold.synthesis.words import counts
from refold.synthesis.words.description import Description
from refold.synthesis.words.mentions import Constant, mentions
from refold.synthesis.words.operations import (
    RECURSION,
    Key,
    constant_label,
    constant_of,
    is_constant,
    label_of,
    labels_in,
    pairs_in,
)
from refold.synthesis.words.summaries import summary_links
from refold.terms.term import Scalar, Term
from refold.terms.walk import names

MOST_LIFT = 8.0

_UNSEEN_USES = 2.0
_FURTHER_WORD = 0.5
"""Words are far from independent, so each counts this much of the stronger one before it."""
_MENTIONED_IN_NAME, _MENTIONED_IN_DOCSTRING = 8.0, 7.0
_LEAST_LITERAL_BITS = 1.0
_UNSEEN_LITERAL_BITS, _BITS_FOR_A_DIGIT, _BITS_FOR_A_CHARACTER = 8.0, log2(10), 4.0
_STRONG_LIFT, _WEAK_LIFT = 3.0, 1.0
_LEAST_TELLING_WEIGHT = 0.6


@dataclass(frozen=True)
class Agreement:
    """Of a body with the words, in bits."""

    explained: float
    """For each word, the best lift that it gives to an operation or a constant of the body."""
    unexplained: float
    """For each word that strongly calls for an operation and gets none, the lift that it offers."""


@dataclass(frozen=True)
class _Word:
    weight: float
    lifts: dict[str, float]
    """By the labels of operations and constants, before they are weighted."""


class Prior:
    def __init__(self, description: Description) -> None:
        self._description = description

    def count(self, key: Key) -> float:
        """How many of the counted functions use an operation. It is never 0."""
        return counts.uses(label_of(key)) + _UNSEEN_USES

    def lift(self, key: Key) -> float:
        """The bits by which the words make an operation likelier."""
        return self._lifts.get(label_of(key), 0.0)

    @cached_property
    def constants(self) -> list[tuple[Constant, float]]:
        """The numbers and strings that the words supply, with their lifts, the greatest first."""
        found = [
            (constant_of(label), lift) for label, lift in self._lifts.items() if is_constant(label)
        ]
        return sorted(((v, lift) for v, lift in found if v is not None), key=lambda pair: -pair[1])

    def literal_bits(self, value: Scalar) -> float:
        """The cost of a constant, given that there is one: -log2 of its share of all constants."""
        label = constant_label(value)
        bits = _spelling_bits(value)
        if uses := counts.uses(label):
            bits = min(bits, log2(counts.uses(counts.ALL_CONSTANTS) / uses))
        if label in self._mentioned:  # however long it is, it need not be spelled again
            bits = min(bits, _UNSEEN_LITERAL_BITS + _BITS_FOR_A_DIGIT)
        return max(_LEAST_LITERAL_BITS, bits - self._lifts.get(label, 0.0))

    def agreement(self, term: Term, function: str | None = None) -> Agreement:
        """How well a body agrees with the words. A call of `function` in it is a recursion."""
        labels = labels_in(term)
        if function in names(term):
            labels.append(RECURSION)
        explained = unexplained = 0.0
        for word in self._words:
            best = max((word.lifts.get(label, 0.0) for label in labels), default=0.0)
            explained += word.weight * best
            if best < _WEAK_LIFT:
                unexplained += _demand(word)
        return Agreement(explained, unexplained)

    def pair_bits(self, term: Term) -> float:
        """The bits by which its operations are likelier on their arguments than by chance."""
        return sum(counts.arguments(parent).get(child, 0.0) for parent, child in pairs_in(term))

    @cached_property
    def _mentioned(self) -> dict[str, float]:
        places = (
            (self._description.docstring, _MENTIONED_IN_DOCSTRING),
            (self._description.name, _MENTIONED_IN_NAME),
        )
        return {constant_label(value): lift for text, lift in places for value in mentions(text)}

    @cached_property
    def _words(self) -> list[_Word]:
        words = [_Word(weight, _links(word)) for word, weight in self._description.words().items()]
        return words + [_Word(1.0, {label: lift}) for label, lift in self._mentioned.items()]

    @cached_property
    def _lifts(self) -> dict[str, float]:
        offered: dict[str, list[float]] = {}
        for word in self._words:
            for label, lift in word.lifts.items():
                offered.setdefault(label, []).append(word.weight * lift)
        return {label: _together(lifts) for label, lifts in offered.items()}


def _links(word: str) -> dict[str, float]:
    lifts = counts.links(word)
    for label, lift in summary_links(word).items():
        lifts[label] = max(lift, lifts.get(label, 0.0))
    return lifts


def _together(lifts: Iterable[float]) -> float:
    ranked = enumerate(sorted(lifts, reverse=True))
    return min(MOST_LIFT, sum(lift * _FURTHER_WORD**rank for rank, lift in ranked))


def _demand(word: _Word) -> float:
    """The weighted lift of the operation that a word strongly calls for, or 0."""
    best = max((lift for label, lift in word.lifts.items() if not is_constant(label)), default=0.0)
    if best < _STRONG_LIFT or word.weight < _LEAST_TELLING_WEIGHT:
        return 0.0
    return word.weight * best


def _spelling_bits(value: Scalar) -> float:
    if isinstance(value, str):
        return _UNSEEN_LITERAL_BITS + _BITS_FOR_A_CHARACTER * len(value)
    if isinstance(value, int):
        return _UNSEEN_LITERAL_BITS + value.bit_length()
    return _UNSEEN_LITERAL_BITS + _BITS_FOR_A_DIGIT * len(repr(value))
