"""Reads a file into declarations. It never fails: a broken declaration carries its fault."""

import re
from difflib import get_close_matches
from itertools import pairwise

from refold.languages.parsing import Grammar, file_reader
from refold.languages.rps.declarations import Declarations
from refold.languages.rps.expressions import Node
from refold.languages.rps.notation import DECLARATION_KEYWORDS, INNER_KEYWORDS
from refold.languages.rps.syntax import Declaration, Located
from refold.languages.rps.syntax_errors import explain
from refold.languages.source import Fault, Span
from refold.languages.written import QUOTED_NAME, Written, read_name
from refold.terms.term import is_constructor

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
_OPENING = re.compile(rf"(?P<keyword>{_KEYWORD})\b\s*(?P<name>{NAME})?")
_WITHOUT_KEYWORD = (
    rf"(?:(?P<keyword>{NAME})[ \t]+)?"
    rf"(?:(?P<name>{NAME})(?=[ \t]*(?:\([^\r\n]*\)[ \t]*)?=(?!=))|(?=[\"'][^\r\n]*\.rps))"
)
"""The start of `dfe f(x) = …`, `f(x) = …` or `imprt "lists.rps"`."""
_MISSPELT_OPENING = re.compile(_WITHOUT_KEYWORD)
_LINE_OF_A_DECLARATION = re.compile(
    rf"[\r\n][ \t]*+(?!(?:if|not|{'|'.join(INNER_KEYWORDS)})\b)(?={_WITHOUT_KEYWORD})"
)
_EXPRESSION = Grammar[Node](__file__, Declarations, explain, "expression")


def read(text: str) -> list[Located]:
    """The declarations of a file, the broken ones included."""
    found = []
    for declaration, start in _read_file(text):
        if declaration.content is None:
            found += _separated(Located(declaration, start), text)
        else:
            found.append(Located(declaration, start))
    return found


def read_expression(text: str) -> Written | Fault:
    node = _EXPRESSION.parse(text)
    return node if isinstance(node, Fault) else Written(node.term, node.place)


def _separated(broken: Located, text: str) -> list[Located]:
    """The declarations that ran together, because a keyword was misspelt or left out."""
    slip, end = broken.start + broken.declaration.faults[0].span.start, broken.span.end
    starts = [line.end() for line in _LINE_OF_A_DECLARATION.finditer(text, broken.start, end)]
    if slip != broken.start and slip not in starts:
        return [broken]
    cuts = sorted({broken.start, *(start for start in starts if start >= slip), end})
    parts = [
        Located(declaration, start + offset)
        for start, stop in pairwise(cuts)
        for declaration, offset in _read_file(text[start:stop])
    ]
    is_whole_before_it = slip == broken.start or parts[0].declaration.content is not None
    return parts if parts and is_whole_before_it else [broken]


def _broken(text: str, fault: Fault) -> Declaration:
    """A declaration that does not parse, with the keyword and the name that it seems to have.

    With those, its function is not also blamed for what it lacks.
    """
    opening = _OPENING.match(text) or _MISSPELT_OPENING.match(text)
    if opening is None:
        return Declaration("", "", None, fault.span, len(text), faults=(fault,))
    name = read_name(opening["name"] or "")
    keyword = _intended_keyword(opening["keyword"] or "", name)
    if keyword == "data":
        name = name[:1].upper() + name[1:]
    return Declaration(keyword, name, None, Span(*opening.span()), len(text), faults=(fault,))


def _intended_keyword(word: str, name: str) -> str:
    """The keyword that is most like the word, or else the one that suits the name."""
    for keyword in get_close_matches(word.lower(), DECLARATION_KEYWORDS, n=1):
        return keyword
    if not name:
        return "import"
    return "data" if is_constructor(name) else "def"


_read_file = file_reader(Grammar[Declaration](__file__, Declarations, explain), _BOUNDARY, _broken)
