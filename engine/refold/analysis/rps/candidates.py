"""The task that a function's examples and traces set, and what is learned from it."""

from refold.analysis.inquiry import Learned
from refold.analysis.learn import learn
from refold.analysis.rps.context import Context
from refold.analysis.setting import Suggestion
from refold.languages.rps.module import Function
from refold.learning.task import Task
from refold.terms.program import Program


def candidates(function: Function, context: Context) -> Learned:
    """From the function's evidence alone, whether or not it has a definition."""
    if function.name not in context.learned:  # several kinds of finding ask
        task = _task(function, context) if context.setting.suggests(Suggestion.SCHEMES) else None
        found = learn(task, context.module.program, context.is_sound, context) if task else None
        context.learned[function.name] = found
    return context.learned[function.name]


def _task(function: Function, context: Context) -> Task | None:
    name, whole = function.name, context.module.program
    if name in whole.functions:
        whole = Program(tuple(d for d in whole.definitions if d.name != name), whole.constructors)
    background = context.in_reach(function, whole)
    if background is None or name in context.doubtful:
        return None
    reserved = frozenset(other for other in context.names if other.startswith(f"{name}_"))
    return Task(name, tuple(item for item, _ in function.evidence), background, reserved)
