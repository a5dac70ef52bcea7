"""The entry point of learning."""

from refold.budget import Budget, Exhausted
from refold.learning.from_examples import from_examples
from refold.learning.from_traces import from_traces
from refold.learning.task import Outcome, Task


def learn(task: Task, budget: Budget) -> Outcome:
    """A scheme that reproduces all the evidence, or the reason why there is none."""
    try:
        return from_traces(task, budget) if task.traces else from_examples(task, budget)
    except Exhausted as stop:
        return stop.reason
