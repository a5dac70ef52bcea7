"""What each kind of finding works from: the module and its faults."""

from __future__ import annotations

import posixpath
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from refold.analysis.finding import Link
from refold.analysis.inquiry import Inquiry
from refold.analysis.rps.misspellings import Speller
from refold.languages.rps import checks
from refold.languages.rps.module import File, Function, Module, file_of, load
from refold.languages.rps.syntax import Declaration, Located
from refold.languages.source import Fault
from refold.synthesis.analogy.memory import Entry
from refold.synthesis.jobs import Tested, Testing
from refold.terms.program import Evidence, Program

if TYPE_CHECKING:
    from refold.analysis.repair.offers import Failing


@dataclass
class Context(Inquiry):
    """A `.rps` file with its imports, its faults, and the results of its tests."""

    repairs: dict[str, Failing | None] = field(default_factory=dict)
    _files: dict[str, File | None] = field(default_factory=dict)
    _modules: dict[str, Module | None] = field(default_factory=dict)
    _tests: dict[str, Tested | None] = field(default_factory=dict)

    @cached_property
    def module(self) -> Module:
        module = load(self.sources, self.path)
        self.consulted |= module.sources
        return module

    @cached_property
    def faults(self) -> list[Fault]:
        return checks.faults(self.module)

    @cached_property
    def doubtful(self) -> set[str]:
        """The functions with an error in their evidence. No scheme could be verified for them."""
        return self._with_errors("example", "trace")

    @property
    def names(self) -> set[str]:
        """All that the module defines or mentions."""
        return self.module.names

    @cached_property
    def misspellings(self) -> dict[Evidence, Fault]:
        """For each example that fails because of a misspelt name, the fault at that name."""
        speller = Speller(self.module)
        found = {}
        for function in self.module.file.functions.values():
            tested = None if self.is_missing(function) else self.test(function)
            if tested is None:
                continue
            for (item, _), failure in zip(function.evidence, tested.failures, strict=False):
                if failure and (fault := speller.blame(item, failure)):
                    found[item] = fault
        return found

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """What the file itself adds to the memory."""
        file = self.module.file
        return tuple(Entry(d, file.path) for d in file.definitions if self.is_sound([d.name]))

    @property
    def kept_in(self) -> str:
        """The path of the file for remembered schemes."""
        return self.setting.keep_in or self.path

    @cached_property
    def kept_entries(self) -> tuple[Entry, ...]:
        """What that file has at present."""
        file = self.file(self.kept_in)
        return tuple(Entry(d, file.path) for d in file.definitions) if file else ()

    def has_error(self, located: Located) -> bool:
        """Whether there is an error within a declaration."""
        return located.start in self._faulty

    def is_sound(self, names: Iterable[str]) -> bool:
        """Whether these functions can be relied on. A failed import might have defined any."""
        return not self._lacks_an_import and self._unsound.isdisjoint(names)

    def is_missing(self, function: Function) -> bool:
        """Whether it has evidence and no definition, not even a broken one."""
        module = self.module
        return function.name not in module.program.functions and function.name not in module.broken

    def in_reach(self, function: Function, program: Program) -> Program | None:
        """The part of a program that a function's evidence leads to. None if any is broken."""
        reached = program.reach(name for item, _ in function.evidence for name in item.mentions)
        return program.within(reached) if self.is_sound(reached) else None

    def test(self, function: Function) -> Tested | None:
        """How a function's definition fares on its evidence. None if that is not known."""
        if function.name not in self._tests:  # several kinds of finding ask
            evidence = tuple(item for item, _ in function.evidence)
            program = self.in_reach(function, self.module.program)
            job = Testing(function.name, evidence, program) if program and evidence else None
            self._tests[function.name] = self.ask(job) if job else None
        return self._tests[function.name]

    def file(self, path: str) -> File | None:
        """Any `.rps` file of the workspace, read without its imports."""
        if path == self.module.file.path:
            return self.module.file
        if path not in self._files:
            text = self.read(path)
            self._files[path] = None if text is None else file_of(path, text)
        return self._files[path]

    def loaded(self, path: str) -> Module | None:
        """Any `.rps` file of the workspace, with its imports."""
        if path == self.path:
            return self.module
        if path not in self._modules:
            module = None if self.read(path) is None else load(self.sources, path)
            self.consulted |= module.sources if module else set()
            self._modules[path] = module
        return self._modules[path]

    def link(self, entry: Entry) -> Link | None:
        """A link to an entry's definition. None if it is bundled, or no longer there."""
        name = entry.definition.name
        file = None if entry.is_bundled else self.file(entry.path)
        function = file.functions.get(name) if file else None
        if not function or not function.equations:
            return None
        label = f"{name}, in {posixpath.basename(entry.path)}"
        return Link(label, entry.path, function.equations[0][1].head)

    @cached_property
    def _lacks_an_import(self) -> bool:
        return bool(self.module.faults or self.module.file.broken("import"))

    @cached_property
    def _unsound(self) -> set[str]:
        """The functions with an error in an equation. Running them would only repeat it."""
        return {*self.module.broken, *self._with_errors("def")}

    @cached_property
    def _faulty(self) -> dict[int, Declaration]:
        declarations = self.module.file.declarations
        starts = [located.start for located in declarations]
        errors = (fault.span.start for fault in self.faults if fault.is_error)
        faulty = (declarations[bisect_right(starts, start) - 1] for start in errors)
        return {located.start: located.declaration for located in faulty}

    def _with_errors(self, *keywords: str) -> set[str]:
        return {faulty.name for faulty in self._faulty.values() if faulty.keyword in keywords}
