"""Reads the files that `make counts` writes. Only the lines that are asked for are parsed.

Each line has a name, and then a figure or labels with figures, all separated by tabs:

    uses.tsv    len      1903.8                    how many functions use an operation or constant
    words.tsv   hour     30.7                      how many have a word
    links.tsv   hour     =60 6.3    DIV 1.7        the bits by which a word makes each likelier
    pairs.tsv   len      split 1.5    MUL -3.0     the same for an operation and its arguments
"""

from functools import cache, lru_cache
from pkgutil import get_data

USES, WORDS, LINKS, PAIRS = "uses.tsv", "words.tsv", "links.tsv", "pairs.tsv"
ALL_FUNCTIONS, ALL_CONSTANTS = "<functions>", "<constants>"
"""The lines of `uses.tsv` that have totals."""
ANY_OTHER = "<other>"
"""In `pairs.tsv`, it stands for the arguments that a line does not list."""
UNSEEN = 2.0
"""It is added to each count, so that nothing is impossible."""


@lru_cache(maxsize=1 << 12)
def uses(label: str) -> float:
    """How many functions have an operation or a constant: 0 if it is too rare to be listed."""
    return float(_line(USES, label) or 0)


def occurrences(word: str) -> float:
    """How many functions have a word, or 0."""
    return float(_line(WORDS, word) or 0)


def share(functions: float) -> float:
    """So many functions as a part of all that were counted. It is never 0."""
    return (functions + UNSEEN) / uses(ALL_FUNCTIONS)


def links(word: str) -> dict[str, float]:
    return _figures(_line(LINKS, word))


@cache
def arguments(parent: str) -> dict[str, float]:
    return _figures(_line(PAIRS, parent))


def _figures(line: str) -> dict[str, float]:
    cells = (cell.rpartition(" ") for cell in line.split("\t") if cell)
    return {label: float(figure) for label, _, figure in cells}


def _line(file: str, name: str) -> str:
    """What follows a name on its line, or nothing."""
    text, opening = _text(file), f"\n{name}\t"
    start = text.find(opening)
    if start < 0:
        return ""
    return text[start + len(opening) : text.index("\n", start + 1)].rstrip("\r")


@cache
def _text(file: str) -> str:
    return (get_data(__name__, f"data/{file}") or b"").decode("ascii")
