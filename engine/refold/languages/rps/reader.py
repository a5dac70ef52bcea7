"""Reads a file into declarations. It never fails: a broken declaration carries its fault.

Each declaration is parsed alone and remembered, so an edit costs only the one that it touches.
"""

import re
from functools import cache
from importlib.util import cache_from_source
from itertools import pairwise
from threading import Lock
from typing import cast

from cachetools import LRUCache, cached
from lark import Lark, UnexpectedInput

from refold.languages.rps.declarations import Declarations
from refold.languages.rps.expressions import Node
from refold.languages.rps.notation import DECLARATION_KEYWORDS, INNER_KEYWORDS, read_name
from refold.languages.rps.syntax import Declaration, Located, Unreadable, Written
from refold.languages.rps.syntax_errors import explain
from refold.languages.source import Fault, Span

MAX_CHARACTERS = 2_000_000

QUOTED = r""""(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'|`[^`\r\n]*`"""
_NAME = r"[^\W\d][\w\u0300-\u036f]*|`(?:[^`\r\n]|``)+`"
_KEYWORD = "|".join(DECLARATION_KEYWORDS)
# A keyword that is followed by punctuation was meant as a name, unless it starts its line. Left
# inside its declaration, it gets a message that says so.
_MISUSE = rf"[ \t]*(?:[,()\[\]=:+*-]|(?:{'|'.join(INNER_KEYWORDS)})\b)"
_BOUNDARY = re.compile(
    rf"#[^\r\n]*|{QUOTED}"
    rf"|\b(?P<keyword>{_KEYWORD})(?![\w\u0300-\u036f])"
    rf"(?:(?<=[\r\n]def)|(?<=[\r\n]data)|(?<=[\r\n]trace)|(?<=[\r\n]example)|(?!{_MISUSE}))"
)
_OPENING = re.compile(rf"({_KEYWORD})\b\s*({_NAME})?")
_NOTHING = re.compile(r"(?:[\s\ufeff\u200b]|#[^\r\n]*+)*+")


def read(text: str) -> list[Located]:
    if len(text) > MAX_CHARACTERS:
        message = f"the file has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}"
        return [Located(_broken("", Fault(Span(0, 1), "too-large", message)), 0)]
    first = _NOTHING.match(text)
    starts = {match.start() for match in _BOUNDARY.finditer(text) if match["keyword"]}
    cuts = sorted({first.end() if first else 0, *starts, len(text)})
    return [Located(_read_declaration(text[a:b].rstrip()), a) for a, b in pairwise(cuts)]


def read_expression(text: str) -> Written | Fault:
    try:
        node = cast("Node", _parser("expression").parse(text))
    except UnexpectedInput as error:
        return explain(error, text, _parser("expression"))
    except Unreadable as error:
        return error.fault
    return Written(node.term, node.place)


@cached(LRUCache(MAX_CHARACTERS, getsizeof=lambda declaration: declaration.end), lock=Lock())
def _read_declaration(text: str) -> Declaration:
    try:
        return cast("Declaration", _parser("start").parse(text))
    except UnexpectedInput as error:
        return _broken(text, explain(error, text, _parser("start")))
    except Unreadable as error:
        return _broken(text, error.fault)


def _broken(text: str, fault: Fault) -> Declaration:
    opening = _OPENING.match(text)
    keyword, name = opening.groups("") if opening else ("", "")
    head = Span(*opening.span()) if opening else fault.span
    return Declaration(keyword, read_name(name), None, head, len(text), faults=(fault,))


@cache
def _parser(start: str) -> Lark:
    return Lark.open(
        "grammar.lark",
        rel_to=__file__,
        start=start,
        parser="lalr",
        lexer="basic",
        keep_all_tokens=True,
        maybe_placeholders=False,
        transformer=Declarations(),
        # Beside the bytecode, and like it: Lark checks that it is current, and can do without.
        cache=f"{cache_from_source(__file__)}.{start}",
    )
