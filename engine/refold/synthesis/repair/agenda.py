"""Tries edits in the order of their costs, until none that is left could rival the best.

Edits are made only when their turn comes: most repairs are found before the thousands of dearer
edits exist.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import count
from math import inf

from refold.synthesis.repair.oddities import oddities
from refold.synthesis.repair.trials import Progress, Trials
from refold.terms.term import Path, Term
from refold.terms.walk import put

_MARGIN = 3.0
"""How much more an edit may cost than the cheapest that passes, and still be tried."""

_STEPS_FOR_RIVALS, _TIMES_AS_MANY_AS_BEFORE = 200_000, 2
"""The longer the first repair took to find, the longer its rivals may take."""

_FOR_A_FLAW = 3.0
_MOST_FOUND = 16
_MORE_PATIENCE, _MOST_PATIENCE, _FOR_MORE_PATIENCE = 16, 256, 4.0


@dataclass(frozen=True, slots=True)
class Edit:
    """A new term for some places of a tree."""

    before: Term
    paths: tuple[Path, ...]
    new: Term
    bits: float
    """Its cost, with that of any edit that made `before`."""
    order: list[int]
    """The examples, in the order in which to try them."""
    patience: int = 1

    @property
    def tree(self) -> Term:
        tree = self.before
        for path in self.paths:
            tree = put(tree, path, self.new)
        return tree


Item = tuple[float, "Edit | Callable[[], Iterable[Item]]"]
"""When its turn is, and an edit or a function that gives further items."""


class Agenda:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._heap: list[tuple[float, int, Edit | Callable[[], Iterable[Item]]]] = []
        self._numbers = count()
        self._seen = {(trials.subject.tree, 1)}
        self._first_flaws = self._flaws(trials.subject.tree)
        self.found: dict[Term, float] = {}
        """The trees that pass, with their costs."""
        self.helpful: list[Edit] = []
        """The edits that mend an example, but not all."""

    def add(self, items: Iterable[Item]) -> None:
        for turn, item in items:
            self._trials.budget.spend(3)
            heappush(self._heap, (turn, next(self._numbers), item))

    def work(self, last_turn: float) -> None:
        budget, least_left = self._trials.budget, -inf
        at_first = budget.steps
        while self._heap and len(self.found) < _MOST_FOUND and budget.steps > least_left:
            if self._heap[0][0] > min(last_turn, min(self.found.values(), default=inf) + _MARGIN):
                return
            turn, _, item = heappop(self._heap)
            if not isinstance(item, Edit):
                self.add(item())
            elif self._try(item, turn) and len(self.found) == 1:
                spent = at_first - budget.steps
                least_left = budget.steps - _STEPS_FOR_RIVALS - _TIMES_AS_MANY_AS_BEFORE * spent

    def _flaws(self, tree: Term) -> float:
        return oddities(tree) + self._trials.subject.flaws(tree)

    def _try(self, edit: Edit, turn: float) -> bool:
        tree = edit.tree
        if (tree, edit.patience) in self._seen:
            return False
        self._seen.add((tree, edit.patience))
        progress = self._trials.progress(tree, edit.order, edit.patience)
        if progress is Progress.PASSES:
            self.found[tree] = edit.bits + _FOR_A_FLAW * max(
                0, self._flaws(tree) - self._first_flaws
            )
        elif progress is Progress.HELPS:
            self.helpful.append(edit)
        elif progress is Progress.RUNS_ON and edit.patience < _MOST_PATIENCE:
            again = replace(edit, patience=edit.patience * _MORE_PATIENCE)
            self.add([(turn + _FOR_MORE_PATIENCE, again)])
        return progress is Progress.PASSES
