"""Text to nested forms. A missing or spare bracket reaches no further than its own section.

    (define (problem p) (:init (on a b (:goal (on b a)))

has the sections `(:init (on a b))` and `(:goal (on b a))`, and notes that `(on` was not closed
before the next section. Names are read in lower case, and every node knows its place in the text.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from refold.languages.source import Fault, Span

MAX_DEPTH = 100

ACTION_PARTS = ":parameters", ":vars", ":precondition", ":effect"
DURATIVE_PARTS = ":parameters", ":duration", ":condition", ":effect"
PARTS = tuple(dict.fromkeys([*ACTION_PARTS, *DURATIVE_PARTS]))

COMMENT = r";[^\r\n]*+"
GAP = rf"(?:[\s,\ufeff]|{COMMENT})*+"
WORD = re.compile(r"\??[^\s();,?\ufeff]+|\?")
_TOKEN = re.compile(rf"\(([^();,]*+)\)|{COMMENT}|[(),]|{WORD.pattern}")
_NO_SECTIONS = "|".join([*PARTS, ":serial", ":parallel"])
_SECTION = re.compile(rf"\(\s*(?!(?:{_NO_SECTIONS})\b):", re.I)
_AFTER_DEFINITION = re.compile(rf"{GAP}(?:\Z|\({GAP}define\b)", re.I)
_STRAY_BYTE = re.compile(rf"{COMMENT}|([\ud800-\udfff])")
"""Reading a file keeps each byte that is not UTF-8 as a lone surrogate."""


def canonical(text: str) -> str:
    """A name as it is compared: PDDL ignores case."""
    return normalize("NFC", text.lower())


class Word(NamedTuple):
    """A name, keyword or number in canonical form, with its place."""

    text: str
    span: Span


class Form:
    """A bracketed list. A large problem is nearly all flat ones, which are only split at first."""

    __slots__ = ("_items", "_source", "end", "start", "words")

    def __init__(self, source: str, start: int, end: int, flat: str | None = None) -> None:
        self._source, self.start, self.end = source, start, end
        self._items: list[Node] | None = [] if flat is None else None
        self.words = canonical(flat).replace("?", " ?").split() if flat else None
        """The words of a flat form, which has no other inside it. For any other form, None."""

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
        """The word that it starts with, or an empty string."""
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


class Unclosed(NamedTuple):
    """The innermost form that was still open where all of them had to end."""

    form: Form
    before: str
    """What it had to end before, in words."""


@dataclass
class Forms:
    """The outermost nodes of a text, and what was wrong with its brackets and commas."""

    nodes: list[Node] = field(default_factory=list)
    unclosed: list[Unclosed] = field(default_factory=list)
    spare: list[Span] = field(default_factory=list)
    """Each `)` that was passed over: it closes nothing, or would end the definition early."""
    commas: list[Fault] = field(default_factory=list)
    """Each was read as a space."""
    too_deep: Fault | None = None
    """If there is this fault, nothing was read."""


def read_forms(text: str) -> Forms:
    """All the forms of a text. It never fails."""
    top = Form(text, 0, len(text))
    stack, items = [top], top.items
    found = Forms(top.items)

    def close_to(depth: int, offset: int, before: str) -> list[Node]:
        """Close the open forms deeper than this, and return the items of the one that is left."""
        if len(stack) > depth:
            found.unclosed.append(Unclosed(stack[-1], before))
        while len(stack) > depth:
            stack.pop().end = offset
        return stack[-1].items

    def is_spare(end: int) -> bool:
        """Whether the `)` that ends here closes nothing, or closes the definition too early."""
        if len(stack) == 2 and stack[1].head == "define":
            return not _AFTER_DEFINITION.match(text, end)
        return len(stack) == 1

    for token in _TOKEN.finditer(text):
        start, end = token.span()
        first = text[start]
        if first == "(":
            if len(stack) > 2 and _SECTION.match(text, start):
                items = close_to(2, start, "the next section")
            form = Form(text, start, end, token[1])
            items.append(form)
            if token[1] is None:
                stack.append(form)
                items = form.items
                if len(stack) > MAX_DEPTH:
                    message = f"brackets are nested more than {MAX_DEPTH} deep"
                    return Forms(too_deep=Fault(form.span, "too-large", message))
        elif first == ")":
            if len(stack) <= 2 and is_spare(end):
                found.spare.append(Span(start, end))
            else:
                stack.pop().end = end
                items = stack[-1].items
        elif first == ",":
            message = "PDDL separates names with spaces, not commas"
            found.commas.append(Fault(Span(start, end), "syntax", message))
        elif first != ";":
            word = _word(token)
            if word.text in PARTS and len(stack) > 3:
                items = close_to(3, start, f"`{word.text}`")
            items.append(word)
    close_to(1, len(text), "the end of the file")
    return found


def stray_byte(text: str) -> Fault | None:
    """The first byte outside the comments that is not UTF-8."""
    if text.isascii():
        return None
    for found in _STRAY_BYTE.finditer(text):
        if found[1]:
            message = "this character is not UTF-8; save the file as UTF-8"
            return Fault(Span(*found.span()), "syntax", message)
    return None


def words_in(text: str, span: Span) -> list[str]:
    """The words in a part of the text, in canonical form, and without the comments."""
    return WORD.findall(canonical(re.sub(COMMENT, "", text[span.start : span.end])))
