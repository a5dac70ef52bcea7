"""Finds maps and filters. The outputs give examples for the body, item by item (as in λ²).

    f([3, 1]) = [9, 1]      is as long as its input, so it may be a map with 3 -> 9 and 1 -> 1
    f([3, 8, 5]) = [3, 5]   is a part of its input, so it may be a filter with 3 -> True, 8 -> False

The body is then a smaller task. Loops whose items the outputs do not show are in `reductions.py`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from refold.synthesis.search.bank import Bank
from refold.synthesis.search.expressions import Expression, Values
from refold.synthesis.search.items import LOOP_COST, Items, Solver
from refold.synthesis.search.keys import by_keys, ways_by_keys
from refold.synthesis.search.reductions import reductions
from refold.synthesis.search.sources import Source, sources, views
from refold.terms.frozen import Value
from refold.terms.types import BOOL, NUMBERS, STR, Type

_SOURCES_FOR_KEYS = 2
_EFFORT_FOR_VIEWS = 1_000
"""The effort from which reductions are tried on every view."""


class Loops:
    def __init__(self, bank: Bank, solver_for: Callable[[Bank], Solver]) -> None:
        self._bank, self._solver_for = bank, solver_for
        self._items: dict[tuple[Values, Type, bool], Items] = {}

    def explain(
        self, type_: Type, outputs: Values, effort: int, depth: int
    ) -> Iterator[Expression]:
        """Loops that give the outputs. With a `depth` of 1, only the quickest are tried."""
        lists = sources(self._bank, effort)
        if type_.head == "List" and any(outputs):
            yield from self._maps(lists, type_.args[0], outputs, effort, depth)
            yield from self._filters(lists, type_.args[0], outputs, effort, depth)
        if depth > 1:
            yield from self._reductions(lists, type_, outputs, effort)

    def optional(self, type_: Type, outputs: Values, effort: int) -> Iterator[Expression]:
        """For outputs of which some are None, as when nothing passes a filter."""
        if type_ is STR or type_ in NUMBERS:
            for items in self._inside(sources(self._bank, effort)[:1]):
                yield from islice(reductions(items, type_, outputs, effort), 4)

    def _maps(
        self, lists: list[Source], item: Type, outputs: Values, effort: int, depth: int
    ) -> Iterator[Expression]:
        lengths = list(map(len, outputs))

        def is_as_long(source: Source) -> bool:
            return list(map(len, source.expression.values[: len(outputs)])) == lengths

        as_long = islice(filter(is_as_long, lists), _breadth(effort))
        for source in chain(as_long, filter(is_as_long, self._views)):
            if source.item is item and source.expression.values[: len(outputs)] == outputs:
                yield source.expression
                continue
            for items in self._inside([source]):
                for change in _bodies(items, item, outputs, effort, depth):
                    yield items.loop(None, change)

    def _filters(
        self, lists: list[Source], item: Type, outputs: Values, effort: int, depth: int
    ) -> Iterator[Expression]:
        holding = (
            source
            for source in (*lists, *self._views)
            if source.item is item and _kept(source.expression.values, outputs)
        )
        for items in self._inside(islice(holding, _breadth(effort))):
            kept = _kept(items.source.values, outputs) or []
            for test in _bodies(items, BOOL, kept, effort, depth):
                yield items.loop(test, None)

    def _reductions(
        self, lists: list[Source], type_: Type, outputs: Values, effort: int
    ) -> Iterator[Expression]:
        for items in self._inside(lists[: _breadth(effort)]):
            yield from islice(reductions(items, type_, outputs, effort), 4)
        if effort > _EFFORT_FOR_VIEWS:
            for items in self._inside(self._views, may_see_around=False):
                yield from islice(reductions(items, type_, outputs, effort // 3), 2)
        chosen_from = (source for source in lists if any(ways_by_keys(source, type_, outputs)))
        for items in self._inside(islice(chosen_from, _SOURCES_FOR_KEYS)):
            yield from by_keys(items, type_, outputs, effort)

    @cached_property
    def _views(self) -> list[Source]:
        return views(self._bank)

    def _inside(self, lists: Iterable[Source], may_see_around: bool = True) -> Iterator[Items]:
        """For each list, a body that sees only the item, and then one that sees all variables."""
        for source in lists:
            if not self._bank.affords(source.expression.cost + LOOP_COST + 1):
                continue
            for sees_around in [False, True] if may_see_around else [False]:
                key = source.expression.values, source.item, sees_around
                if key not in self._items:
                    self._items[key] = Items(source, self._bank, sees_around, self._solver_for)
                if self._items[key].bank.shown:
                    yield self._items[key]


def _bodies(
    items: Items, type_: Type, outputs: Sequence[Sequence[Value]], effort: int, depth: int
) -> list[Expression]:
    """Expressions that give each item its output."""
    wanted = items.by_row(outputs)
    if not wanted:
        return []
    if depth <= 1:
        return items.solver(effort // 4).explain(type_, wanted, depth)[:2]
    solver = items.solver(effort)
    return (
        solver.explain(type_, wanted, 2, is_whole=True)[:2] or solver.with_cases(type_, wanted)[:1]
    )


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
    if effort < 1_000:
        return 1
    return 4 if effort < 30_000 else 6
