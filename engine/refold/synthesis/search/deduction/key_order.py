"""The orders in which a program may have entered the keys of a dictionary.

An example may write `{1: 1, 3: 2}` for the counts of `[3, 1, 3]`, in any order. A loop that builds
it will most likely meet the keys as the inputs have them, which is 3 and then 1.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf

from refold.synthesis.search.enumeration.bank import Variable
from refold.synthesis.search.expected import InOrder
from refold.synthesis.search.expressions import Values
from refold.terms.frozen import FrozenDict, Value


def other_orders(tables: Values, variables: Sequence[Variable]) -> Iterator[Values]:
    """The same dictionaries: with their keys as they occur in the inputs, and in rising order."""
    if any(isinstance(table, InOrder) for table in tables):
        return
    inputs = zip(*(variable.values for variable in variables), strict=True)
    orders = [tuple(map(_as_in_inputs, tables, inputs))]
    with suppress(TypeError):
        orders.append(tuple(FrozenDict((k, table[k]) for k in sorted(table)) for table in tables))
    seen = [list(map(list, tables))]
    for reordered in orders:
        keys = list(map(list, reordered))
        if len(reordered) == len(tables) and keys not in seen:
            seen.append(keys)
            yield reordered


def _as_in_inputs(table: FrozenDict, inputs: Values) -> FrozenDict:
    parts = list(_parts(inputs))
    text = " ".join(part for part in parts if isinstance(part, str))

    def place(key: Value) -> float:
        if key in parts:
            return parts.index(key)
        return len(parts) + text.index(key) if isinstance(key, str) and key in text else inf

    return FrozenDict((key, table[key]) for key in sorted(table, key=place))


def _parts(value: Value) -> Iterator[Value]:
    yield value
    if isinstance(value, tuple | FrozenDict):
        for part in value.items() if isinstance(value, FrozenDict) else value:
            yield from _parts(part)
