"""Learns a function by search, in rounds of growing effort, until a candidate is good enough.

For `f([3, 8, 5]) = 16` and two more such examples, the first round finds `sum(xs)`. That is so
cheap that no later round could better it, and the search ends. A longer program has to stand for a
whole round, or be well supported by the examples.

If nothing fits, or only something much longer than a program that misses one example, that example
may be mistyped. It is then given back as an outlier.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from refold.budget import Budget
from refold.synthesis.confidence import choice
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.priors import price, recites
from refold.synthesis.ranking import CLOSE, Candidate, Ranking
from refold.synthesis.search.prices import NO_BOUND, Prices
from refold.synthesis.search.search import Found, Search
from refold.synthesis.tables import tables
from refold.synthesis.task import Choice, Method, NoPattern, Outlier, Scheme, Task
from refold.terms.program import Definition
from refold.terms.term import App, Lit, Op, Term, subterms
from refold.terms.values import is_value, truth, weight

_ROUNDS = {400: 10, 2_500: 20, 15_000: 60, 50_000: NO_BOUND}
"""The effort of each round, and the cost up to which a candidate then suffices."""

_FIRST_EFFORT, _SECOND_EFFORT, *_ = _ROUNDS
_THOROUGH_EFFORT = 15_000
"""From this effort on, it is worth trying detours, and doubting an example."""

_BEYOND_CHANCE, _FAR_BEYOND_CHANCE = 7, 15
"""In bits to spare."""

_TIMES_IF_SUPPORTED = 4
_CHEAPER_THAN_A_DETOUR = 62
_STEPS_FOR_A_ROUND = 2_400_000
_STEPS_FOR_ALL_ROUNDS = 3_300_000
"""Less than the default budget, so that what has been found can still be ranked and offered."""

_STEPS_FOR_A_FALLBACK = 700_000

_COST_OF_OVERFITTING = 17
"""The least that it adds to a program to make it fit one more example."""

_TOO_SHORT_TO_OVERFIT = 25
_PLAINLY_MEANT = 10
"""A program so cheap that fits all examples but one casts doubt on that one at once."""

_MOST_SURPRISE = 5
_PROBES = 20
_MAX_ROWS = 24
_LARGEST_ROW = 200
_COUNTS_WITH_AN_OUTLIER = range(4, 13)
"""Of examples. With fewer, the others say too little, and with more, trying each is too slow."""


def choose(
    task: Task, known: Sequence[Scheme], schemes: Sequence[Definition], budget: Budget
) -> Choice | Outlier | NoPattern:
    """The best candidates, among those that are searched for and those that are `known` already."""
    table = tables(task, budget).values
    small = (row for row in table.rows.items() if _is_small(App(Op.TUPLE, (*row[0], row[1]))))
    table = replace(table, rows=dict(islice(small, _MAX_ROWS)))
    if not table.rows or not table.parameters:
        return Choice(tuple(known)) if known else NoPattern()
    rounds = _Rounds(task, table, schemes, budget)
    ranking = rounds.ranking
    for scheme in known:
        ranking.add(scheme, price(scheme.definitions, ranking.prices))
    reserve = budget.steps - (_STEPS_FOR_A_FALLBACK if task.is_fallback else _STEPS_FOR_ALL_ROUNDS)
    for effort in _ROUNDS:
        earlier = None if effort == _FIRST_EFFORT else ranking.best
        with budget.at_most(min(_STEPS_FOR_A_ROUND, max(0, budget.steps - reserve))):
            rounds.search(effort)
        best = ranking.best
        is_done = best is not None and rounds.is_done(best, earlier, effort)
        if rounds.doubts_an_example(effort, is_done):
            for outlier in _outliers(task, table, schemes, budget):
                if rounds.prefers(outlier, effort):
                    return outlier
        if is_done:
            chosen = choice(ranking, rounds.probes)
            if chosen.schemes[0].objection is None or effort >= _THOROUGH_EFFORT:
                return chosen
    return NoPattern(searched=True)


class _Rounds:
    """One task's search, with the ranking of what it has found so far."""

    def __init__(
        self, task: Task, table: Table, schemes: Sequence[Definition], budget: Budget
    ) -> None:
        prices = Prices(task.description)
        self._search = Search(table, task.background, schemes, task.taken, prices, budget)
        self._seen: set[Definitions] = set()
        self.ranking = Ranking(task, table, self.probes(_PROBES), prices, budget)

    def probes(self, count: int) -> list[Inputs]:
        return list(map(self._search.as_terms, self._search.inputs.sample(count)))

    def search(self, effort: int) -> None:
        """One round. Recursions are tried unless a plain program is far better than chance."""
        self._consider(self._search.direct(effort, self._bound))
        best = self.ranking.best
        if not (best and self.ranking.support.spare_bits(best.cost) >= _FAR_BEYOND_CHANCE):
            self._consider(self._search.recursive(effort, self._bound))
        if effort >= _THOROUGH_EFFORT and self._bound > _CHEAPER_THAN_A_DETOUR:
            from refold.synthesis.search.detours import detours  # seldom needed

            self._consider(detours(self._search, effort // 6))

    def is_done(self, best: Candidate, earlier: Candidate | None, effort: int) -> bool:
        """Whether another round is unlikely to bring a better candidate."""
        enough = _ROUNDS[effort]
        return self._is_settled(best, enough) or self._has_stood(best, earlier, enough)

    def doubts_an_example(self, effort: int, is_done: bool) -> bool:
        """Whether to look for an outlier: nothing fits, or something much cheaper nearly does."""
        best, has_near_miss = self.ranking.best, self._search.has_near_miss
        if effort == _SECOND_EFFORT and not is_done and has_near_miss(_PLAINLY_MEANT):
            return True
        if best is None:
            return effort == _THOROUGH_EFFORT
        if not is_done or best.is_derived or best.cost <= _TOO_SHORT_TO_OVERFIT:
            return False
        return has_near_miss(best.cost - _COST_OF_OVERFITTING)

    def prefers(self, outlier: Outlier, effort: int) -> bool:
        """Whether it is likelier that its example is mistyped than that a program fits them all."""
        ranking = self.ranking
        if ranking.best is None and effort >= _THOROUGH_EFFORT:
            return True
        limit = ranking.best.cost if ranking.best else NO_BOUND
        is_cheaper = price(outlier.definitions, ranking.prices) < limit
        return is_cheaper and not _is_edge_case(ranking.task, outlier)

    def _is_settled(self, best: Candidate, enough: float) -> bool:
        """Whether it is derived, cheap enough for this round, or well supported and not too long.

        A long program may hide a shorter one, however well the examples support it.
        """
        if self._search.takes_only_data:  # the rivals are recursions too, with several bodies
            enough *= 2
        if self.ranking.support.spare_bits(best.cost) >= _BEYOND_CHANCE:
            enough *= _TIMES_IF_SUPPORTED
        return best.is_derived or best.cost + self._leeway <= enough

    def _has_stood(self, best: Candidate, earlier: Candidate | None, enough: float) -> bool:
        """Whether a round has brought nothing better, and no later one could be surer."""
        is_same = earlier is not None and earlier.cost == best.cost
        told = self.ranking.support.full_bits
        return is_same and (best.cost <= told or told < enough)

    @property
    def _bound(self) -> int:
        """What a candidate must cost less than, to be the best or a rival of it."""
        best = self.ranking.best
        return int(best.cost) + CLOSE + self._leeway if best else NO_BOUND

    @property
    def _leeway(self) -> int:
        """By how much the ranking may find a predicate cheaper than the search did."""
        return _MOST_SURPRISE if self.ranking.counts_surprise else 0

    def _consider(self, found: Iterable[Found]) -> None:
        """Tests each on all the examples, and ranks those that pass."""
        ranking = self.ranking
        for one in sorted(found, key=lambda one: one.cost):
            if one.definitions in self._seen or one.cost > self._bound + CLOSE:
                continue
            self._seen.add(one.definitions)
            if recites(one.definitions, ranking.table.rows):
                continue
            if ranking.task.holds(one.definitions, ranking.budget):
                ranking.add(Scheme(one.definitions, Method.SEARCH, source=one.entry), one.cost)


def _is_small(row: Term) -> bool:
    """Long strings and numbers count by their length."""
    literals = (node.value for node in subterms(row) if isinstance(node, Lit))
    return row.size <= _LARGEST_ROW and sum(map(weight, literals)) <= _LARGEST_ROW // 8


def _is_edge_case(task: Task, outlier: Outlier) -> bool:
    """Whether it has an empty or zero input, which may well be a case of its own."""
    inputs = task.examples[outlier.position].inputs
    return any(is_value(value) and not truth(value) for value in inputs)


def _outliers(
    task: Task, table: Table, schemes: Sequence[Definition], budget: Budget
) -> Iterator[Outlier]:
    """The examples without which the others have a simple and convincing scheme."""
    examples = task.examples
    if len(examples) not in _COUNTS_WITH_AN_OUTLIER:
        return
    for position in range(len(examples)):
        rest = replace(task, evidence=(*examples[:position], *examples[position + 1 :]))
        rows = tables(rest, budget).values.rows
        if not (rows and rows.keys() < table.rows.keys()):
            continue
        rounds = _Rounds(rest, replace(table, rows=rows), schemes, budget)
        rounds.search(_FIRST_EFFORT)
        best = rounds.ranking.best
        if best and rounds.ranking.support.spare_bits(best.cost) >= 0:
            definitions = best.scheme.definitions
            if objection := task.first_failure(definitions, budget):
                yield Outlier(*objection, definitions)
