"""Says what is wrong where the parser stopped, in the terms of the person who wrote it."""

from lark import Lark, Token, UnexpectedToken

from refold.languages.rps.expressions import span_of
from refold.languages.rps.notation import DECLARATION_KEYWORDS, KEYWORDS
from refold.languages.source import Fault, Span

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_WORDS = {
    "THEN": "`then`",
    "COMMA": "`,`",
    "RPAR": "`)`",
    "RSQB": "`]`",
    "RBRACE": "`}`",
    "COLON": "`:`",
    "EQUAL": "`=`",
    "NAME": "a name",
    "STRING": "a path in quotes",
    "IN": "`in`",
}
_KEYWORD_LIST = ", ".join(f"`{keyword}`" for keyword in DECLARATION_KEYWORDS)


def explain(error: UnexpectedToken, text: str, parser: Lark) -> Fault:
    accepted = set(error.accepts or error.expected)
    at_end = error.token.type == "$END"
    before = []
    for token in parser.lex(text):
        if not at_end and token.start_pos == error.token.start_pos:
            break
        before.append(token)
    if not at_end:
        return Fault(span_of(error.token), "syntax", _bad_token(error.token, before, accepted))
    if not before:
        return Fault(Span(0, 0), "syntax", "expected an expression")
    if "NUMBER" not in accepted and "THEN" not in accepted and (opener := _unclosed(before)):
        return Fault(span_of(opener), "syntax", f"this `{opener}` is never closed")
    return Fault(span_of(before[-1]), "syntax", f"expected {_wanted(accepted)} after this")


def _bad_token(token: Token, before: list[Token], accepted: set[str]) -> str:
    if token in DECLARATION_KEYWORDS or (token in KEYWORDS and accepted == {"NAME"}):
        return f"`{token}` is a keyword; to use it as a name, put it in backticks"
    if "DEF" in accepted:
        return f"a declaration starts with one of {_KEYWORD_LIST}"
    if token == "if" and "OPERATOR" in accepted:
        return "a conditional is written `if … then … else …`"
    opener = _unclosed(before)
    if token in _CLOSERS.values() and opener is None:
        return f"this `{token}` closes nothing"
    shown = token if len(token) <= 20 else f"{token[:20]}…"
    if "$END" in accepted:
        return f"unexpected `{shown}`: expected an operator, or one of {_KEYWORD_LIST}"
    return f"expected {_wanted(accepted)}, not `{shown}`"


def _wanted(accepted: set[str]) -> str:
    if "NUMBER" in accepted:
        return "an expression"
    if "OPERATOR" in accepted:  # then `=` and `in` are only two of many
        accepted = accepted - {"EQUAL", "IN"}
    return " or ".join(word for name, word in _WORDS.items() if name in accepted) or "more"


def _unclosed(tokens: list[Token]) -> Token | None:
    opened = []
    for token in tokens:
        if token in _CLOSERS:
            opened.append(token)
        elif opened and token == _CLOSERS[opened[-1]]:
            opened.pop()
    return opened[-1] if opened else None
