"""An inverted index, to find what is worth anti-unifying.

An item with the features {a, b, c} has a likeness of 2/4 to the query {b, c, d}: the features that
both have, over those that either has. A query gathers candidates by its rarest features first.
"""

from collections.abc import Callable, Collection, Hashable
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class Index(Generic[T]):
    """Items, found by their features. One thread may change the index while others read."""

    def __init__(self, scanned: int) -> None:
        """A query stops gathering candidates once it has `scanned` of them."""
        self._scanned = scanned
        self._numbers = count()
        self._items: dict[int, tuple[T, Collection[Hashable]]] = {}
        self._postings: dict[Hashable, list[int]] = {}

    def add(self, item: T, features: Collection[Hashable]) -> int:
        """Add an item with distinct features, and return the number by which to remove it."""
        number = next(self._numbers)
        self._items[number] = item, features
        for feature in features:
            self._postings.setdefault(feature, []).append(number)
        return number

    def remove(self, number: int) -> None:
        for feature in self._items.pop(number)[1]:
            self._postings[feature].remove(number)
            if not self._postings[feature]:
                del self._postings[feature]

    def having(self, feature: Hashable) -> list[T]:
        return [self._items[number][0] for number in self._postings.get(feature, ())]

    def nearest(
        self, wanted: frozenset[Hashable], most: int, fits: Callable[[T], bool]
    ) -> list[tuple[float, T]]:
        """Up to `most` items that `fits` accepts, each after its likeness, the most alike first."""
        lists = filter(None, map(self._postings.get, wanted))
        candidates: set[int] = set()
        for numbers in sorted(lists, key=lambda numbers: (len(numbers), numbers)):
            if len(candidates) >= self._scanned:
                break
            candidates.update(numbers[: self._scanned])
        scored = []
        for number in candidates:
            known = self._items.get(number)  # another thread may have removed it
            if known and fits(known[0]):
                item, features = known
                common = len(wanted.intersection(features))
                scored.append((-common / (len(wanted) + len(features) - common), number, item))
        return [(-score, item) for score, _, item in sorted(scored)[:most]]
