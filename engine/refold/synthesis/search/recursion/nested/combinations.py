"""The ways in which a recursion combines the results for the children, and a node's own part.

    own + sum(results)                  a size or a total
    own + max(results, default=0)       a height
    [own] + sum(results, [])            all names, in pre-order

Each is given twice: on frozen values, to try it, and on terms, to write it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from operator import add, and_, or_

from refold.primitives.primitive import X, Y
from refold.synthesis.search.expressions import Values
from refold.synthesis.search.prices import Prices
from refold.terms.frozen import FrozenDict, Value
from refold.terms.term import FALSE, NIL, NONE, TRUE, Lit, Op, Term, app
from refold.terms.types import BOOL, NUMBERS, STR, Type, pair_of

_FOR_LISTS, _FOR_POST_ORDER, _FOR_A_SEARCH = 2, 3, 3


@dataclass(frozen=True)
class Conversion:
    """Of the list that has been collected, to what the function gives."""

    name: str
    function: Callable[[Values], Value]
    back: Term = X
    """From the result of a call, to a list again."""


@dataclass(frozen=True)
class Combination:
    own: Type
    """Of a node's own part."""
    cost: int
    merge: Callable[[Sequence[Value]], Value]
    """The results for some nodes, as one."""
    merged: Term
    """The same of the results `X`, for the nodes `Y`."""
    join: Callable[[Value, Value], Value] | None
    """A node's own part, with what is below it. Without one, it is either this or that."""
    joined: Term
    nothing: Term | None
    """The part of a node that has none."""
    collects: bool = False
    """Whether the result is a list of the nodes' parts."""
    conversion: Conversion | None = None
    is_extreme: bool = False
    """Whether it takes the longest or the shortest way down."""

    @property
    def searches(self) -> bool:
        return self.join is None

    @property
    def may_test(self) -> bool:
        """Whether a test may leave out a node's part. A predicate's own part is its test."""
        return self.own is not BOOL and self.nothing is not None and not self.is_extreme


def combinations(gives: Type, outputs: Values, prices: Prices) -> Iterator[Combination]:
    """Those that may give these outputs."""
    if gives is not BOOL:
        first = app("lists.first", X)
        yield Combination(gives, _FOR_A_SEARCH, _first, first, None, X, NONE)
    if None in outputs:
        return
    if gives is BOOL:
        yield Combination(BOOL, _FOR_LISTS, any, app("any", X), or_, app(Op.OR, X, Y), FALSE)
        yield Combination(BOOL, _FOR_LISTS, all, app("all", X), and_, app(Op.AND, X, Y), TRUE)
    if gives in NUMBERS:
        yield from _of_numbers(gives, prices)
    if gives is STR:
        joined = app("join", Lit(""), X)
        yield Combination(STR, prices.operation("join"), "".join, joined, add, _SUM, Lit(""))
    if gives.head in ("List", "Set", "Dict"):
        yield from _collecting(gives, outputs, prices)


_SUM = app(Op.ADD, X, Y)


def _of_numbers(gives: Type, prices: Prices) -> Iterator[Combination]:
    """Real code's prices for `sum` and `max` are lowered: here one of them is all but sure."""

    def price(name: str) -> int:
        return max(1, prices.operation(name) - _FOR_LISTS)

    yield Combination(gives, price("sum"), sum, app("sum", X), add, _SUM, Lit(0))
    for name, extreme in ("max", max), ("min", min):
        or_zero = app(Op.IF, app(Op.EQ, Y, NIL), Lit(0), app(name, X))
        merge = partial(extreme, default=0)
        yield Combination(gives, price(name), merge, or_zero, add, _SUM, Lit(0), is_extreme=True)
        yield Combination(gives, price(name), extreme, app(name, X), extreme, app(name, X, Y), None)


def _collecting(gives: Type, outputs: Values, prices: Prices) -> Iterator[Combination]:
    item = pair_of(*gives.args) if gives.head == "Dict" else gives.args[0]
    lists = Combination(item, _FOR_LISTS, _chained, app("sum", X, NIL), add, _SUM, NIL, True)
    if gives.head == "Dict":
        yield replace(lists, conversion=Conversion("dict", FrozenDict, app("items", X)))
    elif gives.head == "Set":
        yield replace(lists, conversion=Conversion("set", frozenset, app("list", X)))
    else:
        yield lists
        after = app(Op.ADD, Y, X)
        yield replace(lists, cost=lists.cost + _FOR_POST_ORDER, join=_after, joined=after)
        if item in (STR, *NUMBERS):
            in_order = Conversion("sorted", lambda items: tuple(sorted(items)))
            yield replace(lists, cost=lists.cost + prices.operation("sorted"), conversion=in_order)


def _first(results: Sequence[Value]) -> Value:
    return next((result for result in results if result is not None), None)


def _chained(results: Sequence[Value]) -> Value:
    return tuple(chain.from_iterable(results))


def _after(own: Value, below: Value) -> Value:
    return below + own
