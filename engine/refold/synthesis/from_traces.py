"""Learning from traces: fold the longest, and test the scheme on the rest of the evidence."""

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

_PARTIAL = {Op.INDEX, Op.DIV, Op.FLOOR_DIV, Op.MOD}


def from_traces(task: Task, budget: Budget) -> Outcome:
    trace = max(task.traces, key=lambda trace: trace.body.size)
    alone = replace(task, evidence=(trace,), reserved=frozenset(task.taken))
    schemes = []
    for scheme in _schemes(trace, alone, budget):
        schemes.append(scheme)
        if len(scheme.definitions) == 1:
            break
    objections = []
    for scheme in sorted(schemes, key=lambda scheme: size(scheme.definitions)):
        objection = len(task.evidence) > 1 and task.first_failure(scheme.definitions, budget)
        if not objection:
            return scheme
        objections.append(Contradicted(*objection, scheme.definitions))
    if objections:
        return objections[0]
    diagnosis = diagnose(trace, task.background, task.taken, budget)
    return Unfoldable(task.evidence.index(trace), diagnosis)


def _runs(scheme: Definitions, trace: Trace, task: Task, budget: Budget) -> bool:
    """A helper's argument is computed a round early, before the test that would have guarded it."""
    if len(scheme) == 1 or not any(node.head in _PARTIAL for node in subterms(trace.body)):
        return True
    found = probe(trace, task.background.extended(scheme), budget)
    return not found or any(not probes.differing for probes in found)


def _schemes(trace: Trace, task: Task, budget: Budget) -> Iterator[Scheme]:
    def accept(scheme: Definitions) -> Definitions | None:
        return scheme if task.holds(scheme, budget) and _runs(scheme, trace, task, budget) else None

    for reading in readings(trace):
        if folded := fold(reading, accept, Standard(), task.taken, budget):
            yield Scheme(folded[0], Method.TRACE, None if reading == trace else reading)
        if reading == trace and (table := table_of(trace)):
            aligned = alignments(table, SIGHTINGS, task.taken, budget)
            if found := next(filter(accept, aligned), None):
                yield Scheme(found, Method.ROWS)
