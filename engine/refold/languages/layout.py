"""Breaks lines, after Oppen: a group that fits stays on its line, and others break inside.

`["total =", SPACE, ["first", SPACE, "+ second"]]` is one line at a width of 30. At 20, it is:

    total =
      first + second

A piece is a text, a break, a group of pieces, or a term. A term becomes a group only when it is
reached, by the caller's `Speller`.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import TypeAlias

from refold.languages.source import shortened
from refold.terms.term import Term

_INDENT = 2


class Break(Enum):
    """A place to break a group that does not fit on its line."""

    LINE = auto()  # always, level with the start of the group
    SPACE = auto()  # if the next piece does not fit
    TIGHT = auto()  # the same, but without a space when it does not break


Piece: TypeAlias = "str | Break | Term | Sequence[Piece]"
Speller = Callable[[Term], Sequence[Piece]]


def flat(pieces: Sequence[Piece], spell: Speller, limit: int | None = None) -> str:
    """The pieces on one line. What goes past the limit is left out, and never spelled."""
    texts = []
    length = 0
    for text in _texts(pieces, spell):
        texts.append(text)
        length += len(text)
        if limit is not None and length > limit:
            return shortened("".join(texts), limit)
    return "".join(texts)


def _texts(pieces: Sequence[Piece], spell: Speller) -> Iterator[str]:
    """The texts of the pieces in order, with no break taken."""
    stack = list(reversed(pieces))
    while stack:
        piece = stack.pop()
        if isinstance(piece, str):
            yield piece
        elif isinstance(piece, Break):
            yield "" if piece is Break.TIGHT else " "
        else:
            stack += reversed(spell(piece) if isinstance(piece, Term) else piece)


def lay_out(pieces: Sequence[Piece], spell: Speller, width: int) -> str:
    """The pieces in lines of at most this width, where their breaks allow it."""
    spell = cache(spell)
    short: dict[Term, str | None] = {}

    def one_line(piece: Piece) -> str | None:
        """The piece without breaks, unless that is longer than any line."""
        if not isinstance(piece, Term):
            text = flat([piece], spell, width + 1)
            return text if len(text) <= width else None
        if piece not in short:
            short[piece] = None if piece.size > 2 * width else one_line([piece])
        return short[piece]

    lines = [""]
    indent = 0
    stack: list[tuple[Piece, int]] = [(pieces, 0)]  # each with the indentation of its group
    while stack:
        piece, level = stack.pop()
        room = width - len(lines[-1])
        if isinstance(piece, str):
            lines[-1] += piece
        elif isinstance(piece, Break):
            text = one_line(stack[-1][0])
            fits = text is not None and len(text) + 1 < room
            deeper = min(level + _INDENT, width // 2)
            if piece is Break.LINE or (not fits and len(lines[-1]) > deeper + _INDENT):
                indent = level if piece is Break.LINE else deeper
                lines.append(" " * indent)
            elif piece is not Break.TIGHT:
                lines[-1] += " "
        elif (text := one_line(piece)) is not None and len(text) <= room:
            lines[-1] += text
        else:
            parts = spell(piece) if isinstance(piece, Term) else piece
            starts_line = len(lines[-1]) == indent
            level = indent
            if not starts_line and Break.LINE in parts:
                level += _INDENT
            stack += [(part, min(level, width // 2)) for part in reversed(parts)]
    return "\n".join(lines)
