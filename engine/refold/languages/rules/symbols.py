"""The names in a `.rules` file. They are told from its tokens, so broken declarations have them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from refold.languages.rules.module import BUNDLED
from refold.languages.rules.printer import show_name
from refold.languages.rules.reader import read
from refold.languages.rules.syntax import KEYWORDS
from refold.languages.source import Span, imported_path
from refold.languages.symbols.table import Category, Dialect, Import, Key, Name, Role, Table
from refold.languages.symbols.tokens import Mark, Token, tokens_in
from refold.languages.written import QUOTED_NAME, read_name

_CLAUSES = "as", "means", "symmetric", "late", "if", "where", "then", "with", "at", "given", "prove"
_DECLARED = {
    **dict.fromkeys(["object", "predicate", "condition"], Category.PREDICATE),
    **dict.fromkeys(["rule", "chunk"], Category.RULE),
    "problem": Category.PROBLEM,
}
_TOKEN = re.compile(
    rf"(?P<COMMENT>#[^\r\n]*)|(?P<NAME>[^\W\d][\w\u0300-\u036f'\u2032]*|{QUOTED_NAME})"
    r"""|(?P<STRING>"[^"\r\n]*"?)"""
    r"|(?P<NUMBER>[-+−]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<SIGN>!=|[^\s\ufeff\u200b])"
)


def stretches(text: str) -> Iterator[tuple[Span, list[Token]]]:
    """The tokens before the first declaration, and then those from each one up to the next."""
    for start, end in pairwise([0, *(located.start for located in read(text)), len(text)]):
        span = Span(start, end)
        yield span, list(_with_keywords(tokens_in(text, span, _TOKEN)))


def _with_keywords(tokens: Iterable[Token]) -> Iterator[Token]:
    """The tokens, with keywords marked only where no term is due: a predicate may be `at`."""
    words: Sequence[str] = KEYWORDS
    for token in tokens:
        if token.text in words and not token.depth:
            token = token._replace(mark=Mark.KEYWORD)
        if token.mark is not Mark.COMMENT:
            is_due = token.mark is Mark.KEYWORD or token.text in (",", "=", "!=", "≠")
            words = () if is_due and token.text != "late" else _CLAUSES
        yield token


def _table(path: str, text: str) -> Table:
    table = Table(text)
    for span, tokens in stretches(text):
        table.add_marks(tokens)
        match code := [token for token in tokens if token.mark is not Mark.COMMENT]:
            case [Token(text="import"), Token(Mark.STRING, quoted) as token, *_]:
                imported = imported_path(path, quoted.strip('"'))
                table.imports.append(Import(imported, token.span))
            case [Token(text="import"), Token(text=name) as token, *_] if name in BUNDLED:
                table.imports.append(Import(BUNDLED[name][0], token.span))
            case [_, *_]:
                table.add_declaration(code, dict(_names(code, span)), span)
    return table


def _names(code: Sequence[Token], scope: Span) -> Iterator[tuple[int, Name]]:
    """The names in one declaration, each with its position among the tokens."""
    keyword = clause = code[0].text
    seen: set[Key] = set()
    for position, token in enumerate(code):
        if token.mark is Mark.KEYWORD:
            clause = token.text
        if token.mark is not Mark.NAME or clause in ("import", "model", "as", "with"):
            continue
        text, role = read_name(token.text), Role.USES
        is_applied = position + 1 < len(code) and code[position + 1].text == "("
        is_variable = token.text[0].isupper() and not is_applied
        if position == 1 and keyword in _DECLARED:
            key, role = Key(text, _DECLARED[keyword]), Role.DEFINES
        elif keyword == "problem" and (token.depth or clause == "at"):
            key = Key(text, Category.CONSTANT, scope)
        elif is_variable:
            key = Key(text, Category.VARIABLE, scope)
        elif is_applied or not (token.depth or _is_compared(code, position)):
            key = Key(text, Category.PREDICATE)
        else:
            key = Key(text, Category.CONSTANT)
        if key.scope and key not in seen:
            seen.add(key)
            role = Role.DEFINES
        yield position, Name(key, token.span, role)


def _is_compared(code: Sequence[Token], position: int) -> bool:
    return any(token.text in ("!=", "≠") for token in code[position - 1 : position + 2])


DIALECT = Dialect(
    _table,
    re.compile(r"[\w\u0300-\u036f'\u2032]*\Z"),
    lambda name: show_name(read_name(name)),
    {None: [*KEYWORDS, *_CLAUSES, *BUNDLED], Category.PREDICATE: [*KEYWORDS, *_CLAUSES]},
    bundled=dict(BUNDLED.values()),
)
