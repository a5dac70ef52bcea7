"""Reads a file into declarations. It never fails: a broken declaration carries its fault."""

import re

from lark import Lark, UnexpectedToken

from refold.languages.parsing import Grammar, file_reader, place_of
from refold.languages.rules.syntax import KEYWORDS, Clauses, Declaration, Located
from refold.languages.source import Fault

# Before punctuation, a keyword is a name.
_BOUNDARY = re.compile(
    r"""#[^\r\n]*|"[^"\r\n]*"|`[^`\r\n]*`"""
    rf"|\b(?P<keyword>{'|'.join(KEYWORDS)})(?![\w\u0300-\u036f'\u2032]|[ \t]*[,()=!≠])"
)
_WORDS = {"NAME": "a name", "NUMBER": "a number", "STRING": "a path in quotes", "UNEQUAL": "`!=`"}


def read(text: str) -> list[Located]:
    return [Located(*piece) for piece in _read_file(text)]


def _explain(error: UnexpectedToken, _text: str, parser: Lark) -> Fault:
    accepted = error.accepts or error.expected
    words = [
        _WORDS.get(terminal.name, f"`{terminal.pattern.value}`")
        for terminal in parser.terminals
        if terminal.name in accepted and terminal.name != "LPAR"
    ]
    words.sort()
    if "$END" in accepted:
        words.append("a new declaration")
    wanted = " or ".join(words)
    found = " after this" if error.token.type == "$END" else f", not `{error.token[:20]}`"
    return Fault(place_of(error.token).span, "syntax", f"expected {wanted}{found}")


def _broken(text: str, fault: Fault) -> Declaration:
    return Declaration(next(iter(text.split(maxsplit=1)), ""), len(text), fault=fault)


# The contextual lexer lets a word such as `at` or `given` be a name wherever it is no keyword.
_GRAMMAR = Grammar[Declaration](__file__, Clauses, _explain, lexer="contextual")
_read_file = file_reader(_GRAMMAR, _BOUNDARY, _broken)
