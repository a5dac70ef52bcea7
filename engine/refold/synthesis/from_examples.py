"""Learns a function by folding what its examples show.

A worked example such as `nsum(3) = ((0 - 1) - 2) - 3` shows a computation, which `folding/rows.py`
folds. Plain ones such as `last([a, b]) = b` show only structure, from which `induction/` builds a
trace to fold.
"""

from dataclasses import replace

from refold.budget import Budget
from refold.synthesis.folding.fold import SIGHTINGS, Definitions
from refold.synthesis.folding.rows import alignments, implausibility
from refold.synthesis.folding.tables import Table
from refold.synthesis.induction.summers import induce
from refold.synthesis.tables import tables
from refold.synthesis.task import Method, NoPattern, Outcome, Scheme, Task
from refold.terms.term import Op, Term

_LARGEST_ROW = 2_000
_MAX_ROWS = 16


def from_examples(task: Task, budget: Budget) -> Outcome:
    """A scheme that reproduces the examples, or the reason why there is none."""
    found = tables(task, budget)
    if found.conflict:
        return found.conflict

    def holds(scheme: Definitions) -> bool:
        return task.holds(scheme, budget)

    if worked := found.worked.rows:
        regrouped = {inputs: _to_the_right(term) for inputs, term in worked.items()}
        readings = [worked] if regrouped == worked else [worked, regrouped]
        schemes = [_aligned(replace(found.values, rows=rows), task, budget) for rows in readings]
        if best := min(filter(None, schemes), key=implausibility, default=None):
            return Scheme(best, Method.WORKED)
    if induced := induce(found.values, task.background, holds, task.taken, budget):
        return Scheme(induced.definitions, Method.EXAMPLES, induced.initial_program, induced.folded)
    return NoPattern()


def _aligned(worked: Table, task: Task, budget: Budget) -> Definitions | None:
    """The first scheme that the computations fold into, and that fits all the examples."""
    small = [(inputs, term) for inputs, term in worked.rows.items() if term.size <= _LARGEST_ROW]
    if not small:
        return None
    table = replace(worked, rows=dict(small[:_MAX_ROWS]))
    for scheme in alignments(table, SIGHTINGS, task.taken, budget):
        if task.holds(scheme, budget):
            return scheme
    return None


def _to_the_right(term: Term) -> Term:
    """A sum or product, grouped to the right.

    `3 * 2 * 1 * 1` is read as `((3 * 2) * 1) * 1`, but may be meant as `3 * (2 * (1 * 1))`.
    """
    if term.head not in (Op.ADD, Op.MUL):
        return term
    left, result = term.args
    while left.head is term.head:
        left, result = left.args[0], term.with_args((left.args[1], result))
    return term.with_args((left, result))
