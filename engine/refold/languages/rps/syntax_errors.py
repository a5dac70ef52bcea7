"""Says what is wrong where the parser stopped, in the terms of the person who wrote it."""

from lark import Lark, Token, UnexpectedToken

from refold.languages.rps.brackets import CLOSERS, last_unclosed, never_closed, one_too_many
from refold.languages.rps.expressions import span_of
from refold.languages.rps.notation import DECLARATION_KEYWORDS, KEYWORDS
from refold.languages.source import LINE_BREAK, Fault, Span, did_you_mean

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
    """The fault for an unexpected token or end, placed where the slip most likely is."""
    accepted = set(error.accepts or error.expected)
    at_end = error.token.type == "$END"
    before = []
    for token in parser.lex(text):
        if not at_end and token.start_pos == error.token.start_pos:
            break
        before.append(token)
    if not at_end:
        return _at_token(error.token, before, accepted, text)
    if not before:
        return Fault(Span(0, 0), "syntax", "expected an expression")
    if "NUMBER" not in accepted and "THEN" not in accepted:
        opener = never_closed(before)
        if opener:
            return Fault(span_of(opener), "syntax", f"this `{opener}` is never closed")
    return Fault(span_of(before[-1]), "syntax", f"expected {_wanted(accepted)} after this")


def _at_token(token: Token, before: list[Token], accepted: set[str], text: str) -> Fault:
    """The fault for an unexpected token. `accepted` names the terminals that could stand there."""
    if token == ")" and not last_unclosed(before):
        early = one_too_many([*before, token])
        if early:
            return Fault(span_of(early), "syntax", "this `)` is one too many")
    is_unfinished = "$END" not in accepted and "NUMBER" not in accepted
    if (
        before
        and is_unfinished
        and token in ("if", "else")
        and _has_line_break(before[-1], token, text)
    ):
        # The new line goes on as it should. Something is missing at the end of the last one.
        return Fault(span_of(before[-1]), "syntax", f"expected {_wanted(accepted)} after this")
    return Fault(span_of(token), "syntax", _bad_token(token, before, accepted))


def _has_line_break(left: Token, right: Token, text: str) -> bool:
    return LINE_BREAK.search(text, span_of(left).end, span_of(right).start) is not None


def _bad_token(token: Token, before: list[Token], accepted: set[str]) -> str:
    """The message for a token that is itself to blame."""
    if token in DECLARATION_KEYWORDS or (token in KEYWORDS and accepted == {"NAME"}):
        return f"`{token}` is a keyword; to use it as a name, put it in backticks"
    if "DEF" in accepted:
        advice = did_you_mean(token.lower(), DECLARATION_KEYWORDS)
        return f"a declaration starts with one of {_KEYWORD_LIST}{advice}"
    if token == "if" and "OPERATOR" in accepted:
        return "a conditional is written `if … then … else …`"
    if token in CLOSERS.values() and last_unclosed(before) is None:
        return f"this `{token}` closes nothing"
    shown = token if len(token) <= 20 else f"{token[:20]}…"
    if "$END" in accepted:
        return f"unexpected `{shown}`: expected an operator, or one of {_KEYWORD_LIST}"
    return f"expected {_wanted(accepted)}, not `{shown}`"


def _wanted(accepted: set[str]) -> str:
    """These terminals in words. Wherever a number is accepted, any expression is."""
    if "NUMBER" in accepted:
        return "an expression"
    if "OPERATOR" in accepted:  # then `=` and `in` are only two of many
        accepted = accepted - {"EQUAL", "IN"}
    return " or ".join(word for name, word in _WORDS.items() if name in accepted) or "more"
