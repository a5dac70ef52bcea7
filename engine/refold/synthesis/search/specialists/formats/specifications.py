"""Deduces the format specification with which numbers are shown.

(5, 1234.5) are shown as ("5.00", "1,234.50") by `format(x, ",.2f")`. If the numbers of decimal
places differ, they may be those of another variable, as in `format(x, "." + str(digits) + "f")`.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import reduce
from itertools import product

from refold.primitives.formats import FORMAT
from refold.synthesis.search.specialists.formats.columns import Column, Texts, call
from refold.synthesis.search.specialists.formats.numerals import Marks, Series
from refold.terms.term import Lit, Op

Part = str | Column
"""Of a specification: its text, or integers that go into it."""

Option = tuple[Sequence[Part], int]
"""Some parts, and their bits."""

_TO_CONVERT = 3
_TO_TRIM = 4
_UNSEEN = 3
"""For a width that no example shows to be needed."""

_ZERO_PADDED = re.compile(r"[-+]?0\d")
_EXPONENT = re.compile(r"\d(?:\.(\d+))?([eE])[-+]\d\d")
_BASES = {"b": (8, 4, 16, 32), "x": (2, 4, 6, 8), "X": (2, 4, 6, 8), "o": (3, 4)}
"""With the usual widths."""


def shown(number: Column, series: Series, counts: Sequence[Column]) -> Iterator[Column]:
    """The texts of the number that are the numerals, but for spaces before them."""
    for text in _formatted(number, series, counts, "f"):
        if text.is_total and tuple(map(str.lstrip, text.values)) == series.texts:
            yield text


def as_percentage(ratio: Column, series: Series, counts: Sequence[Column]) -> Iterator[Column]:
    wanted = tuple(f"{text}%" for text in series.texts)
    for text in _formatted(ratio, series, counts, "%"):
        if text.is_total and tuple(map(str.lstrip, text.values)) == wanted:
            yield text


def in_other_bases(whole: Column, outputs: Texts, counts: Sequence[Column]) -> Iterator[Column]:
    for base, widths in _BASES.items():
        digits = [format(value, base) for value in whole.values]
        if digits == list(map(str, whole.values)) and base not in "xX":
            continue
        if all(map(str.__contains__, outputs, digits)):
            bits = 6 if digits == list(map(str, whole.values)) else 3
            yield _with(whole, [base], bits)
            for width in dict.fromkeys((*widths, *map(len, outputs[:2]))):
                yield _with(whole, [f"0{width}{base}"], bits + (1 if width in widths[:1] else 3))
            for count in counts:
                yield _with(whole, ["0", count, base], bits + 1)


def with_exponent(number: Column, outputs: Texts) -> Iterator[Column]:
    if found := _EXPONENT.search(outputs[0]):
        yield _with(number, [f".{len(found[1] or '')}{found[2]}"], 5)


def _formatted(
    number: Column, series: Series, counts: Sequence[Column], kind: str
) -> Iterator[Column]:
    marks, texts = series.marks, series.texts
    sign = "+" if any(text.startswith("+") for text in texts) else ""
    group = ""
    if marks.group and any(marks.group in text for text in texts):
        group = "_" if marks.point == "," else ","
    widths = _widths(series, counts, extra=len(kind.strip("f")))
    for (width, width_bits), (precision, bits) in product(
        widths, _precisions(number, series, counts, kind)
    ):
        parts = [sign, *width, group, *precision]
        if parts[-1] == "d" and not (sign or width):
            parts.pop()
        bits += width_bits + 2 * len(sign) + len(group)
        yield _in_marks(_with(number, parts, bits), group, marks)
    places = [numeral.places for numeral in series.numerals]
    padded = [text.lstrip("-") for text in texts if _ZERO_PADDED.match(text)]
    if padded and kind == "f" and any(text.startswith("-") for text in texts):
        # The width is that of the digits: a space stands in for a missing sign, and is removed.
        for precision, bits in _precisions(number, series, counts, kind):
            spaced = _with(number, [f" 0{len(padded[0]) + 1}", group, *precision], bits + 3)
            yield spaced.then("strip", bits=2)
    if kind == "f" and len(set(places)) > 1:
        text = _with(number, [sign, group, f".{max(places)}f"], 2)
        trimmed = text.then("str.rstrip", "0").then("str.rstrip", ".", bits=_TO_TRIM)
        yield _in_marks(trimmed, group, marks)
        if isinstance(number.values[0], Decimal):  # a float drops its last zeros, but for one
            yield _in_marks(_with(number.then("float", bits=2), [sign, group], 2), group, marks)


def _widths(series: Series, counts: Sequence[Column], extra: int) -> Iterator[Option]:
    """`extra` is the length of what the format adds after the numeral."""
    texts = series.texts
    padded = [len(text) + extra for text in texts if _ZERO_PADDED.match(text)]
    if padded:
        yield [f"0{padded[0]}"], 2
        yield from ((("0", count), 0) for count in counts)
        return
    follows_a_colon = all(re.search(r"\d:$", numeral.before) for numeral in series.numerals)
    yield [], _UNSEEN if follows_a_colon else 0
    if {len(text) for text in texts} == {2}:
        yield ["02"], 0 if follows_a_colon else _UNSEEN
    spaces = [len(own.before) - len(own.before.rstrip(" ")) for own in series.numerals]
    if len(set(spaces)) > 1 or min(spaces) > 1:
        most, text = max(zip(spaces, texts, strict=True))
        for width in most + len(text) + extra, most + len(text) + extra - 1:
            yield [str(width)], 3
        yield from (([count], 1) for count in counts)


def _precisions(
    number: Column, series: Series, counts: Sequence[Column], kind: str
) -> Iterator[Option]:
    places = tuple(numeral.places for numeral in series.numerals)
    kinds = set(map(type, number.values))
    if kind == "f" and kinds == {int} and not any(places):
        yield ["d"], 0
        return
    if len(set(places)) == 1:
        yield [f".{places[0]}{kind}"], 1 if places[0] <= 2 else 2
    yield from (((".", count, kind), 0) for count in counts if count.values == places)
    if kind == "f":
        yield [], 0 if kinds == {Decimal} else 2
        if len(set(places)) > 1 and Decimal not in kinds:
            yield ["g"], 7  # it keeps only six digits


def _with(number: Column, parts: Sequence[Part], bits: int) -> Column:
    """The number, formatted with the specification that has these parts."""
    merged: list[Part] = []
    for part in parts:
        if isinstance(part, Column):
            merged.append(part.then("str"))
        elif merged and isinstance(merged[-1], str):
            merged[-1] += part
        elif part:
            merged.append(part)
    if not merged:
        return number.then("str", bits=_TO_CONVERT + bits)
    specification = reduce(lambda left, right: call(Op.ADD, left, right), merged)
    # Numbers that are shown side by side tend to have one specification, so it is paid once.
    shared = specification.term if isinstance(specification, Column) else Lit(specification)
    return number.then(FORMAT, specification, bits=_TO_CONVERT).paying(shared, bits)


def _in_marks(text: Column, group: str, marks: Marks) -> Column:
    """With the marks of a convention, in place of the point and of `group`."""
    if not text.is_total:
        return text
    for old, new in (".", marks.point), (group, marks.group):
        if old and new and old != new and any(old in value for value in text.values):
            text = text.then("replace", old, new, bits=marks.bits // 2)
    return text
