"""The lists in a bank that a loop may run over, the likeliest first.

For `xs`, the cheapest lists are `xs`, `xs[1:]`, `sorted(xs)` and more of their kind. Lists of other
items, such as `zip(xs, xs[1:])` or `chunks(xs, 2)`, are dearer, but are likelier to be of use than
a fifth list of numbers. So each list counts as dearer for those with the same items before it.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Component, Expression, Values
from refold.terms.types import Type

_MAX_ITEMS = 240
"""In all the examples together."""

_FOR_A_FURTHER_LIST = 3
_FOR_A_FURTHER_VARIABLE = 4
"""What the list uses, the body need not."""


class Source(NamedTuple):
    expression: Expression
    """It gives a list in each shown row."""
    item: Type
    rank: int = 0
    """In bits, like a cost."""


def sources(bank: Bank) -> list[Source]:
    lists = sorted(_lists(bank, 30 + bank.size // 50), key=lambda source: source.rank)
    bank.budget.spend(3 * len(lists))
    return lists


def without_reorderings(lists: list[Source], shown: int) -> Iterator[Source]:
    """Of those with the same items in another order, only the first."""
    seen: set[Values] = set()
    for source in lists:
        values = source.expression.values[:shown]
        items: Values = tuple(frozenset(Counter(own).items()) for own in values)
        if items not in seen:
            seen.add(items)
            yield source


def _lists(bank: Bank, limit: int) -> Iterator[Source]:
    """Not those that are written out item by item."""
    for type_ in (own for own in bank.entries if own.head == "List"):
        seen: set[Values] = set()
        for entry in bank.of(type_)[:limit]:
            values = entry.values[: bank.shown]
            is_built = isinstance(entry.operation, Component) and entry.operation.constructs
            if entry.uses and not is_built and _is_small(values) and values not in seen:
                rank = entry.cost + _FOR_A_FURTHER_LIST * len(seen).bit_length()
                rank -= _FOR_A_FURTHER_VARIABLE * (entry.uses.bit_count() - 1)
                seen.add(values)
                yield Source(entry, type_.args[0], rank)


def _is_small(lists: Values) -> bool:
    return all(type(value) is tuple for value in lists) and 0 < sum(map(len, lists)) <= _MAX_ITEMS
