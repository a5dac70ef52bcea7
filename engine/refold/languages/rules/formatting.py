"""A line for each main clause, two spaces in. What continues a clause is four spaces in."""

from collections.abc import Iterator

from refold.languages.rules.reader import read
from refold.languages.rules.symbols import stretches
from refold.languages.source import Fault
from refold.languages.symbols.formatter import INDENT, FormattingRules, Gap, Placed
from refold.languages.symbols.tokens import Mark, Token

_OWN_LINE = "if", "then", "with", "at", "given", "prove"


def faults(text: str) -> list[Fault]:
    return [d.declaration.fault.shifted(d.start) for d in read(text) if d.declaration.fault]


def place(text: str) -> Iterator[Placed]:
    for _, tokens in stretches(text):
        code: list[Token] = []
        for token in tokens:
            if token.mark is Mark.COMMENT:
                yield Placed(token)
            else:
                yield _placed(token, code[-1], code[0]) if code else Placed(token, Gap.LINE, 0)
                code.append(token)


def _placed(token: Token, before: Token, keyword: Token) -> Placed:
    if token.mark is Mark.KEYWORD:
        has_own_line = token.text in _OWN_LINE and keyword.text != "recognizable"
        return Placed(token, Gap.LINE if has_own_line else Gap.CLAUSE, INDENT)
    if before.text == "(" or token.text in ("(", ")", ","):
        gap = Gap.NONE
    elif before.text == ",":
        gap = Gap.SOFT
    else:
        gap = Gap.SPACE
    return Placed(token, gap, None if token.depth or token.text == ")" else 2 * INDENT)


FORMATTING = FormattingRules(faults, place, comment_gap="  ")
