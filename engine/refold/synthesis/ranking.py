"""Orders the schemes that fit some examples, and merges those that behave alike on other inputs.

`f([1, 2]) = 2` and `f([1, 2, 3]) = 3` fit `len(xs)`, `xs[-1]` and `xs[len(xs) - 1]`. On made-up
inputs, the probes, the last two agree, and become one candidate. It differs from `len(xs)` and
costs about as much, so neither is confident, and a probe on which they differ is the question.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.synthesis import questions
from refold.synthesis.confidence import BITS_FOR_A_COST, Support
from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.leaning import leaning
from refold.synthesis.neighbours import neighbours
from refold.synthesis.preconditions import is_like
from refold.synthesis.priors import ignores_a_part, oddness, unused_parameters, with_empty_case
from refold.synthesis.search.prices import UNUSED_PARAMETER, Prices
from refold.synthesis.surprise import Surprise
from refold.synthesis.task import Choice, Method, Objection, Scheme, Task
from refold.terms.frozen import frozen
from refold.terms.term import App, Term
from refold.terms.values import is_list

CLOSE = 6
"""Candidates whose costs differ by less are rivals."""

_OFFERED = 3
_USUAL_PROBES = 40
_FEWEST_PROBES = 8
_EQUIVALENTS = 6
_STEPS_FOR_A_PROBE = 3_000

_UNUSED_PART = 3
_OFTEN_UNDEFINED = 3
_WORTH_OF_BEING_TOTAL = 4
_TIE = 0.05
_LEAST_SUPPORT = -6

# A scheme that was derived from the examples was not picked from among many that fit. So beyond
# a short length, its length counts for little, and it may be longer than a searched one.
_SHORT = 22
_HEAD_START = 14
_MAX_CASES = 3
_MAX_GAPS = 3


@dataclass(frozen=True)
class Candidate:
    scheme: Scheme
    cost: float
    answers: tuple[Term | None, ...]
    """On the probes."""

    @property
    def gaps(self) -> int:
        """On how many probes it has no value."""
        return self.answers.count(None)

    @property
    def is_derived(self) -> bool:
        """Whether folding or transfer gave it, as a compact and nearly total definition.

        From examples that skip sizes, folding makes a definition with many cases, or with gaps.
        """
        is_compact = all(len(d.equations) <= _MAX_CASES for d in self.scheme.definitions)
        return self.scheme.method is not Method.SEARCH and is_compact and self.gaps <= _MAX_GAPS

    @property
    def rank(self) -> float:
        """What the candidates are ordered by. Less is better."""
        if not self.is_derived:
            return self.cost
        main = self.scheme.definitions[0]
        return self.cost - (
            _TIE if ignores_a_part(main) or unused_parameters(main) else _HEAD_START
        )

    @property
    def drawback(self) -> tuple[bool, float]:
        """Orders those that behave alike. A derived one is best to show: it can be explained."""
        is_plain = len(self.scheme.definitions) == 1 or not self.gaps
        return not (self.is_derived and is_plain), self.cost + min(self.gaps, _WORTH_OF_BEING_TOTAL)

    def is_like(self, other: "Candidate") -> bool:
        """Whether they agree on every probe on which both have a value."""
        pairs = zip(self.answers, other.answers, strict=True)
        return all(a is b or a is None or b is None for a, b in pairs)


class Ranking:
    def __init__(
        self, task: Task, table: Table, probes: Sequence[Inputs], prices: Prices, budget: Budget
    ) -> None:
        self.task, self.table, self.probes, self.budget = task, table, probes, budget
        self.prices = prices
        self.support = Support(table)
        self.candidates: list[Candidate] = []
        can_surprise = self.support.is_predicate and self.support.has_shapes
        self._surprise = Surprise(table.rows) if can_surprise else None

    @property
    def best(self) -> Candidate | None:
        return self.candidates[0] if self.candidates else None

    def add(self, scheme: Scheme, cost: float) -> None:
        """Adds a scheme that fits. Those that behave alike share the lowest of their costs."""
        new = self._candidate(scheme, cost)
        if not new.is_derived and self.support.is_restated_by(cost):
            return
        if old := next(filter(new.is_like, self.candidates), None):
            self.candidates.remove(old)
            better = _better_to_show(old, new)
            forms = (old.scheme.definitions, *old.scheme.equivalents, new.scheme.definitions)
            others = (form for form in forms if form != better.scheme.definitions)
            scheme = replace(better.scheme, equivalents=tuple(others)[:_EQUIVALENTS])
            new = replace(better, scheme=scheme, cost=min(old.cost, new.cost))
        self.candidates = sorted([*self.candidates, new], key=lambda candidate: candidate.rank)

    def choice(self, more_probes: Callable[[], Sequence[Inputs]]) -> Choice:
        """The best few. Further probes are made only if rivals have to be told apart."""
        self._add_neighbours()
        offered = self.candidates[:_OFFERED]
        best, *others = offered
        answers = [partial(self._answer, candidate.scheme) for candidate in offered]
        doubt = leaning(best.scheme.definitions, self.table.rows, self.probes, answers[0])
        is_sure = (
            self.support.makes_sure_of(best.cost)
            and not doubt
            and not self._objection(best)
            and not self._has_rival(best, more_probes)
        )
        schemes = tuple(
            replace(c.scheme, confident=is_sure and c is best, objection=self._objection(c))
            for c in offered
        )
        if doubt and doubt.answers:
            return Choice(schemes, doubt)
        if is_sure or not others:
            return Choice(schemes)
        given = [example.inputs for example in self.task.examples] or list(self.table.rows)
        return Choice(schemes, questions.between(answers, more_probes(), given))

    def _objection(self, candidate: Candidate) -> Objection | None:
        if unused_parameters(candidate.scheme.definitions[0]):
            return Objection.UNUSED_PARAMETER
        if self.support.spare_bits(candidate.cost) < _LEAST_SUPPORT:
            return Objection.CHANCE
        return None

    def _has_rival(self, best: Candidate, probes: Callable[[], Sequence[Inputs]]) -> bool:
        """Whether another that is nearly as cheap differs from it on inputs like the examples."""
        close = [other for other in self.candidates[1:] if other.cost < best.cost + CLOSE]
        if not close:
            return False
        is_usual = is_like([list(map(frozen, row)) for row in self.table.rows])
        usual = [row for row in probes() if is_usual(list(map(frozen, row)))][:_USUAL_PROBES]
        pairs = (
            (self._essence(best.scheme, row), self._essence(other.scheme, row))
            for other in close
            for row in usual
        )
        return len(usual) < _FEWEST_PROBES or any(b not in (a, None) for a, b in pairs)

    def _candidate(self, scheme: Scheme, cost: float) -> Candidate:
        """With its answers, and with the costs that the search cannot see."""
        main, *helpers = scheme.definitions
        if all(map(is_list, self.table.rows.values())):
            main = with_empty_case(main, self.table.parameters)
            scheme = replace(scheme, definitions=(main, *helpers))
        answers = tuple(self._essence(scheme, inputs) for inputs in self.probes)
        cost += UNUSED_PARAMETER * len(unused_parameters(main))
        if ignores_a_part(main):
            cost += _UNUSED_PART
        if 4 * answers.count(None) > len(answers):
            cost += _OFTEN_UNDEFINED
        if len(main.equations) > 1 and main.name not in main.mentions:  # patterns for no recursion
            cost += _TIE
        cost += oddness(scheme.definitions)
        if self._surprise:
            cost -= self._surprise.beyond_a_bit(partial(self._answer, scheme)) / BITS_FOR_A_COST
        candidate = Candidate(scheme, cost, answers)
        if candidate.is_derived and cost > _SHORT:
            return replace(candidate, cost=_SHORT + (cost - _SHORT) / 4)
        return candidate

    def _add_neighbours(self) -> None:
        """Adds the best candidate with a threshold moved by one, wherever that fits too."""
        best = self.candidates[0]
        if best.is_derived:
            return
        for near in neighbours(best.scheme.definitions):
            if self.task.holds(near, self.budget):
                cost = best.cost + max(0, oddness(near) - oddness(best.scheme.definitions))
                rival = replace(self._candidate(Scheme(near, Method.SEARCH), 0), cost=cost)
                if not any(map(rival.is_like, self.candidates)):
                    self.candidates.insert(1, rival)

    def _essence(self, scheme: Scheme, inputs: Inputs) -> Term | None:
        answer = self._answer(scheme, inputs)
        return answer and questions.essence(answer)

    def _answer(self, scheme: Scheme, inputs: Inputs) -> Term | None:
        program = self.task.background.extended(scheme.definitions)
        return value_within(_STEPS_FOR_A_PROBE, App(self.task.name, inputs), program, self.budget)


def _better_to_show(old: Candidate, new: Candidate) -> Candidate:
    """Of two that behave alike. A cheaper one with fewer gaps wins, however it was found."""
    for one, other in (old, new), (new, old):
        if one.cost < other.cost and one.gaps < other.gaps:
            return one
    return min(old, new, key=lambda candidate: candidate.drawback)
