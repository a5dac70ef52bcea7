"""The names that may stand at the cursor, nearest first, and then the keywords."""

from collections.abc import Iterator
from typing import NamedTuple

from refold.ide.project import Project
from refold.languages.source import Span
from refold.languages.symbols.table import Category, Key, Name, Table
from refold.languages.symbols.tokens import Mark

_VALUES = {Category.FUNCTION, Category.CONSTRUCTOR, Category.VARIABLE, Category.CONSTANT}
_LONGEST_WORD = 200


class Completion(NamedTuple):
    text: str
    category: Category | None
    """None for a keyword."""
    detail: str = ""


def completions(project: Project, offset: int) -> tuple[Span, list[Completion]]:
    """The span that a completion replaces, and the completions. The editor filters them."""
    dialect, table = project.dialect, project.own
    word = dialect.word.search(table.text, max(0, offset - _LONGEST_WORD), offset)
    span = Span(word.start() if word else offset, offset)
    if span.start == offset:  # to learn what category of name is due, put one there
        table = dialect.table(project.path, f"{table.text[:offset]}x{table.text[offset:]}")
        offset += 1
    if _is_in_literal_or_comment(table, offset):
        return span, []
    name = table.name_at(offset)
    found: dict[str, Completion] = {}
    if name:
        for key, detail in _names(project, table, name):
            found.setdefault(key.text, Completion(dialect.spell(key.text), key.category, detail))
    keywords = dialect.keywords.get(name.key.category if name else None, ())
    return span, [*found.values(), *(Completion(keyword, None) for keyword in keywords)]


def _is_in_literal_or_comment(table: Table, offset: int) -> bool:
    for token in table.marks:
        if token.mark is Mark.KEYWORD:
            continue
        last = token.end - 1 if token.mark is Mark.STRING else token.end  # before a closing quote
        if token.start < offset <= last:
            return True
    return False


def _names(project: Project, table: Table, typed: Name) -> Iterator[tuple[Key, str]]:
    """The names that could replace one, each with its label: local, declared, and merely used."""
    categories = _VALUES if typed.key.category in _VALUES else {typed.key.category}
    used = [
        k for k, names in table.occurrences.items() if k.category in categories and names != [typed]
    ]
    yield from ((key, "") for key in used if key.scope and key.scope.touches(typed.span))
    imported = map(project.table, project.visible(project.path)[1:])
    for symbols in table.declared, *(t.declared for t in imported), project.dialect.builtins:
        for key, symbol in sorted(symbols.items(), key=lambda pair: pair[1].name.span):
            if key.category in categories and symbol.name != typed:
                found = project.declaration(key)
                yield key, (found.symbol if found else symbol).label
    yield from ((key, "") for key in used if not key.scope)
