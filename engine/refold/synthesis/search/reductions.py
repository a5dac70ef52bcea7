"""Finds loops whose items the outputs do not show, such as a sum.

    f([1, 2, 3]) = 14

says nothing of what becomes of 2. So each expression on an item is tried as the body, with each
primitive that reduces a list: `sum(x * x for x in xs)` fits. Each predicate is tried as a filter.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from heapq import nsmallest
from itertools import chain, compress, islice, product, takewhile
from operator import add, eq

from refold.primitives.primitive import X
from refold.synthesis.search.components import Typing, typings
from refold.synthesis.search.expressions import (
    FAILED,
    Component,
    Expression,
    Values,
    attempt,
    combine,
    cost_of,
)
from refold.synthesis.search.items import Items
from refold.terms.frozen import Value
from refold.terms.term import NIL, Lit, Op, Var, app
from refold.terms.types import BOOL, NUMBERS, STR, Type, list_of

_DEFAULTS = None, -1, 0
"""What a program usually gives when there is nothing to choose from."""

_ENDS = 6
_GUARDS = 24
_PIECES = 150
_USUAL_PIECES = 3
_EFFORT_FOR_CONSTANTS = 100

Reduce = Callable[[Values], Value]


@dataclass(frozen=True)
class _Reducer:
    """A primitive that makes one value of a list."""

    component: Component
    mapped_to: Type | None
    """The type of the body of a map before it. None if a map adds nothing, as before `len`."""


def reductions(items: Items, type_: Type, outputs: Values, effort: int) -> Iterator[Expression]:
    bank = items.solver(effort // 2).bank

    def fitting(body: Type, result: Callable[[Values, Values], Value]) -> Iterator[Expression]:
        entries = bank.of(body)
        bank.budget.spend(len(entries))
        return islice((e for e in entries if e.uses and items.gives(e.values, result, outputs)), 2)

    for reducer in _reducers(type_, items.type_, outputs):
        outer, body = reducer.component, reducer.mapped_to
        if not bank.vocabulary.allows(outer):
            continue
        if body is not None:
            for change in fitting(body, partial(_after_map, outer.function)):
                yield combine(outer, outer.cost, items.loop(None, change))
        if body is None or (body is items.type_ and body is not BOOL):
            for test in fitting(BOOL, partial(_after_filter, outer.function)):
                yield combine(outer, outer.cost, items.loop(test, None))
        joins_pieces = body is type_ and (type_ is STR or type_.head == "List")
        if joins_pieces and None not in outputs:
            changes = chain(
                _two_pieces(items, type_, outer.function, outputs),
                _either_piece(items, type_, outer.function, outputs),
            )
            for change in nsmallest(2, changes, key=cost_of):
                yield combine(outer, outer.cost, items.loop(None, change))
    if type_.head == "List":
        yield from _filtered_maps(items, type_.args[0], outputs)


def _after_map(reduce: Reduce, _items: Values, changed: Values) -> Value:
    return reduce(changed)


def _after_filter(reduce: Reduce, items: Values, verdicts: Values) -> Value:
    return reduce(tuple(compress(items, verdicts)))


def _reducers(gives: Type, item: Type, outputs: Values) -> Iterator[_Reducer]:
    """One that needs an item, such as `max`, is also tried with a default from the outputs."""
    for reducer in _primitive_reducers(gives, item):
        yield reducer
        component = reducer.component
        defaults = [value for value in _DEFAULTS if value in outputs]
        if defaults and attempt(component.function, ()) is FAILED:
            with_default = replace(
                component,
                template=app(Op.IF, app(Op.EQ, X, NIL), Lit(defaults[0]), component.template),
                function=partial(_or_else, component.function, defaults[0]),
                cost=component.cost + 1,
            )
            yield replace(reducer, component=with_default)


@cache
def _primitive_reducers(gives: Type, item: Type) -> list[_Reducer]:
    """Those that follow a map come first, and among them the cheapest."""
    found = filter(None, (_reducer(typing, gives, item) for typing in typings()))
    return sorted(
        found, key=lambda one: (one.component.cost, one.component.template.head is Op.INDEX)
    )


def _reducer(typing: Typing, gives: Type, item: Type) -> _Reducer | None:
    cost = typing.overload.loop_result
    if cost is None:
        return None
    (takes,) = typing.takes
    if isinstance(takes.args[0], Var) and not typing.gives.args:  # it counts items, or picks one
        component = typing.at([takes, typing.gives], [list_of(item), gives], cost)
        return _Reducer(component, None) if component else None
    component = typing.at([typing.gives], [gives], cost)
    return _Reducer(component, component.takes[0].args[0]) if component else None


def _or_else(choose: Reduce, default: Value, items: Values) -> Value:
    return choose(items) if items else default


def _two_pieces(items: Items, type_: Type, join: Reduce, outputs: Values) -> Iterator[Expression]:
    """Bodies `a + b`. An output starts with the first item's `a`, and ends with the last `b`."""
    bank = items.bank
    plus = bank.vocabulary.find(Op.ADD, type_, type_)
    examples = [
        (group, output) for group, output in zip(items.groups, outputs, strict=True) if group
    ]
    pieces = [entry for entry in bank.of(type_) if not entry.partial and any(entry.values)]
    bank.budget.spend(2 * len(pieces))

    def starts(piece: Expression) -> bool:
        firsts = ((piece.values[group[0]], output) for group, output in examples)
        return all(output[: len(value)] == value for value, output in firsts)

    def ends(piece: Expression) -> bool:
        lasts = ((piece.values[group[-1]], output) for group, output in examples)
        return all(output[len(output) - len(value) :] == value for value, output in lasts)

    for a, b in product(islice(filter(starts, pieces), _ENDS), islice(filter(ends, pieces), _ENDS)):
        if items.gives(tuple(map(add, a.values, b.values)), partial(_after_map, join), outputs):
            yield combine(plus, 1, a, b)


def _either_piece(items: Items, type_: Type, join: Reduce, outputs: Values) -> Iterator[Expression]:
    """Bodies `if guard then a else b`, where one of the two is among the simplest pieces.

    The length of one output tells how long the other piece must be, which rules most out.
    """
    bank = items.bank
    pieces = [entry for entry in bank.of(type_)[:_PIECES] if not entry.partial]
    guards = [entry for entry in bank.of(BOOL) if entry.uses and not entry.partial][:_GUARDS]
    usual = [piece for piece in pieces if piece.uses][:_USUAL_PIECES]
    example = items.longest_first[0]
    group, length = items.groups[example], len(outputs[example])
    for guard, side in product(guards, (True, False)):
        special = [row for row in group if guard.values[row] is side]
        bank.budget.spend(1 + len(pieces) // 4)
        if not 0 < len(special) < len(group):
            continue
        by_length: dict[int, list[Expression]] = {}
        for piece in pieces:
            by_length.setdefault(sum(len(piece.values[row]) for row in special), []).append(piece)
        for plain in usual:
            taken = sum(len(plain.values[row]) for row in group if row not in special)
            for piece in by_length.get(length - taken, ()):
                then, otherwise = (piece, plain) if side else (plain, piece)
                rows = zip(guard.values, then.values, otherwise.values, strict=True)
                values = tuple([a if holds else b for holds, a, b in rows])
                bank.budget.spend(2)
                if items.gives(values, partial(_after_map, join), outputs):
                    yield combine(None, 1, guard, then, otherwise)


def _filtered_maps(items: Items, item: Type, outputs: Values) -> Iterator[Expression]:
    """A filter and then a map. The outputs' lengths tell the test, and their items the change."""
    bank = items.bank
    wanted = tuple(chain.from_iterable(outputs))
    bank.budget.spend(2 * len(bank.of(BOOL)) * (1 + bank.rows // 16))
    for stops in False, True:
        tried = ((test, _kept_rows(items, test, stops, outputs)) for test in bank.of(BOOL))
        fitting = ((test, rows) for test, rows in tried if rows is not None)
        for test, rows in islice(fitting, 2):
            changes = (
                e for e in bank.of(item) if all(map(eq, map(e.values.__getitem__, rows), wanted))
            )
            found = list(islice(changes, 1))
            if not found and item in NUMBERS and len(rows) > 1:  # its constants may be in no bank
                found = items.solver_among(rows, _EFFORT_FOR_CONSTANTS).explain(item, wanted, 1)[:1]
            for change in found:
                yield items.loop(test, change, stops)


def _kept_rows(
    items: Items, test: Expression, stops: bool, outputs: Values
) -> tuple[int, ...] | None:
    """The rows that pass, if each example keeps as many as its output has items."""
    if test.partial:
        return None
    select = takewhile if stops else filter
    rows: list[int] = []
    for group, output in zip(items.groups, outputs, strict=True):
        kept = list(select(test.values.__getitem__, group))
        if len(kept) != len(output):
            return None
        rows += kept
    return tuple(rows)
