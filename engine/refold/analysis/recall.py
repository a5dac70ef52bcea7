"""The memory that a document can draw on: its own definitions, other files', and bundled ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice

from refold.analysis.inquiry import Inquiry
from refold.jobs import Job, R
from refold.languages.rps.module import file_of
from refold.synthesis.analogy.memory import Entry, Features, Memory
from refold.synthesis.task import Choice
from refold.terms.program import Definition

BUNDLED = "<bundled>"
"""The path of the schemes that come with Refold."""

_SOURCES = 14
_BUNDLED_SOURCES = 3


def entries_of(path: str, text: str) -> list[Entry]:
    """The entries that a `.rps` file adds to the memory: its definitions that are not broken."""
    file = file_of(path, text)
    broken = set(file.broken("def"))
    return [Entry(d, path, path == BUNDLED) for d in file.definitions if d.name not in broken]


@cache
def bundled_schemes() -> Memory:
    text = files("refold.library").joinpath("schemes.rps").read_text(encoding="utf-8")
    return Memory(entries_of(BUNDLED, text))


@dataclass(frozen=True)
class DocumentResources:
    """The `Resources` of the pipeline, for the functions of one document."""

    inquiry: Inquiry

    @property
    def methods(self) -> frozenset[str]:
        return self.inquiry.setting.methods

    def ask(self, job: Job[R]) -> R | None:
        return self.inquiry.ask(job)

    def earlier(self, name: str) -> Choice | None:
        return self.inquiry.setting.earlier.get(name)

    def recall(self, cues: Sequence[Features], name: str, bundled: bool) -> tuple[Entry, ...]:
        """The entries that are most like the cues. Among equals, the file's own come first."""
        memory = self.inquiry.setting.memory
        if memory is None or not cues:
            return ()
        own, others = indexed(self.inquiry.entries), memory()
        found = []
        for cue in cues:
            found += [
                pair for pair in own.sources(cue, _SOURCES) if pair[1].definition.name != name
            ]
            found += others.sources(cue, _SOURCES, skip=self.inquiry.path)
        ranked = dict.fromkeys(entry for _, entry in sorted(found, key=lambda pair: -pair[0]))
        general = bundled_schemes().retrieve(cues[0], _BUNDLED_SOURCES) if bundled else []
        return *list(ranked)[:_SOURCES], *(entry for _, entry in general)

    def abstract_schemes(self) -> tuple[Definition, ...]:
        """The schemes to search within: the bundled ones, and those that the user has kept."""
        kept: list[Entry] = []
        if memory := self.inquiry.setting.memory:
            others = (entry for entry in memory().abstract if entry.path != self.inquiry.path)
            kept = [*indexed(self.inquiry.entries).abstract, *islice(others, _SOURCES)][:_SOURCES]
        return tuple(entry.definition for entry in (*bundled_schemes().entries, *kept))


indexed = lru_cache(maxsize=8)(Memory)
