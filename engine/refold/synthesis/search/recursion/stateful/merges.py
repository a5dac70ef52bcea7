"""The ways in which an item may go together with the last one on a list.

[.., (a, b)] and (x, y)     [.., (a, max(b, y))], or with another second part
[.., (a, b)] and x          [.., (a, x)], where a new range is (x, x)
[.., [a, b]] and x          [.., [a, b, x]], where a new group is [x]
[.., b] and x               [..], as both cancel out
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from operator import itemgetter

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Expression, Values, compiled
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.term import Lit, Op, Term, Var, app
from refold.terms.types import NUMBERS, STR, Type, list_of, pair_of
from refold.terms.values import make_list

LAST, ITEM = Var("the last"), Var("the item")
_FOR_CANCELLING, _FOR_A_TOTAL = 4, 1
_SECOND_PARTS = 6
_BOTH_SECOND_PARTS = 0b1010
"""Of the variables for the parts of two pairs."""


def part(whole: Term, position: int) -> Term:
    return app(Op.INDEX, whole, Lit(position))


def width(item: Type) -> int:
    """How many variables stand for an item. A pair has one for each part."""
    return 2 if item.head == "Tuple" and len(item.args) == 2 else 1


def parts(item: Value, type_: Type) -> Values:
    return tuple(item) if width(type_) > 1 else (item,)


def _itself(value: Value) -> Value:
    return value


@dataclass(frozen=True)
class Merge:
    """Its terms are of `LAST` and `ITEM`, and each has a function beside it."""

    cost: int
    merged: Term | None
    """None if nothing is left of the two."""
    merge: Callable[[Value, Value, Values], Values]
    """Of the last, the item and the row of the test. It gives what replaces the last."""
    new: Term = ITEM
    """What an item becomes that is not merged."""
    begin: Callable[[Value], Value] = _itself
    latest: Term = LAST
    """What an item is tested against."""
    latest_of: Callable[[Value], Value] = _itself


_CANCELLING = Merge(_FOR_CANCELLING, None, lambda *_: ())
_GROUPING = Merge(
    cost=0,
    merged=app(Op.ADD, LAST, make_list([ITEM])),
    merge=lambda last, item, _: ((*last, item),),
    new=make_list([ITEM]),
    begin=lambda item: (item,),
    latest=part(LAST, -1),
    latest_of=itemgetter(-1),
)
_RANGING = Merge(
    cost=0,
    merged=app(Op.TUPLE, part(LAST, 0), ITEM),
    merge=lambda last, item, _: ((last[0], item),),
    new=app(Op.TUPLE, ITEM, ITEM),
    begin=lambda item: (item, item),
    latest=part(LAST, 1),
    latest_of=itemgetter(1),
)


def may_give(item: Type, gives: Type) -> bool:
    """Whether some way makes a result of this type from such items."""
    results = map(list_of, (item, list_of(item), pair_of(item, item)))
    return gives in results or (gives is STR and item is STR)


def merges(item: Type, bank: Bank) -> Iterator[Merge]:
    """`bank` has variables for the last and for the item, or for their parts."""
    gives = bank.vocabulary.gives
    if gives is list_of(list_of(item)):
        yield _GROUPING
        if item in NUMBERS:
            yield replace(_GROUPING, cost=_FOR_A_TOTAL, latest=app("sum", LAST), latest_of=sum)
    elif gives is list_of(pair_of(item, item)):
        yield _RANGING
    elif width(item) > 1:
        seconds = (own for own in bank.of(item.args[1]) if own.uses == _BOTH_SECOND_PARTS)
        yield from map(_with_second_part, islice(seconds, _SECOND_PARTS))
    else:
        yield _CANCELLING


def _with_second_part(second: Expression) -> Merge:
    """It has to use both, and few such are short, so it comes at half its cost."""
    function, merged = compiled(second), app(Op.TUPLE, part(LAST, 0), term_of(second))
    return Merge(second.cost // 2, merged, lambda last, _, row: ((last[0], function(row)),))
