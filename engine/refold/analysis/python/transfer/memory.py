"""The pure functions of the workspace.

The editor has them all in its catalogue. A command has to parse files for them, so it takes those
whose functions have names like the stub's, and then the nearest, as far as there is room.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from refold.analysis.python.document import Document
from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.latest import latest
from refold.languages.python.reading.importers import is_for_tests
from refold.languages.python.source import parse
from refold.refactoring.workspace.pure import PureFunction, pure_functions
from refold.synthesis.words.stems import stems

_CHARACTERS_KEPT = 3_000_000
_TOP_LEVEL_FUNCTION = re.compile(r"\ndef (\w+)")


@dataclass(frozen=True)
class Listed(Result):
    functions: tuple[PureFunction, ...] = ()


@dataclass(frozen=True)
class Listing(Job[Listed]):
    """The job that finds the pure functions of some files."""

    EMPTY = Listed()
    texts: tuple[tuple[str, str], ...]

    @property
    def title(self) -> str:
        return "Indexing functions"

    def _run(self, budget: Budget) -> Listed:
        return Listed(tuple(one for file in self.texts for one in _functions_in(*file)))


def remembered(
    context: Document, weight_of: Callable[[str], float], room: int
) -> Iterable[PureFunction]:
    """As far as they are known yet. `weight_of` says how much a word suggests the stub.

    `room` is the characters to parse for their names, and as many again for their nearness.
    """
    if context.setting.functions:
        return (one for own in context.setting.functions().pure.values() for one in own)
    paths = (path for path in context.others(".py") if not is_for_tests(path))
    texts = {path: context.read(path) or "" for path in paths}
    weights = {path: max(map(weight_of, _words(text)), default=0) for path, text in texts.items()}
    suggestive = sorted(filter(weights.get, texts), key=lambda path: -weights[path])
    chosen = {context.path: context.text}
    for order in suggestive, texts:
        chosen.update(_within(room, ((p, texts[p]) for p in order if p not in chosen)))
    listed = context.ask(Listing(tuple(chosen.items())))
    return listed.functions if listed else ()


@latest(_CHARACTERS_KEPT)
def _functions_in(path: str, text: str) -> tuple[PureFunction, ...]:
    return pure_functions(path, parse(text).tree)


def _words(text: str) -> list[str]:
    """Those in the names of a file's functions."""
    return stems(" ".join(_TOP_LEVEL_FUNCTION.findall("\n" + text.removeprefix("\ufeff"))))


def _within(room: int, files: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    for path, text in files:
        if len(text) <= room:
            room -= len(text)
            yield path, text
