"""Tests the bodies that fit on every check, ranks them, and says how far to trust the best.

Among hundreds of functions, one may fit a few examples by chance. So the examples must tell more
bits than it takes to choose the source, and the call or the edit. Words that the source shares with
the stub make it one of fewer, and so cheaper to choose.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import log2

from refold.analysis.python.transfer.coverage import unreached_share
from refold.analysis.python.transfer.problem import (
    Candidate,
    Problem,
    Runner,
    Source,
    excerpt_of,
    term_of,
)
from refold.budget import Budget
from refold.languages.python.examples import judge
from refold.languages.python.examples.evidence import Order
from refold.sandbox.outcome import Raised, Returned
from refold.synthesis.questions import essence
from refold.synthesis.repair.evidence import told_by
from refold.synthesis.search.inputs import further_inputs
from refold.terms.program import Program
from refold.terms.term import Term
from refold.terms.values import Refused, to_python

Inputs = tuple[Term, ...]

_STEPS_FOR_A_CHECK, _STEPS_FOR_A_PROBE = 500_000, 10_000
_PROBES, _MOST_TESTED, _OFFERED = 30, 12, 4
_OTHER_SET_ORDERS = 1, 2, 3

# What counts against a body, in bits, besides its call or its edit.
_FOR_NO_WORDS = 6.0  # its source shares no word with the stub
_FOR_A_COPY = 0.5
_FOR_UNREACHED_CODE = 16.0  # times the share of the code that no example runs
_FOR_NO_VALUES = 6.0  # times the share of the probes on which it fails, and another body does not

# What it takes to be offered.
LEAST_SPARE = -2.0
_MOST_UNREACHED = 0.5

# What it takes to be confident.
_SURE_SPARE, _SURE_SPARE_IF_EDITED = 3.0, 6.0
_SURE_LEAD = 3.0  # over each body that behaves differently
_DEAREST_SURE = 8.0
_FEWEST_EXAMPLES, _FEWEST_IF_RELATED = 3, 2
_AS_BY_NAME = 1.0
"""The relevance of a word in both names. It takes that to trust code that no example runs."""


@dataclass(frozen=True)
class Solution:
    """A body that passes every check."""

    candidate: Candidate
    spare: float
    """The bits that the examples tell, beyond those that it costs."""
    unreached: float
    """The share of the borrowed code that no example runs."""
    answers: tuple[Term | None, ...]
    """On the probes."""
    confident: bool = False


@lru_cache(maxsize=8)
def probes_for(problem: Problem) -> tuple[Inputs, ...]:
    rows = [example.inputs for example in problem.examples]
    return tuple(further_inputs(rows, Program(), _PROBES))


@lru_cache(maxsize=8)
def told_bits(problem: Problem) -> float:
    return told_by({example.inputs: example.output for example in problem.examples})


def spare_bits(source: Source, rivals: Sequence[Source], problem: Problem) -> float:
    """What is left to pay for a call or an edit. `rivals` are the sources that take the values."""
    told = told_bits(problem)
    as_likely = sum(rival.relevance >= source.relevance for rival in rivals)
    return told - log2(max(1, as_likely)) - (0 if source.is_related else _FOR_NO_WORDS)


def solutions(
    candidates: Sequence[Candidate], rivals: Sequence[Source], problem: Problem, budget: Budget
) -> tuple[Solution, ...]:
    """The best first. Several may behave alike, since the stub's file may not allow each."""

    def spare(candidate: Candidate) -> float:
        bits = candidate.bits + (_FOR_A_COPY if candidate.copy else 0)
        return spare_bits(candidate.source, rivals, problem) - bits

    likely = sorted(
        (one for one in candidates if spare(one) >= LEAST_SPARE), key=spare, reverse=True
    )
    probes, found = probes_for(problem) if likely else (), []
    for candidate in likely[:_MOST_TESTED]:
        trial = _Trial(candidate, problem, budget)
        if trial.passes():
            unreached = unreached_share(candidate, problem, budget)
            left = spare(candidate) - _FOR_UNREACHED_CODE * unreached
            answers = tuple(map(trial.answer, probes))
            if left >= LEAST_SPARE and unreached <= _MOST_UNREACHED:
                found.append(Solution(candidate, left, unreached, answers))
    ranked = sorted(_charged_for_gaps(found), key=lambda one: -one.spare)
    judged = [replace(one, confident=_is_sure(one, ranked, problem)) for one in ranked]
    return tuple(_with_a_call_first(judged)[:_OFFERED])


def _charged_for_gaps(found: Sequence[Solution]) -> Iterator[Solution]:
    """A body is less likely if it has no value on probes where another has one."""
    answerable = [any(column) for column in zip(*(one.answers for one in found), strict=True)]
    for one in found:
        gaps = sum(has and own is None for has, own in zip(answerable, one.answers, strict=True))
        yield replace(one, spare=one.spare - _FOR_NO_VALUES * gaps / max(1, len(answerable)))


def _with_a_call_first(ranked: list[Solution]) -> list[Solution]:
    """A call that does just what the best copy does goes before it, and is trusted as much.

    `human_size(sum(sizes))` may be a dearer edit than `sum` inside a copy, but it repeats no code.
    """
    if not ranked or ranked[0].candidate.copy is None:
        return ranked
    best = ranked[0]
    for other in ranked:
        is_a_call = other.candidate.copy is None and other.candidate.source == best.candidate.source
        if is_a_call and other.answers == best.answers and other.unreached <= best.unreached:
            call = replace(other, spare=best.spare, confident=best.confident)
            return [call, *(one for one in ranked if one is not other)]
    return ranked


def differ(ours: Sequence[Term | None], theirs: Sequence[Term | None]) -> bool:
    """Whether two bodies give different values on some probe."""
    pairs = ((a, b) for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None)
    return any(essence(a) is not essence(b) for a, b in pairs)


def _is_sure(solution: Solution, every: Sequence[Solution], problem: Problem) -> bool:
    candidate = solution.candidate
    is_related = candidate.source.is_related
    if len(problem.examples) < (_FEWEST_IF_RELATED if is_related else _FEWEST_EXAMPLES):
        return False
    if len({example.output for example in problem.examples}) == 1:
        return False
    rivals = (other for other in every if differ(other.answers, solution.answers))
    if any(other.spare > solution.spare - _SURE_LEAD for other in rivals):
        return False
    is_edited = candidate.copy not in (None, candidate.code)
    if solution.unreached and (is_edited or candidate.source.relevance < _AS_BY_NAME):
        return False
    needed = _SURE_SPARE_IF_EDITED if is_edited else _SURE_SPARE
    return solution.spare >= needed and candidate.bits <= _DEAREST_SURE


class _Trial:
    """The whole text of one body, in the sandbox."""

    def __init__(self, candidate: Candidate, problem: Problem, budget: Budget) -> None:
        excerpt = excerpt_of(candidate.code, candidate.source.function, problem)
        self._runner = Runner(excerpt, problem, budget)
        self._problem, self._budget = problem, budget
        self._call = problem.call

    def passes(self) -> bool:
        problem = self._problem
        own = judge.Judge(problem.declared, problem.definitions, self._budget)
        own.meanings[problem.function.symbol] = self._result
        return not any(map(own.failure, problem.checks))

    def answer(self, inputs: Inputs) -> Term | None:
        return self._runner.result(self._call, list(map(to_python, inputs)), _STEPS_FOR_A_PROBE)

    def _result(self, inputs: Inputs) -> Term:
        """Raises `Refused` unless it is the same in each run of Python."""
        row, runner = list(map(to_python, inputs)), self._runner
        outcome = runner.outcome(self._call, row, _STEPS_FOR_A_CHECK)
        meter = runner.program.evaluator.meter
        if isinstance(outcome, Raised) and isinstance(outcome.error, Exception):
            raise judge.Raised(outcome.error)
        if not isinstance(outcome, Returned) or meter.is_arbitrary:
            raise Refused("it cannot be evaluated")
        if meter.used_set_order and self._problem.order is Order.GIVEN:
            others = (
                runner.outcome(self._call, row, _STEPS_FOR_A_CHECK, n) for n in _OTHER_SET_ORDERS
            )
            if any(other != outcome for other in others):
                raise Refused("its result depends on the order of a set")
        result = term_of(outcome.value, self._budget.owe)
        if result is None:
            raise Refused("its result is no plain data")
        return result
