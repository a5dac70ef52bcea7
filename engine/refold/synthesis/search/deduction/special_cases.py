"""Finds a conditional whose cases need a search of their own.

    f([]) = None        f([4, 9, 2]) = 7        f([5, 1]) = 4

The first row is a special case: its output is a default, and `xs == []` tells it from the others.
Those are searched for as a task of their own. So are the rows on each side of a flag, which is a
parameter that is true or false. `guards.py` has the conditionals whose cases are all in the bank.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.expressions import Expression, Values, combine
from refold.synthesis.search.subgoals import FULL_DEPTH, Solver
from refold.terms.frozen import Value
from refold.terms.term import Op
from refold.terms.types import BOOL, Type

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
            if not guards:
                continue
            below, others = price + guards[0].cost, tuple(not flag for flag in flags)
            thens = [special] if special else self._solved(flags, type_, outputs, effort, below)
            for then in thens:
                for otherwise in self._solved(others, type_, outputs, effort, below + then.cost):
                    for guard in guards[:_GUARDS]:
                        yield combine(None, price, guard, then, otherwise)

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
                if any(flags) and not all(flags) and bank.giving(BOOL, flags):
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
