"""The jobs that learning one function takes, and what they come to together."""

from dataclasses import dataclass, replace

from refold.analogy.memory import Entry
from refold.analysis.context import Context
from refold.analysis.jobs import Folding, Transferring
from refold.analysis.recall import recall
from refold.budget import StopReason
from refold.languages.rps.module import Function
from refold.learning.by_analogy import cues
from refold.learning.task import Obstacle, Scheme, Task
from refold.terms.program import Program


@dataclass(frozen=True)
class Candidates:
    schemes: tuple[Scheme, ...] = ()
    """The best first."""
    obstacle: Obstacle | StopReason | None = None
    """Why there is none. Both are empty while a job is outstanding."""


def candidates(function: Function, context: Context) -> Candidates:
    """From the function's evidence alone, whether or not it has a definition."""
    task = _task(function, context)
    folded = task and context.ask(Folding(task))
    if not task or not folded:
        return Candidates()
    if folded.outcome is None:
        return Candidates(obstacle=folded.stop)
    scheme = folded.outcome if isinstance(folded.outcome, Scheme) else None
    sources: tuple[Entry, ...] = ()
    if folded.sketches or not scheme:
        sources = recall(cues(task, folded.sketches), task.name, context, bundled=not scheme)
    if sources:
        transferred = context.ask(Transferring(task, folded.sketches, sources))
        if transferred is None:
            return Candidates()
        if found := transferred.scheme:
            scheme = replace(scheme, analogies=found.analogies) if scheme else found
    if scheme:
        return Candidates((scheme,))
    assert not isinstance(folded.outcome, Scheme)
    return Candidates(obstacle=folded.outcome)


def _task(function: Function, context: Context) -> Task | None:
    name, whole = function.name, context.module.program
    if name in whole.functions:
        whole = Program(tuple(d for d in whole.definitions if d.name != name), whole.constructors)
    background = context.in_reach(function, whole)
    if background is None or name in context.doubtful:
        return None
    reserved = frozenset(other for other in context.names if other.startswith(f"{name}_"))
    return Task(name, tuple(item for item, _ in function.evidence), background, reserved)
