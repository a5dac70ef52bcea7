"""Orders the schemes that fit some examples, and merges those that behave alike on other inputs.

`f([1, 2]) = 2` and `f([1, 2, 3]) = 3` fit `len(xs)`, `xs[-1]` and `xs[len(xs) - 1]`. On made-up
inputs, the probes, the last two agree, and become one candidate. It differs from `len(xs)` and
costs about as much, so neither is confident, and a probe on which they differ is the question.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.implied import lengths
from refold.synthesis.priors import bodies_of, ignores_a_part, unused_parameters, with_empty_case
from refold.synthesis.questions import essence
from refold.synthesis.search.prices import Prices
from refold.synthesis.support import Support
from refold.synthesis.surprise import Surprise
from refold.synthesis.task import Method, Scheme, Task
from refold.terms.term import App, Term
from refold.terms.values import is_list

CLOSE = 6
"""The search looks for rivals that cost up to so much more than the best."""

_AS_CHEAP = 1
_ROWS_TO_SWAP = 8
_EQUIVALENTS = 6
_STEPS_FOR_A_PROBE = 3_000

_UNUSED_PART = 3
_OFTEN_UNDEFINED = 3
_WORTH_OF_BEING_TOTAL = 4
_TIE = 0.05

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
    credit: float = 0
    """For the words that it accounts for. It counts in comparisons, but does not end a search."""

    @property
    def net_cost(self) -> float:
        return self.cost - self.credit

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
            return self.net_cost
        main = self.scheme.definitions[0]
        return self.net_cost - (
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
        support = self.support
        self.counts_surprise = (
            support.gives_truths and support.has_shapes and not support.is_constant
        )
        """Whether costs are lowered by how seldom a predicate would give the examples' outputs."""
        self._surprise = Surprise(table.rows) if self.counts_surprise else None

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
            if self.support.gives_texts:  # a cut that fails on odd text is better than a vague one
                better = min(old, new, key=lambda one: (not one.is_derived, one.net_cost))
            kept = (one.scheme for one in (old, new) if _is_worth_keeping(one, better))
            forms = (form for one in kept for form in (one.definitions, *one.equivalents))
            others = (form for form in forms if form != better.scheme.definitions)
            scheme = replace(better.scheme, equivalents=tuple(others)[:_EQUIVALENTS])
            cost, net_cost = min(old.cost, new.cost), min(old.net_cost, new.net_cost)
            new = Candidate(scheme, cost, better.answers, cost - net_cost)
        self.candidates = sorted([*self.candidates, new], key=lambda candidate: candidate.rank)

    def answer(self, scheme: Scheme, inputs: Inputs) -> Term | None:
        program = self.task.background.extended(scheme.definitions)
        return value_within(_STEPS_FOR_A_PROBE, App(self.task.name, inputs), program, self.budget)

    def answers(self, scheme: Scheme, probes: Sequence[Inputs]) -> tuple[Term | None, ...]:
        """In a form in which those that are as good as equal are identical."""
        found = (self.answer(scheme, inputs) for inputs in probes)
        return tuple(None if answer is None else essence(answer) for answer in found)

    def _candidate(self, scheme: Scheme, cost: float) -> Candidate:
        """With its answers, and with the costs that the search cannot see."""
        main, *helpers = scheme.definitions
        if all(map(is_list, self.table.rows.values())):
            main = with_empty_case(main, self.table.parameters)
            scheme = replace(scheme, definitions=(main, *helpers))
        answers = self.answers(scheme, self.probes)
        scheme = replace(scheme, ignored=self._ignored(scheme))
        cost += self.prices.unused_parameter * len(scheme.ignored)
        if ignores_a_part(main):
            cost += _UNUSED_PART
        if 4 * answers.count(None) > len(answers):
            cost += _OFTEN_UNDEFINED
        if len(main.equations) > 1 and main.name not in main.mentions:  # patterns for no recursion
            cost += _TIE
        if self._surprise:
            cost -= self._surprise.beyond_a_bit(partial(self.answer, scheme))
        credit = self.prices.credit(bodies_of(scheme.definitions), main.name)
        candidate = Candidate(scheme, cost, answers, credit)
        if candidate.is_derived and cost > _SHORT:
            return replace(candidate, cost=_SHORT + (cost - _SHORT) / 4)
        return candidate

    def _ignored(self, scheme: Scheme) -> tuple[int, ...]:
        """The parameters that it never uses, or uses only for show, as `max(sum(xs), n)` may."""
        ignored = unused_parameters(scheme.definitions[0])
        has_choice = len(self.task.description.parameters) > 1
        if has_choice and not self.support.gives_truths:  # a truth value often stays by chance
            used = (i for i in range(len(self.table.parameters)) if i not in ignored)
            ignored += [i for i in used if self._is_idle(scheme, i)]
        return tuple(i for i in ignored if i not in lengths(self.table.rows))

    def _is_idle(self, scheme: Scheme, position: int) -> bool:
        """Whether no example's result changes when it gets another's value for a parameter."""
        rows = list(self.table.rows)[:_ROWS_TO_SWAP]
        values = dict.fromkeys(row[position] for row in rows)
        for row in rows:
            swapped = ((*row[:position], value, *row[position + 1 :]) for value in values)
            if len({self.answer(scheme, inputs) for inputs in swapped}) > 1:
                return False
        return len(values) > 1 and len(rows) == len(self.table.rows)


def _is_worth_keeping(other: Candidate, shown: Candidate) -> bool:
    """Whether a form may be better to write: it is about as cheap, or it avoids a recursion."""
    main, *helpers = shown.scheme.definitions
    is_as_cheap = other.net_cost < shown.net_cost + _AS_CHEAP
    return is_as_cheap or bool(helpers) or main.name in main.mentions


def _better_to_show(old: Candidate, new: Candidate) -> Candidate:
    """Of two that behave alike. A cheaper one with fewer gaps wins, however it was found."""
    for one, other in (old, new), (new, old):
        if one.cost < other.cost and one.gaps < other.gaps:
            return one
    return min(old, new, key=lambda candidate: candidate.drawback)
