"""An inverted index, to find what is worth anti-unifying. It reads the rarest features first."""

from collections.abc import Callable, Collection, Hashable
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class Index(Generic[T]):
    """One thread may change it while others read."""

    def __init__(self, scanned: int) -> None:
        """A query stops gathering candidates once it has `scanned` of them."""
        self._scanned = scanned
        self._numbers = count()
        self._items: dict[int, tuple[T, Collection[Hashable]]] = {}
        self._postings: dict[Hashable, list[int]] = {}

    def add(self, item: T, features: Collection[Hashable]) -> int:
        """The features must be distinct. Gives the number by which to remove the item."""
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
        """The items that are most alike, with the share of their features that are common."""
        lists = [numbers for feature in wanted if (numbers := self._postings.get(feature))]
        candidates: set[int] = set()
        for numbers in sorted(lists, key=lambda numbers: (len(numbers), numbers)):
            if len(candidates) >= self._scanned:
                break
            candidates.update(numbers[: self._scanned])
        scored = []
        for number in candidates:
            if (known := self._items.get(number)) and fits(known[0]):
                item, features = known
                common = len(wanted.intersection(features))
                scored.append((-common / (len(wanted) + len(features) - common), number, item))
        return [(-score, item) for score, _, item in sorted(scored)[:most]]
