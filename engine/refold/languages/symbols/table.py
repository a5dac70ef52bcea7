"""What the names in one file are, as far as that file can tell."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from refold.languages.source import Span, shortened
from refold.languages.symbols.tokens import Group, Mark, Token, groups_in

_LONGEST_PARAMETER = 40
_UNMARKED = Mark.NAME, Mark.SIGN


class Category(Enum):
    """What a name stands for. Names of different categories never mean the same thing."""

    FUNCTION = "function"
    CONSTRUCTOR = "constructor"
    VARIABLE = "variable"
    CONSTANT = "constant"
    TYPE = "type"
    PREDICATE = "predicate"
    ACTION = "action"
    RULE = "rule"
    PROBLEM = "problem"
    DOMAIN = "domain"

    __hash__ = object.__hash__  # quicker than Enum's own


class Role(IntEnum):
    """What an occurrence does with its name."""

    DEFINES = auto()
    SHOWS = auto()
    """As an example does: the next best thing to a definition."""
    USES = auto()


class Key(NamedTuple):
    """What a name means. Two occurrences in a file mean the same if their keys are equal."""

    text: str
    category: Category
    scope: Span | None = None
    """The part of the file that a local name belongs to."""


class Name(NamedTuple):
    """One occurrence of a name."""

    key: Key
    span: Span
    role: Role = Role.USES


class Symbol(NamedTuple):
    """A declaration."""

    name: Name
    keyword: str
    extent: Span
    label: str
    parameters: tuple[str, ...] = ()
    """Parts of the label, in order."""


class Call(NamedTuple):
    """An application of a name, for signature help."""

    name: Name
    inside: Span
    separators: tuple[int, ...]
    """The offset at which each argument after the first begins."""


class Import(NamedTuple):
    path: str
    span: Span


@dataclass(eq=False)
class Table:
    """The symbol table of one file."""

    text: str
    names: list[Name] = field(default_factory=list)
    """In the order of the text."""
    symbols: list[Symbol] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    blocks: list[Span] = field(default_factory=list)
    """What can be folded, besides the declarations."""
    marks: list[Token] = field(default_factory=list)
    """The keywords, literals and comments."""

    @cached_property
    def occurrences(self) -> dict[Key, list[Name]]:
        found: dict[Key, list[Name]] = {}
        for name in self.names:
            found.setdefault(name.key, []).append(name)
        return found

    @cached_property
    def declared(self) -> dict[Key, Symbol]:
        """The first definition of each name, or else the first declaration that shows it."""
        ranked = sorted(self.symbols, key=lambda symbol: symbol.name.role)
        return {symbol.name.key: symbol for symbol in reversed(ranked)}

    def defines(self, key: Key) -> bool:
        return key in self.declared and self.declared[key].name.role is Role.DEFINES

    def name_at(self, offset: int) -> Name | None:
        before = bisect_right(self.names, offset, key=lambda name: name.span.start)
        name = self.names[before - 1] if before else None
        return name if name and offset <= name.span.end else None

    def add_marks(self, tokens: Iterable[Token]) -> None:
        self.marks += (token for token in tokens if token.mark not in _UNMARKED)

    def add_declaration(
        self, code: Sequence[Token], names: Mapping[int, Name], reach: Span
    ) -> None:
        """Enters the names, calls and symbols of a declaration that is written as `f(x, y)`.

        `names` are by their positions among the tokens. `reach` goes up to the next declaration,
        as does a bracket that is not closed.
        """
        groups, keyword = groups_in(code), code[0].text
        for position, name in names.items():
            self.names.append(name)
            group = groups.get(position + 1)
            group = group if group and code[group.first].text == "(" else None
            if group:
                end = code[group.last].start if group.last < len(code) else reach.end
                separators = tuple(code[comma].end for comma in group.commas)
                self.calls.append(Call(name, Span(code[group.first].end, end), separators))
            if name.role is not Role.USES and not name.key.scope:
                parameters = tuple(self._arguments(code, group)) if group else ()
                label = code[position].text
                if group:
                    label += f"({', '.join(parameters)})"
                last = code[min(group.last, len(code) - 1) if group else position]
                whole, own = Span(reach.start, code[-1].end), Span(name.span.start, last.end)
                extent = whole if position == 1 else own
                self.symbols.append(Symbol(name, keyword, extent, label, parameters))

    def _arguments(self, code: Sequence[Token], group: Group) -> Iterable[str]:
        for before, after in pairwise([group.first, *group.commas, group.last]):
            if after > before + 1:
                written = " ".join(self.text[code[before + 1].start : code[after - 1].end].split())
                yield shortened(written, _LONGEST_PARAMETER)


@dataclass(frozen=True)
class Dialect:
    """All that the editor's features need to know of a language."""

    table: Callable[[str, str], Table]
    """Of a path and its text."""
    word: re.Pattern[str]
    """What a completion replaces, if it ends at the cursor."""
    spell: Callable[[str], str]
    """How to write a name, which may be in quotes already."""
    keywords: Mapping[Category | None, Sequence[str]]
    """Those that may stand where a name of a category may, or where none may."""
    builtins: Mapping[Key, Symbol] = field(default_factory=dict)
    bundled: Mapping[str, str] = field(default_factory=dict)
    """The texts that come with Refold, by path."""
    completes_after_signs: bool = False
    """Whether a name is due after `(`, `?` and `:`, so that typing one of them asks for it."""
