"""Learning from examples: by their computations where they show them, else by their structure."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from refold.budget import Budget
from refold.synthesis.folding.fold import SIGHTINGS, Definitions
from refold.synthesis.folding.rows import alignments, implausibility
from refold.synthesis.folding.tables import Rows, Table
from refold.synthesis.induction.summers import induce
from refold.synthesis.tables import tables
from refold.synthesis.task import Method, NoPattern, Outcome, Scheme, Task
from refold.terms.term import Op, Term

_LARGEST_ROW = 2_000
_MAX_ROWS = 16


def from_examples(task: Task, budget: Budget) -> Outcome:
    found = tables(task, budget)
    return found.conflict or next(
        _schemes(found.values, found.worked.rows, task, budget), NoPattern()
    )


def _schemes(table: Table, worked: Rows, task: Task, budget: Budget) -> Iterator[Scheme]:
    def holds(scheme: Definitions) -> bool:
        return task.holds(scheme, budget)

    def aligned(rows: Rows) -> Iterator[Scheme]:
        small = {inputs: term for inputs, term in rows.items() if term.size <= _LARGEST_ROW}
        if not small:
            return iter(())
        found = alignments(
            replace(table, rows=dict(islice(small.items(), _MAX_ROWS))),
            SIGHTINGS,
            task.taken,
            budget,
        )
        return (Scheme(scheme, Method.WORKED) for scheme in found if holds(scheme))

    if worked:
        regrouped = {inputs: _to_the_right(term) for inputs, term in worked.items()}
        readings = [worked] if regrouped == worked else [worked, regrouped]
        found = [scheme for rows in readings for scheme in islice(aligned(rows), 1)]
        yield from sorted(found, key=lambda scheme: implausibility(scheme.definitions))
    if result := induce(table, task.background, holds, task.taken, budget):
        yield Scheme(result.definitions, Method.EXAMPLES, result.initial_program, result.folded)


def _to_the_right(term: Term) -> Term:
    """`3 * 2 * 1 * 1` is read as `((3 * 2) * 1) * 1`, but was thought as `3 * (2 * (1 * 1))`."""
    if term.head not in (Op.ADD, Op.MUL):
        return term
    left, result = term.args
    while left.head is term.head:
        left, result = left.args[0], term.with_args((left.args[1], result))
    return term.with_args((left, result))
