"""Finds a filter that is followed by a map. The outputs' lengths tell the test, and their items the
change.

    f([3, 8, 5]) = [9, 25]

`x % 2 != 0` keeps two items, as many as the output has. On those, `x * x` gives it.
"""

from collections.abc import Iterator
from itertools import chain, islice, takewhile
from operator import eq

from refold.synthesis.search.expressions import FAILED, Expression, Values, cost_of
from refold.synthesis.search.loops.items import Items
from refold.synthesis.task_types import are_alike
from refold.terms.types import BOOL, NUMBERS, Type

_EFFORT_FOR_CONSTANTS = 100


def filtered_maps(items: Items, item: Type, outputs: Values) -> Iterator[Expression]:
    bank = items.bank
    wanted = tuple(chain.from_iterable(outputs))
    bank.budget.spend(2 * len(bank.of(BOOL)) * (1 + bank.rows // 16))
    entries = [entry for own in bank.entries if are_alike(item, own) for entry in bank.of(own)]
    entries.sort(key=cost_of)
    for stops in False, True:
        tests = items.bodies(BOOL, 0)
        tried = ((test, _kept_rows(items, test, stops, outputs)) for test in tests)
        fitting = ((test, rows) for test, rows in tried if rows is not None)
        for test, rows in islice(fitting, 2):
            changes = (e for e in entries if all(map(eq, map(e.values.__getitem__, rows), wanted)))
            found = list(islice(changes, 1))
            is_deducible = item in NUMBERS or item.head == "Tuple"
            if not found and is_deducible and len(rows) > 1:  # its parts may be beyond the bank
                solver = items.solver_among(rows, _EFFORT_FOR_CONSTANTS)
                found = solver.explain(item, wanted, 2, is_whole=True)[:1]
            for change in found:
                yield items.loop(test, None if change.operation is items.pattern else change, stops)


def _kept_rows(
    items: Items, test: Expression, stops: bool, outputs: Values
) -> tuple[int, ...] | None:
    """The rows that pass, if each example keeps as many as its output has items."""
    if test.partial and FAILED in test.values[: items.bank.shown]:
        return None
    select = takewhile if stops else filter
    rows: list[int] = []
    for group, output in zip(items.groups, outputs, strict=True):
        kept = list(select(test.values.__getitem__, group))
        if len(kept) != len(output):
            return None
        rows += kept
    return tuple(rows)
