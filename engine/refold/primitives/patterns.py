"""Functions of regular expressions.

A match object is no value of Refold's. So `re.search` gives a truth value, and `re.first` and
`re.extract` give the text that was matched.

A pattern may come from a user's file. Each function first refuses one that may take too long on
its text, as `backtracking.py` works out.
"""

import re
import warnings
from functools import lru_cache

from refold.primitives.primitive import Overload, Primitive, Python, X, standard
from refold.terms.term import Lit, app
from refold.terms.values import MAX_ITEMS, Refused

MAX_PATTERN_LENGTH = 1_000

_USUAL_PATTERNS = r"\d+", r"\w+", "[A-Za-z]+"
"""The general search tries these, so that it can count, sum or sort their matches."""

_steps_to_match = standard("refold.primitives.backtracking.steps_to_match")


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> re.Pattern[str]:
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise Refused(f"the pattern has more than {MAX_PATTERN_LENGTH:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return re.compile(pattern)
    except re.error as error:
        raise ValueError(f"the pattern is not valid: {error.msg}") from None
    except RecursionError:
        raise Refused("the pattern is nested too deeply") from None


def _steps(pattern: str, text: str, is_anchored: bool = False) -> int:
    if not (isinstance(pattern, str) and isinstance(text, str)):
        raise TypeError
    _compiled(pattern)
    return int(_steps_to_match(pattern, text, is_anchored))


def _checked(pattern: str, text: str, is_anchored: bool = False) -> re.Pattern[str]:
    """The compiled pattern, if it is sure to be quick on this text."""
    _steps(pattern, text, is_anchored)
    return _compiled(pattern)


def _check_size(regex: re.Pattern[str], text: str, replacement: str = "") -> None:
    """Groups may overlap, and a replacement may repeat them, so a result can outgrow its text."""
    copies = max(1, replacement.count("\\"))
    size = 0
    for match in regex.finditer(text):
        size += len(replacement) + copies * sum(end - start for start, end in match.regs)
        if size > MAX_ITEMS:
            raise Refused(f"the result may have more than {MAX_ITEMS:,} characters")


def _find_all(pattern: str, text: str) -> list[str]:
    regex = _checked(pattern, text)
    _check_size(regex, text)
    return regex.findall(text)


def _split(pattern: str, text: str) -> list[str]:
    regex = _checked(pattern, text)
    _check_size(regex, text)
    return regex.split(text)


def _substitute(pattern: str, replacement: str, text: str) -> str:
    regex = _checked(pattern, text)
    if not isinstance(replacement, str):
        raise TypeError
    _check_size(regex, text, replacement)
    try:
        with warnings.catch_warnings(action="ignore"):
            return regex.sub(replacement, text)
    except (re.error, IndexError) as error:
        raise ValueError(f"the replacement is not valid: {error}") from None


def _first(pattern: str, text: str) -> str:
    if matches := _find_all(pattern, text):
        return matches[0]
    raise ValueError("the pattern matches nothing")


def _extract(pattern: str, text: str, group: int, default: object) -> object:
    match = _checked(pattern, text).search(text)
    return match[group] if match else default


def _test(method: str, summary: str) -> Primitive:
    is_anchored = method != "search"

    def test(pattern: str, text: str) -> bool:
        return getattr(_checked(pattern, text, is_anchored), method)(text) is not None

    return Primitive(
        f"re.{method}(pattern, text)",
        summary,
        test,
        Overload("Str, Str -> Bool", enumerated=False),
        python=Python(templates=(f"@re.{method}({{0r}}, {{1}}) is not None",)),
        steps=lambda pattern, text: _steps(pattern, text, is_anchored),
    )


def _matches_of(pattern: str) -> Overload:
    return Overload(
        "Str -> List[Str]",
        form=app("re.findall", Lit(pattern), X),
        function=lambda text: tuple(_compiled(pattern).findall(text)),
    )


PRIMITIVES = [
    Primitive(
        "re.findall(pattern, text)",
        "All the matches of a regular expression, or of its group",
        _find_all,
        Overload("Str, Str -> List[Str]", enumerated=False),
        *map(_matches_of, _USUAL_PATTERNS),
        python=Python("re", ("@re.findall({0r}, {1})",)),
        steps=lambda pattern, text: _steps(pattern, text),
    ),
    Primitive(
        "re.sub(pattern, replacement, text)",
        "With each match of a regular expression replaced",
        _substitute,
        Overload("Str, Str, Str -> Str", enumerated=False),
        python=Python("re", ("@re.sub({0r}, {1r}, {2})",)),
        steps=lambda pattern, _replacement, text: _steps(pattern, text),
    ),
    Primitive(
        "re.split(pattern, text)",
        "Its parts between the matches of a regular expression",
        _split,
        Overload("Str, Str -> List[Str]", enumerated=False),
        python=Python("re", ("@re.split({0r}, {1})",)),
        steps=lambda pattern, text: _steps(pattern, text),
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
        steps=lambda pattern, text: _steps(pattern, text),
    ),
    Primitive(
        "re.extract(pattern, text, group, default)",
        "A group of the first match, where 0 is all of it, or else the default",
        _extract,
        Overload("Str, Str, Int, Str -> Str", enumerated=False),
        python=Python(templates=("$match[{2}] if ($match := @re.search({0r}, {1})) else {3}",)),
        steps=lambda pattern, text, _group, _default: _steps(pattern, text),
    ),
]
