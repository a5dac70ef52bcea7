"""The constants that a description spells out.

"Replace every third 'z' by 10 dots" mentions 3, "z" and 10. As an ordinal, "third" also mentions
the position 2.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from refold.synthesis.words.description import Description
from refold.synthesis.words.operations import Constant
from refold.synthesis.words.stems import split, stem

_NUMERAL = re.compile(r"(?<![\d.])(?:(?<![\w)])-)?\d{1,15}(?:,\d{3}\b)*(?:\.\d{1,15})?(?!\d)")
_QUOTED = re.compile(r"""(?<!\w)(['"]|`(?=[^\w`]))((?:(?!\1).){1,20})\1(?!\w)""")
"""A word in backticks is a name, and no string."""
_CARDINALS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
"""
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_OTHER_NUMBERS = {
    2: "twice double half halve square",
    3: "thrice triple cube",
    4: "quadruple quarter",
    12: "dozen",
    1000: "thousand",
    10**6: "million",
    10**9: "billion",
}


@dataclass(frozen=True)
class Mention:
    value: Constant
    word: str | None = None
    """The stem of a number word. None for a numeral or a quotation."""


def mentions(description: Description) -> Iterator[Mention]:
    text = f"{description.name}\n{description.prose}"
    for numeral in _NUMERAL.findall(text):
        digits = numeral.replace(",", "")
        yield Mention(float(digits) if "." in digits else int(digits))
    for _, quoted in _QUOTED.findall(text):
        if quoted not in description.parameters:
            yield Mention(quoted)
    for word in split(text):
        if word in _POSITIONS:  # not by its stem, which "seconds" has too
            yield Mention(_POSITIONS[word] + 1, stem(word))
            yield Mention(_POSITIONS[word], stem(word))
        elif stem(word) in _NUMBERS:
            yield Mention(_NUMBERS[stem(word)], stem(word))


_POSITIONS = {word: position for position, word in enumerate(_ORDINALS.split())}
_NUMBERS = {
    **{stem(word): number for number, word in enumerate(_CARDINALS.split())},
    **{stem(word): 10 * tens for tens, word in enumerate(_TENS.split(), start=3)},
    **{stem(word): number for number, words in _OTHER_NUMBERS.items() for word in words.split()},
}
