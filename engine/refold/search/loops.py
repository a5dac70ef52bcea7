"""Maps and filters. The outputs give examples for the hole of each, item by item (as in λ²)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, compress, islice, pairwise
from math import prod
from typing import TYPE_CHECKING

from refold.analogy.second_order import projections
from refold.search.bank import Bank, Variable
from refold.search.expressions import (
    FAILED,
    Component,
    Expression,
    Loop,
    Values,
    attempt,
    combine,
)
from refold.search.sorts import ATOM, Sort, Value, list_of, pair_of
from refold.terms.inference import BOOL, INT, STR
from refold.terms.program import claim, fresh
from refold.terms.term import NIL, NONE, App, Lit, Op, Term, Var, app
from refold.terms.walk import names, variables

if TYPE_CHECKING:
    from refold.search.deduction import Deducer

_LOOP_COST = 2
_MAX_ITEMS = 160
_ROWS_FOR_FULL_EFFORT = 12
A, B = projections(2)

Source = tuple[Expression, Sort]
"""An expression that gives lists, and the sort of their items."""


class _Items:
    """A row for each item of a source, with or without the variables around the loop."""

    def __init__(
        self, source: Source, outer: Bank, in_context: bool, make: Callable[[Bank], Deducer]
    ) -> None:
        self.source, sort = source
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
        self.items = [key[0] for key in rows]
        taken = {v.name for v in variables(*(variable.term for variable in outer.variables))}
        own = list(_item_variables(sort, tuple(self.items), taken))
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
        if sort in (INT, BOOL):  # what is done to a number seldom goes through much of a list
            bank.longest_bulky = 4
        self.deducer = make(bank)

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

    def reduces_to(
        self, outputs: Values, hole: Expression, reduce: Callable[..., Value], keeps: bool
    ) -> bool:
        """Whether the hole's values reduce to the outputs, or else the items that it `keeps`."""
        for group, output in zip(self.groups, outputs, strict=True):
            column = [hole.values[row] for row in group]
            chosen = compress((self.items[row] for row in group), column) if keeps else column
            if (hole.partial and FAILED in column) or attempt(reduce, chosen) != output:
                return False
        return True

    def loop(self, test: Expression | None, change: Expression | None) -> Expression:
        cost = _LOOP_COST + sum(part.cost for part in (test, change) if part)
        return combine(Loop(self.pattern, self.index, test, change), cost, self.source)


class Loops:
    def __init__(self, bank: Bank, make: Callable[[Bank], Deducer]) -> None:
        self._bank, self._make = bank, make
        self._items: dict[tuple[Values, Sort, bool], _Items] = {}

    def explain(self, sort: Sort, outputs: Values, effort: int, depth: int) -> Iterator[Expression]:
        sources = self._sources(effort)
        if sort.head == "List" and any(outputs):
            item, lengths = sort.args[0], list(map(len, outputs))
            as_long = (
                s for s in sources if [len(v) for v in s[0].values[: len(outputs)]] == lengths
            )
            for items in self._each(islice(as_long, _breadth(effort))):
                yield from (
                    items.loop(None, e) for e in self._solve(items, item, outputs, effort, depth)
                )
            holding = (s for s in sources if s[1] is item and _kept(s[0].values, outputs))
            for items in self._each(islice(holding, _breadth(effort))):
                kept = _kept(items.source.values, outputs) or []
                yield from (
                    items.loop(e, None) for e in self._solve(items, BOOL, kept, effort, depth)
                )
        if depth > 1:
            for items in self._each(sources[: _breadth(effort)]):
                yield from islice(_reductions(items, sort, outputs, effort), 4)

    def _solve(
        self, items: _Items, sort: Sort, outputs: Sequence[Sequence[Value]], effort: int, depth: int
    ) -> list[Expression]:
        wanted = items.wanted(outputs)
        if not wanted:
            return []
        deducer = items.ready(effort if depth > 1 else effort // 4)
        found = deducer.explain(sort, wanted, min(2, depth), is_whole=depth > 1)[:2]
        return found or (deducer.with_cases(sort, wanted)[:1] if depth > 1 else [])

    def _each(self, sources: Iterator[Source] | Sequence[Source]) -> Iterator[_Items]:
        for source in sources:
            for in_context in False, True:
                key = source[0].values, source[1], in_context
                if key not in self._items:
                    self._items[key] = _Items(source, self._bank, in_context, self._make)
                if self._items[key].deducer.bank.shown:
                    yield self._items[key]

    def _sources(self, effort: int) -> list[Source]:
        """The cheapest lists, and two of them side by side."""
        bank = self._bank
        lists = [
            (entry, sort.args[0])
            for sort in bank.entries
            if sort.head == "List"
            for entry in bank.of(sort)[: 40 + effort // 50]
            if entry.uses and all(type(v) is tuple for v in entry.values[: bank.shown])
            if sum(map(len, entry.values[: bank.shown])) <= _MAX_ITEMS
            if not isinstance(entry.operation, Component) or not entry.operation.constructs
        ]
        bank.budget.spend(2 * len(lists))
        given = [source for source in lists if source[0].cost == 1 and None not in source[0].values]
        zipped = []
        for i, (a, first) in enumerate(given):
            zipped.append(
                _applied(
                    app("zip", A, app(Op.SLICE, A, Lit(1), NONE, NONE)),
                    lambda xs: tuple(pairwise(xs)),
                    pair_of(first, first),
                    3,
                    a,
                )
            )
            zipped += [
                _applied(
                    app("zip", A, B),
                    lambda xs, ys: tuple(zip(xs, ys, strict=False)),
                    pair_of(first, second),
                    1,
                    a,
                    b,
                )
                for b, second in given[i + 1 :]
            ]
        return sorted(zipped + lists, key=lambda source: source[0].cost)


def _reductions(items: _Items, sort: Sort, outputs: Values, effort: int) -> Iterator[Expression]:
    """Loops whose items the outputs do not show. Each hole in the bank is tried in turn."""
    bank = items.ready(effort // 2).bank
    item = bank.variables[0].sort if isinstance(items.pattern, Var) else None

    def fitting(hole: Sort, reduce: Callable[..., Value], keeps: bool) -> Iterator[Expression]:
        bank.budget.spend(len(entries := bank.of(hole)))
        return islice((e for e in entries if items.reduces_to(outputs, e, reduce, keeps)), 2)

    for template, reduce, takes, cost in _reducers(sort):
        if any(name in bank.vocabulary.shadowed for name in names(template)):
            continue
        outer = Component(template, reduce, (list_of(takes or ATOM),), sort, cost)
        if takes:
            for change in fitting(takes, reduce, keeps=False):
                yield combine(outer, cost, items.loop(None, change))
        if takes in (None, item) and takes is not BOOL:
            for test in fitting(BOOL, reduce, keeps=True):
                yield combine(outer, cost, items.loop(test, None))
    if sort.head == "List":
        yield from _filtered_maps(items, sort.args[0], outputs)


def _filtered_maps(items: _Items, item: Sort, outputs: Values) -> Iterator[Expression]:
    """The lengths tell the test, and then the items tell the change."""
    bank = items.deducer.bank
    lengths, wanted = list(map(len, outputs)), list(chain.from_iterable(outputs))
    tests = (
        e
        for e in bank.of(BOOL)
        if not e.partial and [sum(e.values[r] for r in g) for g in items.groups] == lengths
    )
    bank.budget.spend(len(bank.of(BOOL)) * (1 + bank.rows // 16))
    for test in islice(tests, 2):
        rows = [row for group in items.groups for row in group if test.values[row]]
        changes = (
            e
            for e in bank.of(item)
            if all(e.values[r] == v for r, v in zip(rows, wanted, strict=True))
        )
        yield from (items.loop(test, change) for change in islice(changes, 1))


def _reducers(sort: Sort) -> Iterator[tuple[Term, Callable[..., Value], Sort | None, int]]:
    """How a list can come to this sort: as written, as run, the sort of its items, and its cost."""
    if sort is BOOL:
        yield app("all", A), all, BOOL, 0
        yield app("any", A), any, BOOL, 0
    elif sort is INT:
        yield app("len", A), lambda items: sum(1 for _ in items), None, 1
        yield app("sum", A), sum, INT, 1
        yield app("max", A), max, INT, 2
        yield app("min", A), min, INT, 2
        yield app("prod", A), prod, INT, 2
    elif sort is STR:
        yield app("join", Lit(""), A), "".join, STR, 1
    elif sort.head == "List":
        yield app("sum", A, NIL), lambda lists: tuple(chain.from_iterable(lists)), sort, 3


def _applied(
    template: Term, function: Callable[..., Value], item: Sort, cost: int, *args: Expression
) -> Source:
    expression = combine(Component(template, function, (), list_of(item), cost), cost, *args)
    expression.values = tuple(map(function, *(arg.values for arg in args)))
    return expression, item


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
