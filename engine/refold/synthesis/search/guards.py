"""Guards are learned last: as small decision trees over expressions that each cover some rows."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import islice, product
from operator import eq

from refold.budget import Budget
from refold.synthesis.search.bank import Bank
from refold.synthesis.search.expressions import Expression, Values, combine, cost_of
from refold.synthesis.search.sorts import Sort
from refold.types.inference import BOOL, INT, STR

Rows = int
"""A bit for each row."""

_BRANCH_COST = 1
_FIRST_GUARDS = 24
_FEWEST_ROWS = 3
_LITERALS = 4
_LONGEST_PREDICATE = 12


def rows_where(flags: Iterable[bool]) -> Rows:
    return sum(1 << row for row, flag in enumerate(flags) if flag)


def with_cases(bank: Bank, sort: Sort, outputs: Values, effort: int) -> list[Expression]:
    """Conditionals over what the bank holds, that give these outputs and are no lookup tables."""
    count, limit = len(outputs), 20 + effort // 8
    if count < _FEWEST_ROWS:
        return []
    shown = [value for value in dict.fromkeys(outputs) if value is not None and sort in (INT, STR)]
    entries = sorted([*bank.of(sort)[:limit], *map(bank.literal, shown[:_LITERALS])], key=cost_of)
    bank.budget.spend(len(entries) * (1 + count // 8))
    leaves = [(e, rows) for e in entries if (rows := rows_where(map(eq, e.values, outputs)))]
    found = trees(leaves, bank.of(BOOL)[:limit], count, 1, bank.budget)
    if sort is BOOL:  # each row tells one bit only
        found = [tree for tree in found if tree.cost <= _LONGEST_PREDICATE]
    return list(islice((tree for tree in found if _is_general(tree, range(count))), 2))


def trees(
    leaves: Sequence[tuple[Expression, Rows]],
    guards: Sequence[Expression],
    count: int,
    width: int,
    budget: Budget,
) -> list[Expression]:
    """Conditionals of two or three cases that cover the first `count` rows, cheapest first.

    The likeliest leaves come first. `width` is how many alternatives to keep wherever the rows
    cannot tell them apart.
    """
    rank = {leaf: position for position, (leaf, _) in enumerate(leaves)}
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
        return nsmallest(width, fitting, key=rank.__getitem__)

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
        return sorted(found, key=cost_of)

    everything = (1 << count) - 1
    found = list(two_cases(everything))
    for alike, a, b in halves(everything, _FIRST_GUARDS):
        for leaf_rows, other_rows, order in (a, b, 1), (b, a, -1):
            if leaf_rows and other_rows and plain(leaf_rows) and not plain(other_rows):
                branches = plain(leaf_rows)[:2], two_cases(other_rows)[: 2 * width]
                found += joined(alike[:2], *branches[::order])
    return sorted(found, key=cost_of)


def _is_general(tree: Expression, rows: Sequence[int]) -> bool:
    """An empty list or a zero is a special case by nature. Any other case needs two rows."""
    if tree.operation is not None:
        return True
    guard, *branches = tree.args
    sides = [[row for row in rows if guard.values[row] is flag] for flag in (True, False)]
    constants = [arg for arg in guard.args if not arg.uses]
    is_end = all(not c.values[0] or (c.cost == 1 and type(c.values[0]) is tuple) for c in constants)
    if min(map(len, sides)) < (1 if guard.cost <= 3 and is_end else 2):
        return False
    return all(map(_is_general, branches, sides))
