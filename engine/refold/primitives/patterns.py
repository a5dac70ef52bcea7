"""Functions of regular expressions.

A match object is no value of Refold's. So `re.search` gives a truth value, and `re.first` and
`re.extract` give the text that was matched.
"""

import re
import warnings
from functools import lru_cache

from refold.primitives.primitive import Overload, Primitive, Python, X
from refold.terms.term import Lit, app

_USUAL_PATTERNS = r"\d+", r"\w+", "[A-Za-z]+"
"""The general search tries these, so that it can count, sum or sort their matches."""


@lru_cache(maxsize=256)
def compiled(pattern: str) -> re.Pattern[str]:
    if not isinstance(pattern, str):
        raise TypeError
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern)
    except re.error as error:
        raise ValueError(f"the pattern is not valid: {error.msg}") from None


def _find_all(pattern: str, text: str) -> list[str]:
    return compiled(pattern).findall(text)


def _substitute(pattern: str, replacement: str, text: str) -> str:
    try:
        return compiled(pattern).sub(str.__str__(replacement), text)
    except re.error as error:
        raise ValueError(f"the replacement is not valid: {error.msg}") from None


def _first(pattern: str, text: str) -> str:
    if matches := _find_all(pattern, text):
        return matches[0]
    raise ValueError("the pattern matches nothing")


def _extract(pattern: str, text: str, group: int, default: object) -> object:
    match = compiled(pattern).search(text)
    return match[group] if match else default


def _test(method: str, summary: str) -> Primitive:
    return Primitive(
        f"re.{method}(pattern, text)",
        summary,
        lambda pattern, text: getattr(compiled(pattern), method)(text) is not None,
        Overload("Str, Str -> Bool", enumerated=False),
        python=Python(templates=(f"@re.{method}({{0r}}, {{1}}) is not None",)),
    )


def _matches_of(pattern: str) -> Overload:
    return Overload(
        "Str -> List[Str]",
        form=app("re.findall", Lit(pattern), X),
        function=lambda text: tuple(re.findall(pattern, text)),
    )


PRIMITIVES = [
    Primitive(
        "re.findall(pattern, text)",
        "All the matches of a regular expression, or of its groups",
        _find_all,
        Overload("Str, Str -> List[Str]", enumerated=False),
        *map(_matches_of, _USUAL_PATTERNS),
        python=Python("re", ("@re.findall({0r}, {1})",)),
    ),
    Primitive(
        "re.sub(pattern, replacement, text)",
        "With each match of a regular expression replaced",
        _substitute,
        Overload("Str, Str, Str -> Str", enumerated=False),
        python=Python("re", ("@re.sub({0r}, {1r}, {2})",)),
    ),
    Primitive(
        "re.split(pattern, text)",
        "Its parts between the matches of a regular expression",
        lambda pattern, text: compiled(pattern).split(text),
        Overload("Str, Str -> List[Str]", enumerated=False),
        python=Python("re", ("@re.split({0r}, {1})",)),
    ),
    _test("fullmatch", "Whether a regular expression matches all of it"),
    _test("match", "Whether a regular expression matches at its start"),
    _test("search", "Whether it contains a match of a regular expression"),
    Primitive(
        "re.first(pattern, text)",
        "The first match of a regular expression, or of its group",
        _first,
        Overload("Str, Str -> Str", enumerated=False),
        python=Python(templates=("@re.findall({0r}, {1})[0]",)),
    ),
    Primitive(
        "re.extract(pattern, text, group, default)",
        "A group of the first match, where 0 is all of it, or else the default",
        _extract,
        Overload("Str, Str, Int, Str -> Str", enumerated=False),
        python=Python(templates=("$match[{2}] if ($match := @re.search({0r}, {1})) else {3}",)),
    ),
]
