"""Finds loops whose items the outputs do not show, such as a sum.

    f([1, 2, 3]) = 14

says nothing of what becomes of 2. So each test, each change of an item and each ending is tried
with each other, the cheapest together first, on one example. `sum(x * x for x in xs)` fits that,
and then the others.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from refold.primitives.primitive import X
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Component,
    Expression,
    Values,
    attempt,
    combine,
)
from refold.synthesis.search.loops.endings import Ending, Endings
from refold.synthesis.search.loops.items import Items
from refold.terms.frozen import Value
from refold.terms.term import NIL, Op, app
from refold.terms.types import BOOL, NUMBERS, Type

_DEFAULTS = None, -1, 0, ""
"""What a program usually gives when there is nothing to choose from."""

_TRIALS_FOR_AN_EFFORT = 6
_SHARE_FOR_ENDINGS = 10
_LEAST_FOR_ENDINGS = 100
_FEWEST_TYPES, _MOST_TYPES = 3, 8
_EFFORT_FOR_A_TYPE = 400
_MOST_FOUND = 40
_FOR_A_DEFAULT = 3
_IS_EMPTY = Component(app(Op.EQ, X, NIL), ().__eq__, (), BOOL)


@dataclass(frozen=True)
class _Changes:
    """Of one type, with the endings for a list of that type. Both are in order of cost."""

    changes: list[Expression]
    surcharge: int
    """The price of a map, unless the change is the item itself."""
    endings: list[Ending]
    costs: list[int]


class _Fit(NamedTuple):
    """A change and an ending that give the first example's output."""

    cost: int
    change: Expression
    ending: Ending


def reductions(
    items: Items, endings: Endings, type_: Type, outputs: Values, effort: int
) -> Iterator[Expression]:
    return _Reductions(items, endings, type_, outputs, effort).found()


class _Reductions:
    def __init__(
        self, items: Items, endings: Endings, type_: Type, outputs: Values, effort: int
    ) -> None:
        self._items, self._outputs = items, outputs
        self._bank = bank = items.solver(effort // 2).bank
        self._inputs: list[Values] = [()] * len(outputs)
        if items.outer is endings.task:
            self._inputs = list(zip(*(own.values for own in endings.operands), strict=True))
        telling = (row for row in items.longest_first if outputs[row] not in _DEFAULTS)
        self._first = next(telling, items.longest_first[0])
        self._tests = items.bodies(BOOL, effort)
        self._filter_price = bank.vocabulary.prices.operation(Op.FILTER)
        self._by_type = list(self._changes(endings, type_, effort))
        self._limit = min(self._affordable, self._cost_for(_TRIALS_FOR_AN_EFFORT * effort))

    @property
    def _affordable(self) -> int:
        """What a loop may cost beside its source."""
        return self._bank.vocabulary.ceiling - self._items.outer.overhead - self._items.source.cost

    def found(self) -> Iterator[Expression]:
        group, count = self._items.groups[self._first], 0
        fits: dict[Values, list[_Fit]] = {}  # by what a test says of the first example's items
        for test in (None, *self._tests):
            price = self._filter_price + test.cost if test else 0
            if price > self._limit:
                return
            verdicts = tuple([test.values[row] if test else True for row in group])
            if verdicts not in fits:
                kept = list(compress(group, verdicts))
                fits[verdicts] = sorted(self._fits(kept, self._limit - price), key=lambda f: f.cost)
            self._bank.budget.spend(2)
            for fit in fits[verdicts]:
                if price + fit.cost > self._limit:
                    break
                self._bank.budget.spend(3)
                if whole := self._on_all_examples(test, fit):
                    yield whole
                    self._limit = min(self._limit, self._affordable)  # which it may have lowered
                    count += 1
                    if not count % _MOST_FOUND:
                        self._limit = price + fit.cost - 1

    def _changes(self, endings: Endings, gives: Type, effort: int) -> Iterator[_Changes]:
        items, bank = self._items, self._bank
        price = bank.vocabulary.prices.operation(Op.MAP)
        found = [(items.type_, [items.item], 0)]
        for type_ in bank.entries:
            is_likely = type_ is BOOL or (type_ is gives and type_ in NUMBERS)
            if own := items.bodies(type_, effort if is_likely else 0):
                found.append((type_, own, price))
        bank.budget.spend(sum(len(own) for _, own, _ in found) // 8)
        present = bank.vocabulary.present
        parts = bank.vocabulary.types.closure([gives])
        found.sort(key=lambda one: (one[0] not in parts, one[0] not in present, one[1][0].cost))
        count = min(_MOST_TYPES, _FEWEST_TYPES + effort // _EFFORT_FOR_A_TYPE)
        share = _LEAST_FOR_ENDINGS + effort // _SHARE_FOR_ENDINGS
        for type_, changes, surcharge in found[: 1 + count]:
            examples = (value for change in changes[:4] for value in change.values)
            own_endings = endings.of(type_, examples, gives, share)
            if items.outer is not endings.task:
                own_endings = [ending for ending in own_endings if not ending.uses]
            yield _Changes(changes, surcharge, own_endings, [one.cost for one in own_endings])

    def _cost_for(self, trials: int) -> int:
        """The cost up to which there are about so many loops."""
        bodies: Counter[int] = Counter()
        for own in self._by_type:
            changes = Counter(change.cost + own.surcharge for change in own.changes)
            bodies += _sums(changes, Counter(own.costs))
        tests = Counter([0, *(test.cost + self._filter_price for test in self._tests)])
        cost = 0
        for cost, count in sorted(_sums(tests, bodies).items()):
            trials -= count
            if trials < 0:
                return cost
        return cost

    def _fits(self, rows: Sequence[int], limit: int) -> Iterator[_Fit]:
        """For these items of the first example. Changes that agree on them are tried once."""
        inputs, output = self._inputs[self._first], self._outputs[self._first]
        for own in self._by_type:
            fitting: dict[Values, list[Ending]] = {}
            for change in own.changes:
                price = change.cost + own.surcharge
                count = bisect_right(own.costs, limit - price)
                if not count:
                    break
                column = tuple([change.values[row] for row in rows])
                if column not in fitting:
                    self._bank.budget.spend(1 + count // 2)
                    fitting[column] = _giving(own.endings[:count], (column, *inputs), output)
                for ending in fitting[column]:
                    yield _Fit(price + ending.cost, change, ending)

    def _on_all_examples(self, test: Expression | None, fit: _Fit) -> Expression | None:
        """The whole loop, if it fits. Where it has no item to end with, it may give a default."""
        items, defaults = self._items, []
        if test is None and fit.change is not items.item and fit.ending.picks_an_item:
            return None  # it would change all the items for the sake of one
        for example in items.longest_first:
            rows, output = items.groups[example], self._outputs[example]
            if test:
                verdicts = [test.values[row] for row in rows]
                if FAILED in verdicts:
                    return None
                rows = list(compress(rows, verdicts))
            column = tuple([fit.change.values[row] for row in rows])
            value = attempt(fit.ending.function, (column, *self._inputs[example]))
            if value is FAILED and not column and output in _DEFAULTS:
                defaults.append(output)
            elif value != output or FAILED in column:
                return None
        change = None if fit.change is items.item else fit.change
        loop = items.loop(test, change) if test or change else items.source
        whole = fit.ending.after(loop)
        if not defaults:
            return whole
        if len(set(defaults)) > 1:
            return None
        is_empty, default = combine(_IS_EMPTY, -loop.cost, loop), self._bank.literal(defaults[0])
        return combine(None, _FOR_A_DEFAULT - default.cost, is_empty, default, whole)


def _giving(endings: Iterable[Ending], row: Values, output: Value) -> list[Ending]:
    found = []
    for ending in endings:
        try:
            if ending.function(row) == output:
                found.append(ending)
        except FAILURES:
            continue
    return found


def _sums(these: Counter[int], those: Counter[int]) -> Counter[int]:
    """How many pairs have each total cost."""
    sums: Counter[int] = Counter()
    for a, many in these.items():
        for b, others in those.items():
            sums[a + b] += many * others
    return sums
