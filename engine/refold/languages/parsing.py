"""What the two Lark languages share. A file is cut at the keywords that start declarations.

Each declaration is parsed alone and remembered, so an edit costs only the one that it touches, and
a broken one leaves the others whole.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.util import cache_from_source
from itertools import pairwise
from threading import Lock
from typing import Generic, TypeVar, cast

from cachetools import LRUCache, cached
from lark import Lark, Token, UnexpectedCharacters, UnexpectedToken

from refold.languages.source import Fault, Span, too_large
from refold.languages.written import D, Place, Unreadable

MAX_CHARACTERS = 2_000_000

_NOTHING = re.compile(r"(?:[\s\ufeff\u200b]|#[^\r\n]*+)*+")


T = TypeVar("T")


@dataclass(frozen=True)
class Grammar(Generic[T]):
    """The `grammar.lark` beside a module, with the transformer that builds what it reads."""

    beside: str
    transformer: type
    explain: Callable[[UnexpectedToken, str, Lark], Fault]
    """Words the error for a token that the parser did not expect."""
    start: str = "start"
    lexer: str = "basic"

    def parse(self, text: str) -> T | Fault:
        """What the text says, or its first syntax error."""
        try:
            return cast("T", _parser(self).parse(text))
        except UnexpectedCharacters as error:
            start = error.pos_in_stream or 0
            return Fault(Span(start, start + 1), "syntax", _bad_character(text[start]))
        except UnexpectedToken as error:
            return self.explain(error, text, _parser(self))
        except Unreadable as error:
            return error.fault


def file_reader(
    grammar: Grammar[D], boundary: re.Pattern[str], broken: Callable[[str, Fault], D]
) -> Callable[[str], list[tuple[D, int]]]:
    """A function from a file's text to each of its declarations, with its offset.

    A declaration starts wherever the group `keyword` of `boundary` matches. `broken` makes the
    declaration for a text that does not parse.
    """

    @cached(LRUCache(MAX_CHARACTERS, getsizeof=lambda piece: piece.end), lock=Lock())
    def declaration(text: str) -> D:
        found = grammar.parse(text)
        return broken(text, found) if isinstance(found, Fault) else found

    def read(text: str) -> list[tuple[D, int]]:
        if fault := too_large(text, MAX_CHARACTERS):
            return [(broken("", fault), 0)]
        first = _NOTHING.match(text)
        starts = {match.start() for match in boundary.finditer(text) if match["keyword"]}
        cuts = sorted({first.end() if first else 0, *starts, len(text)})
        return [(declaration(text[a:b].rstrip()), a) for a, b in pairwise(cuts)]

    return read


def place_of(token: Token) -> Place:
    return Place(token.start_pos or 0, token.end_pos or 0)


def _bad_character(character: str) -> str:
    """The message for a character with which no token starts."""
    if character in "\"'`":
        what = "name" if character == "`" else "string"
        return f"this {what} is not closed on its line"
    if character in "“”\u2018\u2019":
        return "strings take straight quotes"
    shown = f"`{character}`" if character.isprintable() else f"U+{ord(character):04X}"
    return f"unexpected character {shown}"


@cache
def _parser(grammar: Grammar[object]) -> Lark:
    return Lark.open(
        "grammar.lark",
        rel_to=grammar.beside,
        start=grammar.start,
        parser="lalr",
        lexer=grammar.lexer,
        keep_all_tokens=True,
        maybe_placeholders=False,
        transformer=grammar.transformer(),
        # Beside the bytecode, and like it: Lark checks that it is current, and can do without.
        cache=f"{cache_from_source(grammar.beside)}.{grammar.start}",
    )
