"""Learns conditionals, as small decision trees over expressions that each fit some of the rows.

For the outputs (0, 5, 0, 2) of the inputs (-3, 5, -1, 2), the leaf `0` fits rows 0 and 2, and the
leaf `n` fits rows 1 and 3. The guard `n > 0` splits the rows just so: `if n > 0 then n else 0`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import combinations, islice, product
from operator import eq

from refold.budget import Budget
from refold.synthesis.search.expressions import Expression, Values, combine, cost_of
from refold.synthesis.search.subgoals import Solver
from refold.synthesis.task_types import are_alike
from refold.terms.types import BOOL, Type

Rows = int
"""A set of rows, with a bit for each."""

_BRANCH_COST = 3
_FIRST_GUARDS = 24
"""How many guards are tried at the top of a tree of three cases."""

_FEWEST_ROWS = 3
_LITERALS = 4
_EFFORT_FOR_A_GUARD, _LEAVES_FOR_A_GUARD = 200, 30
_LONGEST_PREDICATE = 36
_SIMPLE_GUARD = 10


def rows_where(flags: Iterable[bool]) -> Rows:
    return sum(1 << row for row, flag in enumerate(flags) if flag)


def with_cases(solver: Solver, type_: Type, outputs: Values) -> list[Expression]:
    """Conditionals over what the bank holds, that give these outputs and are no lookup tables."""
    bank, count, limit = solver.bank, len(outputs), 20 + solver.effort // 8
    if count < _FEWEST_ROWS:
        return []
    alike = (own for own in bank.entries if are_alike(own, type_))  # a case may be narrower
    entries = [entry for own in alike for entry in bank.of(own)[:limit]]
    shown = Counter(value for value in outputs if isinstance(value, int | float | str))
    entries += (bank.literal(value) for value, _ in shown.most_common(_LITERALS))
    entries.sort(key=cost_of)
    bank.budget.spend(len(entries) * (1 + count // 8))
    covers = ((entry, rows_where(map(eq, entry.values, outputs))) for entry in entries)
    leaves = [(entry, rows) for entry, rows in covers if rows]
    found = trees(leaves, bank.of(BOOL)[:limit], count, 1, bank.budget)
    if type_ is BOOL:  # each row tells one bit only
        found = [tree for tree in found if tree.cost <= _LONGEST_PREDICATE]
    general = list(islice((tree for tree in found if _is_general(tree, range(count))), 2))
    has_two_cases = any(all(arg.operation for arg in tree.args) for tree in general)
    if not has_two_cases and type_ is not BOOL and solver.effort >= _EFFORT_FOR_A_GUARD:
        general += _with_deduced_guard(solver, leaves[:_LEAVES_FOR_A_GUARD], count)
    return sorted(general, key=cost_of)


def _with_deduced_guard(
    solver: Solver, leaves: Sequence[tuple[Expression, Rows]], count: int
) -> Iterator[Expression]:
    """For the cheapest two leaves that cover all the rows, with a guard beyond the bank.

    Rows that both fit go to the one that fits more.
    """
    for pair in combinations(leaves, 2):
        (special, few), (usual, many) = sorted(pair, key=lambda leaf: leaf[1].bit_count())
        if few | many == (1 << count) - 1 and (few & ~many).bit_count() > 1:
            flags = tuple(not many >> row & 1 for row in range(count))
            below = special.cost + usual.cost
            for guard in solver.explain(BOOL, flags, 1, is_whole=True, below=below)[:2]:
                yield combine(None, _BRANCH_COST, guard, special, usual)
            return


def trees(
    leaves: Sequence[tuple[Expression, Rows]],
    guards: Sequence[Expression],
    count: int,
    width: int,
    budget: Budget,
) -> list[Expression]:
    """The conditionals of two or three cases that fit the first `count` rows, cheapest first.

    Each leaf comes with the rows that it fits, and the likeliest are first. `width` is how many
    alternatives to keep wherever the rows cannot tell them apart.
    """
    learner = _TreeLearner(leaves, guards, count, width, budget)
    return sorted([*learner.two_cases(learner.all_rows), *learner.three_cases()], key=cost_of)


class _TreeLearner:
    def __init__(
        self,
        leaves: Sequence[tuple[Expression, Rows]],
        guards: Sequence[Expression],
        count: int,
        width: int,
        budget: Budget,
    ) -> None:
        self.all_rows = (1 << count) - 1
        self._width, self._budget = width, budget
        self._ranks = {leaf: position for position, (leaf, _) in enumerate(leaves)}
        self._leaves: dict[Rows, list[Expression]] = {}
        """By the rows that they fit."""
        for leaf, rows in leaves:
            self._keep(leaf, self._leaves.setdefault(rows, []))
        self._guards: dict[tuple[Rows, Rows], list[Expression]] = {}
        """By the rows in which they are true, and those in which they are false."""
        for guard in guards:
            values = guard.values[:count]
            sides = rows_where(v is True for v in values), rows_where(v is False for v in values)
            # Where rows are in doubt, a guard that parts none of them may still be needed.
            if guard.uses and (all(sides) or width > 1):
                self._keep(guard, self._guards.setdefault(sides, []))
        budget.spend(len(guards) * (1 + count // 8))
        self.one_case, self.two_cases = cache(self._one_case), cache(self._two_cases)

    def three_cases(self) -> Iterator[Expression]:
        """One side of the first guard has a single leaf, and the other needs a second guard."""
        for guards, true, false in self._splits(self.all_rows, _FIRST_GUARDS):
            if not (true and false):
                continue
            then, otherwise = self.one_case(true), self.one_case(false)
            if then and not otherwise:
                yield from self._joined(
                    guards[:2], then[:2], self.two_cases(false)[: 2 * self._width]
                )
            elif otherwise and not then:
                nested = self.two_cases(true)[: 2 * self._width]
                yield from self._joined(guards[:2], nested, otherwise[:2])

    def _one_case(self, rows: Rows) -> list[Expression]:
        """The likeliest leaves that fit all these rows."""
        self._budget.spend(len(self._leaves) // 16)
        fitting = (
            leaf for own, alike in self._leaves.items() if own & rows == rows for leaf in alike
        )
        return nsmallest(self._width, fitting, key=self._ranks.__getitem__)

    def _two_cases(self, rows: Rows) -> list[Expression]:
        self._budget.spend(len(self._guards) // 4)
        found: list[Expression] = []
        for guards, true, false in self._splits(rows, None):
            if then := self.one_case(true):
                found += self._joined(guards, then, self.one_case(false))
        return sorted(found, key=cost_of)

    def _splits(
        self, rows: Rows, limit: int | None
    ) -> Iterator[tuple[list[Expression], Rows, Rows]]:
        """The guards that have a value in all these rows, with the rows on each side."""
        for (true, false), guards in islice(self._guards.items(), limit):
            parts_them = rows & true and rows & false
            if rows & (true | false) == rows and (parts_them or rows == self.all_rows):
                yield guards, rows & true, rows & false

    def _joined(
        self, guards: Sequence[Expression], thens: list[Expression], elses: list[Expression]
    ) -> Iterator[Expression]:
        self._budget.spend(len(guards) * len(thens) * len(elses))
        for guard, then, otherwise in product(guards, thens, elses):
            if then is not otherwise:
                yield combine(None, _BRANCH_COST, guard, then, otherwise)

    def _keep(self, expression: Expression, alike: list[Expression]) -> None:
        if len(alike) < self._width:
            alike.append(expression)


def _is_general(tree: Expression, rows: Sequence[int]) -> bool:
    """Whether each case has two rows. One will do for an empty value or zero, a natural case."""
    if tree.operation is not None:
        return True
    guard, *branches = tree.args
    sides = [[row for row in rows if guard.values[row] is side] for side in (True, False)]
    constants = [arg for arg in guard.args if not arg.uses]
    is_natural = guard.cost <= _SIMPLE_GUARD and all(map(_is_empty_or_zero, constants))
    if min(map(len, sides)) < (1 if is_natural else 2):
        return False
    return all(map(_is_general, branches, sides))


def _is_empty_or_zero(constant: Expression) -> bool:
    """A constructor without fields counts as empty."""
    value = constant.values[0]
    return not value or (not constant.args and isinstance(value, tuple))
