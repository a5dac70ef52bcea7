"""The files of one language, and which of them a name gets its meaning from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from refold.analysis.language import Editing, Language
from refold.languages.latest import latest
from refold.languages.source import Sources
from refold.languages.symbols.table import Dialect, Key, Symbol, Table
from refold.terms.walk import reachable

_CACHED_CHARACTERS = 10_000_000


class Declared(NamedTuple):
    """A declaration, and the file that it is in."""

    path: str | None
    """None if it is built in."""
    symbol: Symbol


@latest(_CACHED_CHARACTERS)
def _table_of(file: tuple[Editing, str], text: str) -> Table:
    editing, path = file
    return editing.dialect().table(path, text)


@dataclass
class Project:
    """The symbol tables of a workspace's files in one language, as seen from one document."""

    sources: Sources
    path: str
    language: Language
    """One that has `editing`."""
    paths: Sequence[str] = ()
    """The workspace's files, in any language."""
    _tables: dict[str, Table] = field(default_factory=dict)
    _visible: dict[str, list[str]] = field(default_factory=dict)

    @property
    def editing(self) -> Editing:
        assert self.language.editing is not None
        return self.language.editing

    @cached_property
    def dialect(self) -> Dialect:
        return self.editing.dialect()

    @property
    def own(self) -> Table:
        """The document's table."""
        return self.table(self.path)

    def text(self, path: str) -> str:
        return self.sources.get(path, self.dialect.bundled.get(path, ""))

    def table(self, path: str) -> Table:
        if path not in self._tables:
            self._tables[path] = _table_of((self.editing, path), self.text(path))
        return self._tables[path]

    def visible(self, path: str) -> list[str]:
        """A file and all that it imports, each before those that it shadows."""
        if path not in self._visible:
            self._visible[path] = reachable([path], self._imports)
        return self._visible[path]

    def definer(self, key: Key, path: str) -> str | None:
        """The file whose definition of a name is the one that `path` sees."""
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
        others = filter(self.language.matches, self.paths)
        wanted = word.split("`")[0].lower()
        for path in dict.fromkeys([*self.visible(self.path), *others]):
            if wanted in normalize("NFC", self.text(path)).lower():
                yield path

    def _imports(self, path: str) -> list[str]:
        if self._implicit_imports:
            return self._implicit_imports(path)
        return [imported.path for imported in reversed(self.table(path).imports)]

    @cached_property
    def _implicit_imports(self) -> Callable[[str], list[str]] | None:
        if self.editing.implicit_imports is None:
            return None
        return self.editing.implicit_imports(self.sources, self.paths)
