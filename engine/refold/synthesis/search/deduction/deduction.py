"""Top-down deduction: undoes the last operation on the outputs, and explains what is left.

Suppose the outputs are ("b-a", "d-c") for the inputs ("a b", "c d"). No expression in a small bank
has them. But the last operation may be a `join` with "-", and the lists that are left are in the
bank as `s.split()[::-1]`. That doubles the reach of a bank.

The likelier a subgoal is, the more effort it gets: each few bits of the operations that have been
undone above it halve that. Nothing is tried that could not be a rival of what is known already.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from refold.synthesis.search.deduction.comparisons import comparisons
from refold.synthesis.search.deduction.concatenation import concatenated
from refold.synthesis.search.deduction.displays import displayed
from refold.synthesis.search.deduction.guards import with_cases
from refold.synthesis.search.deduction.indexing import indexed
from refold.synthesis.search.deduction.inverses import inverted
from refold.synthesis.search.deduction.positions import Positions
from refold.synthesis.search.deduction.projections import projected
from refold.synthesis.search.enumeration.bank import Bank
from refold.synthesis.search.enumeration.behaviours import alternatives_kept
from refold.synthesis.search.enumeration.beyond import beyond_the_bank
from refold.synthesis.search.expected import common_constant
from refold.synthesis.search.expressions import Expression, Values, cost_of
from refold.synthesis.search.loops.endings import Endings
from refold.synthesis.search.loops.loops import Loops
from refold.synthesis.search.loops.sources import side_by_side
from refold.synthesis.search.prices import NO_BOUND, discounted
from refold.synthesis.search.specialists.goal import Goal, Specialist
from refold.synthesis.search.specialists.registry import specialists_for
from refold.synthesis.search.subgoals import FULL_DEPTH
from refold.synthesis.search.terms import term_of
from refold.terms.types import BOOL, NUMBERS, STR, Type

_LEAST_DEDUCED = 7
"""No deduction gives anything cheaper."""

_LEAST_CONDITIONAL = 13

_MARGIN_FOR_A_TASK, _MARGIN_FOR_A_PART = 7, 2
"""How much dearer than the best an expression may be, and still be of interest."""

_COST_OF_SOURCES = 10
"""The bank is grown up to this cost before it is given the simplest loops over its lists."""

_FOR_AN_INNER_LOOP = 5
_EFFORT_FOR_MAPS, _EFFORT_FOR_REDUCTIONS = 60, 140
_STEPS_FOR_A_SPECIALIST, _STEPS_ON_A_PART = 20, 6
"""For each unit of effort."""

_LEAST_STEPS = 3_000
_STEPS_FOR_A_PROMISE = 40
_LEAST_COMPARED = 20
_KEPT_FOR_A_TASK = 12


class _Attempt(NamedTuple):
    """How thoroughly some outputs have been explained, and what was found."""

    depth: int
    is_whole: bool
    above: int
    found: list[Expression]


class _Way(NamedTuple):
    """One way to explain some outputs."""

    found: Iterator[Expression]
    steps: int
    """The most that it may take, for each unit of effort."""


class Deducer:
    def __init__(self, bank: Bank, loops: int, endings: Endings | None = None) -> None:
        """`loops` is how deep loops may be nested. Those inside a loop are given `endings`."""
        self.bank = bank
        self._positions = Positions(bank)
        self._is_outermost = endings is None
        self._loops = None
        if loops:
            bank.offer(side_by_side(bank))
            endings = endings or Endings(bank)
            self._loops = Loops(bank, lambda inner: Deducer(inner, loops - 1, endings), endings)
        self._full_effort = 0
        self._above = 0
        """The cost of the operations that have been undone on the way to the present goal."""
        self._done: dict[tuple[Type, Values], _Attempt] = {}

    @property
    def effort(self) -> int:
        """For the present goal."""
        return discounted(self._full_effort, self._above)

    def grow(self, effort: int) -> None:
        """Grow the bank. What was not found before may be found then."""
        if self._loops and self._is_outermost and not self._full_effort:
            self.bank.grow(NO_BOUND, up_to=_COST_OF_SOURCES)
            self.bank.offer(list(self._loops.simplest()))
        if self.bank.grow(effort) or effort > self._full_effort:
            self._full_effort, self._done = max(effort, self._full_effort), {}

    def explain(
        self, type_: Type, outputs: Values, depth: int, is_whole: bool = False, below: int = 0
    ) -> list[Expression]:
        """The cheapest expressions with these values.

        `depth` limits how many operations are undone; constructors and conversions are free.
        Outputs that are `is_whole` are a result or a conversion of it, and not a piece of one.
        There are few of those, so they get the specialists and deeper loops.
        `below` is the cost of what has been undone to get from the present goal to this one.
        """
        vocabulary = self.bank.vocabulary
        type_ = vocabulary.types.narrowed(type_, outputs)
        if not depth:
            return self._looked_up(type_, outputs)
        above, ceiling = self._above + below, vocabulary.ceiling
        known = self._done.get((type_, outputs))
        if known and known.depth >= depth and known.is_whole >= is_whole and known.above <= above:
            return known.found
        self._above, vocabulary.ceiling = above, ceiling - below
        try:
            found = self._best(type_, outputs, depth, is_whole)
        finally:
            self._above, vocabulary.ceiling = above - below, ceiling
        self._done[type_, outputs] = _Attempt(depth, is_whole, above, found)
        return found

    def with_cases(self, type_: Type, outputs: Values) -> list[Expression]:
        """Conditionals that give these outputs."""
        return with_cases(self, type_, outputs)

    def promise(self, found: Expression, is_main: bool = True) -> int:
        """Its cost, with the ranking's penalties: what fits a task by chance is often cheap."""
        bank = self.bank
        bank.budget.owe(_STEPS_FOR_A_PROMISE)
        cost = found.cost + bank.vocabulary.mismatch(term_of(found))
        if is_main:
            every = (1 << len(bank.variables)) - 1
            used = found.uses | bank.vocabulary.implied
            cost += bank.vocabulary.prices.unused_parameter * (every & ~used).bit_count()
        return cost

    def likeliest(self, count: int, found: Iterable[Expression]) -> list[Expression]:
        """Of some programs for the task, those that the ranking will put first."""
        vocabulary = self.bank.vocabulary

        def rank(one: Expression) -> float:
            return self.promise(one) - vocabulary.prices.credit(term_of(one), vocabulary.name)

        return nsmallest(count, found, key=rank)

    def _looked_up(self, type_: Type, outputs: Values) -> list[Expression]:
        self.bank.budget.spend(2)
        found = self.bank.giving(type_, outputs)
        if type_ is STR or type_ in NUMBERS:
            constant = common_constant(outputs)
            if constant is not None:
                return sorted([*found, self.bank.literal(constant)], key=cost_of)
        return found

    def _best(self, type_: Type, outputs: Values, depth: int, is_whole: bool) -> list[Expression]:
        """Lowers the ceiling with each expression that is found."""
        is_main = self._is_outermost and depth >= FULL_DEPTH
        found = self._looked_up(type_, outputs)
        for one in found:
            self._lower_ceiling(one, is_main)
        for way in self._ways(type_, outputs, depth, is_whole):
            if not self.bank.affords(_LEAST_DEDUCED):
                break
            with self.bank.budget.at_most(_LEAST_STEPS + way.steps * self.effort):
                for one in way.found:
                    found.append(one)
                    self._lower_ceiling(one, is_main)
        distinct = {(one.operation, *one.args): one for one in found}.values()
        if is_main and not self._above:
            return self.likeliest(_KEPT_FOR_A_TASK, distinct)
        return nsmallest(alternatives_kept(type_), distinct, key=cost_of)

    def _lower_ceiling(self, found: Expression, is_main: bool) -> None:
        bank = self.bank
        margin = _MARGIN_FOR_A_TASK if is_main else _MARGIN_FOR_A_PART
        if bank.affords(found.cost + margin):
            cost = self.promise(found, is_main) + margin
            bank.vocabulary.ceiling = min(bank.vocabulary.ceiling, bank.overhead + cost)

    def _ways(self, type_: Type, outputs: Values, depth: int, is_whole: bool) -> Iterator[_Way]:
        """The quick and likely ones first, since what they find spares the others."""
        is_task = self._is_outermost and depth >= FULL_DEPTH and not self._above
        is_total = None not in outputs  # no operation can be undone on None
        loops, effort = self._loops, self.effort
        for_loops = discounted(effort, 0 if self._is_outermost else _FOR_AN_INNER_LOOP)
        if is_total:
            yield _Way(self._positions.parts(type_, outputs, is_computed=depth > 1), 4)
        if is_total and is_whole and depth > 1:
            yield _Way(indexed(self, type_, outputs), 10)
        if is_whole or not self._above:
            trials = 6 * effort if is_task else 2 * effort
            yield _Way(beyond_the_bank(self.bank, type_, outputs, trials), 8)
        if type_ is BOOL and is_total:
            yield _Way(comparisons(self.bank, outputs, _LEAST_COMPARED + effort // 4), 4)
        if loops and is_whole and is_total and effort >= _EFFORT_FOR_MAPS:
            yield from self._specialists(type_, outputs, is_task)
        if loops and is_total and for_loops >= _EFFORT_FOR_MAPS:
            yield _Way(loops.shown(type_, outputs, for_loops, is_quick=True), 30)
            if is_whole and depth > 1:
                yield _Way(loops.shown(type_, outputs, for_loops, is_quick=False), 40)
        if is_total:
            yield _Way(displayed(self, self._positions, type_, outputs, depth), 50)
            yield _Way(
                inverted(self, type_, outputs, depth - 1), 60 if type_.head == "Dict" else 30
            )
        # Where there are specialists, theirs is the better way to join texts.
        if is_total and (type_.head == "List" or (type_ is STR and not (loops and is_whole))):
            yield _Way(concatenated(self, self._positions, type_, outputs, depth - 1), 8)
        if loops and is_total and is_whole and depth > 1:
            yield _Way(projected(self, type_, outputs, depth), 60)
        if loops and is_whole and depth > 1 and for_loops >= _EFFORT_FOR_REDUCTIONS:
            yield _Way(loops.reduced(type_, outputs, for_loops), 40)
        if loops and is_whole and not is_task and not type_.args:
            yield _Way(self._cases(type_, outputs), 10)

    def _cases(self, type_: Type, outputs: Values) -> Iterator[Expression]:
        if self.bank.affords(_LEAST_CONDITIONAL):
            yield from self.with_cases(type_, outputs)

    def _specialists(self, type_: Type, outputs: Values, is_task: bool) -> Iterator[_Way]:
        bank, solve = self.bank, partial(self.explain, depth=1)
        steps = _STEPS_FOR_A_SPECIALIST if is_task else _STEPS_ON_A_PART
        goal = Goal(
            type_, outputs, steps * self.effort, is_task, bank.vocabulary.prices, bank, solve
        )

        def found(specialist: Specialist) -> Iterator[Expression]:
            for piece in specialist(goal):
                yield Expression(piece.term, (), piece.cost, (), bank.uses(piece.term))

        return (_Way(found(specialist), 2 * steps) for specialist in specialists_for(goal))
