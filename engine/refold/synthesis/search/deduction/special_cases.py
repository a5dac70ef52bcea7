"""Finds a conditional whose cases need a search of their own.

    f([]) = None        f([4, 9, 2]) = 7        f([5, 1]) = 4

The first row is a special case: its output is a default, and `xs == []` tells it from the others.
Those are searched for as a task of their own. So are the rows on each side of a flag, which is a
parameter that is true or false. If the special case is a bound on the outputs, `min` or `max` may
do in place of a guard. `guards.py` has the conditionals whose cases are all in the bank.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from operator import ge, le

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Component, Expression, Values, applying, combine
from refold.synthesis.search.subgoals import FULL_DEPTH, Solver
from refold.terms.frozen import Value
from refold.terms.term import Op
from refold.terms.types import BOOL, NUMBERS, Type

_SIMPLE_GUARD = 17
_GUARDS, _SPLITS, _BODIES = 3, 2, 3
_SHARE_OF_EFFORT = 3
_SIMPLEST = 12
"""How many of the bank's first entries are looked through for a special case."""

_Flags = tuple[bool, ...]


class SpecialCases:
    def __init__(self, bank: Bank, solver_for: Callable[[Bank], Solver]) -> None:
        self._bank, self._solver_for = bank, solver_for
        self._solvers: dict[_Flags, Solver] = {}

    def explain(self, type_: Type, outputs: Values, effort: int) -> Iterator[Expression]:
        bank = self._bank
        price = bank.vocabulary.prices.operation(Op.IF)
        for flags, special in islice(self._splits(type_, outputs), _SPLITS):
            guards = [one for one in bank.giving(BOOL, flags) if one.cost <= _SIMPLE_GUARD]
            extreme = self._extreme(type_, special, outputs) if special else None
            if not (guards or extreme):
                continue
            below = price + (guards[0].cost if guards and not extreme else 0)
            others = tuple(not flag for flag in flags)
            thens = [special] if special else self._solved(flags, type_, outputs, effort, below)
            for then in thens:
                for otherwise in self._solved(others, type_, outputs, effort, below + then.cost):
                    for guard in guards[:_GUARDS]:
                        yield combine(None, price, guard, then, otherwise)
                    if extreme:
                        yield applying(extreme, otherwise, then)

    def _extreme(self, type_: Type, bound: Expression, outputs: Values) -> Component | None:
        """`max` or `min`, if no output passes the bound. The caller tests whether that fits."""
        if type_ not in NUMBERS or None in outputs or bound.partial or None in bound.values:
            return None
        for name, is_within in ("max", ge), ("min", le):
            if all(map(is_within, outputs, bound.values)):
                return self._bank.vocabulary.find(name, type_, type_)
        return None

    def _splits(self, type_: Type, outputs: Values) -> Iterator[tuple[_Flags, Expression | None]]:
        """Which rows are special, and what gives their outputs if that is known."""
        bank, count = self._bank, len(outputs)
        for flag in bank.given(BOOL):
            if set(flag.values[:count]) == {True, False}:
                yield flag.values[:count], None
        if type_ is BOOL:
            return
        for leaf in bank.of(type_)[:_SIMPLEST]:
            if leaf.is_given or (not leaf.args and _is_default(leaf.values[0])):
                flags = tuple(a == b for a, b in zip(leaf.values, outputs, strict=False))
                is_told = bank.giving(BOOL, flags) or self._extreme(type_, leaf, outputs)
                if any(flags) and not all(flags) and is_told:
                    yield flags, leaf

    def _solved(
        self, rows: _Flags, type_: Type, outputs: Values, effort: int, spent: int
    ) -> list[Expression]:
        """For these rows alone. `spent` is the cost of the rest of the conditional."""
        whole = self._bank
        shown = [row for row, is_kept in enumerate(rows) if is_kept]
        if rows not in self._solvers:
            kept = [*shown, *range(whole.shown, whole.rows)]
            own = [replace(v, values=tuple(v.values[row] for row in kept)) for v in whole.variables]
            bank = Bank(whole.vocabulary, own, len(kept), len(shown), whole.budget)
            self._solvers[rows] = self._solver_for(bank)
        solver = self._solvers[rows]
        solver.bank.overhead = spent
        solver.grow(effort // _SHARE_OF_EFFORT)
        wanted = tuple(outputs[row] for row in shown)
        return solver.explain(type_, wanted, FULL_DEPTH, is_whole=True)[:_BODIES]


def _is_default(value: Value) -> bool:
    return not value or value == -1
