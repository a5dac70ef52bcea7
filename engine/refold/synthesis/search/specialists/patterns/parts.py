r"""The parts of a regular expression, each with its cost in bits.

A part costs more the less usual it is, and the less it resembles the texts that it stands for.
For "WEB" and "API", the cheapest run is `[A-Z]+`. `\w+` is more usual, but costs more here, since
a sample of it would hardly be all capitals.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True, order=True)
class Pattern:
    cost: float
    text: str

    def __add__(self, other: "Pattern") -> "Pattern":
        return Pattern(self.cost + other.cost, self.text + other.text)

    def plus(self, bits: float) -> "Pattern":
        return Pattern(self.cost + bits, self.text)


EMPTY = Pattern(0, "")
START, END, WORD_BOUNDARY = Pattern(2, "^"), Pattern(2, "$"), Pattern(2, r"\b")
ONE_OR_MORE, ANY_NUMBER, OPTIONAL = Pattern(0.5, "+"), Pattern(2, "*"), Pattern(2, "?")
SPACES = Pattern(3, r"\s*")

_BINARY = Pattern(6.5, "[01]")
NAMED_CLASSES = (
    Pattern(2, r"\d"),
    Pattern(2.5, r"\w"),
    Pattern(2.5, r"\s"),
    Pattern(3.5, "[A-Za-z]"),
    Pattern(3.5, "[A-Z]"),
    Pattern(4, "[a-z]"),
    Pattern(5, "[A-Za-z0-9]"),
    Pattern(5.5, "[a-z0-9]"),
    Pattern(5.5, "[A-Z0-9]"),
    Pattern(6, "[0-9a-fA-F]"),
    Pattern(6, "[aeiouAEIOU]"),
    Pattern(6.5, "[aeiou]"),
    _BINARY,
)
NOT_WORD, _NOT_SPACE = Pattern(4.5, r"\W"), Pattern(5.5, r"\S")

_MARK, _LETTER, _FURTHER_CHARACTER, _MARK_IN_SET = 3.0, 6.0, 1.0, 2.5
_BRACKETS, _NEGATION, _SPACE_IN_SET = 1.0, 1.0, 1.5
_MOST_MARKS_IN_SET = 5
_NO_SMALL_LETTER_SEEN = 3.5
_CONTROLS = {"\n": r"\n", "\t": r"\t", "\r": r"\r"}


def literal(text: str) -> Pattern:
    """The pattern for just this text."""
    if not text:
        return EMPTY
    cost = _LETTER if any(map(str.isalnum, text)) else _MARK
    cost += _FURTHER_CHARACTER * (len(text) - 1)
    return Pattern(cost, "".join(_escaped(character, r".^$*+?{}[]\|()") for character in text))


def plain_text(pattern: str) -> str | None:
    """The one text that a pattern matches, if it is a literal, and so needs no `re`."""
    if re.fullmatch(r"(?:\\\W|[^.^$*+?{}[\]\\|()])+", pattern):
        return re.sub(r"\\(.)", r"\1", pattern)
    return None


def none_of(character: str) -> str:
    return f"[^{_in_set(character)}]"


def negated(class_: Pattern) -> Pattern:
    """Of a named class, or of one in brackets."""
    text = class_.text
    return Pattern(class_.cost + _NEGATION, f"[^{text[1:]}" if text[0] == "[" else text.swapcase())


def classes(samples: Collection[str]) -> list[Pattern]:
    """The patterns for one character that match each character of the samples, cheapest first."""
    seen = "".join(sorted(set("".join(samples))))
    found = [*wide_classes(seen), *_narrow_classes(seen)]
    return sorted(found)


@lru_cache(maxsize=256)
def wide_classes(seen: str) -> tuple[Pattern, ...]:
    """The named classes that have these characters, if need be with a few marks added."""
    found = []
    for class_ in NAMED_CLASSES:
        if class_ is _BINARY and not {"0", "1"} <= set(seen):
            continue
        missing = re.sub(class_.text, "", seen)
        if not missing:
            found.append(_as_sampled(class_, seen))
        elif missing != seen and _is_small_set(missing):
            found.append(_with_marks(_as_sampled(class_, seen), missing))
    return tuple(found)


def _narrow_classes(seen: str) -> Iterator[Pattern]:
    if len(seen) == 1:
        yield literal(seen)
    elif _is_small_set(seen):
        yield _with_marks(EMPTY, seen)
    for class_ in (NOT_WORD, _NOT_SPACE):
        if not re.sub(class_.text, "", seen):
            yield _as_sampled(class_, seen)


def _is_small_set(characters: str) -> bool:
    return len(characters) <= _MOST_MARKS_IN_SET and not any(map(str.isalnum, characters))


def _as_sampled(class_: Pattern, seen: str) -> Pattern:
    """Most text is in small letters, so a class that has them should have shown one."""
    if re.match(class_.text, "x") and not any(map(str.islower, seen)):
        return class_.plus(_NO_SMALL_LETTER_SEEN)
    return class_


def _with_marks(class_: Pattern, marks: str) -> Pattern:
    inside, cost = class_.text.strip("[]"), class_.cost + _BRACKETS
    if inside and " " in marks:
        inside, cost = inside + r"\s", cost + _SPACE_IN_SET
        marks = re.sub(r"\s", "", marks)
    inside += "".join(map(_in_set, sorted(marks, key=lambda mark: mark == "-")))
    return Pattern(cost + _MARK_IN_SET * len(marks), f"[{inside}]")


def _in_set(character: str) -> str:
    return _escaped(character, r"[]\^")


def _escaped(character: str, special: str) -> str:
    if character in special:
        return f"\\{character}"
    return _CONTROLS.get(character, character)


def group(pattern: Pattern, count: Pattern) -> Pattern:
    """The pattern as a whole, repeated or optional. It captures nothing."""
    return Pattern(pattern.cost + _BRACKETS, f"(?:{pattern.text})") + count
