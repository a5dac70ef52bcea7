"""Examples and traces as tests of a definition. Checking and learning both rely on this."""

from dataclasses import dataclass

from refold.budget import Budget
from refold.evaluation.approximation import Mismatch, mismatches
from refold.evaluation.evaluator import Cause, Stuck, evaluate, uninterpreted
from refold.evaluation.probing import Probes, confirms, probe
from refold.terms.program import Evidence, Program, Trace
from refold.terms.term import Term
from refold.terms.values import Symbolic, equal


@dataclass(frozen=True)
class WrongValue:
    expected: Term
    actual: Term


@dataclass(frozen=True)
class NoValue:
    cause: Cause
    term: Term
    reason: str = ""


Failure = WrongValue | NoValue | Mismatch


def failure(evidence: Evidence, program: Program, budget: Budget) -> Failure | None:
    """How the program contradicts an example or a trace, if it does."""
    if isinstance(evidence, Trace):
        return _mismatch(evidence, program, budget)
    try:
        actual = evaluate(evidence.call, program, budget)
        expected = evaluate(evidence.output, program, budget)
    except Stuck as stuck:
        return no_value(stuck, program)
    if evidence.is_printed and actual is not expected:
        return WrongValue(expected, actual)
    try:
        is_equal = equal(actual, expected, tolerance=evidence.tolerance)
        return None if is_equal else WrongValue(expected, actual)
    except Symbolic:
        unknown = uninterpreted(actual, program)
        if unknown is None or uninterpreted(expected, program):
            return WrongValue(expected, actual)
        return NoValue(Cause.UNINTERPRETED, unknown)


def _mismatch(trace: Trace, program: Program, budget: Budget) -> Mismatch | None:
    """The first real difference. One in spelling is excused if inputs through it all agree."""
    typings: list[Probes] | None = None
    for found in mismatches(trace, program, budget):
        if typings is None:
            typings = probe(trace, program, budget)
        if not any(confirms(probes, trace, found.path, program, budget) for probes in typings):
            return found
    return None


def no_value(stuck: Stuck, program: Program) -> NoValue:
    if stuck.cause is Cause.UNINTERPRETED:
        return NoValue(stuck.cause, uninterpreted(stuck.term, program) or stuck.term)
    return NoValue(stuck.cause, stuck.term, stuck.reason)
