"""Guards are learned last: as small decision trees over expressions that each cover some rows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import islice, product

from refold.budget import Budget
from refold.search.expressions import Expression, combine

Rows = int
"""A bit for each row."""

_BRANCH_COST = 1
_FIRST_GUARDS = 24


def rows_where(flags: Iterable[bool]) -> Rows:
    return sum(1 << row for row, flag in enumerate(flags) if flag)


def trees(
    leaves: Sequence[tuple[Expression, Rows]],
    guards: Sequence[Expression],
    count: int,
    width: int,
    budget: Budget,
) -> list[Expression]:
    """Conditionals of two or three cases that cover the first `count` rows, cheapest first.

    `width` is how many alternatives to keep wherever the rows cannot tell them apart.
    """
    covering: dict[Rows, list[Expression]] = {}
    for leaf, rows in leaves:
        if len(alike := covering.setdefault(rows, [])) < width:
            alike.append(leaf)
    splits: dict[tuple[Rows, Rows], list[Expression]] = {}
    for guard in guards:
        values = guard.values[:count]
        sides = rows_where(v is True for v in values), rows_where(v is False for v in values)
        if (
            guard.uses
            and (all(sides) or width > 1)
            and len(alike := splits.setdefault(sides, [])) < width
        ):
            alike.append(guard)
    budget.spend(len(guards) * (1 + count // 8))

    @cache
    def plain(rows: Rows) -> list[Expression]:
        budget.spend(len(covering) // 16)
        fitting = (leaf for own, alike in covering.items() if own & rows == rows for leaf in alike)
        return nsmallest(width, fitting, key=_cost)

    def joined(
        guards: Sequence[Expression], then: list[Expression], otherwise: list[Expression]
    ) -> Iterator[Expression]:
        budget.spend(len(guards) * len(then) * len(otherwise))
        choices = product(guards, then, otherwise)
        return (
            combine(None, _BRANCH_COST, *parts) for parts in choices if parts[1] is not parts[2]
        )

    def halves(rows: Rows, limit: int | None) -> Iterator[tuple[list[Expression], Rows, Rows]]:
        for (true, false), alike in islice(splits.items(), limit):
            if rows & (true | false) == rows and (
                rows == everything or (rows & true and rows & false)
            ):
                yield alike, rows & true, rows & false

    @cache
    def two_cases(rows: Rows) -> list[Expression]:
        budget.spend(len(splits) // 4)
        found = [
            t for g, a, b in halves(rows, None) if plain(a) for t in joined(g, plain(a), plain(b))
        ]
        return sorted(found, key=_cost)

    everything = (1 << count) - 1
    found = list(two_cases(everything))
    for alike, a, b in halves(everything, _FIRST_GUARDS):
        for leaf_rows, other_rows, order in (a, b, 1), (b, a, -1):
            if leaf_rows and other_rows and plain(leaf_rows) and not plain(other_rows):
                branches = plain(leaf_rows)[:2], two_cases(other_rows)[: 2 * width]
                found += joined(alike[:2], *branches[::order])
    return sorted(found, key=_cost)


def _cost(expression: Expression) -> int:
    return expression.cost
