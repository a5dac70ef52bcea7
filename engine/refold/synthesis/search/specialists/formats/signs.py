"""Quick tests of whether a text may have been made by formatting."""

import re

from refold.primitives.formats import MONTHS, WEEKDAYS

_NAMES = [name.lower() for name in (*MONTHS, *WEEKDAYS)]
_WORDS = {*_NAMES, *(name[:3] for name in _NAMES), "am", "pm", "st", "nd", "rd", "th"}
_HEXADECIMAL = set("abcdef")


def may_show_a_value(text: str) -> bool:
    return any(map(str.isdigit, text)) or may_spell_a_value(text)


def may_spell_a_value(text: str) -> bool:
    """Whether it has a word for a part of a date, an ordinal's suffix, or hexadecimal digits."""
    words = re.findall("[a-z]+", text.lower())
    return any(word in _WORDS or _HEXADECIMAL.issuperset(word) for word in words)


def may_be_padded(text: str) -> bool:
    return text != text.strip() or re.search(r"([\W_])\1", text) is not None
