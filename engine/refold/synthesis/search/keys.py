"""Finds the key by which the outputs are chosen, sorted or grouped.

    f(["ab", "c", "def"]) = "def"

The output is one of the items, so it may be the greatest or the least by some key. Each expression
on an item is tried as that key, and `len(x)` fits: `max(xs, key=len)`, as Python has it.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from refold.synthesis.search.components import typings
from refold.synthesis.search.expressions import Component, Expression, Values, combine
from refold.synthesis.search.items import Items
from refold.synthesis.search.sources import Source
from refold.terms.frozen import Value
from refold.terms.types import BOOL, FLOAT, INT, STR, Type, list_of


def ways_by_keys(source: Source, type_: Type, outputs: Values) -> Iterator[tuple[str, list[Type]]]:
    """The primitives that might give the outputs from these lists, with the types of their keys."""
    rows = list(zip(source.expression.values, outputs, strict=False))
    lists = list_of(source.item)
    if type_ is source.item and all(output in items for items, output in rows):
        yield "max_by", [INT, FLOAT]
        yield "min_by", [INT, FLOAT]
    elif None in outputs:
        return
    elif type_ is lists and all(_same_items(items, output) for items, output in rows):
        yield "sorted_by", [INT, FLOAT, BOOL, STR]
    elif type_.head == "Dict" and type_.args[1] is lists:
        yield "group_by", [type_.args[0]]


def by_keys(items: Items, type_: Type, outputs: Values, effort: int) -> Iterator[Expression]:
    bank = items.solver(effort // 8).bank
    of_the_item = (1 << max(1, len(items.pattern.args))) - 1  # the item's variables come first
    for name, key_types in ways_by_keys(Source(items.source, items.type_), type_, outputs):
        keys = [
            entry
            for key_type in key_types
            for entry in bank.of(key_type)
            if entry.uses & of_the_item and entry.operation is not items.pattern
        ]
        bank.budget.spend(len(keys))
        component = _component(name, items.type_, type_)
        if not bank.vocabulary.allows(component):
            continue
        fitting = (key for key in keys if items.gives(key.values, component.function, outputs))
        for key in islice(fitting, 2):
            # The source is written twice, and paid for once.
            yield combine(component, -items.source.cost, items.source, items.loop(None, key))


def _component(name: str, item: Type, gives: Type) -> Component:
    """Its function is the same for every type of key."""
    typing = next(own for own in typings() if own.primitive.name == name)
    component = typing.at([typing.takes[0], typing.gives], [list_of(item), gives], 0)
    assert component is not None
    return component


def _same_items(these: Sequence[Value], those: Sequence[Value]) -> bool:
    return len(these) == len(those) and set(these) == set(those)
