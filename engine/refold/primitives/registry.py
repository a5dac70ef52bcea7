"""All the primitives. Their order here is the order in which the search tries them."""

from refold.primitives import (
    addresses,
    bits,
    classes,
    cuts,
    dates,
    decimals,
    dictionaries,
    documents,
    durations,
    formats,
    integers,
    iteration,
    keyed,
    numbers,
    operators,
    ordering,
    parts,
    paths,
    patterns,
    positions,
    reals,
    sequences,
    sets,
    statistics,
    text,
)
from refold.primitives.primitive import Primitive
from refold.terms.term import Head

GROUPS = {
    "Sequences": sequences.PRIMITIVES,
    "Numbers": numbers.PRIMITIVES,
    "Integers": integers.PRIMITIVES,
    "Bits and bases": bits.PRIMITIVES,
    "Real numbers": reals.PRIMITIVES,
    "Statistics": statistics.PRIMITIVES,
    "Parts of sequences": parts.PRIMITIVES,
    "Positions in sequences": positions.PRIMITIVES,
    "Order": ordering.PRIMITIVES,
    "Keys and tests": keyed.PRIMITIVES,
    "Iteration": iteration.PRIMITIVES,
    "Sets": sets.PRIMITIVES,
    "Values of any type": classes.PRIMITIVES,
    "Text": text.PRIMITIVES,
    "Cutting text": cuts.PRIMITIVES,
    "Regular expressions": patterns.PRIMITIVES,
    "Formats": formats.PRIMITIVES,
    "Laying out and encoding text": documents.PRIMITIVES,
    "URLs and paths as text": addresses.PRIMITIVES,
    "Dictionaries": dictionaries.PRIMITIVES,
    "Dates and times": dates.PRIMITIVES,
    "Durations": durations.PRIMITIVES,
    "Decimals": decimals.PRIMITIVES,
    "Paths": paths.PRIMITIVES,
}
"""The functions, under their headings in the docs."""

BUILTINS = {str(function.name): function for group in GROUPS.values() for function in group}

PRIMITIVES: dict[Head, Primitive] = {
    primitive.name: primitive for primitive in (*operators.PRIMITIVES, *BUILTINS.values())
}
"""The operators and the functions."""

for _more in durations.OVERLOADS, decimals.OVERLOADS, paths.OVERLOADS:
    for _head, _overloads in _more.items():
        PRIMITIVES[_head].overloads += tuple(_overloads)

BUILTIN_PREFIX = "builtins."
"""Names a built-in function for an imported file, where the importer has shadowed it."""


def builtin(name: str) -> Primitive | None:
    return BUILTINS.get(name.removeprefix(BUILTIN_PREFIX))
