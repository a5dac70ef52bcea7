"""The names in a `.rps` file. They are told from its tokens, so broken declarations have them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from refold.languages.rps.notation import KEYWORDS, write_name
from refold.languages.rps.reader import NAME, read
from refold.languages.rps.syntax import Import as ImportDeclaration
from refold.languages.source import Span, imported_path
from refold.languages.symbols.table import Category, Dialect, Import, Key, Name, Role, Symbol, Table
from refold.languages.symbols.tokens import Mark, Token, tokens_in
from refold.languages.written import read_name
from refold.primitives.registry import BUILTINS
from refold.terms.term import WILDCARD, is_constructor
from refold.types.failures import BUILTIN_TYPES

CONSTANTS = "True", "False", "None", "Ω", "\u2126", "...", "…"

_KEYWORDS = {*KEYWORDS, *CONSTANTS}
_OWNERS = sorted({name.partition(".")[0] for name in BUILTINS if "." in name})
_DOTTED = rf"\b(?:{'|'.join(_OWNERS)})(?:\.(?!\.)\w*)+"
"""A name such as `re.findall`, or as much of one as has been typed."""
_TOKEN = re.compile(
    rf"(?P<COMMENT>#[^\r\n]*)|(?P<NAME>{_DOTTED}|{NAME})"
    r"""|(?P<STRING>"(?:[^"\\\r\n]|\\.)*+"?|'(?:[^'\\\r\n]|\\.)*+'?)"""
    r"|(?P<NUMBER>(?:[0-9](?:_?[0-9])*(?:\.(?!\.)[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<SIGN>\.\.\.|\*\*|//|[=!<>]=|[^\s\ufeff\u200b])"
)
_ROLES = {"def": Role.DEFINES, "example": Role.SHOWS, "trace": Role.SHOWS}


def stretches(text: str) -> Iterator[tuple[Span, list[Token]]]:
    """The tokens before the first declaration, and then those from each one up to the next."""
    for start, end in pairwise([0, *(located.start for located in read(text)), len(text)]):
        yield (span := Span(start, end)), list(tokens_in(text, span, _TOKEN, _KEYWORDS))


def _table(path: str, text: str) -> Table:
    table = Table(text)
    for span, tokens in stretches(text):
        table.add_marks(tokens)
        if code := [token for token in tokens if token.mark is not Mark.COMMENT]:
            names = _in_data(code) if code[0].text == "data" else _in_equation(code, span)
            table.add_declaration(code, dict(names), span)
    for located in read(text):
        if isinstance(content := located.declaration.content, ImportDeclaration):
            table.imports.append(Import(imported_path(path, content.path), located.head))
    return table


def _named(code: Sequence[Token]) -> Iterator[tuple[int, str]]:
    return ((i, read_name(token.text)) for i, token in enumerate(code) if token.mark is Mark.NAME)


def _in_data(code: Sequence[Token]) -> Iterator[tuple[int, Name]]:
    for position, text in _named(code):
        token = code[position]
        category = Category.TYPE if token.depth or position == 1 else Category.CONSTRUCTOR
        yield (
            position,
            Name(Key(text, category), token.span, Role.USES if token.depth else Role.DEFINES),
        )


def _in_equation(code: Sequence[Token], scope: Span) -> Iterator[tuple[int, Name]]:
    keyword = code[0].text
    equals = next((i for i, token in enumerate(code) if token.text == "="), len(code))
    bound: set[str] = set()
    for position, text in _named(code):
        key, role = (
            Key(text, Category.CONSTRUCTOR if is_constructor(text) else Category.FUNCTION),
            Role.USES,
        )
        if position == 1:
            role = _ROLES.get(keyword, role)
        elif position < equals and keyword in ("def", "trace") and not is_constructor(text):
            key, role = Key(text, Category.VARIABLE, scope), Role.DEFINES
            bound.add(text)
        elif text in bound:
            key = Key(text, Category.VARIABLE, scope)
        if text != WILDCARD.name:
            yield position, Name(key, code[position].span, role)


def _builtins() -> Iterator[Symbol]:
    nowhere = Span(0, 0)
    for text, builtin in BUILTINS.items():
        name = Name(Key(text, Category.FUNCTION), nowhere)
        yield Symbol(name, "built-in", nowhere, str(builtin.call), builtin.parameters)
    for text in sorted(BUILTIN_TYPES):
        yield Symbol(Name(Key(text, Category.TYPE), nowhere), "built-in", nowhere, text)


DIALECT = Dialect(
    _table,
    re.compile(rf"(?:{_DOTTED}|[\w\u0300-\u036f]*)\Z"),
    lambda name: write_name(read_name(name)),
    dict.fromkeys(
        [Category.FUNCTION, Category.CONSTRUCTOR, Category.VARIABLE, None], sorted(KEYWORDS)
    ),
    {symbol.name.key: symbol for symbol in _builtins()},
)
