"""Learns a function from traces: folds the longest, and tests the scheme on the other evidence.

trace f(x) = if p(x) then a else if p(g(x)) then a else if p(g(g(x))) then a else Ω

def f(x) = if p(x) then a else f(g(x))
"""

from collections.abc import Iterator
from dataclasses import replace

from refold.budget import Budget
from refold.evaluation.probing import probe
from refold.synthesis.folding.diagnosis import diagnose
from refold.synthesis.folding.fold import SIGHTINGS, Definitions, Standard, fold, size
from refold.synthesis.folding.readings import readings
from refold.synthesis.folding.rows import alignments
from refold.synthesis.folding.tables import table_of
from refold.synthesis.task import Contradicted, Method, Outcome, Scheme, Task, Unfoldable
from refold.terms.program import Trace
from refold.terms.term import Op, subterms

_MAY_FAIL = {Op.INDEX, Op.DIV, Op.FLOOR_DIV, Op.MOD}


def from_traces(task: Task, budget: Budget) -> Outcome:
    """The smallest scheme that fits all the evidence, or the reason why there is none."""
    trace = max(task.traces, key=lambda trace: trace.body.size)
    alone = replace(task, evidence=(trace,), reserved=frozenset(task.taken))
    schemes = []
    for scheme in _schemes(trace, alone, budget):
        schemes.append(scheme)
        if len(scheme.definitions) == 1:
            break  # it has no helper, so other readings have little to improve on
    if not schemes:
        diagnosis = diagnose(trace, task.background, task.taken, budget)
        return Unfoldable(task.evidence.index(trace), diagnosis)

    schemes.sort(key=lambda scheme: size(scheme.definitions))
    if len(task.evidence) == 1:
        return schemes[0]
    contradictions = []
    for scheme in schemes:
        failure = task.first_failure(scheme.definitions, budget)
        if failure is None:
            return scheme
        contradictions.append(Contradicted(*failure, scheme.definitions))
    return contradictions[0]


def _fails_no_earlier(scheme: Definitions, trace: Trace, task: Task, budget: Budget) -> bool:
    """Whether the scheme runs on sample inputs as the trace does.

    It may not: a helper's argument is computed a round early, before the test that protects it.
    """
    if len(scheme) == 1 or not any(node.head in _MAY_FAIL for node in subterms(trace.body)):
        return True
    found = probe(trace, task.background.extended(scheme), budget)
    return not found or any(not probes.differing for probes in found)


def _schemes(trace: Trace, task: Task, budget: Budget) -> Iterator[Scheme]:
    """The schemes of the trace: from each of its readings, and from its rows if it has any."""

    def accept(scheme: Definitions) -> Definitions | None:
        if task.holds(scheme, budget) and _fails_no_earlier(scheme, trace, task, budget):
            return scheme
        return None

    for reading in readings(trace):
        if folded := fold(reading, accept, Standard(), task.taken, budget):
            yield Scheme(folded[0], Method.TRACE, None if reading == trace else reading)
        table = table_of(trace) if reading == trace else None
        if table:
            aligned = alignments(table, SIGHTINGS, task.taken, budget)
            if found := next(filter(accept, aligned), None):
                yield Scheme(found, Method.ROWS)
