"""Maps and filters. The outputs give examples for the hole of each, item by item (as in λ²)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING

from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.expressions import FAILED, Expression, Loop, Values, combine
from refold.synthesis.search.reductions import by_keys, keyed, reductions
from refold.synthesis.search.sorts import Sort, Value
from refold.synthesis.search.views import Source, sources, views
from refold.terms.program import claim, fresh
from refold.terms.term import App, Op, Var
from refold.terms.walk import variables
from refold.types.inference import BOOL, INT, STR

if TYPE_CHECKING:
    from refold.synthesis.search.deduction import Deducer

_LOOP_COST = 2
_ROWS_FOR_FULL_EFFORT = 12
_KEYED_SOURCES = 2
_WORTH_VIEWS = 1_000
"""The effort from which reductions are tried on every view."""


class Items:
    """A row for each item of a source, with or without the variables around the loop."""

    def __init__(
        self, source: Source, outer: Bank, in_context: bool, make: Callable[[Bank], Deducer]
    ) -> None:
        self.source, self.sort = source
        sort = self.sort
        lists = [() if value is FAILED or value is None else value for value in self.source.values]
        rows: dict[tuple[Value, ...], int] = {}
        self.groups: list[list[int]] = []
        shown = 0
        for row, items in enumerate(lists[: outer.shown + 2]):
            keys = [(item, i, row) if in_context else (item,) for i, item in enumerate(items)]
            numbers = [rows.setdefault(key, len(rows)) for key in keys]
            if row < outer.shown:
                self.groups.append(numbers)
                shown = len(rows)
        self.longest_first = sorted(range(outer.shown), key=lambda row: -len(self.groups[row]))
        taken = {v.name for v in variables(*(variable.term for variable in outer.variables))}
        own = list(_item_variables(sort, tuple(key[0] for key in rows), taken))
        self.pattern = (
            App(Op.TUPLE, tuple(v.term for v in own)) if sort.head == "Tuple" else own[0].term
        )
        self.index = Var(fresh("ijk", taken))
        if in_context:
            own += [
                Variable(v.term, v.sort, tuple(v.values[key[2]] for key in rows), v.cost)
                for v in outer.variables
            ]
            own.append(Variable(self.index, INT, tuple(key[1] for key in rows), 2))
        bank = Bank(outer.vocabulary, own, len(rows), shown, outer.budget)
        bank.overhead = outer.overhead + self.source.cost + _LOOP_COST
        if sort in (INT, BOOL):  # what is done to a number seldom goes through much of a list
            bank.longest_bulky = 4
        self.deducer, self._make = make(bank), make
        self._among: dict[tuple[int, ...], Deducer] = {}

    def among(self, rows: tuple[int, ...], effort: int) -> Deducer:
        """For these rows alone, such as those that a filter keeps."""
        if rows not in self._among:
            whole = self.deducer.bank
            own = [replace(v, values=tuple(v.values[row] for row in rows)) for v in whole.variables]
            bank = Bank(whole.vocabulary, own, len(rows), len(rows), whole.budget)
            self._among[rows] = self._make(bank)
        self._among[rows].grow(effort)
        return self._among[rows]

    def ready(self, effort: int) -> Deducer:
        self.deducer.grow(
            effort * _ROWS_FOR_FULL_EFFORT // max(_ROWS_FOR_FULL_EFFORT, self.deducer.bank.rows)
        )
        return self.deducer

    def wanted(self, outputs: Sequence[Sequence[Value]]) -> Values | None:
        """The output for each row, unless equal rows would need different ones."""
        found: dict[int, Value] = {}
        for group, output in zip(self.groups, outputs, strict=True):
            if any(
                found.setdefault(row, value) != value
                for row, value in zip(group, output, strict=True)
            ):
                return None
        return tuple(found[row] for row in range(len(found)))

    def loop(
        self, test: Expression | None, change: Expression | None, stops: bool = False
    ) -> Expression:
        cost = _LOOP_COST + stops + sum(part.cost for part in (test, change) if part)
        return combine(Loop(self.pattern, self.index, test, change, stops), cost, self.source)


class Loops:
    def __init__(self, bank: Bank, make: Callable[[Bank], Deducer]) -> None:
        self._bank, self._make = bank, make
        self._items: dict[tuple[Values, Sort, bool], Items] = {}

    def explain(self, sort: Sort, outputs: Values, effort: int, depth: int) -> Iterator[Expression]:
        lists, breadth = sources(self._bank, effort), _breadth(effort)
        if sort.head == "List" and any(outputs):
            item, lengths = sort.args[0], list(map(len, outputs))

            def is_as_long(source: Source) -> bool:
                return list(map(len, source[0].values[: len(outputs)])) == lengths

            as_long = [*filter(is_as_long, lists)][:breadth], filter(is_as_long, self._views)
            for source in chain(*as_long):
                if source[1] is item and source[0].values[: len(outputs)] == outputs:
                    yield source[0]
                    continue
                for items in self._each([source]):
                    changes = self._solve(items, item, outputs, effort, depth)
                    yield from (items.loop(None, change) for change in changes)
            holding = (
                s for s in (*lists, *self._views) if s[1] is item and _kept(s[0].values, outputs)
            )
            for items in self._each(islice(holding, breadth)):
                kept = _kept(items.source.values, outputs) or []
                tests = self._solve(items, BOOL, kept, effort, depth)
                yield from (items.loop(test, None) for test in tests)
        if depth > 1:
            yield from self._reduced(lists, sort, outputs, effort)

    def optional(self, sort: Sort, outputs: Values, effort: int) -> Iterator[Expression]:
        """For outputs of which some are None."""
        for items in self._each(sources(self._bank, effort)[:1] if sort in (INT, STR) else ()):
            yield from islice(reductions(items, sort, outputs, effort), 4)

    def _reduced(
        self, lists: list[Source], sort: Sort, outputs: Values, effort: int
    ) -> Iterator[Expression]:
        for items in self._each(lists[: _breadth(effort)]):
            yield from islice(reductions(items, sort, outputs, effort), 4)
        for items in self._each(self._views if effort > _WORTH_VIEWS else (), in_context=False):
            yield from islice(reductions(items, sort, outputs, effort // 3), 2)
        chosen_from = (s for s in lists if any(keyed(sort, s[1], s[0].values, outputs)))
        for items in self._each(islice(chosen_from, _KEYED_SOURCES)):
            yield from by_keys(items, sort, outputs, effort)

    @cached_property
    def _views(self) -> list[Source]:
        return views(self._bank)

    def _solve(
        self, items: Items, sort: Sort, outputs: Sequence[Sequence[Value]], effort: int, depth: int
    ) -> list[Expression]:
        wanted = items.wanted(outputs)
        if not wanted:
            return []
        deducer = items.ready(effort if depth > 1 else effort // 4)
        found = deducer.explain(sort, wanted, min(2, depth), is_whole=depth > 1)[:2]
        return found or (deducer.with_cases(sort, wanted)[:1] if depth > 1 else [])

    def _each(self, sources: Iterable[Source], in_context: bool = True) -> Iterator[Items]:
        for source in (s for s in sources if self._bank.affords(s[0].cost + _LOOP_COST + 1)):
            for sees_around in dict.fromkeys([False, in_context]):
                key = source[0].values, source[1], sees_around
                if key not in self._items:
                    self._items[key] = Items(source, self._bank, sees_around, self._make)
                if self._items[key].deducer.bank.shown:
                    yield self._items[key]


def _item_variables(sort: Sort, items: Values, taken: set[str]) -> Iterator[Variable]:
    is_tuple = sort.head == "Tuple"
    for i, part in enumerate(sort.args if is_tuple else [sort]):
        name = claim(["row", "items"] if part.head == "List" else "xyzw", taken)
        yield Variable(Var(name), part, tuple(item[i] for item in items) if is_tuple else items)


def _kept(lists: Values, outputs: Values) -> list[list[bool]] | None:
    """Which items a filter keeps, if the outputs are what is left of the lists."""
    flags = []
    for items, output in zip(lists, outputs, strict=False):
        position, own = 0, []
        for item in items:
            own.append(position < len(output) and output[position] == item)
            position += own[-1]
        if position < len(output):
            return None
        flags.append(own)
    return flags


def _breadth(effort: int) -> int:
    """How many sources to try."""
    return 1 if effort < 1_000 else 4 if effort < 30_000 else 6
