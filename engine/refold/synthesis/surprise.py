"""How much a Boolean output tells depends on the predicate that is meant to explain it.

That a list of five is sorted could hardly be chance, whereas any list may hold a 1. So each example
is varied at random, keeping its shape, to see how often the predicate still gives its output.
"""

from collections.abc import Callable, Iterator
from math import log2
from random import Random

from refold.synthesis.folding.tables import Inputs, Rows
from refold.terms.term import Lit, Op, Term
from refold.terms.walk import Recursion, each, run

_VARIATIONS = 14
_MOST_EXAMPLES = 10


class Surprise:
    def __init__(self, rows: Rows) -> None:
        self._random = Random(0)
        pools = [
            [x for value in column for x in _leaves(value)] for column in zip(*rows, strict=True)
        ]
        self._variations = [
            (output, [self._varied(inputs, pools) for _ in range(_VARIATIONS)])
            for inputs, output in list(rows.items())[:_MOST_EXAMPLES]
        ]

    def beyond_a_bit(self, answer: Callable[[Inputs], Term | None]) -> float:
        """The bits that the examples tell for this predicate, less one for each."""
        hits = (
            sum(answer(row) in (output, None) for row in rows) for output, rows in self._variations
        )
        return sum(log2((_VARIATIONS + 1) / (count + 1)) - 1 for count in hits)

    def _varied(self, inputs: Inputs, pools: list[list[object]]) -> Inputs:
        return tuple(
            run(self._term(value, pool)) for value, pool in zip(inputs, pools, strict=True)
        )

    def _term(self, value: Term, pool: list[object]) -> Recursion[Term]:
        if not isinstance(value, Lit):
            return (
                value
                if value.head is Op.SET
                else value.with_args((yield each(self._term(part, pool) for part in value.args)))
            )
        if type(value.value) is int:
            numbers = [x for x in pool if type(x) is int]
            return Lit(self._random.randint(min(numbers), max(numbers)))
        if isinstance(value.value, str):
            letters = [x for x in pool if isinstance(x, str)]
            return Lit("".join(self._random.choices(letters, k=len(value.value))))
        return value


def _leaves(value: Term) -> Iterator[object]:
    for part in (parts := [value]):  # which grows
        parts += part.args
        if isinstance(part, Lit):
            yield from part.value if isinstance(part.value, str) else [part.value]
