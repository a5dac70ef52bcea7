"""The classes of characters that programs name, and the tests for them.

They are spelled out here, since importing `string` takes time.
"""

from refold.primitives.primitive import Overload, X
from refold.terms.term import Lit, Op, app

LOWERCASE = "abcdefghijklmnopqrstuvwxyz"
PUNCTUATION = r"""!"#$%&'()*+,-./:;<=>?@[\]^_`{|}~"""
VOWELS = "aeiou"

NAMED = {
    LOWERCASE: "string.ascii_lowercase",
    LOWERCASE.upper(): "string.ascii_uppercase",
    LOWERCASE + LOWERCASE.upper(): "string.ascii_letters",
    PUNCTUATION: "string.punctuation",
}


def _tests(op: Op, summaries: dict[str, str]) -> list[Overload]:
    """For each class: whether a character is in it, or for `NOT_IN` whether it is not."""

    def test(characters: str, summary: str) -> Overload:
        form = app(op, X, Lit(characters))
        function = characters.__contains__ if op is Op.IN else lambda own: own not in characters
        return Overload("Str -> Bool", form=form, function=function, summary=summary)

    return [test(characters, summary) for characters, summary in summaries.items()]


MEMBERSHIPS = _tests(
    Op.IN,
    {
        VOWELS: "Whether it is a vowel",
        VOWELS + VOWELS.upper(): "Whether it is a vowel, in either case",
        PUNCTUATION: "Whether it is punctuation",
    },
)
EXCLUSIONS = _tests(
    Op.NOT_IN,
    {
        VOWELS: "Whether it is no vowel, but a consonant",
        VOWELS + VOWELS.upper(): "Whether it is no vowel in either case, but a consonant",
        PUNCTUATION: "Whether it is not punctuation",
    },
)
