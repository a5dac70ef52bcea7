"""A file's outline, what can be folded in it, and the search for a symbol in all files."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from refold.analysis.registry import language_of
from refold.ide.project import Project
from refold.languages.source import LINE_BREAK, Sources, Span
from refold.languages.symbols.table import Symbol, Table
from refold.languages.symbols.tokens import Mark


class Entry(NamedTuple):
    symbol: Symbol
    children: list["Entry"]


def outline(table: Table) -> list[Entry]:
    """A file's declarations, each below the one that contains it."""
    top: list[Entry] = []
    for symbol in _merged(table):
        siblings = top
        while siblings and symbol.extent.end <= siblings[-1].symbol.extent.end:
            siblings = siblings[-1].children
        siblings.append(Entry(symbol, []))
    return top


def folds(table: Table) -> tuple[list[Span], list[Span]]:
    """The spans of code, and those of comments, that can be folded. Some are just one line."""
    comments: list[Span] = []
    for mark in table.marks:
        if mark.mark is Mark.COMMENT:
            gap = table.text[comments[-1].end : mark.start] if comments else ""
            goes_on = gap.isspace() and len(LINE_BREAK.findall(gap)) == 1
            comments.append(Span(comments.pop().start if goes_on else mark.start, mark.end))
    return [*(symbol.extent for symbol in _merged(table)), *table.blocks], comments


def search(sources: Sources, paths: Sequence[str], query: str) -> Iterator[tuple[str, Symbol]]:
    """The symbols that have the query's characters in order, in either case."""
    for path in paths:
        language = language_of(path)
        if language and language.editing:
            project = Project(sources, path, language)
            for key, symbol in project.own.declared.items():
                letters = iter(key.text.lower())
                fits = all(letter in letters for letter in query.lower())
                if fits and project.definer(key, path) in (path, None):
                    yield path, symbol


def _merged(table: Table) -> Iterator[Symbol]:
    """A file's declarations, with a function's equations as one, and its examples as one."""
    for _, run in groupby(table.symbols, lambda symbol: (symbol.name.key, symbol.keyword)):
        first, *_ = symbols = list(run)
        yield first._replace(extent=Span(first.extent.start, symbols[-1].extent.end))
