"""Learning from traces: fold the longest, and test the scheme on the rest of the evidence."""

from collections.abc import Iterator
from dataclasses import replace

from refold.budget import Budget
from refold.folding.diagnosis import diagnose
from refold.folding.fold import SIGHTINGS, Definitions, Standard, fold, size
from refold.folding.readings import readings
from refold.folding.rows import alignments, table_of
from refold.learning.task import Contradicted, Method, Outcome, Scheme, Task, Unfoldable
from refold.terms.program import Trace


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


def _schemes(trace: Trace, task: Task, budget: Budget) -> Iterator[Scheme]:
    def accept(scheme: Definitions) -> Definitions | None:
        return scheme if task.holds(scheme, budget) else None

    for reading in readings(trace):
        if folded := fold(reading, accept, Standard(), task.taken, budget):
            yield Scheme(folded[0], Method.TRACE, None if reading == trace else reading)
        if reading == trace and (table := table_of(trace)):
            aligned = alignments(table, SIGHTINGS, task.taken, budget)
            if found := next(filter(accept, aligned), None):
                yield Scheme(found, Method.ROWS)
