"""Deduces how a text is padded to a width.

("ab", "c") become ("ab..|", "c...|") by `s.ljust(4, ".")`, and then a constant.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from refold.primitives.formats import ALIGNMENTS, FORMAT
from refold.synthesis.search.specialists.formats.columns import Column, Texts
from refold.terms.term import Lit, app

_TO_PAD = 5
_FOR_A_FILL = 2
_FOR_A_WIDTH, _FOR_A_ROUND_WIDTH = 3, 2
_MOST_USUAL = 6


def paddings(text: Column, outputs: Texts, counts: Sequence[Column]) -> Iterator[Column]:
    """The padded texts that may be in the outputs. `counts` are integers that may be the width."""
    if not all(map(str.__contains__, outputs, text.values)):
        return
    rows = [(value, output) for value, output in zip(text.values, outputs, strict=True) if value]
    if not rows:
        return
    value, output = min(rows, key=lambda row: len(row[0]) - len(row[1]))
    before, _, after = output.rpartition(value) if value[0] == "0" else output.partition(value)
    for fill in dict.fromkeys(before[-1:] + after[:1]):
        if fill.isalpha():
            continue
        left = len(before) - len(before.rstrip(fill))
        right = len(after) - len(after.lstrip(fill))
        for way, length in ("rjust", left), ("ljust", right), ("center", left + right):
            if length and (way != "center" or right):
                widths = _widths(len(value), len(value) + length, counts)
                padded = (_padded(text, way, width, fill) for width in widths)
                yield from (one for one in padded if one.is_total and _varies(text, one))


def _widths(length: int, room: int, counts: Sequence[Column]) -> list[Column | int]:
    """The room may include a space that separates, or the padding of the next field."""
    usual = [width for width in range(length + 1, room) if width % 5 == 0 or width % 4 == 0]
    return [*counts, *dict.fromkeys((room, room - 1, *usual[-_MOST_USUAL:]))]


def _padded(text: Column, way: str, width: Column | int, fill: str) -> Column:
    bits = _TO_PAD
    if isinstance(width, int):
        bits += _FOR_A_ROUND_WIDTH if width % 5 == 0 else _FOR_A_WIDTH
    if (way, fill) == ("rjust", "0"):
        return text.then("str.zfill", width, bits=bits - 1)
    if fill == " ":
        padded = text.then(f"str.{way}", width, bits=bits)
    else:
        padded = text.then(f"str.{way}", width, fill, bits=bits + _FOR_A_FILL)
    if text.term.head == "str" and isinstance(width, int) and way in ALIGNMENTS:
        specification = Lit(f"{fill.strip(' ')}{ALIGNMENTS[way]}{width}")
        return replace(padded, term=app(FORMAT, text.term.args[0], specification))
    return padded


def _varies(text: Column, padded: Column) -> bool:
    """Whether the padding is more than a constant, or one character, would be."""
    added = {len(new) - len(old) for old, new in zip(text.values, padded.values, strict=True)}
    return len(added) > 1 or max(added) > 1
