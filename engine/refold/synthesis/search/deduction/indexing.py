"""Undoes `xs[i]`: the places of the outputs in a list are explained as a number.

    f([7, 2, 9], [4], 2) = 4        f([5], [8, 6], 3) = 8

In `sorted(xs + ys)`, the outputs stand at 1 and at 2, which is `n - 1`.
"""

from collections.abc import Iterator
from itertools import islice

from refold.synthesis.search.expressions import Expression, Values, applying
from refold.synthesis.search.subgoals import Solver
from refold.terms.term import Op
from refold.terms.types import INT, Type, list_of

_FEWEST_LISTS, _EFFORT_FOR_A_LIST = 12, 20
_MOST_TRIED = 12


def indexed(solver: Solver, type_: Type, outputs: Values) -> Iterator[Expression]:
    """Positions that are the same in each row are found by `positions.py`."""
    bank = solver.bank
    lists = bank.of(list_of(type_))[: _FEWEST_LISTS + solver.effort // _EFFORT_FOR_A_LIST]
    index = bank.vocabulary.find(Op.INDEX, list_of(type_), INT) if lists else None
    if index is None:
        return
    bank.budget.spend(len(lists))
    for whole, places in islice(_holding(lists, outputs), _MOST_TRIED):
        depth = 1 if whole.is_given else 0
        for position in solver.explain(INT, places, depth, below=index.cost + whole.cost)[:1]:
            yield applying(index, whole, position)


def _holding(lists: list[Expression], outputs: Values) -> Iterator[tuple[Expression, Values]]:
    """Those that have each output just once, with its places. No two have the same places."""
    seen = set()
    for whole in lists:
        rows = list(zip(whole.values, outputs, strict=False))
        if all(type(items) is tuple and items.count(output) == 1 for items, output in rows):
            places = tuple(items.index(output) for items, output in rows)
            if len(set(places)) > 1 and places != outputs and places not in seen:
                seen.add(places)
                yield whole, places
