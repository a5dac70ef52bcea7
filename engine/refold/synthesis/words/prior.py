"""How likely each operation and constant is in the body of a function with a certain description.

Few functions have `% 2 == 0`, but many with "even" in their name do. So for `sum_of_evens` that
operation has a small count and a lift of several bits, and a body without it leaves a word
unexplained.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import log2

from refold.primitives.registry import BUILTINS
from refold.synthesis.words import counts
from refold.synthesis.words.clues import MOST_LIFT, STRONG_LIFT, Clue, clues_in
from refold.synthesis.words.description import Description
from refold.synthesis.words.mentions import mentions
from refold.synthesis.words.operations import (
    RECURSION,
    Constant,
    Key,
    constant_label,
    constant_of,
    is_constant,
    label_of,
    labels_in,
    pairs_in,
    python_name,
)
from refold.terms.term import Scalar, Term
from refold.terms.walk import names

_FURTHER_CLUE = 0.5
"""Clues are far from independent, so each counts this much of the stronger one before it."""
_LEAST_LITERAL_BITS, _MOST_SUPPLIED_BITS = 1.0, 12.0
_UNSEEN_LITERAL_BITS, _BITS_FOR_A_DIGIT, _BITS_FOR_A_CHARACTER = 8.0, log2(10), 4.0
_LEAST_SUPPLYING_LIFT = 2.5
_NAMING_LIFT = 2.7


@dataclass(frozen=True)
class Agreement:
    """Of a body with the words, in bits."""

    explained: float
    """For each word, the best lift that it gives to an operation or a constant of the body."""
    unexplained: float
    """For each word that strongly calls for an operation and gets none, the lift to expect."""


class Prior:
    def __init__(self, description: Description) -> None:
        self._description = description

    def count(self, key: Key) -> float:
        """How many of the counted functions use an operation. It is never 0."""
        label = label_of(key)
        uses = counts.uses(label)
        if not uses and label in BUILTINS:  # it may be newer than the counts
            uses = counts.uses(python_name(BUILTINS[label]))
        return uses + counts.UNSEEN

    def lift(self, key: Key) -> float:
        """The bits by which the words make an operation likelier."""
        return self._lifts.get(label_of(key), 0.0)

    def names(self, key: Key) -> bool:
        """Whether one word by itself makes an operation much likelier."""
        label = label_of(key)
        return any(clue.lifts.get(label, 0.0) >= _NAMING_LIFT for clue in self._clues)

    @cached_property
    def constants(self) -> list[tuple[Constant, float]]:
        """The numbers and strings that the words supply, with their lifts, the greatest first."""
        mentioned = {constant_label(mention.value) for mention in mentions(self._description)}
        return [
            (constant_of(label), lift)
            for label, lift in sorted(self._lifts.items(), key=lambda pair: -pair[1])
            if label in mentioned or (is_constant(label) and lift >= _LEAST_SUPPLYING_LIFT)
        ]

    def literal_bits(self, value: Scalar) -> float:
        """The cost of a constant, given that there is one: -log2 of its share of all constants."""
        label = constant_label(value)
        bits = _spelling_bits(value)
        if uses := counts.uses(label):
            bits = min(bits, log2(counts.uses(counts.ALL_CONSTANTS) / uses))
        if self._lifts.get(label, 0.0) >= _LEAST_SUPPLYING_LIFT:  # it need not be spelled out
            bits = min(bits, _MOST_SUPPLIED_BITS)
        return max(_LEAST_LITERAL_BITS, bits - self._lifts.get(label, 0.0))

    def agreement(self, term: Term, function: str | None = None) -> Agreement:
        """How well a body agrees with the words. A call of `function` in it is a recursion."""
        labels = labels_in(term)
        if function in names(term):
            labels.append(RECURSION)
        explained = unexplained = 0.0
        for clue in self._clues:
            best = max((clue.lifts.get(label, 0.0) for label in labels), default=0.0)
            explained += clue.weight * best
            if best < STRONG_LIFT:
                unexplained += clue.weight * clue.demand
        return Agreement(explained, unexplained)

    def pair_bits(self, term: Term) -> float:
        """The bits by which its operations are likelier on their arguments than by chance."""
        bits = 0.0
        for pair in pairs_in(term):
            children = counts.arguments(pair.context) or counts.arguments(pair.parent)
            bits += children.get(pair.child, children.get(counts.ANY_OTHER, 0.0))
        return bits

    @cached_property
    def _clues(self) -> list[Clue]:
        return clues_in(self._description)

    @cached_property
    def _lifts(self) -> dict[str, float]:
        offered: dict[str, list[float]] = {}
        for clue in self._clues:
            for label, lift in clue.lifts.items():
                offered.setdefault(label, []).append(clue.weight * lift)
        return {label: _together(lifts) for label, lifts in offered.items()}


def _together(lifts: Iterable[float]) -> float:
    ranked = enumerate(sorted(lifts, reverse=True))
    return min(MOST_LIFT, sum(lift * _FURTHER_CLUE**rank for rank, lift in ranked))


def _spelling_bits(value: Scalar) -> float:
    if isinstance(value, str):
        return _UNSEEN_LITERAL_BITS + _BITS_FOR_A_CHARACTER * len(value)
    if isinstance(value, int):
        return _UNSEEN_LITERAL_BITS + value.bit_length()
    return _UNSEEN_LITERAL_BITS + _BITS_FOR_A_DIGIT * len(str(value))
