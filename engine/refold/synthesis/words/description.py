"""What is said about a function, and the words that this comes to.

    def count_vowels(text: str) -> int:
        "Return how many vowels it has."

has the words `count` and `vowel` at full weight, and `many`, `text`, `str` and `int` at less.
"""

import re
from dataclasses import dataclass

from refold.synthesis.words.stems import stems

_NAME, _DOCSTRING, _PARAMETER, _HINT = 1.0, 0.8, 0.5, 0.25
"""The weight of a word in each place."""
_SHORT_DOCSTRING = 6
"""In a docstring of more words than this, each counts less."""
_MOST_CHARACTERS = 400
_END_OF_SUMMARY = re.compile(r"\n\s*\n|\n\s*(?:[:@]\w|>>>|(?:Args|Parameters|Examples?)\b)")


@dataclass(frozen=True)
class Description:
    name: str = ""
    parameters: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    docstring: str = ""

    @property
    def summary(self) -> str:
        """The first sentences of the docstring."""
        return _END_OF_SUMMARY.split(self.docstring.strip()[:_MOST_CHARACTERS], maxsplit=1)[0]

    def words(self) -> dict[str, float]:
        """Each stem, with a weight of at most 1 for the most telling place that it is in."""
        summary = stems(self.summary)
        dilution = max(1.0, len(summary) / _SHORT_DOCSTRING) ** 0.5
        places = (
            (stems(self.name), _NAME),
            (summary, _DOCSTRING / dilution),
            (stems(" ".join(self.parameters)), _PARAMETER),
            (stems(" ".join(self.hints)), _HINT),
        )
        weights: dict[str, float] = {}
        for words, weight in places:
            for word in words:
                weights[word] = max(weight, weights.get(word, 0))
        return weights
