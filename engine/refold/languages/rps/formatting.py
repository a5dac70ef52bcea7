"""Spacing as in Python. Lines keep the nesting that the author gave them, in steps of two."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from refold.languages.rps.reader import read
from refold.languages.rps.symbols import CONSTANTS, stretches
from refold.languages.source import LINE_BREAK, Fault
from refold.languages.symbols.formatter import INDENT, WIDTH, FormattingRules, Gap, Placed
from refold.languages.symbols.tokens import CLOSING, OPENING, Mark, Token

_PREFIXES = frozenset("-−–*")


def faults(text: str) -> list[Fault]:
    found = (f.shifted(d.start) for d in read(text) for f in d.declaration.faults)
    return [fault for fault in found if fault.is_error]


def place(text: str) -> Iterator[Placed]:
    for _, tokens in stretches(text):
        code = [token for token in tokens if token.mark is not Mark.COMMENT]
        placed = map(Placed, code, _gaps(code), _indents(code, text))
        yield from (Placed(t) if t.mark is Mark.COMMENT else next(placed) for t in tokens)


def _gaps(code: Sequence[Token]) -> Iterator[Gap]:
    """The gap before each token of a declaration."""
    yield Gap.LINE
    brackets: list[str] = []
    for position, token in enumerate(code[1:], 1):
        before = code[position - 1]
        if before.text in OPENING:
            brackets.append(before.text)
        elif before.text in CLOSING:
            brackets.pop()
        is_prefixed = before.text in _PREFIXES and not _ends_operand(code[position - 2])
        is_applied = token.text in ("(", "[") and _ends_operand(before)
        in_slice = before.text == ":" and brackets[-1:] == ["["]
        is_tight = before.text in OPENING or token.text in (*CLOSING, ",", ":")
        if is_tight or is_prefixed or is_applied or in_slice:
            yield Gap.NONE
        elif token.text == "else" or (before.text == "=" and token.text == "if"):
            yield Gap.CLAUSE
        elif before.text in (",", "then") or (_ends_operand(before) and not _binds(token)):
            yield Gap.SOFT
        else:
            yield Gap.SPACE


def _ends_operand(token: Token) -> bool:
    is_word = token.mark in (Mark.NAME, Mark.NUMBER, Mark.STRING)
    return is_word or token.text in CLOSING or token.text in CONSTANTS


def _binds(token: Token) -> bool:
    """Whether it reads badly at the start of a line."""
    return token.text in ("=", "then")


def _indents(code: Sequence[Token], text: str) -> Iterator[int | None]:
    """The indent of each token of a declaration, in case it starts a line."""
    yield 0
    columns = [-1]  # the author's, for each level
    for before, token in pairwise(code):
        *lines, margin = LINE_BREAK.split(text[before.end : token.start])
        if lines and token.text in CLOSING:
            yield None
            continue
        if lines:
            column = len(margin.expandtabs(4))
            while columns[-1] >= column:
                columns.pop()
            columns.append(column)
            level = len(columns) - 1
        else:
            level = len(columns)  # a line that the formatter breaks goes one level further in
        yield min(INDENT * level, WIDTH // 2)


FORMATTING = FormattingRules(faults, place, comment_gap="  ")
