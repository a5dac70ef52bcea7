"""A file together with what it imports: one program, and the evidence for each function."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from refold.languages.latest import latest
from refold.languages.parsing import MAX_CHARACTERS
from refold.languages.rps.reader import read
from refold.languages.rps.syntax import Data, Import, Located
from refold.languages.source import Fault, Sources, cannot_import, imported_path
from refold.primitives.registry import BUILTIN_PREFIX, BUILTINS
from refold.terms.matching import rename
from refold.terms.program import (
    Constructor,
    Definition,
    Equation,
    Evidence,
    Example,
    Program,
    Trace,
    fresh,
)
from refold.terms.walk import reachable


@dataclass
class Function:
    """All that one file says about a name."""

    name: str
    equations: list[tuple[Equation, Located]] = field(default_factory=list)
    evidence: list[tuple[Evidence, Located]] = field(default_factory=list)

    @property
    def definition(self) -> Definition:
        """The equations that have as many patterns as the first."""
        arity = len(self.equations[0][0].patterns)
        return Definition(
            self.name, tuple(e for e, _ in self.equations if len(e.patterns) == arity)
        )


@dataclass
class File:
    """One `.rps` file, without what it imports."""

    path: str
    text: str
    declarations: list[Located]

    @cached_property
    def functions(self) -> dict[str, Function]:
        found: dict[str, Function] = {}
        for located in self.declarations:
            name, content = located.declaration.name, located.declaration.content
            if isinstance(content, Equation):
                found.setdefault(name, Function(name)).equations.append((content, located))
            elif isinstance(content, Example | Trace):
                found.setdefault(name, Function(name)).evidence.append((content, located))
        return found

    @cached_property
    def definitions(self) -> list[Definition]:
        return [function.definition for function in self.functions.values() if function.equations]

    @cached_property
    def constructors(self) -> list[Constructor]:
        contents = (located.declaration.content for located in self.declarations)
        return [
            c for content in contents if isinstance(content, Data) for c in content.constructors
        ]

    @cached_property
    def imports(self) -> list[tuple[str, Located]]:
        """The path of each imported file, with its declaration."""
        found = []
        for located in self.declarations:
            content = located.declaration.content
            if isinstance(content, Import):
                found.append((imported_path(self.path, content.path), located))
        return found

    def broken(self, *keywords: str) -> list[str]:
        """The names of the declarations with these keywords that could not be read."""
        declarations = (located.declaration for located in self.declarations)
        return [d.name for d in declarations if d.content is None and d.keyword in keywords]


@latest(2 * MAX_CHARACTERS)
def file_of(path: str, text: str) -> File:
    return File(path, text, read(text))


@dataclass(frozen=True)
class Module:
    """A file, and the program that it makes with all that it imports."""

    file: File
    program: Program
    faults: list[Fault]
    """The faults of its imports."""
    broken: frozenset[str]
    """The functions with an equation that could not be read, here or in an imported file."""
    sources: frozenset[str]
    """Every path that was asked for, whether or not it could be read."""
    files: tuple[File, ...]
    """The file itself, and all that it imports."""

    @cached_property
    def names(self) -> set[str]:
        """All that it defines or mentions."""
        evidence = (item for f in self.file.functions.values() for item, _ in f.evidence)
        users = *self.program.definitions, *evidence
        mentioned = (name for user in users for name in user.mentions)
        return {*self.program.functions, *self.broken, *mentioned}


def load(sources: Sources, path: str) -> Module:
    """The module of a file. An import that fails is a fault, and the rest still works."""
    root = file_of(path, sources[path])
    files, missing = {path: root}, {}
    queue = [root]
    for file in queue:  # which grows
        for imported, _ in file.imports:
            if imported not in files and imported not in missing:
                try:
                    files[imported] = file_of(imported, sources[imported])
                    queue.append(files[imported])
                except KeyError as error:
                    missing[imported] = cannot_import(imported, error)
    faults = []
    for imported, located in root.imports:
        if problem := _problem(imported, files, missing, path):
            faults.append(Fault(located.head, "bad-import", problem))
    constructors = {c.name: c for file in reversed(queue) for c in file.constructors}
    program = Program(tuple(_link(root, files)), tuple(constructors.values()))
    broken = frozenset(name for file in queue for name in file.broken("def"))
    return Module(root, program, faults, broken, frozenset({*files, *missing}), tuple(queue))


def _problem(path: str, files: dict[str, File], missing: dict[str, str], root: str) -> str | None:
    """What is wrong with an imported file, or with one that it imports in turn."""
    for other in _visible(path, files, stop=root):
        if other in missing:
            return missing[other]
        if any(located.declaration.faults for located in files[other].declarations):
            return f"{posixpath.basename(other)} has a syntax error"
    return None


def _visible(path: str, files: dict[str, File], stop: str | None = None) -> Iterable[str]:
    """A file and then what it imports, nearest first, and a later import before an earlier."""

    def imports(importer: str) -> list[str]:
        if importer not in files or importer == stop:
            return []
        return [imported for imported, _ in reversed(files[importer].imports)]

    return (other for other in reachable([path], imports) if other != stop)


def _link(root: File, files: dict[str, File]) -> Iterable[Definition]:
    """The definitions of all the files in one namespace, with each name meaning what it did.

    A definition that the root shadows gets a qualified name. A name that a file leaves undefined
    is open, and takes the root's meaning.
    """
    keys: dict[tuple[str, str], str] = {}
    taken: set[str] = set()
    dotted = {name for name in BUILTINS if "." in name}
    for path in filter(files.__contains__, _visible(root.path, files)):
        stem = posixpath.splitext(posixpath.basename(path))[0]
        for definition in files[path].definitions:
            key = fresh([definition.name, f"{stem}.{definition.name}"], taken | dotted)
            keys[path, definition.name] = key
            taken.add(key)
    shadowed = {
        name: BUILTIN_PREFIX + name for name in BUILTINS if name in {*taken, *root.functions}
    }
    for path, file in files.items():
        meanings = {} if file is root else dict(shadowed)
        for other in reversed([p for p in _visible(path, files) if p in files]):
            meanings |= {d.name: keys[other, d.name] for d in files[other].definitions}
        changes = {name: key for name, key in meanings.items() if name != key}
        for definition in file.definitions:
            equations = definition.equations
            if changes and any(name in changes for name in definition.mentions):
                equations = tuple(Equation(e.patterns, rename(e.body, changes)) for e in equations)
            yield Definition(keys[path, definition.name], equations)
