"""A stub's examples: in the file's docstrings and asserts, and in the workspace's tests."""

import ast
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from refold.analysis.inquiry import distance
from refold.analysis.python.document import Document
from refold.languages.python.examples.claims import Bearing, Claim, Unusable
from refold.languages.python.examples.doctests import Docstring
from refold.languages.python.examples.evidence import Evidence, evidence_for
from refold.languages.python.examples.files import FileExamples
from refold.languages.python.examples.reach import Key, Reach, Reached, inner_name
from refold.languages.python.examples.runner_settings import RunnerSettings
from refold.languages.python.examples.subject import Subject
from refold.languages.python.interface import Declared
from refold.languages.python.nodes import Def, is_test, last_name, scope_statements
from refold.languages.python.reading.adoption import adopt_classes
from refold.languages.python.reading.background import background
from refold.languages.python.reading.classes import Declarer
from refold.languages.python.reading.importers import test_code
from refold.languages.python.reading.modules import Modules
from refold.languages.python.reading.namespace import Namespace
from refold.languages.python.reading.scopes import Lifted
from refold.languages.python.reading.stubs import Stub
from refold.languages.source import TEXTS
from refold.terms.program import Definition, Program
from refold.terms.walk import names

_DECIMAL_CONTEXT = re.compile(r"(?:get|set|local)context\(")


class Gatherer:
    """What all of a file's stubs share is read once."""

    def __init__(
        self, stubs: Sequence[Stub], context: Document, are_all_stubs: bool = True
    ) -> None:
        """If they are not all stubs, a test that also calls another is not waiting for it."""
        self._context, self._stubs = context, stubs
        self._others = context.others(".py")
        self.modules = Modules(context.path, self._others, context.read, distance)
        self.home = self.modules[context.path]
        self._add_test_files()
        self._add_texts()
        self._reach = Reach(self.modules, self.home)
        self._files = [
            FileExamples(self.modules[path], self.modules, self._reach, self.home, context.read)
            for path in self.modules.users
        ]
        self._lifted = Lifted()
        self.inner_stubs = [stub.node for stub in stubs if _is_plainly_nested(stub)]
        declarer = Declarer(self.home.names, self.home.names)
        for node in self.inner_stubs:
            self.home.names.declarations[inner_name(node)] = declarer.function(node, node.name)
        waiting = stubs if are_all_stubs else ()
        self._waiting = {d.symbol: stub.name for stub in waiting if (d := self.declared(stub))}
        self._learned: list[Definition] = []

    def declared(self, stub: Stub) -> Declared | None:
        """None for a kind of function that Refold does not learn."""
        found = (one for one in self.home.names.declarations.values() if one.node is stub.node)
        own = next(found, None)
        if own is None or stub.node.args.kwarg or stub.node.name == "__init__":
            return None
        return own.declared

    def has_examples(self, stub: Stub) -> bool:
        """Whether anything that looks like one may reach it."""
        return stub.has_doctest or any(file.may_reach(self._key(stub)) for file in self._files)

    def first_use(self, stub: Stub) -> int:
        """The position of the first top-level statement that may call it, or else their number."""
        key = self._key(stub)
        uses = (position for position, reached in self._run_on_import if reached.bearing(key))
        return next(uses, len(self.home.source.tree.body))

    def leads_to(self, name: str, others: set[Key]) -> bool:
        """Whether one of the file's names is among these, or its definition may use them."""
        used = {name, name.partition(".")[0], "." + name.rpartition(".")[2]}
        return not others.isdisjoint(self._reach.of_names(used, self.home.names).at_all)

    def gather(self, stub: Stub, function: Declared) -> tuple[Evidence, Program]:
        """With the file's simple functions, and those that the examples themselves have."""
        known = self._background.extended(self._learned)
        subject = Subject(
            function.symbol,
            self._key(stub),
            self.home,
            self.modules,
            self._reach,
            known,
            self._lifted.copy(),
            self._waiting,
            last_name(stub.node.returns) if stub.node.returns else None,
        )
        claims = [claim for file in self._files for claim in file.claims(subject)]
        if stub.enclosing:
            claims += self._inner_docstring(stub).claims(subject, Bearing.DIRECT)
        claims += (one for file in self._files for one in file.unread(subject))
        claims += self._with_other_precision(claims)
        evidence, program = evidence_for(subject, claims), subject.program
        needed = program.reach(names(*(check.term for check in evidence.checks)))
        unused = {one.name for one in self._learned}.difference(needed)
        return evidence, Program(tuple(d for d in program.definitions if d.name not in unused))

    def define(self, definitions: Iterable[Definition]) -> None:
        """A stub has got a body. Examples that need it and a later stub can now test that one."""
        self._learned += (replace(one, is_hidden=True) for one in definitions)

    @cached_property
    def _run_on_import(self) -> list[tuple[int, Reached]]:
        return [
            (position, self._reach.of(statement, self.home.names))
            for position, statement in enumerate(self.home.source.tree.body)
            if not any(isinstance(own, Def | ast.ClassDef) for own in scope_statements([statement]))
        ]

    @cached_property
    def _background(self) -> Program:
        adopt_classes(self.home, self.modules)
        own = tuple(background(self.home.names, self._lifted))
        return Program((*own, *self._lifted.definitions.values()))

    def _key(self, stub: Stub) -> Key:
        """A method is known only by its own name, since the class of a value is not known."""
        if stub.enclosing:
            return self.home.path, inner_name(stub.node)
        is_member = "." in stub.name
        return self.home.path, f".{stub.node.name}" if is_member else stub.name

    def _with_other_precision(self, claims: Sequence[Claim | Unusable]) -> list[Unusable]:
        """The examples with decimals, if a file may change how those are rounded."""
        texts = (self.modules[path].source.text for path in self.modules.users)
        if not any(map(_DECIMAL_CONTEXT.search, texts)):
            return []
        reason = "Refold knows only the default context of decimals"
        read = (claim for claim in claims if isinstance(claim, Claim))
        return [Unusable(c.place, reason) for c in read if "decimal.of" in names(c.check.term)]

    def _inner_docstring(self, stub: Stub) -> Docstring:
        """That of a function inside another, read as if the function were at the top level."""
        home, name, key = self.home, stub.node.name, inner_name(stub.node)

        def link(target: str) -> tuple[Namespace, str] | None:
            return (home.names, key) if target == key else home.names.link(target)

        names = replace(home.names, imports=home.names.imports | {name: key}, link=link)
        text, span = ast.get_docstring(stub.node, clean=False), home.source.span(stub.node.body[0])
        flags = RunnerSettings(home.path, self._context.read).doctest_flags(home.source)
        return Docstring(replace(home, names=names), text or "", span, flags)

    def _add_test_files(self) -> None:
        """Those whose text names a stub, or something that leads to one. No other is parsed."""
        read, path = self._context.read, self.home.path
        texts = {other: read(other) or "" for other in test_code(self._others, path, read)}
        if not texts:
            return
        stubs = set(map(self._key, self._stubs))
        words = {stub.node.name for stub in self._stubs}
        words |= {*Reach(self.modules, self.home).leading_to(stubs, path), *self._aliases(words)}
        importers = _naming(set(self.modules.import_name(path).split(".")), texts)
        found = list(_naming(words, importers))
        self.modules.users += found
        reach = Reach(self.modules, self.home)
        helpers = {name for other in found for name in reach.leading_to(stubs, other)}
        self.modules.users += [other for other in _naming(helpers, texts) if other not in found]

    def _add_texts(self) -> None:
        """The files of doctests that pytest runs, if they name a stub."""
        context = self._context
        settings = RunnerSettings(context.path, context.read)
        paths = (p for p in context.others(TEXTS) if settings.is_doctest_file(p))
        texts = {path: context.read(path) or "" for path in paths}
        self.modules.users += _naming({stub.node.name for stub in self._stubs}, texts)

    def _aliases(self, words: set[str]) -> Iterator[str]:
        """The other names under which the packages above the file export these."""
        folder = self.home.path
        while folder != (folder := posixpath.dirname(folder)):
            if self.modules.has(package := posixpath.join(folder, "__init__.py")):
                imports = self.modules[package].names.imports
                yield from (own for own, name in imports.items() if name.split(".")[-1] in words)


def _is_plainly_nested(stub: Stub) -> bool:
    """Whether it is a function inside another, which is no test, and not a method there."""
    if not stub.enclosing or stub.node.decorator_list or any(map(is_test, stub.enclosing)):
        return False
    return stub.node in scope_statements(stub.enclosing[-1].body)


def _naming(words: set[str], texts: dict[str, str]) -> dict[str, str]:
    """The texts that have one of these words."""
    wanted = sorted(word for word in words if word)
    if not wanted:
        return {}
    pattern = re.compile(rf"(?:{'|'.join(map(re.escape, wanted))})\b")
    return {path: text for path, text in texts.items() if pattern.search(text)}
