"""Finds maps and filters. The outputs give examples for the body, item by item (as in λ²).

    f([3, 1]) = [9, 1]      is as long as its input, so it may be a map with 3 -> 9 and 1 -> 1
    f([3, 8, 5]) = [3, 5]   is a part of its input, so it may be a filter with 3 -> True, 8 -> False

The body is then a smaller task. Loops whose items the outputs do not show are in `reductions.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Expression, Values
from refold.synthesis.search.loops.endings import Endings
from refold.synthesis.search.loops.filtered_maps import filtered_maps
from refold.synthesis.search.loops.items import Items
from refold.synthesis.search.loops.keys import by_keys
from refold.synthesis.search.loops.pieces import joined_pieces
from refold.synthesis.search.loops.reductions import reductions
from refold.synthesis.search.loops.simple_loops import simple_loops
from refold.synthesis.search.loops.sources import Source, sources, without_reorderings
from refold.synthesis.search.prices import discounted
from refold.synthesis.search.subgoals import Solver
from refold.synthesis.task_types import are_alike
from refold.terms.frozen import Value
from refold.terms.types import BOOL, STR, Type

_LEAST_LOOP_COST = 6
"""Of all but its source."""

_LEAST_EFFORT = 40
_BODIES = 6
_LEAST_STEPS, _STEPS_FOR_AN_EFFORT = 6_000, 40
_SOURCES_FOR_KEYS = 2
_SOURCES_FOR_SIMPLE_LOOPS = 3
_RANK_FOR_SIMPLE_LOOPS = 9
_EFFORT_FOR_SIMPLE_LOOPS = 150


class Loops:
    def __init__(self, bank: Bank, solver_for: Callable[[Bank], Solver], endings: Endings) -> None:
        self._bank, self._solver_for, self._endings = bank, solver_for, endings
        self._items: dict[tuple[Values, Type, bool], Items] = {}
        self._sources: dict[int, list[Source]] = {}
        """By the size of the bank."""

    def simplest(self) -> Iterator[tuple[Type, Expression]]:
        """For the bank to build on."""
        lists = without_reorderings(sources(self._bank), self._bank.shown)
        for source in islice(lists, _SOURCES_FOR_SIMPLE_LOOPS):
            if source.rank > _RANK_FOR_SIMPLE_LOOPS:
                return
            items = self._over(source, sees_around=True)
            items.bank.grow(_EFFORT_FOR_SIMPLE_LOOPS)
            yield from simple_loops(items)

    def shown(
        self, type_: Type, outputs: Values, effort: int, is_quick: bool
    ) -> Iterator[Expression]:
        """Maps and filters. A quick look at each list should come before a long one at any."""
        if type_.head != "List" or not any(outputs):
            return
        for items, share, kept in self._filters(type_.args[0], outputs, effort):
            for test in _bodies(items, BOOL, kept, share, is_quick):
                yield items.loop(test, None)
        for items, share in self._maps(outputs, effort):
            for change in _bodies(items, type_.args[0], outputs, share, is_quick):
                yield items.loop(None, change)

    def _lists(self) -> list[Source]:
        if self._bank.size not in self._sources:
            self._sources = {self._bank.size: sources(self._bank)}
        return self._sources[self._bank.size]

    def _maps(self, outputs: Values, effort: int) -> Iterator[tuple[Items, int]]:
        lengths = list(map(len, outputs))
        as_long = []
        for source in self._lists():
            values = source.expression.values[: len(outputs)]
            if list(map(len, values)) == lengths and values != outputs:
                as_long.append(source)
        return self._inside(as_long, effort)

    def _filters(
        self, item: Type, outputs: Values, effort: int
    ) -> Iterator[tuple[Items, int, list[list[bool]]]]:
        """With the items that are kept."""
        holding = (
            source
            for source in self._lists()
            if are_alike(item, source.item) and _kept(source.expression.values, outputs)
        )
        for items, share in self._inside(holding, effort):
            kept = _kept(items.source.values, outputs) or []
            if not all(map(all, kept)):
                yield items, share, kept

    def reduced(self, type_: Type, outputs: Values, effort: int) -> Iterator[Expression]:
        """Loops whose items the outputs do not show."""
        lists = without_reorderings(self._lists(), len(outputs))
        different = list(islice(lists, _breadth(effort)))
        for items, share in self._inside(different, effort):
            yield from reductions(items, self._endings, type_, outputs, share)
            if type_ is STR or type_.head == "List":
                yield from joined_pieces(items, type_, outputs)
            if type_.head == "List" and None not in outputs:
                yield from filtered_maps(items, type_.args[0], outputs)
        for items, share in self._inside(different[:_SOURCES_FOR_KEYS], effort):
            yield from by_keys(items, type_, outputs, share)

    def _inside(self, lists: Iterable[Source], effort: int) -> Iterator[tuple[Items, int]]:
        """For each list, a body that sees only the item, and one that sees all variables.

        Each comes with its share of the effort. That is less for a less likely list, and for the
        body that is less likely: a variable that the list does not use is there to be used.
        """
        every = (1 << len(self._bank.variables)) - 1
        for position, source in enumerate(islice(lists, _breadth(effort))):
            behind = source.rank - self._lists()[0].rank
            share = discounted(effort, behind if position else behind // 2)
            if share < _LEAST_EFFORT and position:
                return
            uses_all = source.expression.uses == every
            for sees_around, own in (not uses_all, share), (uses_all, share // 3):
                if self._bank.affords(source.expression.cost + _LEAST_LOOP_COST):
                    yield self._over(source, sees_around), own

    def _over(self, source: Source, sees_around: bool) -> Items:
        key = source.expression.values, source.item, sees_around
        if key not in self._items:
            self._items[key] = Items(source, self._bank, sees_around, self._solver_for)
        return self._items[key]


def _bodies(
    items: Items, type_: Type, outputs: Sequence[Sequence[Value]], effort: int, is_quick: bool
) -> list[Expression]:
    """Expressions that give each item its output."""
    wanted, found = items.by_row(outputs), []
    if not wanted:
        return []
    with items.bank.budget.at_most(_LEAST_STEPS + _STEPS_FOR_AN_EFFORT * effort):
        if is_quick:
            found = items.solver(effort // 3).explain(type_, wanted, 1)
        else:
            solver = items.solver(effort)
            found = solver.explain(type_, wanted, 2, is_whole=True)
            found = found or solver.with_cases(type_, wanted)
    return found[:_BODIES]


def _kept(lists: Values, outputs: Values) -> list[list[bool]] | None:
    """Which items a filter keeps. None unless each output is what is left of its list."""
    flags = []
    for items, output in zip(lists, outputs, strict=False):
        matched, own = 0, []
        for item in items:
            is_kept = matched < len(output) and output[matched] == item
            own.append(is_kept)
            if is_kept:
                matched += 1
        if matched < len(output):
            return None
        flags.append(own)
    return flags


def _breadth(effort: int) -> int:
    """How many sources to try."""
    return max(2, int(effort**0.5) // 10 + 1)
