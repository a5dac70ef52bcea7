"""One analysis of one document: what it is given, and what it has asked for and read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Self, TypeVar, cast

from refold.analysis.finding import Finding
from refold.analysis.setting import Setting
from refold.jobs import AnyJob, Job, R, Result, Runner
from refold.languages.source import Sources
from refold.synthesis.analogy.memory import Entry
from refold.synthesis.task import Choice, Learned


@dataclass(frozen=True)
class Report:
    """The findings of one document, and what they depend on."""

    text: str
    findings: list[Finding]
    jobs: dict[AnyJob, Result | None]
    """The jobs that the findings depend on. If one has no result, analyse again when it has."""
    sources: frozenset[str]
    """The paths whose text they depend on."""
    choices: dict[str, Choice]
    """What is on offer for each function, or last was, where there is no answer yet."""
    texts: Sources
    """The snapshot that places in other files refer to."""


@dataclass
class Inquiry:
    """One analysis: its inputs, the jobs that it asked for, and the files that it read.

    Each language's `Context` extends this with what its kinds of finding share.
    """

    sources: Sources
    path: str
    runner: Runner
    setting: Setting = field(default_factory=Setting)
    jobs: dict[AnyJob, Result | None] = field(default_factory=dict)
    learned: dict[str, Learned] = field(default_factory=dict)
    consulted: set[str] = field(default_factory=set)

    @property
    def text(self) -> str:
        return self.sources[self.path]

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        """What the document itself adds to the memory."""
        return ()

    def ask(self, job: Job[R]) -> R | None:
        """A job's result, or None if there is none yet. The runner is asked once for each job."""
        if job not in self.jobs:
            self.jobs[job] = self.runner(job)
        return cast("R | None", self.jobs[job])

    def read(self, path: str) -> str | None:
        """The text of another file. When that changes, the document is analysed again."""
        self.consulted.add(path)
        return self.sources.get(path)

    def others(self, suffix: str | tuple[str, ...]) -> list[str]:
        """The workspace's other files of a language, those in the nearest folders first."""
        paths = self.setting.paths() if self.setting.paths else self.sources
        found = (p for p in paths if p != self.path and p.lower().endswith(suffix))
        return sorted(found, key=lambda path: (self.distance(path), path))

    def distance(self, path: str) -> tuple[int, int]:
        """How many folders up from the document, and then down, a file is."""
        return distance(self.path, path)

    def report(self, kinds: Iterable[Callable[[Self], Iterable[Finding]]]) -> Report:
        """The findings of these kinds, in the order of the text."""
        findings = [finding for kind in kinds for finding in kind(self)]
        findings.sort(key=lambda finding: (finding.span.start, finding.severity))
        latest = {n: found or self.setting.earlier.get(n) for n, found in self.learned.items()}
        choices = {name: found for name, found in latest.items() if isinstance(found, Choice)}
        consulted = frozenset({self.path, *self.consulted})
        return Report(self.text, findings, self.jobs, consulted, choices, self.sources)


C = TypeVar("C", bound=Inquiry)


@dataclass(frozen=True)
class Analysis(Generic[C]):
    """The kinds of finding of one language, and the context that they work from."""

    context: Callable[[Sources, str, Runner, Setting], C]
    kinds: Sequence[Callable[[C], Iterable[Finding]]]

    def report(self, sources: Sources, path: str, runner: Runner, setting: Setting) -> Report:
        return self.context(sources, path, runner, setting).report(self.kinds)


def distance(origin: str, path: str) -> tuple[int, int]:
    """How many folders up from one file, and then down, another is."""
    own, other = origin.split("/")[:-1], path.split("/")[:-1]
    shared = 0
    while shared < min(len(own), len(other)) and own[shared] == other[shared]:
        shared += 1
    return len(own) - shared, len(other) - shared
