"""Formatting changes only the space between tokens, so no comment or spelling can be lost.

The author's line breaks stay. A line that is too long gets more, outermost first.

    def  f( x )=x+1#one    ->    def f(x) = x + 1  #one
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, auto
from itertools import islice
from typing import NamedTuple

from refold.languages.source import LINE_BREAK, Change, Fault, Span, line_ending
from refold.languages.symbols.tokens import CLOSING, OPENING, Mark, Token

WIDTH, INDENT = 100, 2


class Gap(IntEnum):
    """What comes before a token, unless the author starts a line with it."""

    NONE = auto()
    SPACE = auto()
    SOFT = auto()
    """A space, or a new line if what follows would not fit."""
    CLAUSE = auto()
    """The same, and it is tried first."""
    LINE = auto()


class Placed(NamedTuple):
    """A token, with the rule for the space before it."""

    token: Token
    gap: Gap = Gap.SPACE
    indent: int | None = None
    """In case it starts a line. None leaves that to the bracket around it."""
    leads: bool = False
    """Whether the further lines within that bracket start in its column."""


class FormattingRules(NamedTuple):
    """The rules by which one language is laid out."""

    faults: Callable[[str], list[Fault]]
    """Gives the faults that keep a text from being formatted."""
    place: Callable[[str], Iterable[Placed]]
    """Gives every token of a text that has no such fault."""
    comment_gap: str
    """The space between code and a comment on its line."""


def changes(text: str, placed: Sequence[Placed], comment_gap: str) -> Iterator[Change]:
    """The changes of space that lay a text out. `placed` has all its tokens."""
    newline = line_ending(text)
    first = 1 if text.startswith("\ufeff") else 0
    starts = [first, *(p.token.end for p in placed)]
    ends = [*(p.token.start for p in placed), len(text)]
    spans = list(map(Span, starts, ends))
    breaks = [len(LINE_BREAK.findall(text, span.start, span.end)) for span in spans]
    gaps = [*_gaps(placed, breaks, newline, comment_gap), newline if placed else ""]
    for span, gap in zip(spans, gaps, strict=True):
        if text[span.start : span.end] != gap:
            yield span, gap


def _gaps(
    placed: Sequence[Placed], breaks: Sequence[int], newline: str, comment_gap: str
) -> Iterator[str]:
    """The new space before each token. `breaks` counts the line breaks that are there now."""

    def new_line(position: int, indent: int) -> str:
        return newline * min(2, max(1, breaks[position])) + " " * indent if position else ""

    margins = [(0, 0)]  # for each open bracket: the indent of its line, and that of its contents
    comments: list[int] = []  # on lines of their own, which take the indent of the code below
    line_indent = column = 0
    for position, (token, gap, own_indent, leads) in enumerate(placed):
        starts_line = not position or breaks[position] > 0
        if token.mark is Mark.COMMENT:
            if starts_line:
                comments.append(position)
            else:
                yield comment_gap
            continue
        outer, inner = margins.pop() if token.text in CLOSING else margins[-1]
        if own_indent is not None:
            outer = inner = own_indent
        yield from (new_line(comment, inner) for comment in comments)
        comments.clear()
        indent = outer if token.text in CLOSING else inner
        wraps = gap >= Gap.SOFT and column > indent + INDENT
        if starts_line or gap is Gap.LINE or (wraps and _spills(placed, breaks, position, column)):
            yield new_line(position, indent)
            line_indent = column = indent
        else:
            space = "" if gap is Gap.NONE else " "
            yield space
            column += len(space)
        if leads and column <= WIDTH // 2:
            inner = column
            margins[-1] = outer, inner
        column += len(token.text)
        if token.text in OPENING:
            margins.append((line_indent, min(max(line_indent, inner) + INDENT, WIDTH // 2)))
    yield from (new_line(position, 0) for position in comments)


def _spills(placed: Sequence[Placed], breaks: Sequence[int], start: int, column: int) -> bool:
    """Whether the line gets too long before the next place that is as good for a break."""
    first = placed[start]
    for position in islice(range(start, len(placed)), WIDTH + 1):
        token, gap, *_ = placed[position]
        is_as_good = gap >= Gap.SOFT and (-token.depth, gap) >= (-first.token.depth, first.gap)
        if position > start and (
            is_as_good or gap is Gap.LINE or breaks[position] or token.mark is Mark.COMMENT
        ):
            return False
        column += len(token.text)
        if gap is not Gap.NONE:
            column += 1
        if column > WIDTH:
            return True
    return False
