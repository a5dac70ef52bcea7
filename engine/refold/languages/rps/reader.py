"""Reads a file into declarations. It never fails: a broken declaration carries its fault."""

import re

from refold.languages.parsing import Grammar, file_reader
from refold.languages.rps.declarations import Declarations
from refold.languages.rps.expressions import Node
from refold.languages.rps.notation import DECLARATION_KEYWORDS, INNER_KEYWORDS
from refold.languages.rps.syntax import Declaration, Located
from refold.languages.rps.syntax_errors import explain
from refold.languages.source import Fault, Span
from refold.languages.written import QUOTED_NAME, Written, read_name

QUOTED = r""""(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\\\r\n]|\\.)*+'|`[^`\r\n]*`"""
NAME = rf"[^\W\d][\w\u0300-\u036f]*|{QUOTED_NAME}"
_KEYWORD = "|".join(DECLARATION_KEYWORDS)
# A keyword that is followed by punctuation was meant as a name, unless it starts its line. Left
# inside its declaration, it gets a message that says so.
_MISUSE = rf"[ \t]*(?:[,()\[\]=:+*-]|(?:{'|'.join(INNER_KEYWORDS)})\b)"
_BOUNDARY = re.compile(
    rf"#[^\r\n]*|{QUOTED}"
    rf"|\b(?P<keyword>{_KEYWORD})(?![\w\u0300-\u036f])"
    rf"(?:(?<=[\r\n]def)|(?<=[\r\n]data)|(?<=[\r\n]trace)|(?<=[\r\n]example)|(?!{_MISUSE}))"
)
_OPENING = re.compile(rf"({_KEYWORD})\b\s*({NAME})?")
_EXPRESSION = Grammar[Node](__file__, Declarations, explain, "expression")


def read(text: str) -> list[Located]:
    return [Located(*piece) for piece in _read_file(text)]


def read_expression(text: str) -> Written | Fault:
    node = _EXPRESSION.parse(text)
    return node if isinstance(node, Fault) else Written(node.term, node.place)


def _broken(text: str, fault: Fault) -> Declaration:
    opening = _OPENING.match(text)
    keyword, name = opening.groups("") if opening else ("", "")
    head = Span(*opening.span()) if opening else fault.span
    return Declaration(keyword, read_name(name), None, head, len(text), faults=(fault,))


_read_file = file_reader(Grammar[Declaration](__file__, Declarations, explain), _BOUNDARY, _broken)
