"""The Python functions of a workspace, indexed by their features.

Its cards only suggest where to look: comparing every pair would be too slow. It also tells which
names the files mention in ways that an extraction has to respect, and has their pure functions.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from refold.budget import Budget
from refold.jobs import Job, Result
from refold.languages.python.nodes import code_of, is_test, last_line
from refold.languages.python.source import parse
from refold.refactoring.workspace.mentions import Mention, mentions_in
from refold.refactoring.workspace.outline import Outlined, outline
from refold.synthesis.analogy.index import Index

if TYPE_CHECKING:
    from refold.refactoring.workspace.pure import PureFunction

_SCANNED = 40
_SMALLEST = 10
"""The fewest nodes of a function that gets a card. Smaller functions are alike by chance."""
_LINES_TO_SHRINK, _NODES_TO_SHRINK = 5, 20


class Card(NamedTuple):
    """A function's entry in the catalogue."""

    path: str
    name: str
    size: int
    features: tuple[int, ...]
    can_shrink: bool
    """Whether it is long enough to pay for the lines that a common function adds."""


class FileCards(NamedTuple):
    """All that the catalogue knows of one file."""

    functions: list[Card]
    mentions: frozenset[Mention] = frozenset()
    pure: tuple[PureFunction, ...] = ()


class Catalogue:
    """The cards and the mentions of each file."""

    def __init__(self) -> None:
        self._index: Index[Card] = Index(_SCANNED)
        self._numbers: dict[str, dict[Card, int]] = {}
        self._mentions: dict[str, frozenset[Mention]] = {}
        self._files_with: Counter[Mention] = Counter()
        self.pure: dict[str, tuple[PureFunction, ...]] = {}
        """By path. It is replaced and never changed, so another thread may run through it."""

    def put(self, path: str, cards: FileCards) -> bool:
        """Replaces what is known of a file. Returns whether that changed anything."""
        functions_changed = self._put_functions(path, cards.functions)
        pure_changed = cards.pure != self.pure.get(path, ())
        if pure_changed:
            self.pure = self.pure | {path: cards.pure}
        old = self._mentions.pop(path, frozenset())
        if cards.mentions:
            self._mentions[path] = cards.mentions
        self._files_with.update(cards.mentions - old)
        for mention in old - cards.mentions:
            self._files_with[mention] -= 1
            if not self._files_with[mention]:
                del self._files_with[mention]
        return functions_changed or pure_changed or cards.mentions != old

    def has(self, mention: Mention) -> bool:
        return mention in self._files_with

    def _put_functions(self, path: str, cards: Iterable[Card]) -> bool:
        old = self._numbers.pop(path, {})
        new = {
            c: old[c] if c in old else self._index.add(c, c.features) for c in dict.fromkeys(cards)
        }
        for card in old.keys() - new.keys():
            self._index.remove(old[card])
        if new:
            self._numbers[path] = new
        return new != old

    def nearest(
        self, card: Card, most: int, fits: Callable[[Card], bool]
    ) -> list[tuple[float, Card]]:
        """The cards that share most features with a card, each after the share that it has."""
        return self._index.nearest(frozenset(card.features), most, fits)


def cards_of(path: str, functions: Iterable[Outlined]) -> list[Card]:
    """A card for the last function of each name, unless that is very small or very large.

    Tests repeat themselves on purpose, and are left alone.
    """
    last = {outlined.name: outlined for outlined in functions if not is_test(outlined.node)}
    return [
        Card(path, name, outlined.digest.size, outlined.digest.features, _can_shrink(outlined))
        for name, outlined in last.items()
        if outlined.digest.size >= _SMALLEST and not outlined.digest.is_too_large
    ]


def _can_shrink(outlined: Outlined) -> bool:
    lines = last_line(outlined.node) - code_of(outlined.node)[0].lineno + 1
    return lines >= _LINES_TO_SHRINK and outlined.digest.size >= _NODES_TO_SHRINK


@dataclass(frozen=True)
class Catalogued(Result):
    cards: tuple[tuple[str, FileCards], ...] = ()


@dataclass(frozen=True)
class Cataloguing(Job[Catalogued]):
    """The job that makes the cards of some files."""

    EMPTY = Catalogued()
    texts: tuple[tuple[str, str], ...]
    """The path and the text of each file."""

    @property
    def title(self) -> str:
        return "Indexing functions"

    def _run(self, budget: Budget) -> Catalogued:
        from refold.refactoring.workspace.pure import pure_functions  # slow to import

        cards = []
        for path, text in self.texts:
            source = parse(text)
            functions, pure = cards_of(path, outline(source)), pure_functions(path, source.tree)
            cards.append((path, FileCards(functions, mentions_in(text), pure)))
        return Catalogued(tuple(cards))
