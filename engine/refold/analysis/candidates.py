"""The jobs that learning one function takes: fold, then transfer, then search."""

from dataclasses import replace

from refold.analysis.context import Context
from refold.analysis.jobs import Folding, Searching, Testing, Transferring
from refold.analysis.recall import abstract_schemes, recall
from refold.budget import StopReason
from refold.languages.rps.module import Function
from refold.learning.by_analogy import cues
from refold.learning.task import (
    Choice,
    Inconsistent,
    Method,
    NoPattern,
    Obstacle,
    Outcome,
    Scheme,
    Task,
)
from refold.terms.natives import BUILTINS
from refold.terms.program import Definition, Program

_MAX_BACKGROUND = 30


def candidates(function: Function, context: Context) -> Choice | Obstacle | StopReason | None:
    """From the function's evidence alone, whether or not it has a definition. None, for now."""
    if function.name not in context.learned:  # several kinds of finding ask
        task = _task(function, context)
        found = (_learn(task, context) or _still_fitting(task, context)) if task else None
        context.learned[function.name] = found
    return context.learned[function.name]


def _learn(task: Task, context: Context) -> Choice | Obstacle | StopReason | None:
    methods = context.setting.methods
    folded = context.ask(Folding(task))
    if folded is None or (folded.outcome is None and (task.traces or "search" not in methods)):
        return folded.stop if folded else None
    outcome = folded.outcome or NoPattern()
    if isinstance(outcome, Inconsistent):
        return outcome
    is_folded = isinstance(outcome, Scheme)
    if "fold" not in methods:
        outcome = NoPattern()
    if "transfer" in methods and (folded.sketches or not is_folded):
        transferred = _with_transfer(outcome, folded.sketches, task, context)
        if transferred is None:
            return None
        outcome = transferred

    known = (outcome,) if isinstance(outcome, Scheme) else ()
    shows_computation = task.traces or any(
        s.method is Method.WORKED or (s.method is Method.TRANSFER and folded.sketches)
        for s in known
    )
    if shows_computation or "search" not in methods or not isinstance(outcome, Scheme | NoPattern):
        return Choice((outcome,)) if isinstance(outcome, Scheme) else outcome
    searched = context.ask(
        Searching(_with_background(task, context), known, abstract_schemes(context))
    )
    if searched is None:
        return None
    return searched.outcome or (Choice(known) if known else searched.stop)


def _with_transfer(
    outcome: Outcome, sketches: tuple[Definition, ...], task: Task, context: Context
) -> Outcome | None:
    """A scheme keeps its definitions and gains its close analogies. An obstacle gives way."""
    is_solved = isinstance(outcome, Scheme)
    sources = recall(cues(task, sketches), task.name, context, bundled=not is_solved)
    if not sources:
        return outcome
    transferred = context.ask(Transferring(task, sketches, sources))
    if transferred is None:
        return None
    if transferred.scheme and isinstance(outcome, Scheme):
        close = (one for one in transferred.scheme.analogies if one.comparison.is_close)
        return replace(outcome, analogies=tuple(close))
    return transferred.scheme or outcome


def _still_fitting(task: Task, context: Context) -> Choice | None:
    earlier = context.setting.earlier.get(task.name)
    scheme = earlier.schemes[0] if earlier else None
    if scheme is None or any(helper.name in task.reserved for helper in scheme.definitions):
        return None
    program = context.module.program.extended(scheme.definitions)
    reached = program.reach(name for item in task.evidence for name in item.mentions)
    tested = context.ask(Testing(task.name, task.evidence, program.within(reached)))
    return Choice((scheme,)) if tested and tested.holds else None


def _task(function: Function, context: Context) -> Task | None:
    name, whole = function.name, context.module.program
    if name in whole.functions:
        whole = Program(tuple(d for d in whole.definitions if d.name != name), whole.constructors)
    background = context.in_reach(function, whole)
    if background is None or name in context.doubtful:
        return None
    reserved = frozenset(other for other in context.names if other.startswith(f"{name}_"))
    return Task(name, tuple(item for item, _ in function.evidence), background, reserved)


def _with_background(task: Task, context: Context) -> Task:
    """A search may use any definition that works without the function, the latest first."""
    program = context.module.program
    usable = list(task.background.functions)
    for definition in reversed(program.definitions):
        reached = program.reach([definition.name])
        if len(usable) < _MAX_BACKGROUND and task.name not in reached and context.is_sound(reached):
            usable += [name for name in reached if name in program.functions and name not in usable]
    definitions = tuple(d for d in program.definitions if d.name in usable)
    shadowed = frozenset(name for name in program.functions if name in BUILTINS)
    return replace(
        task,
        background=Program(definitions, program.constructors),
        reserved=task.reserved | shadowed,
    )
