"""Finds the formats of `strptime` that a date or a time may be written in.

"03/04/2031" may be in "%m/%d/%Y" or "%d/%m/%Y". "13 May 2031, 5 PM" may be in "%d %b %Y, %I %p",
or in the same with "%B". Only outputs can decide, so all are kept, each with its bits.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from refold.primitives.formats import MONTHS, WEEKDAYS

Layouts = dict[str, int]
"""Formats, and the bits of each."""

_CLOCK = r"(?<!\d)(?:\d\d?:\d\d(?::\d\d(?:[.,]\d{1,6})?)?(?: ?[ap]m\b)?|\d\d?(?:\.\d\d)? ?[ap]m\b)"
_ZONE = r"(?:(?<=:\d\d:\d\d)|(?<=\.\d{3})|(?<=\.\d{6})|(?<=\d ))[-+](?:\d{4}|\d\d:[034][05])$"
_TOKEN = re.compile(rf"(?P<zone>{_ZONE})|(?P<clock>{_CLOCK})|\d+|[a-z]+|.", re.I | re.A | re.S)

_MONTH = "(?:" + "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS) + ")(?![a-z])"
_DATE = (
    r"(?<!\d)(?:\d{1,4}([-/.])\d\d?\1\d{1,4}|\d{8}"
    rf"|\d{{4}}[-/ ]{_MONTH}[-/ ]\d\d?|\d\d?(?: of |[-/. ]*){_MONTH}[-/., ]*(?:\d{{4}}|\d\d(?!:))"
    rf"|\d\d?(?: of | ){_MONTH}|(?<![a-z]){_MONTH}[-/., ]+(?:\d\d?[-/, ]+)?(?:\d{{4}}|\d\d?))(?!\d)"
)
SPANS = [
    re.compile(pattern, re.I | re.A)
    for pattern in (_DATE, _CLOCK, rf"{_DATE}(?:(?:[T:]|,? | at ){_CLOCK})?")
]
"""They find a date within other text, a time of day, and a date with any time that follows it."""

_ORDERS = {"mdY": 0, "dmY": 1, "Ymd": 0, "mdy": 1, "dmy": 2, "ymd": 3, "Ydm": 7}
_ORDERS |= {"mY": 1, "Ym": 1, "md": 3, "dm": 4, "my": 5, "Yj": 6}
_BESIDE_A_NAME = {"": 0, "dY": 0, "Yd": 0, "dy": 1, "yd": 4, "Y": 0, "d": 1, "y": 2}
_RUN_TOGETHER = {
    4: {"HM": 5, "Y": 7},
    6: {"ymd": 4, "mdy": 4, "dmy": 5, "Ym": 4, "mY": 5, "HMS": 4},
    8: {"Ymd": 1, "mdY": 2, "dmY": 3},
    12: {"YmdHM": 1},
    14: {"YmdHMS": 1},
}
"""The orders of fields in one run of digits, by its length."""

_LARGEST = {"m": 12, "d": 31, "j": 366, "H": 23, "M": 59, "S": 59}
_WIDTHS = {"Y": 4, "j": 3}
_JOINING_WORDS = "t", "z", "at", "of", "on", "utc", "gmt"
_LONGEST = 48
_SQUEEZED_NAME = 2
"""For a full name between marks. In "7-May-2031", the name is more likely a short one."""


def layouts(text: str) -> Layouts:
    """There are none if it has anything besides one date, one time of day and punctuation."""
    if len(text) > _LONGEST or re.fullmatch(r"[-+]?\d+[.,]\d+", text):
        return {}
    tokens = list(_TOKEN.finditer(text))
    numbers = [token[0] for token in tokens if _is_number(token)]
    found: Layouts = {}
    for words in product(*(_directives(token) for token in tokens if not _is_number(token))):
        named = "".join(words)
        for fields, bits in _fields(numbers, named, is_dotted="." in text):
            parts = {True: iter(fields), False: iter(words)}
            layout = "".join(next(parts[_is_number(token)]) for token in tokens)
            directives = re.findall("%.", layout.replace("%B", "%b").replace("%A", "%a"))
            if directives and len(set(directives)) == len(directives):
                found[layout] = bits + (_SQUEEZED_NAME if re.search("[-/]%B", layout) else 0)
    return found


def _is_number(token: re.Match[str]) -> bool:
    return token[0].isascii() and token[0].isdigit()


def _directives(token: re.Match[str]) -> list[str]:
    """What may stand for a token other than a number."""
    text = token[0]
    if token["zone"]:
        return ["%z"]
    if token["clock"]:
        hour = "%I" if text[-1] in "mM" else "%H"
        fields = iter([hour, "%M", "%S", "%f"])
        return [re.sub("(?i)[ap]m", "%p", re.sub(r"\d+", lambda _: next(fields), text))]
    if not text.isalnum():
        return [] if text == "%" else [text]
    found = [text] if text.lower() in _JOINING_WORDS else []
    for names, short, full in (MONTHS, "%b", "%B"), (WEEKDAYS, "%a", "%A"):
        if text.capitalize() in (name[:3] for name in names):
            found.append(short)
        if text.capitalize() in names:
            found.append(full)
    return found


def _fields(numbers: Sequence[str], named: str, is_dotted: bool) -> Iterator[tuple[list[str], int]]:
    """Each way to give directives to the numbers, beside those that are `named`, and its bits."""
    if "%b" in named or "%B" in named:
        orders = _BESIDE_A_NAME
    elif numbers:
        orders = _ORDERS
        yield from _run_together(numbers)
    else:
        orders = {"": 0} if "%H" in named or "%I" in named else {}
    for order, bits in orders.items():
        if len(order) == len(numbers) and all(map(_can_be, order, numbers)):
            is_american = order.startswith("md")
            yield [f"%{field}" for field in order], bits + (2 if is_dotted and is_american else 0)


def _run_together(numbers: Sequence[str]) -> Iterator[tuple[list[str], int]]:
    """As in "20310304" and "20310304T1730"."""
    options = [_RUN_TOGETHER.get(len(number), {}) for number in numbers]
    if len(numbers) > 2:
        return
    for orders in product(*options):
        if all(map(_can_be_split, orders, numbers)):
            bits = sum(own[order] for own, order in zip(options, orders, strict=True))
            yield ["".join(f"%{field}" for field in order) for order in orders], bits


def _can_be_split(order: str, digits: str) -> bool:
    for field in order:
        width = _WIDTHS.get(field, 2)
        if not _can_be(field, digits[:width]):
            return False
        digits = digits[width:]
    return True


def _can_be(field: str, digits: str) -> bool:
    if field in "Yyj" and len(digits) != _WIDTHS.get(field, 2):
        return False
    if field in "Yy":
        return field == "y" or digits[0] in "123"
    least = 0 if field in "HMS" else 1
    return len(digits) <= _WIDTHS.get(field, 2) and least <= int(digits) <= _LARGEST[field]
