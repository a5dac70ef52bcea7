"""The constants that a description spells out.

"Replace every third 'z' by 10 dots" mentions 3, "z" and 10. As an ordinal, "third" also mentions
the position 2.
"""

import re
from collections.abc import Iterator

from refold.synthesis.words.stems import split, stem

Constant = int | float | str

_NUMERAL = re.compile(r"(?<![\d.])(?:(?<![\w)])-)?\d{1,15}(?:,\d{3}\b)*(?:\.\d{1,15})?(?!\d)")
_QUOTED = re.compile(r"""(?<!\w)(['"`])((?:(?!\1).){1,20})\1(?!\w)""")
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


def mentions(text: str) -> Iterator[Constant]:
    for numeral in _NUMERAL.findall(text):
        digits = numeral.replace(",", "")
        yield float(digits) if "." in digits else int(digits)
    for _, quoted in _QUOTED.findall(text):
        yield quoted
    for word in split(text):
        if word in _POSITIONS:  # not by its stem, which "seconds" has too
            yield _POSITIONS[word] + 1
            yield _POSITIONS[word]
        elif stem(word) in _NUMBERS:
            yield _NUMBERS[stem(word)]


_POSITIONS = {word: position for position, word in enumerate(_ORDINALS.split())}
_NUMBERS = {
    **{stem(word): number for number, word in enumerate(_CARDINALS.split())},
    **{stem(word): 10 * tens for tens, word in enumerate(_TENS.split(), start=3)},
    **{stem(word): number for number, words in _OTHER_NUMBERS.items() for word in words.split()},
}
