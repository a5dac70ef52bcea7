"""Text as tokens, comments included. Any text has them, so half-typed code can be worked with."""

import re
from collections.abc import Container, Iterator, Sequence
from enum import Enum
from typing import NamedTuple

from refold.languages.source import Span

OPENING, CLOSING = frozenset("([{"), frozenset(")]}")


class Mark(Enum):
    """The lexical class of a token."""

    NAME = "name"
    KEYWORD = "keyword"
    NUMBER = "number"
    STRING = "string"
    COMMENT = "comment"
    SIGN = "sign"


class Token(NamedTuple):
    mark: Mark
    text: str
    start: int
    depth: int
    """The number of brackets around it. A bracket is outside itself."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


class Group(NamedTuple):
    """A pair of brackets, by positions among the tokens. One that is not closed takes the rest."""

    first: int
    commas: list[int]
    last: int


def tokens_in(
    text: str, span: Span, pattern: re.Pattern[str], keywords: Container[str] = ()
) -> Iterator[Token]:
    """The tokens in a span of the text.

    The pattern has a group for each mark, and that for signs takes what no other does.
    """
    depth, marks = 0, dict(Mark.__members__)
    for match in pattern.finditer(text, span.start, span.end):
        written = match[0].rstrip()
        if depth > 0 and written in CLOSING:
            depth -= 1
        mark = marks["KEYWORD" if written in keywords else match.lastgroup or ""]
        yield Token(mark, written, match.start(), depth)
        if written in OPENING:
            depth += 1


def groups_in(tokens: Sequence[Token]) -> dict[int, Group]:
    """The pairs of brackets, by the position of the opening one."""
    groups: dict[int, Group] = {}
    stack: list[Group] = []
    for position, token in enumerate(tokens):
        if token.text in OPENING:
            groups[position] = group = Group(position, [], len(tokens))
            stack.append(group)
        elif stack and token.text == ",":
            stack[-1].commas.append(position)
        elif stack and token.text in CLOSING:
            group = stack.pop()
            groups[group.first] = group._replace(last=position)
    return groups
