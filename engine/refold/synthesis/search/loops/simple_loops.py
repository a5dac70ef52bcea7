"""The simplest loops over a list, with their values, so that a bank can build on them.

Once the bank has `[x for x in xs if x > 0]` and `sorted_by(users, age)` among its expressions, it
comes by their lengths, their first items and loops over them as it does for any other list.
"""

from collections.abc import Callable, Iterator
from functools import partial
from heapq import nsmallest
from itertools import compress

from refold.synthesis.search.expressions import FAILED, Expression, Values, attempt
from refold.synthesis.search.loops.items import Items
from refold.synthesis.search.loops.keys import keyed, with_key
from refold.terms.frozen import Value
from refold.terms.types import BOOL, NUMBERS, Type, list_of

_FILTERS, _MAPS, _KEYED = 24, 12, 24
_KEYS = 6

_Typed = tuple[Type, Expression]


def simple_loops(items: Items) -> Iterator[_Typed]:
    bank = items.bank
    for test in items.bodies(BOOL, 0)[:_FILTERS]:
        yield _valued(items, list_of(items.type_), items.loop(test, None), test, _kept)
    changes = (
        (type_, change)
        for type_ in bank.entries
        for change in items.bodies(type_, 0)
        if not _inflates(items.type_, type_, change)
    )
    for type_, change in nsmallest(_MAPS, changes, key=lambda pair: pair[1].cost):
        yield _valued(items, list_of(type_), items.loop(None, change), change, _changed)
    simple = (own for own in keyed(items) if not own[0].takes[1].args[0].args)
    choices = ((component, key) for component, keys in simple for key in keys[:_KEYS])
    for component, key in nsmallest(_KEYED, choices, key=lambda pair: pair[0].cost + pair[1].cost):
        whole = with_key(component, items, key)
        yield _valued(items, component.gives, whole, key, partial(attempt, component.function))


def _inflates(item: Type, changed: Type, change: Expression) -> bool:
    """Whether it only wraps an item, or makes a list of a number or of a record."""
    is_whole = item in NUMBERS or (item.head == "Dict" and not change.is_given)
    return change.is_built or (is_whole and bool(changed.args))


def _valued(
    items: Items,
    type_: Type,
    loop: Expression,
    body: Expression,
    result: Callable[[Values, Values], Value],
) -> _Typed:
    """`result` makes a row's value of its items, and of the body's values for them."""
    values = []
    for source, group in zip(items.source.values, items.all_groups, strict=False):
        column = tuple([body.values[row] for row in group])
        is_defined = type(source) is tuple and FAILED not in column
        values.append(result(source, column) if is_defined else FAILED)
    loop.values = (*values, *[FAILED] * (items.outer.rows - len(values)))
    loop.partial = FAILED in loop.values
    items.bank.budget.spend(2 * len(values))
    return items.outer.narrow(type_, loop), loop


def _kept(items: Values, verdicts: Values) -> Value:
    return tuple(compress(items, verdicts))


def _changed(_items: Values, changed: Values) -> Value:
    return changed
