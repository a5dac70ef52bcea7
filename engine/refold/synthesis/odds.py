"""The odds, in bits, that a program which fits some examples is the one that was meant.

They are what the outputs tell, less what the program costs, less for each rival that fits too, and
less for words of the description that the program does not account for.

For `total([3, 8, 5]) = 16` and `total([20, 9]) = 29`, the outputs tell 11 bits. If `sum(xs)` costs
5 and has no rival, its odds are 6. A rival of the same cost would bring them down to -4.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log2

from refold.synthesis.search.prices import Prices
from refold.synthesis.support import Support
from refold.synthesis.task import Objection
from refold.synthesis.words.description import Description
from refold.terms.term import Term

_WORTH_OFFERING, _CONFIDENT = -24, -9
"""The least odds. A cost also counts choices that types rule out, so at -24 about half of all
programs are right."""

_FOR_A_CROWD, _BITS_THAT_HALVE_A_RIVAL = 10, 4
"""What each doubling of the programs that fit takes off. They show that fitting is easy."""

_NEARLY_AS_CHEAP = 4
"""A rival within so many bits rules confidence out, however much the examples tell."""

_WORDS_FOR_A_BIT, _MOST_WORDS = 2, 60
"""How many words of a docstring each bit of agreement accounts for, and how many are counted."""

_NAMES_IT = 3
"""The bits of agreement with the name from which a program is what the name says."""

_FOR_TEXTS = 12
"""The further odds that confidence needs. Texts have odd cases, which few examples reach."""

_PROSE_AGAINST_CONFIDENCE = 2
"""A docstring that says more often has a special case, which the examples leave out."""

_FOR_A_USUAL_PREDICATE, _FOR_A_PROPERTY_OF_NUMBERS = -6, 9
"""Likewise. Few predicates on lists are short, and most that people want are among them. With
numbers it is the other way round: a remainder fits a handful of examples of any property."""

_FEWEST_EXAMPLES, _FEWEST_IF_NAMED = 3, 2
_TIMES_FOR_A_PREDICATE = 2


@dataclass(frozen=True)
class Fit:
    """How well a program fits the words of its task, in bits."""

    has_words: bool
    named: float
    """Its agreement with the function's name alone."""
    missing: float
    """What the words call for, and it does not have."""
    unexplained_prose: float
    """One for each word of the docstring beyond those that it accounts for."""

    @staticmethod
    def of(body: Term, function: str, description: Description, prices: Prices) -> "Fit":
        agreement = prices.prior.agreement(body, function)
        named = prices.by_name.agreement(body, function).explained
        words = min(len(description.prose.split()), _MOST_WORDS)
        prose = max(0, words - _WORDS_FOR_A_BIT * agreement.explained)
        return Fit(bool(words or named), named, agreement.unexplained, prose)


@dataclass(frozen=True)
class Odds:
    support: Support
    cost: float
    fit: Fit
    rivals: tuple[float, ...]
    """The costs of the other programs that fit, and behave differently."""

    @property
    def objection(self) -> Objection | None:
        """Why it is not worth offering, if it is not."""
        odds = self.support.full_bits - self.cost
        if self.fit.has_words or not self.support.gives_texts:  # only words favour one way to cut
            odds -= _crowding(self.cost, self.rivals)
        if odds < _WORTH_OFFERING:
            return Objection.CHANCE
        if odds - self.fit.unexplained_prose < _WORTH_OFFERING:
            return Objection.UNEXPLAINED_WORDS
        return None

    @property
    def suffice(self) -> bool:
        """Whether they are good enough for confidence."""
        support, fit = self.support, self.fit
        if support.is_constant or support.count < self._fewest_examples or fit.missing > fit.named:
            return False
        if any(rival < self.cost + _NEARLY_AS_CHEAP for rival in self.rivals):
            return False
        odds = support.spare_bits(self.cost) - _crowding(self.cost, self.rivals)
        odds -= fit.missing + _PROSE_AGAINST_CONFIDENCE * fit.unexplained_prose
        return odds >= _CONFIDENT + self._further_odds

    @property
    def _is_named(self) -> bool:
        return self.fit.named >= _NAMES_IT

    @property
    def _fewest_examples(self) -> int:
        fewest = _FEWEST_IF_NAMED if self._is_named else _FEWEST_EXAMPLES
        return _TIMES_FOR_A_PREDICATE * fewest if self.support.gives_truths else fewest

    @property
    def _further_odds(self) -> int:
        if self.support.gives_texts:
            return _FOR_TEXTS
        if self.support.gives_truths and self.support.has_shapes:
            return _FOR_A_USUAL_PREDICATE
        if self.support.gives_truths and not self._is_named:
            return _FOR_A_PROPERTY_OF_NUMBERS
        return 0


def _crowding(cost: float, rivals: Iterable[float]) -> float:
    """What rivals take off the odds. Each counts less the more it costs."""
    weights = (0.5 ** (max(0, rival - cost) / _BITS_THAT_HALVE_A_RIVAL) for rival in rivals)
    return _FOR_A_CROWD * log2(1 + sum(weights))
