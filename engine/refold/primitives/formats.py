"""Values as text: format specifications and padding."""

import re

from refold.primitives.primitive import BUILT_IN, METHOD, Overload, Primitive

FORMAT = "text.format"

_LONGEST_COUNT = 9
"""In digits. A longer width or precision is too large, whatever its other digits are."""


def _format(value: object, specification: str) -> str:
    if not isinstance(value, int | float | str):
        raise TypeError
    return format(value, specification)


def _length_formatted(_value: object, specification: str) -> int:
    """The width and the precision, which are all that can make the text long."""
    counts = re.findall(r"\d+", specification)
    return sum(int(count.lstrip("0")[:_LONGEST_COUNT] or 0) for count in counts)


def _padding(name: str, summary: str) -> Primitive:
    return Primitive(
        f"str.{name}(text, width, fill?)",
        summary,
        getattr(str, name),
        Overload("Str, Int -> Str", enumerated=False),
        Overload("Str, Int, Str -> Str", enumerated=False),
        python=METHOD,
        items=lambda _text, width, *_fill: width,
    )


PRIMITIVES = [
    Primitive(
        f"{FORMAT}(value, specification)",
        "Formatted for display, with a width, decimal places, commas, a percent sign or a base",
        _format,
        Overload("Num, Str -> Str", enumerated=False),
        Overload("Str, Str -> Str", enumerated=False),
        python=BUILT_IN,
        items=_length_formatted,
    ),
    Primitive(
        "str.zfill(text, width)",
        "Padded with leading zeros",
        str.zfill,
        Overload("Str, Int -> Str", enumerated=False),
        python=METHOD,
        items=lambda _text, width: width,
    ),
    _padding("rjust", "Aligned to the right, by padding on the left"),
    _padding("ljust", "Aligned to the left, by padding on the right"),
    _padding("center", "Centered, by padding on both sides"),
]
