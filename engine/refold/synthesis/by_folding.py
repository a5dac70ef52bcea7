"""Learns a function by folding: its traces if it has any, and else what its examples give."""

from refold.budget import Budget
from refold.synthesis.from_examples import from_examples
from refold.synthesis.task import Outcome, Task


def fold_evidence(task: Task, budget: Budget) -> Outcome:
    """A scheme that reproduces all the evidence, or the reason why there is none."""
    if not task.traces:
        return from_examples(task, budget)
    from refold.synthesis.from_traces import from_traces  # slow to import

    return from_traces(task, budget)
