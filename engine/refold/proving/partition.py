"""Plain union-find, for the small jobs outside the search."""

from collections.abc import Hashable, Iterable


class Partition:
    """Classes of things that have been joined. Two are in one class if they have one `root`."""

    def __init__(self, pairs: Iterable[tuple[Hashable, Hashable]] = ()) -> None:
        self._parents: dict[Hashable, Hashable] = {}
        self.join(pairs)

    def join(self, pairs: Iterable[tuple[Hashable, Hashable]]) -> None:
        for left, right in pairs:
            if (root := self.root(left)) != (other := self.root(right)):
                self._parents[root] = other

    def root(self, member: Hashable) -> Hashable:
        while member in self._parents:
            member = self._parents[member]
        return member
