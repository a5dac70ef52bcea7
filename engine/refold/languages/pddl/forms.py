"""Text to nested forms. A missing or spare bracket spoils only the section that it is in."""

from __future__ import annotations

import re
from typing import NamedTuple
from unicodedata import normalize

from refold.languages.source import Fault, Span

MAX_DEPTH = 100

WORD = re.compile(r"\??[^\s();?\ufeff]+|\?")
_TOKEN = re.compile(rf"\(([^();]*+)\)|;[^\r\n]*|[()]|{WORD.pattern}")
_SECTION = re.compile(r"\(\s*:")
ACTION_PARTS = ":parameters", ":precondition", ":effect"


def canonical(text: str) -> str:
    return normalize("NFC", text.lower())


class Word(NamedTuple):
    text: str
    span: Span


class Form:
    """A bracketed list. A large problem is nearly all flat ones, which are only split at first."""

    __slots__ = ("_items", "_source", "end", "start", "words")

    def __init__(self, source: str, start: int, end: int, flat: str | None = None) -> None:
        self._source, self.start, self.end = source, start, end
        self._items: list[Node] | None = [] if flat is None else None
        self.words = canonical(flat).replace("?", " ?").split() if flat else None
        """Those of a form with no other inside it."""

    @property
    def items(self) -> list[Node]:
        if self._items is None:
            self._items = list(map(_word, WORD.finditer(self._source, self.start, self.end)))
        return self._items

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def head(self) -> str:
        first = self.items[0] if self.items else None
        return first.text if isinstance(first, Word) else ""

    @property
    def opening(self) -> Span:
        """The bracket and the word after it."""
        return Span(self.start, self.items[0].span.end if self.head else self.start + 1)


Node = Word | Form


def _word(token: re.Match[str]) -> Word:
    return Word(canonical(token[0]), Span(*token.span()))


def place(node: Node) -> Span:
    """Where to mark a node: not all of a form that may go on for pages."""
    return node.span if isinstance(node, Word) or node.words else node.opening


def read_forms(text: str) -> tuple[list[Node], list[Fault]]:
    top = Form(text, 0, len(text))
    stack, items = [top], top.items
    faults: list[Fault] = []

    def close_to(depth: int, offset: int, before: str) -> list[Node]:
        if len(stack) > depth:
            message = f"this bracket is not closed before {before}"
            faults.append(Fault(stack[-1].opening, "syntax", message))
        while len(stack) > depth:
            stack.pop().end = offset
        return stack[-1].items

    for token in _TOKEN.finditer(text):
        start, end = token.span()
        first = text[start]
        if first == "(":
            if len(stack) > 2 and _SECTION.match(text, start):
                items = close_to(2, start, "the next section")
            items.append(form := Form(text, start, end, token[1]))
            if token[1] is None:
                stack.append(form)
                items = form.items
                if len(stack) > MAX_DEPTH:
                    message = f"brackets are nested more than {MAX_DEPTH} deep"
                    return [], [Fault(form.span, "too-large", message)]
        elif first == ")":
            if len(stack) == 1:
                faults.append(Fault(Span(start, end), "syntax", "this bracket closes nothing"))
            else:
                stack.pop().end = end
                items = stack[-1].items
        elif first != ";":
            word = _word(token)
            if word.text in ACTION_PARTS and len(stack) > 3:
                items = close_to(3, start, f"`{word.text}`")
            items.append(word)
    close_to(1, len(text), "the end of the file")
    return top.items, faults
