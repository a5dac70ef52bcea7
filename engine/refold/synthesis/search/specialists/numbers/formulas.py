"""Fits formulas: sums of up to three products, each with a simple coefficient, perhaps rounded.

For `f(2, 5) = 62.83` and `f(3, 1) = 28.27`, the product r² h needs a coefficient between 3.14125
and 3.14167, if the outputs are rounded. π is the simplest there: `round(math.pi * r ** 2 * h, 2)`.

With few rows, some formula always fits. So each has its freedom counted: the bits that pick its
products from among those tried before them, its constants, and its rounding. It is offered only if
the outputs tell clearly more bits than that.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from math import inf, log2, prod

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.coefficients import coefficients
from refold.synthesis.search.specialists.numbers.constants import Constants
from refold.synthesis.search.specialists.numbers.factors import factors
from refold.synthesis.search.specialists.numbers.finishing import finished
from refold.synthesis.search.specialists.numbers.pieces import fitted, numeric_variables
from refold.synthesis.search.specialists.numbers.products import Factor, Product, products
from refold.synthesis.search.specialists.numbers.spelling import Summand
from refold.synthesis.search.specialists.numbers.targets import (
    MARGIN,
    Target,
    are_usable,
    bits_told,
    targets,
)
from refold.terms.loops import free_variables
from refold.terms.spelling import offset
from refold.terms.term import Term, Var
from refold.terms.types import INT

_MOST_ROWS = 10
"""To fit on. A formula is tested on all."""

_MOST_EFFORT = 200_000
_SHARE_FOR_A_PART = 0.25
"""Of the effort, where a formula is less likely: in a loop, or where no input is a number."""

_FEWEST_TRIED = 4
_STEPS_FOR_A_PRODUCT = 5
_EFFORT_FOR_A_PRODUCT = 30
_EFFORT_FOR_A_WEIGHT = {2: 150, 3: 200}
"""By the number of summands. A sum's weight is the product of their ranks."""

_BITS_FOR_A_SUMMAND = 1.5
"""For each but the first, and but a constant."""

_BITS_OF_NO_CHECK = 2
"""For a sum with as many coefficients as there are rows, which always has a solution."""

_RIVALRY = 4
"""A formula with so many more bits of freedom than another is no rival of it."""


def formulas(goal: Goal) -> Iterator[Piece]:
    if not are_usable(goal.outputs) or len(set(goal.outputs)) < min(2, len(goal.outputs)):
        return
    effort = min(goal.effort, _MOST_EFFORT)
    if not (goal.is_task and numeric_variables(goal)):
        effort = int(effort * _SHARE_FOR_A_PART)
    if own := factors(goal, effort):
        yield from Fitter(goal, own).fits(effort)


class Fitter:
    """Tries sums of the products of some factors on one goal, the most usual first."""

    def __init__(self, goal: Goal, own: Sequence[Factor], freedom: float = 0) -> None:
        """`freedom` is what the choice of these factors has taken already."""
        self._freedom = freedom
        self._goal, self._constants = goal, Constants(goal)
        inputs = zip(*(factor.piece.values for factor in own), strict=True)
        distinct = list({values: row for row, values in enumerate(inputs)}.values())
        self._rows = distinct[:_MOST_ROWS]
        self._targets = list(targets(goal, [goal.outputs[row] for row in self._rows]))
        self._limit = bits_told([goal.outputs[row] for row in distinct]) - MARGIN
        """The most freedom that a formula may have. It falls as formulas are found."""
        self._limit_of_shape = inf
        """The same, for the choice of the products alone."""
        self._more_products = products(own, self._rows)
        self._products: list[Product] = []
        self._uses = {factor: set(free_variables(factor.piece.term)) for factor in own}
        numbers = [one.term for one in numeric_variables(goal)]
        self._needed: set[Term] = set()
        if goal.is_task and all(uses <= set(numbers) for uses in self._uses.values()):
            self._needed = {number for number in numbers if isinstance(number, Var)}

    def fits(self, effort: int) -> Iterator[Piece]:
        """However little the effort, it tries the first few products, and a line."""
        count = _FEWEST_TRIED + effort // _EFFORT_FOR_A_PRODUCT
        yield from self._of_ranks([(rank,) for rank in range(1, count)], self._targets)
        for size, price in _EFFORT_FOR_A_WEIGHT.items():
            if size <= len(self._rows):
                sums = _combinations(size, _FEWEST_TRIED + effort // price)
                yield from self._of_ranks(sums, self._targets)

    def lines(self) -> Iterator[Piece]:
        """A multiple of the first factor, with and without an offset, and not rounded."""
        return self._of_ranks([(1,), (1, 0)], self._targets[:1])

    def _of_ranks(
        self, combinations: Sequence[tuple[int, ...]], wanted: Sequence[Target]
    ) -> Iterator[Piece]:
        """Tries the sums of the products with these ranks. Those of a task use all its numbers."""
        tried = 0
        for ranks in combinations:
            self._goal.budget.spend(len(ranks))
            chosen = self._chosen(ranks)
            uses = (self._uses[power.factor] for one in chosen for power in one.powers)
            if not chosen or not self._needed <= set().union(*uses) or _is_roundabout(chosen):
                continue
            tried += 1
            freedom = self._freedom + log2(1 + tried)
            freedom += _BITS_FOR_A_SUMMAND * sum(1 for rank in ranks[1:] if rank)
            if len(ranks) == len(self._rows):
                freedom += _BITS_OF_NO_CHECK
            if log2(1 + tried) > min(self._limit, self._limit_of_shape):
                return
            for target in wanted:
                found = list(self._reaching(target, chosen, freedom))
                yield from found
                if found:
                    self._limit_of_shape = min(self._limit_of_shape, log2(1 + tried) + _RIVALRY)
                if found and target.rounding is None and self._goal.type_ is INT:
                    break  # integers that come out exactly were not rounded

    def _chosen(self, ranks: Sequence[int]) -> list[Product]:
        """It is empty if there are too few products."""
        missing = max(0, max(ranks) + 1 - len(self._products))
        self._goal.budget.spend(missing * _STEPS_FOR_A_PRODUCT)
        self._products += islice(self._more_products, missing)
        return [self._products[rank] for rank in ranks] if max(ranks) < len(self._products) else []

    def _reaching(self, target: Target, chosen: list[Product], freedom: float) -> Iterator[Piece]:
        if target.rounding:
            freedom += target.rounding.bits
            if len(chosen) > 2 or freedom > self._limit:
                return
        self._goal.budget.spend(len(chosen) ** 2 * (1 + len(self._rows) // 8))
        columns = [one.column for one in chosen]
        for found in coefficients(columns, target, self._constants, self._limit - freedom):
            total = freedom + sum(coefficient.bits for coefficient in found)
            summands = [Summand(c, one.powers) for c, one in zip(found, chosen, strict=True)]
            if total <= self._limit:
                for piece in finished(self._goal, self._constants, summands, target):
                    self._limit = min(self._limit, total + _RIVALRY)
                    yield fitted(piece, total)


def _is_roundabout(chosen: Sequence[Product]) -> bool:
    """As `n * n + n * (n - 1)` is, where plain powers would make the same sum."""
    varying = [product for product in chosen if product.powers]
    terms = [power.factor.piece.term for product in varying for power in product.powers]
    has_shift = any(offset(term)[1] for term in terms)
    return len(varying) > 1 and has_shift and len(free_variables(*terms)) == 1


@cache
def _combinations(size: int, heaviest: int) -> list[tuple[int, ...]]:
    """Falling ranks, so that a constant comes last. They are in the order of their weights."""

    def rising(count: int, first: int, room: int) -> Iterator[tuple[int, ...]]:
        if count == 0:
            yield ()
            return
        rank = first
        while (rank + 1) ** count <= room:
            yield from ((*rest, rank) for rest in rising(count - 1, rank + 1, room // (rank + 1)))
            rank += 1

    return sorted(rising(size, 0, heaviest), key=lambda ranks: prod(rank + 1 for rank in ranks))
