"""What is said about a function, and the words that this comes to.

    def count_vowels(text: str) -> int:
        "Return how many vowels it has."

has the words `count` and `vowel` at full weight, and `many`, `text`, `str` and `int` at less.
"""

import re
from dataclasses import dataclass
from itertools import takewhile

from refold.synthesis.words.stems import stems

_NAME, _SUMMARY, _LATER, _PARAMETER, _HINT = 1.0, 0.8, 0.5, 0.5, 0.25
"""The weight of a word in each place. A docstring's summary is its first paragraph."""
_SHORT_DOCSTRING = 6
"""In a docstring of more words than this, each counts less."""
MOST_CHARACTERS = 600
"""No more of a name or a docstring is read."""
_SECTION = re.compile(
    r"^[ \t]*(?:[:@]\w|>>>|(?:args|arguments|parameters|raises|(?:for )?examples?)[ \d]*(?::|$))",
    re.IGNORECASE | re.MULTILINE,
)
_ASIDE = re.compile(r"\b(?:[Ee]\.g\b|[Ff]or (?:example|instance))(?:(?!\.\s+[A-Z]).)*")
"""An example within a sentence, up to the next sentence or the end of the line."""
_PARAGRAPHS = re.compile(r"\n\s*\n")


@dataclass(frozen=True)
class Description:
    name: str = ""
    parameters: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    docstring: str = ""

    @property
    def prose(self) -> str:
        """The start of the docstring without its examples, whose values belong in no body."""
        text = _SECTION.split(self.docstring[:MOST_CHARACTERS], maxsplit=1)[0].strip()
        first, *others = text.split("\n")
        lines = takewhile(lambda line: not (self.name and f"{self.name}(" in line), others)
        return _ASIDE.sub("", "\n".join([first, *lines]))

    def words(self) -> dict[str, float]:
        """Each stem, with a weight of at most 1 for the most telling place that it is in."""
        prose = self.prose
        summary = _PARAGRAPHS.split(prose, maxsplit=1)[0]
        places = (
            (stems(self.name[:MOST_CHARACTERS]), _NAME),
            _diluted(summary, _SUMMARY),
            _diluted(prose, _LATER),
            (stems(" ".join(self.parameters)), _PARAMETER),
            (stems(" ".join(self.hints)), _HINT),
        )
        weights: dict[str, float] = {}
        for words, weight in places:
            for word in words:
                weights[word] = max(weight, weights.get(word, 0))
        return weights


def _diluted(text: str, weight: float) -> tuple[list[str], float]:
    words = stems(text)
    return words, weight / max(1.0, len(words) / _SHORT_DOCSTRING) ** 0.5
