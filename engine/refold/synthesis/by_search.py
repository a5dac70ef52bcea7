"""Learning by search: in rounds of growing effort, until a candidate is good enough."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from refold.budget import Budget
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.priors import cost_of, recites
from refold.synthesis.ranking import CLOSE, Candidate, Ranking
from refold.synthesis.search.detours import detours
from refold.synthesis.search.search import Found, Search
from refold.synthesis.search.vocabulary import NO_BOUND
from refold.synthesis.tables import tables
from refold.synthesis.task import Choice, Method, NoPattern, Outlier, Scheme, Task
from refold.terms.program import Definition
from refold.terms.term import App, Lit, Op, Term, subterms
from refold.terms.values import is_value, truth, weight

_ROUNDS = {400: 5, 2_500: 7, 15_000: 13, 50_000: NO_BOUND}
"""How many expressions the main bank tries, and the cost up to which a candidate then suffices."""

_THOROUGH = 15_000
"""From this effort on, it is worth trying detours, and doubting an example."""

_WORTH_A_DETOUR = 22
_STEPS_FOR_A_ROUND = 2_400_000
_STEPS_FOR_ALL_ROUNDS = 3_300_000
"""Less than the default budget, so that what has been found can still be ranked and offered."""

_A_BEND = 4
_TOO_SHORT_TO_BEND = 9
_MOST_SURPRISE = 3
_PROBES = 20
_MAX_ROWS = 24
_LARGEST_ROW = 200
_MAY_SPARE_ONE = range(4, 13)


def choose(
    task: Task, known: Sequence[Scheme], schemes: Sequence[Definition], budget: Budget
) -> Choice | Outlier | NoPattern:
    """Search beside the candidates that folding and transfer gave, and rank them all."""
    table = tables(task, budget).values
    small = (row for row in table.rows.items() if _is_small(App(Op.TUPLE, (*row[0], row[1]))))
    table = replace(table, rows=dict(islice(small, _MAX_ROWS)))
    if not table.rows or not table.parameters:
        return Choice(tuple(known)) if known else NoPattern()
    attempt = _Attempt(task, table, schemes, budget)
    ranking = attempt.ranking
    for scheme in known:
        ranking.add(scheme, cost_of(scheme.definitions))
    reserve = budget.steps - _STEPS_FOR_ALL_ROUNDS
    for effort, enough in _ROUNDS.items():
        earlier = ranking.best if effort > min(_ROUNDS) else None
        with budget.at_most(min(_STEPS_FOR_A_ROUND, max(0, budget.steps - reserve))):
            attempt.search(effort)
        best = ranking.best
        if best and (attempt.is_settled(best, enough) or attempt.has_stood(best, earlier, enough)):
            # A program may fit only because it is a simpler one, bent to a mistyped example.
            outliers = _outliers(task, table, schemes, budget) if attempt.may_be_bent else ()
            bent = (
                o for o in outliers if cost_of(o.definitions) < best.cost and not _is_end(task, o)
            )
            return next(bent, None) or ranking.choice(attempt.probes(6 * _PROBES))
        if (
            not best
            and effort == _THOROUGH
            and (outlier := next(_outliers(task, table, schemes, budget), None))
        ):
            return outlier
    return NoPattern(searched=True)


class _Attempt:
    def __init__(
        self, task: Task, table: Table, schemes: Sequence[Definition], budget: Budget
    ) -> None:
        self._search = Search(table, task.background, schemes, task.taken, budget)
        self._seen: set[Definitions] = set()
        self.ranking = Ranking(task, table, self.probes(_PROBES), budget)

    def probes(self, count: int) -> list[Inputs]:
        return list(map(self._search.as_terms, self._search.inputs.sample(count)))

    def search(self, effort: int) -> None:
        self._consider(self._search.direct(effort, self._bound))
        best = self.ranking.best
        if not (best and self.ranking.evidence.convinces(best.cost, 2)):
            self._consider(self._search.recursive(effort, self._bound))
        if effort >= _THOROUGH and self._bound > _WORTH_A_DETOUR:
            self._consider(detours(self._search, effort // 6))

    def is_settled(self, best: Candidate, enough: float) -> bool:
        """A long program may hide a shorter one, however well the examples support it.

        On opaque data the rivals are recursions too, whose several bodies are each short.
        """
        enough *= 1 + self._search.takes_only_data
        is_supported = self.ranking.evidence.convinces(best.cost, 1.5) and best.cost <= 3 * enough
        return best.is_derived or is_supported or best.cost + self._leeway <= enough

    def has_stood(self, best: Candidate, earlier: Candidate | None, enough: float) -> bool:
        """A round has brought nothing better, and no later one could make the result surer."""
        is_same = earlier is not None and earlier.cost == best.cost
        is_sure = self.ranking.evidence.makes_sure_of
        return is_same and (is_sure(best.cost) or not is_sure(enough))

    @property
    def may_be_bent(self) -> bool:
        best = self.ranking.best
        is_long = best is not None and not best.is_derived and best.cost > _TOO_SHORT_TO_BEND
        return best is not None and is_long and self._search.has_near_miss(best.cost - _A_BEND)

    @property
    def _bound(self) -> int:
        """What a candidate must cost less than, to be the best or a rival of it."""
        best = self.ranking.best
        return int(best.cost) + CLOSE + self._leeway if best else NO_BOUND

    @property
    def _leeway(self) -> int:
        """By how much a predicate may turn out cheaper than the search took it to be."""
        return _MOST_SURPRISE * self.ranking.evidence.is_predicate

    def _consider(self, found: Iterable[Found]) -> None:
        ranking = self.ranking
        for one in sorted(found, key=lambda one: one.cost):
            if one.definitions in self._seen or one.cost > self._bound + CLOSE:
                continue
            self._seen.add(one.definitions)
            if recites(one.definitions, ranking.table.rows):
                continue
            if ranking.task.holds(one.definitions, ranking.budget):
                ranking.add(Scheme(one.definitions, Method.SEARCH, source=one.source), one.cost)


def _is_small(row: Term) -> bool:
    """Long strings and numbers count by their length."""
    literals = (node.value for node in subterms(row) if isinstance(node, Lit))
    return row.size <= _LARGEST_ROW and sum(map(weight, literals)) <= _LARGEST_ROW // 8


def _is_end(task: Task, outlier: Outlier) -> bool:
    """An empty or zero input may well be a case of its own."""
    return any(
        is_value(value) and not truth(value) for value in task.examples[outlier.position].inputs
    )


def _outliers(
    task: Task, table: Table, schemes: Sequence[Definition], budget: Budget
) -> Iterator[Outlier]:
    """Examples without which the others have a simple and convincing scheme."""
    examples = task.examples
    for position in range(len(examples)) if len(examples) in _MAY_SPARE_ONE else ():
        rest = replace(task, evidence=(*examples[:position], *examples[position + 1 :]))
        rows = tables(rest, budget).values.rows
        if rows and rows.keys() < table.rows.keys():
            attempt = _Attempt(rest, replace(table, rows=rows), schemes, budget)
            attempt.search(min(_ROUNDS))
            best = attempt.ranking.best
            is_simple = best and attempt.ranking.evidence.convinces(best.cost)
            if (
                best
                and is_simple
                and (objection := task.first_failure(best.scheme.definitions, budget))
            ):
                yield Outlier(*objection, best.scheme.definitions)
