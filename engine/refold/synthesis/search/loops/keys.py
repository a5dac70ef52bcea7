"""Finds the key by which the outputs are chosen, sorted or grouped.

    f(["ab", "c", "def"]) = "def"

Some primitives, such as `max_by`, take a list and the list of its items' keys. Each expression on
an item is tried as that key, and `len(x)` fits: `max(xs, key=len)`, as Python has it.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from refold.synthesis.search.expressions import Component, Expression, Values, combine
from refold.synthesis.search.loops.items import Items
from refold.synthesis.search.vocabulary.typings import Typing, bind, typings
from refold.synthesis.task_types import are_alike
from refold.terms.types import BOOL, NUMBERS, Type, list_of

_SHARE_OF_EFFORT = 4
_MOST_FOUND = 12
_BY_A_TRUTH = 4
"""The extra cost of taking the greatest or least item by a truth value."""


def by_keys(items: Items, type_: Type, outputs: Values, effort: int) -> Iterator[Expression]:
    bank = items.solver(effort // _SHARE_OF_EFFORT).bank
    for component, keys in keyed(items, effort // _SHARE_OF_EFFORT):
        if are_alike(component.gives, type_):
            keys = keys[: effort // _SHARE_OF_EFFORT]
            bank.budget.spend(3 * len(keys))
            fitting = (key for key in keys if items.gives(key.values, component.function, outputs))
            for key in islice(fitting, _MOST_FOUND):
                yield with_key(component, items, key)


def keyed(items: Items, effort: int = 0) -> Iterator[tuple[Component, list[Expression]]]:
    """Each component that takes these items with keys, and the keys that their bank has for it."""
    bank = items.bank
    for key_type in bank.entries:
        takes = list_of(items.type_), list_of(key_type)
        keys = items.bodies(key_type, effort if key_type in NUMBERS else 0)
        for typing in _taking_keys():
            binding = bind(typing.takes, takes) if keys else None
            if binding is not None and (component := bank.vocabulary.component(typing, binding)):
                if key_type is BOOL and component.gives is items.type_:
                    component = replace(component, cost=component.cost + _BY_A_TRUTH)
                yield component, keys


def with_key(component: Component, items: Items, key: Expression) -> Expression:
    """The source is written twice, and paid for once. The loop over it is not paid for at all."""
    keys = items.loop(None, key)
    return combine(component, component.cost + key.cost - keys.cost, items.source, keys)


@cache
def _taking_keys() -> list[Typing]:
    named = (typing for typing in typings() if str(typing.primitive.name).endswith("_by"))
    return [typing for typing in named if len(typing.takes) == 2]
