"""Finds the definitions that are alike enough to be worth a common scheme.

`fac` and `nsum` are: they have the same test and recursive call, and differ in a constant and an
operator. Each definition is compared only with the few that the memory retrieves for it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cachetools import LRUCache

from refold.budget import Budget
from refold.synthesis.analogy.comparison import Comparison, compare, instance
from refold.synthesis.analogy.memory import Entry, Memory, features_of
from refold.terms.program import Definition, Program

CANDIDATES = 3
_SHARED_IF_RECURSIVE = 6
_SHARED_OTHERWISE = 12

# A file is compared again after each edit, and all but one of its pairs are as they were.
_JUDGED: LRUCache[tuple[Definition, Definition, Program], Comparison | None] = LRUCache(8_192)


@dataclass(frozen=True)
class LookAlike:
    """A definition and its closest partner. The comparison has the earlier one on the left.

    Files are in the order of their paths, so that the common scheme is the same from either.
    """

    entry: Entry
    other: Entry
    comparison: Comparison

    @property
    def in_order(self) -> tuple[Entry, Entry]:
        """The left one and the right one."""
        is_left = self.entry.definition == self.comparison.forms[0].definition
        return (self.entry, self.other) if is_left else (self.other, self.entry)


def look_alikes(
    entries: Mapping[Entry, Sequence[Entry]], program: Program, budget: Budget
) -> list[LookAlike]:
    """The closest partner of each key of `entries`, where it has one.

    That is another key, or one of the candidates from other files that the key maps to.
    """
    memory = Memory(entries)
    order = {entry: position for position, entry in enumerate(entries)}
    found = []
    for entry in memory.entries:
        near = [
            other for _, other in memory.retrieve(features_of(entry.definition), CANDIDATES + 1)
        ]
        pairs = []
        for other in (*near, *entries[entry]):
            if other == entry:
                continue
            left, right = sorted([entry, other], key=lambda one: (one.path, order.get(one, 0)))
            if comparison := _judge(left.definition, right.definition, program, budget):
                pairs.append(LookAlike(entry, other, comparison))
        if pairs:
            found.append(min(pairs, key=lambda pair: pair.comparison.best.cost))
    return found


def _judge(
    left: Definition, right: Definition, program: Program, budget: Budget
) -> Comparison | None:
    """The comparison of two definitions, if they are worth a common scheme."""
    if (left, right, program) not in _JUDGED:
        comparison = compare(left, right, program, budget)
        worthwhile = comparison and _is_worthwhile(comparison, program, budget)
        _JUDGED[left, right, program] = comparison if worthwhile else None
    return _JUDGED[left, right, program]


def _is_worthwhile(comparison: Comparison, program: Program, budget: Budget) -> bool:
    """Whether enough is shared, and neither is already the abstract scheme of the other."""
    left, right = comparison.forms
    least = _SHARED_IF_RECURSIVE if left.is_recursive and right.is_recursive else _SHARED_OTHERWISE
    if not comparison.is_close or comparison.shared < least:
        return False
    return not any(
        len(a.fixed) > len(b.fixed) and instance(a.definition, b.definition, program, budget)
        for a, b in ((left, right), (right, left))
    )
