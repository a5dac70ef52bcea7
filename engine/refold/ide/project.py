"""The files of one language, and which of them a name gets its meaning from."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import NamedTuple
from unicodedata import normalize

from refold.analysis.analyse import language_of
from refold.analysis.setting import Setting
from refold.jobs import run_now
from refold.languages.latest import latest
from refold.languages.source import Sources
from refold.languages.symbols.table import Dialect, Key, Symbol, Table
from refold.terms.walk import reachable

LANGUAGES = "rps", "rules", "pddl"
"""Those with a symbol table and a formatter. Python has other servers for that."""

_CACHED_CHARACTERS = 10_000_000


class Declared(NamedTuple):
    path: str | None
    """None if it is built in."""
    symbol: Symbol


def dialect_of(language: str) -> Dialect:
    dialect: Dialect = import_module(f"refold.languages.{language}.symbols").DIALECT
    return dialect


@latest(_CACHED_CHARACTERS)
def _table_of(file: tuple[str, str], text: str) -> Table:
    language, path = file
    return dialect_of(language).table(path, text)


@dataclass
class Project:
    """As seen from one document."""

    sources: Sources
    path: str
    language: str
    paths: Sequence[str] = ()
    """The workspace's files, in any language."""
    _tables: dict[str, Table] = field(default_factory=dict)
    _visible: dict[str, list[str]] = field(default_factory=dict)
    _domains: dict[object, list[str]] = field(default_factory=dict)

    @cached_property
    def dialect(self) -> Dialect:
        return dialect_of(self.language)

    @property
    def own(self) -> Table:
        return self.table(self.path)

    def text(self, path: str) -> str:
        return self.sources.get(path, self.dialect.bundled.get(path, ""))

    def table(self, path: str) -> Table:
        if path not in self._tables:
            self._tables[path] = _table_of((self.language, path), self.text(path))
        return self._tables[path]

    def visible(self, path: str) -> list[str]:
        """A file and all that it imports, each before those that it shadows."""
        if path not in self._visible:
            self._visible[path] = reachable([path], self._imports)
        return self._visible[path]

    def definer(self, key: Key, path: str) -> str | None:
        return next((p for p in self.visible(path) if self.table(p).defines(key)), None)

    def declaration(self, key: Key) -> Declared | None:
        """What a name means in the document."""
        path = self.definer(key, self.path) or self.path
        if symbol := self.table(path).declared.get(key):
            return Declared(path, symbol)
        builtin = self.dialect.builtins.get(key)
        return Declared(None, builtin) if builtin else None

    def mentioning(self, word: str) -> Iterator[str]:
        """The files that may have this name. Looking at the text is far quicker than reading it."""
        others = (path for path in self.paths if language_of(path) == self.language)
        wanted = word.split("`")[0].lower()
        for path in dict.fromkeys([*self.visible(self.path), *others]):
            if wanted in normalize("NFC", self.text(path)).lower():
                yield path

    def _imports(self, path: str) -> list[str]:
        if self.language != "pddl":
            return [imported.path for imported in reversed(self.table(path).imports)]
        from refold.analysis.pddl.context import Context  # slow to import

        context = Context(self.sources, path, run_now, Setting(paths=lambda: self.paths))
        if not context.header or context.header.kind == "domain":
            return []
        alike = posixpath.dirname(path), context.header  # such problems have the same domain
        if alike not in self._domains:
            self._domains[alike] = [] if context.domain_paths[1:] else context.domain_paths
        return self._domains[alike]
