"""Cuts texts into columns: "a-1" and "bc-2" into ("a", "bc"), ("-", "-") and ("1", "2").

A mark is a character that is neither a letter nor a digit.
"""

import re
from collections.abc import Sequence
from itertools import takewhile


def transposed(rows: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    return [column for column in zip(*rows, strict=True) if any(column)]


def marks_in(samples: Sequence[str]) -> list[str]:
    return sorted(mark for mark in set("".join(samples)) if not mark.isalnum())


def fields_of(samples: Sequence[str]) -> list[Sequence[str]]:
    """The columns at and between the marks that each text has as often."""
    regular = [own for own in marks_in(samples) if len({text.count(own) for text in samples}) == 1]
    if not regular:
        return [samples]
    separator = f"({'|'.join(map(re.escape, regular))})"
    return transposed([re.split(separator, text) for text in samples])


def shared_start(texts: Sequence[str]) -> str:
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    return "".join(column[0] for column in columns)


def shared_end(texts: Sequence[str]) -> str:
    return shared_start([text[::-1] for text in texts])[::-1]
