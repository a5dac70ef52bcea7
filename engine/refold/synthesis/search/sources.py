"""The lists that a loop may run over: those in the bank, and the usual views of a given one.

A view is a primitive that is worth a loop, but too large to enumerate further. For
`xs = [1, 1, 2]`, the views include `zip(xs, xs[1:])`, `runs(xs)` and `chunks(xs, 2)`.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from refold.synthesis.search.bank import Bank
from refold.synthesis.search.components import Typing, typings
from refold.synthesis.search.expressions import FAILED, Component, Expression, attempt, combine
from refold.terms.types import INT, STR, Type, list_of

_MAX_ITEMS = 240
"""In all the examples together."""

_USUAL_SIZES = 2, 3

_Typed = tuple[Expression, Type]


class Source(NamedTuple):
    expression: Expression
    """It gives a list in each shown row."""
    item: Type


def sources(bank: Bank, effort: int) -> list[Source]:
    """The cheapest lists of the bank."""
    lists = sorted(_lists(bank, 40 + effort // 50), key=_cost)
    bank.budget.spend(2 * len(lists))
    return lists


def views(bank: Bank) -> list[Source]:
    """Of the lists that are given, or that a given string or dictionary is made of."""
    lists = [(own, list_of(item)) for own, item in _lists(bank, 8) if _is_given(own, max_cost=2)]
    texts = [(text, STR) for text in bank.of(STR)[:4] if _is_given(text, max_cost=1)]
    sizes = [size for size in bank.of(INT)[:4] if _is_given(size, max_cost=1)]
    sizes += map(bank.literal, _USUAL_SIZES)
    found = []
    for typing in typings():
        if typing.overload.loop_source is None:
            continue
        for typed in _arguments(typing, [*lists, *texts], [(size, INT) for size in sizes]):
            args, types = zip(*typed, strict=True)
            component = typing.at(typing.takes, types, typing.overload.loop_source)
            if component and bank.vocabulary.allows(component):
                found.append(Source(_applied(component, args), component.gives.args[0]))
    return sorted((view for view in found if _is_small(view.expression, bank.shown)), key=_cost)


def _arguments(
    typing: Typing, sequences: Sequence[_Typed], sizes: Sequence[_Typed]
) -> Iterator[tuple[_Typed, ...]]:
    """A view is of one sequence, of a sequence and a size, or of two different sequences."""
    if len(typing.takes) == 1:
        yield from zip(sequences)
    elif typing.takes[1] is INT:
        yield from product(sequences, sizes)
    else:
        yield from (
            pair for pair in combinations(sequences, 2) if pair[0][0].uses != pair[1][0].uses
        )


def _lists(bank: Bank, limit: int) -> Iterator[Source]:
    """Not those that are written out item by item."""
    for type_ in (own for own in bank.entries if own.head == "List"):
        for entry in bank.of(type_)[:limit]:
            is_built = isinstance(entry.operation, Component) and entry.operation.constructs
            if entry.uses and not is_built and _is_small(entry, bank.shown):
                yield Source(entry, type_.args[0])


def _is_small(lists: Expression, shown: int) -> bool:
    values = lists.values[:shown]
    return all(type(value) is tuple for value in values) and sum(map(len, values)) <= _MAX_ITEMS


def _is_given(entry: Expression, max_cost: int) -> bool:
    return bool(entry.uses) and entry.cost <= max_cost and None not in entry.values


def _applied(component: Component, args: Sequence[Expression]) -> Expression:
    """With its values."""
    view, function = combine(component, component.cost, *args), component.function
    rows = zip(*(arg.values for arg in args), strict=True)
    view.values = tuple(FAILED if FAILED in row else attempt(function, *row) for row in rows)
    return view


def _cost(source: Source) -> int:
    return source.expression.cost
