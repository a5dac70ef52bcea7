"""The memory that a document can draw on: its own definitions, other files', and bundled ones."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import islice

from refold.analogy.memory import Entry, Features, Memory
from refold.analysis.inquiry import Inquiry
from refold.languages.rps.module import file_of
from refold.terms.program import Definition

BUNDLED = "<bundled>"
"""The path of the schemes that come with Refold."""

_SOURCES = 14
_BUNDLED_SOURCES = 3


def entries_of(path: str, text: str) -> list[Entry]:
    file = file_of(path, text)
    broken = set(file.broken("def"))
    return [Entry(d, path, path == BUNDLED) for d in file.definitions if d.name not in broken]


@cache
def bundled_schemes() -> Memory:
    text = files("refold.library").joinpath("schemes.rps").read_text(encoding="utf-8")
    return Memory(entries_of(BUNDLED, text))


def recall(
    cues: Sequence[Features], name: str, context: Inquiry, bundled: bool
) -> tuple[Entry, ...]:
    """The entries that are most like any of the cues. Among equals, the file's own come first."""
    if context.setting.memory is None or not cues:
        return ()
    own, others = _indexed(context.entries), context.setting.memory()
    path = context.path
    found = []
    for cue in cues:
        found += [pair for pair in own.retrieve(cue, _SOURCES) if pair[1].definition.name != name]
        found += others.retrieve(cue, _SOURCES, skip=path)
    ranked = dict.fromkeys(entry for _, entry in sorted(found, key=lambda pair: -pair[0]))
    general = bundled_schemes().retrieve(cues[0], _BUNDLED_SOURCES) if bundled else []
    return *list(ranked)[:_SOURCES], *(entry for _, entry in general)


def abstract_schemes(context: Inquiry) -> tuple[Definition, ...]:
    """The recursions that a search tries: the bundled ones, and those that the user has kept."""
    own: list[Entry] = []
    if context.setting.memory is not None:
        path = context.path
        others = (entry for entry in context.setting.memory().abstract if entry.path != path)
        own = [*_indexed(context.entries).abstract, *islice(others, _SOURCES)][:_SOURCES]
    return tuple(entry.definition for entry in (*bundled_schemes().entries, *own))


_indexed = lru_cache(maxsize=8)(Memory)
