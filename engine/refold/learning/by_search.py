"""Learning by search, and the ranking of all the candidates that plain examples give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from refold.budget import Budget
from refold.folding.tables import Inputs, Table
from refold.learning.confidence import evidence, is_convincing, is_lookup
from refold.learning.tables import tables
from refold.learning.task import Choice, Method, NoPattern, Outlier, Question, Scheme, Task
from refold.search.detours import detours
from refold.search.search import EFFORTS, NO_BOUND, Found, Search
from refold.terms.evaluation import Stuck, evaluate
from refold.terms.program import Definition
from refold.terms.term import NONE, App, Op, Term, Var, subterms
from refold.terms.walk import variables

_OFFERED = 3
_WORTH_A_DETOUR = 22
_FEWEST_TO_BE_SURE = 3
_PROBES = 16
_MAX_ROWS = 24
_LARGEST_VALUE = 200
_STEPS_FOR_A_PROBE = 3_000
_STEPS_FOR_A_ROUND = 2_400_000
_CLOSE = 2
"""Candidates whose costs differ by less are rivals."""

_UNUSED_PARAMETER = 2
_UNUSED_PART = 1.1
_TIE = 0.05
_ANALYTICAL = (Method.EXAMPLES, Method.TRANSFER)
_SHORT = 8
_HEAD_START = 5
_TOLERATED_GAPS = 3
_MAX_CASES = 3
_ENOUGH_TO_SPARE_ONE = 4


@dataclass(frozen=True)
class _Candidate:
    scheme: Scheme
    cost: float
    answers: tuple[Term | None, ...]
    """On the probes."""

    @property
    def is_derived(self) -> bool:
        """Whether it was worked out and not picked from among many, and is none of the patchworks
        that folding makes of examples with gaps between them.
        """
        is_compact = all(len(d.equations) <= _MAX_CASES for d in self.scheme.definitions)
        is_whole = self.answers.count(None) <= _TOLERATED_GAPS
        return self.scheme.method in _ANALYTICAL and is_compact and is_whole


def choose(
    task: Task, known: Sequence[Scheme], schemes: Sequence[Definition], budget: Budget
) -> Choice | Outlier | NoPattern:
    """Search beside the candidates that folding and transfer gave, and rank them all."""
    table = tables(task, budget).values
    small = {
        i: o for i, o in table.rows.items() if App("", (*i, o)).size <= _LARGEST_VALUE and o.ground
    }
    if not small or not table.parameters:
        return Choice(tuple(known)) if known else NoPattern()
    table = replace(table, rows=dict(islice(small.items(), _MAX_ROWS)))
    ranking = _Ranking(task, table, schemes, budget)
    for scheme in known:
        ranking.add(scheme, _cost_of(scheme))
    outlier = None
    for number, effort in enumerate(EFFORTS):
        with budget.at_most(_STEPS_FOR_A_ROUND):
            ranking.search(effort)
        if ranking.is_settled(number):
            return ranking.choice()
        if number == 2 and (outlier := next(_outliers(task, table, schemes, budget), None)):
            break
    return ranking.choice() if ranking.candidates else outlier or NoPattern(searched=True)


class _Ranking:
    def __init__(
        self, task: Task, table: Table, schemes: Sequence[Definition], budget: Budget
    ) -> None:
        self.task, self.table, self.budget = task, table, budget
        self.searcher = Search(table, task.background, schemes, task.taken, budget)
        self.probes: list[Inputs] = list(
            map(self.searcher.as_terms, self.searcher.inputs.sample(_PROBES))
        )
        self.bits = evidence(table.rows)
        self.candidates: list[_Candidate] = []
        self._seen: set[object] = set()

    def search(self, effort: int) -> None:
        self._consider(self.searcher.direct(effort))
        if not (self.candidates and is_convincing(self.bits / 2, self.candidates[0].cost)):
            self._consider(self.searcher.recursive(effort // 3, self._bound()))
        if effort > EFFORTS[1] and self._bound() > _WORTH_A_DETOUR:
            self._consider(detours(self.searcher, effort // 6))

    def _bound(self) -> int:
        return int(self.candidates[0].cost) + _CLOSE if self.candidates else NO_BOUND

    def _consider(self, found: Iterator[Found]) -> None:
        for one in sorted(found, key=lambda one: one.cost):
            if one.definitions in self._seen or one.cost > self._bound() + _CLOSE:
                continue
            self._seen.add(one.definitions)
            if (
                not is_lookup(self.bits, one.cost)
                and not self._restates(one)
                and self.task.holds(one.definitions, self.budget)
            ):
                self.add(Scheme(one.definitions, Method.SEARCH, source=one.source), one.cost)

    def _restates(self, found: Found) -> bool:
        """A constant explains nothing about a single example."""
        return len(self.table.rows) == 1 and all(
            e.body.ground for e in found.definitions[0].equations
        )

    def add(self, scheme: Scheme, cost: float) -> None:
        """Candidates that behave alike are one. It has the best scheme and the lowest cost."""
        answers = tuple(self._answer(scheme, inputs) for inputs in self.probes)
        own = _Candidate(
            scheme, cost + _neglect(scheme) + (4 * answers.count(None) > len(answers)), answers
        )
        if own.is_derived:  # then its length says less against it
            own = replace(own, cost=min(own.cost, _SHORT + (own.cost - _SHORT) / 4))
        elif is_lookup(self.bits, cost):
            return
        for other in self.candidates:
            if all(a is b or None in (a, b) for a, b in zip(answers, other.answers, strict=True)):
                self.candidates.remove(other)
                own = replace(min(other, own, key=_drawback), cost=min(own.cost, other.cost))
                break
        self.candidates.append(own)
        self.candidates.sort(key=_rank)

    def _answer(self, scheme: Scheme, inputs: Inputs) -> Term | None:
        program = self.task.background.extended(scheme.definitions)
        with self.budget.at_most(_STEPS_FOR_A_PROBE), suppress(Stuck):
            return evaluate(App(self.task.name, inputs), program, self.budget)
        return None

    def is_settled(self, round_: int) -> bool:
        """A cheap or convincing candidate ends the search. A doubtful one earns another round."""
        if not self.candidates:
            return False
        cost = self.candidates[0].cost
        is_derived = self.candidates[0].is_derived
        return (
            is_derived
            or is_convincing(self.bits / 1.5, cost)
            or cost <= 5 + 8 * round_
            or round_ >= 2
        )

    def choice(self) -> Choice:
        best, *others = self.candidates[:_OFFERED]
        rivals = [other for other in others if other.cost < best.cost + _CLOSE]
        sure = (
            is_convincing(self.bits, best.cost)
            and not rivals
            and len(self.table.rows) >= _FEWEST_TO_BE_SURE
        )
        first = replace(best.scheme, confident=sure)
        question = None if sure or not others else self._question([best, *others])
        return Choice(
            (first, *(replace(other.scheme, confident=False) for other in others)), question
        )

    def _question(self, candidates: Sequence[_Candidate]) -> Question | None:
        """A small input on which the best two differ."""
        more = map(self.searcher.as_terms, self.searcher.inputs.sample(2 * _PROBES))
        for inputs in sorted([*self.probes, *more], key=lambda row: App("", row).size):
            first, second, *others = (*(self._answer(c.scheme, inputs) for c in candidates), None)
            if first and second and first is not second:
                return Question(
                    inputs, tuple(dict.fromkeys(filter(None, (first, second, *others))))
                )
        return None


def _outliers(
    task: Task, table: Table, schemes: Sequence[Definition], budget: Budget
) -> Iterator[Outlier]:
    """Examples without which the others have a simple and convincing scheme."""
    examples = task.examples
    for position in range(
        len(examples) if _ENOUGH_TO_SPARE_ONE <= len(examples) <= _MAX_ROWS // 2 else 0
    ):
        rest = replace(task, evidence=(*examples[:position], *examples[position + 1 :]))
        rows = tables(rest, budget).values.rows
        if rows.keys() < table.rows.keys():
            ranking = _Ranking(rest, replace(table, rows=rows), schemes, budget)
            ranking.search(EFFORTS[0])
            if ranking.candidates and is_convincing(ranking.bits, ranking.candidates[0].cost):
                definitions = ranking.candidates[0].scheme.definitions
                if objection := task.first_failure(definitions, budget):
                    yield Outlier(*objection, definitions)


def _cost_of(scheme: Scheme) -> int:
    """On the scale of the search: a little for each equation, and the symbols of its body."""
    own = {definition.name for definition in scheme.definitions}

    def size(term: Term) -> int:
        return 1 + sum(
            size(arg) - (term.head in own)
            for arg in term.args
            if not (term.head is Op.SLICE and arg is NONE)
        )

    equations = [equation for definition in scheme.definitions for equation in definition.equations]
    return sum(1 + size(e.body) + sum(p.size // 4 for p in e.patterns) for e in equations)


def _rank(candidate: _Candidate) -> float:
    """What was derived wins a tie. If it accounts for every part of the input, it wins by more."""
    if not candidate.is_derived:
        return candidate.cost
    return candidate.cost - (_TIE if _neglect(candidate.scheme) >= 1 else _HEAD_START)


def _drawback(candidate: _Candidate) -> float:
    """A scheme that was derived can be explained, which is worth more than being short."""
    return -1 if candidate.is_derived else candidate.answers.count(None) + candidate.cost / NO_BOUND


def _neglect(scheme: Scheme) -> float:
    """What people pass to a function, and what it takes apart, usually matters to the result."""
    main = scheme.definitions[0]
    used = {e: set(variables(e.body)) for e in main.equations}

    def matters(pattern: Term, body: Term) -> bool:
        users = (n for n in subterms(body) if pattern in n.args and n.head != main.name)
        return not isinstance(pattern, Var) or pattern is body or any(users)

    parameters = sum(
        not any(matters(e.patterns[i], e.body) for e in used) for i in range(main.arity)
    )
    last = main.equations[-1]
    fields = variables(*(pattern for pattern in last.patterns if pattern.args))
    shallow = len(main.equations) > 1 and main.name not in main.mentions
    return (
        _TIE * shallow
        + _UNUSED_PARAMETER * parameters
        + _UNUSED_PART * any(field not in used[last] for field in fields)
    )
