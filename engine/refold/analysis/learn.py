"""The jobs that learning one function takes: fold, then transfer, then search."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from refold.analysis.inquiry import Inquiry, Learned
from refold.analysis.jobs import Folding, Searching, Testing, Transferring
from refold.analysis.recall import abstract_schemes, recall
from refold.learning.by_analogy import cues
from refold.learning.task import (
    Choice,
    Inconsistent,
    Method,
    NoPattern,
    Outcome,
    Scheme,
    Task,
)
from refold.terms.natives import BUILTINS
from refold.terms.program import Definition, Program

_MAX_BACKGROUND = 30

IsSound = Callable[[Iterable[str]], bool]
"""Whether these functions can be relied on."""


def learn(task: Task, program: Program, is_sound: IsSound, context: Inquiry) -> Learned:
    """`program` has all that the document defines, and the task only what its evidence needs."""
    searching = partial(_with_background, task, program, is_sound)
    return _learn(task, searching, context) or _still_fitting(task, program, context)


def _learn(task: Task, searching: Callable[[], Task], context: Inquiry) -> Learned:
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
    searched = context.ask(Searching(searching(), known, abstract_schemes(context)))
    if searched is None:
        return None
    return searched.outcome or (Choice(known) if known else searched.stop)


def _with_transfer(
    outcome: Outcome, sketches: tuple[Definition, ...], task: Task, context: Inquiry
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


def _still_fitting(task: Task, program: Program, context: Inquiry) -> Choice | None:
    earlier = context.setting.earlier.get(task.name)
    scheme = earlier.schemes[0] if earlier else None
    if scheme is None or any(helper.name in task.reserved for helper in scheme.definitions):
        return None
    program = program.extended(scheme.definitions)
    reached = program.reach(name for item in task.evidence for name in item.mentions)
    tested = context.ask(Testing(task.name, task.evidence, program.within(reached)))
    return Choice((scheme,)) if tested and tested.holds else None


def _with_background(task: Task, program: Program, is_sound: IsSound) -> Task:
    """A search may use any definition that works without the function, the latest first."""
    usable = list(task.background.functions)
    for definition in reversed(program.definitions):
        reached = program.reach([definition.name])
        if len(usable) < _MAX_BACKGROUND and task.name not in reached and is_sound(reached):
            usable += [name for name in reached if name in program.functions and name not in usable]
    definitions = tuple(d for d in program.definitions if d.name in usable)
    shadowed = frozenset(name for name in program.functions if name in BUILTINS)
    return replace(
        task,
        background=Program(definitions, program.constructors),
        reserved=task.reserved | shadowed,
    )
