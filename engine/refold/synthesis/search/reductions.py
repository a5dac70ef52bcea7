"""Loops whose items the outputs do not show, as in a sum. Each hole in the bank is tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import nsmallest
from itertools import chain, compress, islice, product, takewhile
from math import prod
from operator import add, eq, itemgetter
from typing import TYPE_CHECKING

from refold.primitives import sequences
from refold.synthesis.analogy.second_order import projections
from refold.synthesis.search.expressions import (
    FAILED,
    Component,
    Expression,
    Values,
    attempt,
    combine,
    cost_of,
)
from refold.synthesis.search.sorts import Sort, Value, list_of
from refold.terms.term import NIL, Lit, Op, Term, app
from refold.terms.walk import names
from refold.types.inference import BOOL, INT, STR

if TYPE_CHECKING:
    from refold.synthesis.search.loops import Items

A, B = projections(2)
_DEFAULTS = None, -1, 0
_ENDS = 6
_GUARDS = 24
_CHANGES = 150
_USUAL_CASES = 3
_FOR_CONSTANTS = 100

Reduce = Callable[..., Value]


def reductions(items: Items, sort: Sort, outputs: Values, effort: int) -> Iterator[Expression]:
    bank = items.ready(effort // 2).bank

    def fitting(hole: Sort, result: Callable[[Values, Values], Value]) -> Iterator[Expression]:
        bank.budget.spend(len(entries := bank.of(hole)))
        found = (e for e in entries if e.uses and _gives(items, e.values, result, outputs))
        return islice(found, 2)

    for template, reduce, takes, cost in _reducers(sort, items.sort, outputs):
        if any(name in bank.vocabulary.shadowed for name in names(template)):
            continue
        outer = Component(template, reduce, (), sort, cost)
        for change in fitting(takes, partial(_mapped, reduce)) if takes else ():
            yield combine(outer, cost, items.loop(None, change))
        if takes in (None, items.sort) and takes is not BOOL:
            for test in fitting(BOOL, partial(_filtered, reduce)):
                yield combine(outer, cost, items.loop(test, None))
        if takes is sort and (sort is STR or sort.head == "List") and None not in outputs:
            pieces = chain(
                _in_pieces(items, sort, reduce, outputs), _with_cases(items, sort, reduce, outputs)
            )
            for change in nsmallest(2, pieces, key=cost_of):
                yield combine(outer, cost, items.loop(None, change))
    if sort.head == "List":
        yield from _filtered_maps(items, sort.args[0], outputs)


def _mapped(reduce: Reduce, _: Values, column: Values) -> Value:
    return reduce(column)


def _filtered(reduce: Reduce, items: Values, column: Values) -> Value:
    return reduce(tuple(compress(items, column)))


def by_keys(items: Items, sort: Sort, outputs: Values, effort: int) -> Iterator[Expression]:
    bank = items.ready(effort // 8).bank
    own = (1 << max(1, len(items.pattern.args))) - 1  # the item's variables come first
    for name, choose, keys in keyed(sort, items.sort, items.source.values, outputs):
        entries = [
            entry
            for key in keys
            for entry in bank.of(key)
            if entry.uses & own and entry.operation is not items.pattern
        ]
        bank.budget.spend(len(entries))
        found = (e for e in entries if _gives(items, e.values, choose, outputs))
        for key in islice(found, 0 if name in bank.vocabulary.shadowed else 2):
            outer = Component(app(name, A, B), choose, (), sort)
            yield combine(outer, -items.source.cost, items.source, items.loop(None, key))


def keyed(
    sort: Sort, item: Sort, lists: Values, outputs: Values
) -> Iterator[tuple[str, Reduce, Sequence[Sort]]]:
    """The ways in which some key might pick these outputs from the lists, and the key's sorts."""
    rows = list(zip(lists, outputs, strict=False))
    if sort is item and all(output in own for own, output in rows):
        yield "max_by", sequences.max_by, [INT]
        yield "min_by", sequences.min_by, [INT]
    elif None in outputs:
        return
    elif sort is list_of(item) and all(_same_items(own, output) for own, output in rows):
        yield "sorted_by", lambda *args: tuple(sequences.sorted_by(*args)), [INT, BOOL, STR]
    elif sort.head == "Dict" and sort.args[1] is list_of(item):
        yield "group_by", _grouped, [sort.args[0]]


def _same_items(these: Sequence[Value], those: Sequence[Value]) -> bool:
    return len(these) == len(those) and set(these) == set(those)


def _grouped(items: Values, keys: Values) -> Value:
    return tuple((key, tuple(own)) for key, own in sequences.group_by(items, keys).items())


def _gives(
    items: Items, hole: Values, result: Callable[[Values, Values], Value], outputs: Values
) -> bool:
    """Whether each example's items, with the hole's values for them, give its output."""
    for row in items.longest_first:
        column = tuple([hole[number] for number in items.groups[row]])
        if FAILED in column or attempt(result, items.source.values[row], column) != outputs[row]:
            return False
    return True


def _in_pieces(items: Items, sort: Sort, reduce: Reduce, outputs: Values) -> Iterator[Expression]:
    """Each item gives two pieces. An output starts with the one and ends with the other."""
    bank, plus = items.deducer.bank, items.deducer.bank.vocabulary.find(Op.ADD, sort, sort)
    rows = [(group, output) for group, output in zip(items.groups, outputs, strict=True) if group]
    pieces = [entry for entry in bank.of(sort) if not entry.partial and any(entry.values)]
    bank.budget.spend(2 * len(pieces))
    firsts = (e for e in pieces if all(out[: len(v := e.values[g[0]])] == v for g, out in rows))
    lasts = (
        e
        for e in pieces
        if all(out[len(out) - len(v := e.values[g[-1]]) :] == v for g, out in rows)
    )
    for first, last in product(islice(firsts, _ENDS), islice(lasts, _ENDS)):
        values = tuple(map(add, first.values, last.values))
        if _gives(items, values, partial(_mapped, reduce), outputs):
            yield combine(plus, 1, first, last)


def _with_cases(items: Items, sort: Sort, reduce: Reduce, outputs: Values) -> Iterator[Expression]:
    """Pieces of two kinds are joined, and one kind is simple. A short example shows the way."""
    bank = items.deducer.bank
    pieces = [entry for entry in bank.of(sort)[:_CHANGES] if not entry.partial]
    guards = [entry for entry in bank.of(BOOL) if entry.uses and not entry.partial][:_GUARDS]
    usual = [piece for piece in pieces if piece.uses][:_USUAL_CASES]
    row = items.longest_first[0]
    group, length = items.groups[row], len(outputs[row])
    for guard, flag in product(guards, (True, False)):
        special = [number for number in group if guard.values[number] is flag]
        bank.budget.spend(1 + len(pieces) // 4)
        by_length: dict[int, list[Expression]] = {}
        for piece in pieces if 0 < len(special) < len(group) else ():
            by_length.setdefault(sum(len(piece.values[n]) for n in special), []).append(piece)
        for plain in usual:
            rest = sum(len(plain.values[number]) for number in group if number not in special)
            for piece in by_length.get(length - rest, ()):
                cases = (piece, plain) if flag else (plain, piece)
                rows = zip(guard.values, *(case.values for case in cases), strict=True)
                values = tuple([then if test else otherwise for test, then, otherwise in rows])
                bank.budget.spend(2)
                if _gives(items, values, partial(_mapped, reduce), outputs):
                    yield combine(None, 1, guard, *cases)


def _filtered_maps(items: Items, item: Sort, outputs: Values) -> Iterator[Expression]:
    """The lengths tell the test, and then the items tell the change."""
    bank = items.deducer.bank
    lengths, wanted = list(map(len, outputs)), list(chain.from_iterable(outputs))
    bank.budget.spend(2 * len(bank.of(BOOL)) * (1 + bank.rows // 16))
    for stops, select in (False, filter), (True, takewhile):
        kept = (
            (
                test,
                [row for group in items.groups for row in select(test.values.__getitem__, group)],
            )
            for test in bank.of(BOOL)
            if not test.partial
            if all(
                len([*select(test.values.__getitem__, g)]) == n
                for g, n in zip(items.groups, lengths, strict=True)
            )
        )
        for test, rows in islice(kept, 2):
            changes = (
                e for e in bank.of(item) if all(map(eq, map(e.values.__getitem__, rows), wanted))
            )
            found = list(islice(changes, 1))
            if not found and item is INT and len(rows) > 1:  # its constants may be in no bank
                found = items.among(tuple(rows), _FOR_CONSTANTS).explain(item, tuple(wanted), 1)[:1]
            yield from (items.loop(test, change, stops) for change in found)


def _reducers(
    sort: Sort, item: Sort, outputs: Values
) -> Iterator[tuple[Term, Reduce, Sort | None, int]]:
    """How a list can come to this sort: as written, as run, the sort of its items, and its cost."""
    if sort is BOOL:
        yield app("all", A), all, BOOL, 0
        yield app("any", A), any, BOOL, 0
    elif sort is INT:
        yield app("len", A), len, None, 1
        yield app("sum", A), sum, INT, 1
        yield from _choosing(app("max", A), max, INT, outputs)
        yield from _choosing(app("min", A), min, INT, outputs)
        yield app("prod", A), prod, INT, 2
    elif sort is STR:
        yield app("join", Lit(""), A), "".join, STR, 1
    elif sort.head == "List":
        yield app("sum", A, NIL), lambda lists: tuple(chain.from_iterable(lists)), sort, 2
    if sort is item:
        yield from _choosing(app(Op.INDEX, A, Lit(0)), itemgetter(0), None, outputs)


def _choosing(
    template: Term, choose: Reduce, takes: Sort | None, outputs: Values
) -> Iterator[tuple[Term, Reduce, Sort | None, int]]:
    """An empty list has nothing to choose from, so it may have a value of its own."""
    yield template, choose, takes, 2
    for default in islice((value for value in _DEFAULTS if value in outputs), 1):
        guarded = app(Op.IF, app(Op.EQ, A, NIL), Lit(default), template)
        yield guarded, partial(_or_else, choose, default), takes, 3


def _or_else(choose: Reduce, default: Value, items: Values) -> Value:
    return choose(items) if items else default
