"""The cuts: each takes one piece out of a text, in a way that a programmer would write.

`part(",", 1)` is the cut `s.split(",")[1]`, which takes " b" out of "a, b, c". It costs 9 bits.

The bits are those of a choice among cuts, once it is known that some text is cut. They are fewer
than those of the same operations anywhere in a program. A delimiter is cheaper than a width, since
a width that fits a few examples seldom fits the next.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter

from refold.primitives.operators import sliced
from refold.primitives.primitive import X, filled
from refold.synthesis.search.specialists.goal import Piece
from refold.terms.term import NONE, Lit, Op, Term, app

MATCH = 7
_SPLIT, _JOIN, _STRIP, _AFFIX, _REPLACE, _SLICE, _END_CHARACTER = 5, 3, 3, 6, 4, 8, 7
_MARK, _MARKS, _LABEL, _WORD, _PART_OF_A_WORD = 2, 3, 3, 2, 9
_UNUSUAL = 2
"""What is added for a form that fits by chance more often than it is meant."""

_LONG = 4
"""A literal costs no more for being longer than this: the examples show it."""

_INDEX_BITS = {0: 1, -1: 1, 1: 2, -2: 3, 2: 3}
_USUAL_DELIMITERS = ", ", "; ", ": ", " - ", "\n"

_ENDS_OF_A_HEAD = ":", "=", "]", "://"
"""What follows these is free text, which may well have them again."""

_remembered = lru_cache(maxsize=1024)


@dataclass(frozen=True)
class Cut:
    form: Term
    """Over `X`, which is the text."""
    function: Callable[[str], str]
    """It raises an IndexError where there is no such piece."""
    cost: int

    def of(self, text: Piece, values: tuple[str, ...] = ()) -> Piece:
        """The cut of a piece. Its values are worked out, unless they are given."""
        values = values or tuple(map(self.function, text.values))
        return Piece(filled(self.form, [text.term]), text.cost + self.cost, values)


STRIP = Cut(app("strip", X), str.strip, 2)

UPPER, LOWER = Cut(app("upper", X), str.upper, 4), Cut(app("lower", X), str.lower, 4)
CHANGES_OF_CASE = (
    UPPER,
    LOWER,
    Cut(app("title", X), str.title, 4),
    Cut(app("capitalize", X), str.capitalize, 5),
)


def index_cost(index: int) -> int:
    """The nearer to an end, the cheaper."""
    return _INDEX_BITS.get(index) or 1 + abs(index).bit_length() + min(abs(index) - 2, 3)


def delimiter_cost(delimiter: str | None) -> int:
    """None is any white space. A word costs more than punctuation, and a part of a word most."""
    if delimiter is None:
        return 1
    words = re.findall(r"[^\W_]+", delimiter)
    if not words:
        return _MARK if len(delimiter) == 1 or delimiter in _USUAL_DELIMITERS else _MARKS
    if len(words) == 1 and delimiter.rstrip().endswith((":", "=")):
        return _LABEL
    if any(map(str.isdigit, delimiter)) or delimiter.isalnum():
        return _PART_OF_A_WORD + len(words)
    return _MARKS + _WORD * len(words)


def split(delimiter: str | None, text: Term = X) -> Term:
    return app("split", text) if delimiter is None else app("split", text, Lit(delimiter))


def item(items: Term, index: int) -> Term:
    return app(Op.INDEX, items, Lit(index))


def stretch(items: Term, start: int | None, stop: int | None) -> Term:
    return app(Op.SLICE, items, Lit(start), Lit(stop), NONE)


@_remembered
def part(delimiter: str | None, index: int) -> Cut:
    """`s.split(",")[1]`"""
    cost = _SPLIT + delimiter_cost(delimiter) + index_cost(index)
    return Cut(item(split(delimiter), index), lambda text: text.split(delimiter)[index], cost)


@_remembered
def parts(delimiter: str | None, start: int | None, stop: int | None) -> Cut:
    """`",".join(s.split(",")[1:3])`"""
    joint = delimiter or " "
    form = app("join", Lit(joint), stretch(split(delimiter), start, stop))
    bounds = sum(index_cost(bound) for bound in (start, stop) if bound is not None)
    cost = _SPLIT + _JOIN + delimiter_cost(delimiter) + bounds
    if stop and stop > 2:  # so many parts are a width of a kind
        cost += _UNUSUAL
    return Cut(form, lambda text: joint.join(text.split(delimiter)[start:stop]), cost)


@_remembered
def after_first(delimiter: str) -> Cut:
    """`s.partition(",")[2]`, which is empty if there is no delimiter."""
    form = item(app("str.partition", X, Lit(delimiter)), 2)
    cost = part(delimiter, -1).cost + (-1 if delimiter.rstrip().endswith(_ENDS_OF_A_HEAD) else 1)
    return Cut(form, lambda text: text.partition(delimiter)[2], cost)


@_remembered
def before_last(delimiter: str) -> Cut:
    """`s.rpartition(",")[0]`, which is empty if there is no delimiter."""
    form = item(app("str.rpartition", X, Lit(delimiter)), 0)
    return Cut(form, lambda text: text.rpartition(delimiter)[0], part(delimiter, 1).cost + 1)


@_remembered
def without_first(delimiter: str, count: int) -> Cut:
    """`s.split(",", 2)[-1]`, which is all of it if there is no delimiter."""
    form = item(app("split", X, Lit(delimiter), Lit(count)), -1)
    return Cut(form, lambda text: text.split(delimiter, count)[-1], part(delimiter, count).cost + 1)


@_remembered
def without_last(delimiter: str, count: int) -> Cut:
    """`s.rsplit(",", 2)[0]`, which is all of it if there is no delimiter."""
    form = item(app("str.rsplit", X, Lit(delimiter), Lit(count)), 0)
    return Cut(form, lambda text: text.rsplit(delimiter, count)[0], part(delimiter, count).cost)


@_remembered
def stripped(method: str, marks: str) -> Cut:
    """`s.rstrip("/")`. If one end needs no stripping, that is likelier than `strip`."""
    function = getattr(str, method)
    head, cost = ("strip", _STRIP + 1) if method == "strip" else (f"str.{method}", _STRIP)
    cost += _MARK * len(marks)
    return Cut(app(head, X, Lit(marks)), lambda text: function(text, marks), cost)


@_remembered
def without_affix(method: str, affix: str, recurs: bool) -> Cut:
    """`s.removeprefix("v")`. An affix that only one row has is paid for in full."""
    function = getattr(str, method)
    cost = _AFFIX + (min(len(affix), _LONG) if recurs else 1 + len(affix))
    return Cut(app(f"str.{method}", X, Lit(affix)), lambda text: function(text, affix), cost)


@_remembered
def character(index: int) -> Cut:
    """`s[0]`"""
    cost = _END_CHARACTER if index in (0, -1) else _SLICE + _UNUSUAL + index_cost(index)
    return Cut(item(X, index), itemgetter(index), cost)


@_remembered
def characters(start: int | None, stop: int | None) -> Cut:
    """`s[2:5]`"""
    bounds = [abs(bound) for bound in (start, stop) if bound is not None]
    cost = _SLICE + sum(1 + bound.bit_length() for bound in bounds) + _UNUSUAL * (len(bounds) - 1)
    if start and stop and start > 0 > stop and start - stop > _LONG:
        cost += _UNUSUAL  # to count from both ends is usual only for what encloses a piece
    return Cut(sliced(Lit(start), Lit(stop)), itemgetter(slice(start, stop)), cost)


@_remembered
def replaced(old: str, new: str) -> Cut:
    """`s.replace("-", " ")`"""
    cost = _REPLACE + min(delimiter_cost(old), _MARKS + len(old)) + _MARK * min(len(new), _LONG)
    return Cut(app("replace", X, Lit(old), Lit(new)), lambda text: text.replace(old, new), cost)


@_remembered
def match(pattern: str, pattern_cost: int, index: int) -> Cut:
    """`re.findall(r"\\d+", s)[1]`"""
    find_all = re.compile(pattern).findall
    matches = app("re.findall", Lit(pattern), X)
    form = item(matches, index) if index else app("re.first", Lit(pattern), X)
    cost = MATCH + pattern_cost + index_cost(index)
    if index:  # a pattern is meant to single its piece out
        cost += 1 if index == -1 else 1 + _UNUSUAL
    return Cut(form, lambda text: find_all(text)[index], cost)


@_remembered
def match_or_nothing(pattern: str, pattern_cost: int) -> Cut:
    """The first match, or else the empty text."""
    compiled = re.compile(pattern)

    def first(text: str) -> str:
        found = compiled.search(text)
        return found[compiled.groups] if found else ""

    form = app("re.extract", Lit(pattern), X, Lit(compiled.groups), Lit(""))
    return Cut(form, first, MATCH + pattern_cost + _UNUSUAL)


@_remembered
def between_matches(pattern: str, pattern_cost: int, index: int) -> Cut:
    """`re.split(r"\\d+", s)[0]`"""
    split_at = re.compile(pattern).split
    form = item(app("re.split", Lit(pattern), X), index)
    return Cut(form, lambda text: split_at(text)[index], MATCH + pattern_cost + index_cost(index))
