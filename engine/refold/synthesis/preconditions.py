"""What all the examples' inputs have in common is likely to hold wherever the function is called.

Candidates that differ only elsewhere, such as on a matrix that is not square, are no rivals.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from refold.synthesis.search.expressions import attempt
from refold.terms.frozen import Value

Row = Sequence[Value]

_OF_ONE: list[Callable[[Value], bool]] = [
    bool,
    lambda text: " ".join(text.split()) == text,
    lambda rows: len({len(row) for row in rows}) <= 1,
    lambda rows: all(len(row) == len(rows) for row in rows),
]
_OF_TWO: list[Callable[[Value, Value], bool]] = [
    lambda item, items: item in items,
    lambda position, items: 0 <= position < len(items),
    lambda a, b: len(a) == len(b),
]


def is_like(rows: Sequence[Row]) -> Callable[[Row], bool]:
    """A test of whether an input meets each usual precondition that all the rows meet."""
    met = [
        (test, places)
        for test, places in _preconditions(len(rows[0]))
        if all(attempt(test, *(row[i] for i in places)) is True for row in rows)
    ]
    return lambda row: all(attempt(test, *(row[i] for i in places)) is True for test, places in met)


def _preconditions(arity: int) -> Iterator[tuple[Callable[..., bool], tuple[int, ...]]]:
    yield from ((test, (i,)) for test in _OF_ONE for i in range(arity))
    yield from ((test, pair) for test in _OF_TWO for pair in permutations(range(arity), 2))
