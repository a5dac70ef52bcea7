"""Varies a text, and keeps its shape.

"Ann Lee, 2021-03-09" may become "Lena Ane, 2018-11-24". Delimiters and cases stay, words and groups
of digits change in content and length, and a date or a time stays one.
"""

import re
from collections.abc import Sequence
from functools import cached_property
from random import Random
from string import digits

_CALENDAR = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?|\d\d?:\d\d(?::\d\d)?"
_WORD = r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![^\W\d_A-Z])"
_PIECE = re.compile(rf"(?:{_CALENDAR})(?!\d)|{_WORD}|[0-9]+|.", re.DOTALL)
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_NAMES = [[name[:end] for name in own.split()] for own in (_MONTHS, _DAYS) for end in (None, 3)]
_LAST_MONTH, _LAST_DAY, _LAST_HOUR, _LAST_MINUTE = 12, 28, 23, 59
_CHANGES_OF_LENGTH = -2, -1, 0, 0, 1, 2
_SHARE_BORROWED = 0.4
"""How often a word is replaced by another of the examples' words, and not by a new one."""


def pieces(text: str) -> list[str]:
    """Its dates and times, words, groups of digits, and other characters."""
    return _PIECE.findall(text)


def is_delimiter(piece: str) -> bool:
    return not piece[0].isalnum()


class Texts:
    """The texts that the examples have in one place."""

    def __init__(self, seen: Sequence[str], random: Random) -> None:
        self._random = random
        self._pieces = [pieces(text) for text in dict.fromkeys(seen) if text]
        self._words = [piece for own in self._pieces for piece in own if piece.isalpha()]
        joined = "".join(seen)
        self._letters = [letter.lower() for letter in joined if letter.isalpha()]
        is_binary = {c for c in joined if c.isalnum()} == {"0", "1"}
        self._digits = "01" if is_binary else digits
        self._are_characters = all(len(text) == 1 for text in seen)

    @cached_property
    def fixed(self) -> set[str]:
        """The pieces that each of several texts has, such as the "https" of addresses."""
        if len(self._pieces) < 2:
            return set()
        return set(self._pieces[0]).intersection(*self._pieces)

    @cached_property
    def has_one_shape(self) -> bool:
        """Whether several texts all have the same delimiters."""
        shapes = {tuple(filter(is_delimiter, own)) for own in self._pieces}
        return len(self._pieces) > 1 and len(shapes) == 1

    def other(self, piece: str) -> str:
        """Another piece of the same kind. A delimiter stays, unless it is the whole text."""
        if is_delimiter(piece):
            return self._random.choice(self._pieces)[0] if self._are_characters else piece
        if piece.isalpha():
            return self._word(piece)
        if piece.isascii() and piece.isdigit():
            return self._number(piece)
        return re.sub("[0-9]+", self._part_of_a_date, piece)

    def reshaped(self, own: list[str]) -> list[str]:
        """With a word and its delimiters left out, or repeated in another form."""
        if self._are_characters or not own:
            return own
        starts = [i for i, piece in enumerate(own) if not is_delimiter(piece)]
        if len(starts) < 2:
            starts = list(range(len(own) + 1))
        chosen = self._random.randrange(len(starts) - 1)
        start, end = starts[chosen : chosen + 2]
        if len(own) > 1 and self._random.random() < 0.5:
            return own[:start] + own[end:]
        return own[:end] + [self.other(piece) for piece in own[start:end]] + own[end:]

    def _word(self, word: str) -> str:
        random = self._random
        for names in _NAMES:
            if word in names:
                return random.choice(names)
        new = random.choice(self._words or [word]).lower()
        if new == word.lower() or random.random() > _SHARE_BORROWED:
            length = self._length_near(len(word))
            kept = word[: random.randrange(min(length, len(word)))].lower()
            new = kept + "".join(random.choices(self._letters or word, k=length - len(kept)))
        if word.isupper() and (len(word) > 1 or len(new) == 1):
            return new.upper()
        return new.capitalize() if word[0].isupper() else new

    def _number(self, number: str) -> str:
        length = self._length_near(len(number))
        first = "0" if number[0] == "0" and length > 1 else self._random.choice(self._digits[1:])
        return first + "".join(self._random.choices(self._digits, k=length - 1))

    def _part_of_a_date(self, part: re.Match[str]) -> str:
        """A number that is valid wherever the old one was, whichever order the date is in."""
        old, is_time = int(part[0]), ":" in part.string
        if len(part[0]) > 2:
            new = max(1, old - self._random.randrange(_LAST_DAY))
        elif is_time and part.start() > 0:
            new = self._random.randint(0, _LAST_MINUTE)
        elif old <= _LAST_MONTH:
            new = self._random.randint(1, _LAST_MONTH)
        else:
            new = self._random.randint(1, _LAST_HOUR if is_time else _LAST_DAY)
        return str(new).zfill(len(part[0]))

    def _length_near(self, length: int) -> int:
        if self._are_characters:
            return 1
        return max(1, length + self._random.choice(_CHANGES_OF_LENGTH))
