"""Splits names and sentences into words, and gives the forms of a word one stem.

`removeDuplicates`, `removing_duplicated` and "Removes the duplicates" all give `remov duplicat`.
"""

import re
from functools import lru_cache

_WORD = re.compile(r"[A-Z]{2,}(?![a-z])|[A-Z]?[a-z]+")
_SHORTEST_STEM = 3
_DOUBLED = re.compile(r"([bdgmnprt])\1$")
_VOWEL = re.compile(r"[aeiouy]")

_FUNCTION_WORDS = """
    a about also an and are as at be been being but by can could do does eg etc for from had has
    have he here how ie if in into is it its itself may me might must my of on one or our shall she
    should so such than that the their them then there these they this those thus to up us via was
    we were what when where which while who whose will with would you your
"""
_BOILERPLATE = """
    accept arg args argument bar calc calculate cls compute def determine doctest example find fn
    foo func function get give given helper implement implementation input kwargs method obj output
    param parameter perform please program provided py python result return self solution solve
    specified stub take target task test todo use using util write
"""


def split(text: str) -> list[str]:
    """The words of a text in small letters. Underscores, digits and capitals separate them too."""
    return [word.lower() for word in _WORD.findall(text)]


def stems(text: str) -> list[str]:
    """The stems of the words that say something, each once."""
    found = (stem(word) for word in split(text) if len(word) > 1 and word not in _STOP_WORDS)
    return [word for word in dict.fromkeys(found) if word not in _STOP_STEMS]


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """The word without the endings of plurals, participles and adverbs, and without a last `e`."""
    if word.endswith(("ies", "ied")) and len(word) > len("ties"):
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = _without(word, "s")
    if word.endswith(("ally", "ely", "tly", "dly")):
        word = _without(word, "ly")
    if not word.endswith("eed"):
        word = _without_participle(word)
    return _without(word, "e")


def _without(word: str, ending: str) -> str:
    rest = word.removesuffix(ending)
    return rest if len(rest) >= _SHORTEST_STEM else word


def _without_participle(word: str) -> str:
    for ending in "ing", "ed":
        rest = _without(word, ending)
        if rest != word and _VOWEL.search(rest):
            return _without(rest, rest[-1]) if _DOUBLED.search(rest) else rest
    return word


_STOP_WORDS = frozenset(_FUNCTION_WORDS.split())
_STOP_STEMS = frozenset(map(stem, _BOILERPLATE.split()))
