"""The pipeline that learns one function: fold, then transfer, then search.

Folding is quickest, and explains its result. What it sketches is looked up in the memory, and a
scheme that is found there is transferred. Unless the evidence shows the computation itself, a
search then looks for a simpler program, and all the candidates are ranked.

Each stage is a job, so a front end may answer from its cache or work in the background.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from refold.jobs import Job, R
from refold.primitives.registry import BUILTINS
from refold.synthesis.analogy.memory import Entry, Features
from refold.synthesis.by_analogy import cues
from refold.synthesis.jobs import Folding, Searching, Testing, Transferring
from refold.synthesis.task import (
    Choice,
    Inconsistent,
    Learned,
    Method,
    NoPattern,
    Outcome,
    Outlier,
    Scheme,
    Task,
)
from refold.synthesis.words.description import Description
from refold.terms.lowering import lowered
from refold.terms.program import Definition, Program
from refold.terms.term import Op, subterms

_MAX_BACKGROUND = 30

IsSound = Callable[[Iterable[str]], bool]
"""Whether these functions can be relied on."""


class Resources(Protocol):
    """What the pipeline needs of the document that the function is in."""

    @property
    def methods(self) -> frozenset[str]:
        """Which of "fold", "transfer" and "search" may be used."""

    def ask(self, job: Job[R]) -> R | None:
        """The job's result, or None if there is none yet."""

    def recall(self, cues: Sequence[Features], name: str, bundled: bool) -> tuple[Entry, ...]:
        """The entries of the memory that are most like any of the cues."""

    def abstract_schemes(self) -> tuple[Definition, ...]:
        """The recursions that a search tries."""

    def earlier(self, name: str) -> Choice | None:
        """What was offered for a function before the last edit."""


def learn(task: Task, program: Program, is_sound: IsSound, resources: Resources) -> Learned:
    """`program` has all that the document defines, and the task only what its evidence needs."""
    searching = partial(_with_background, task, program, is_sound)
    wordless = replace(task, description=Description())  # so that only the search depends on them
    return _learn(wordless, searching, resources) or _still_fitting(task, program, resources)


def _learn(task: Task, searching: Callable[[], Task], resources: Resources) -> Learned:
    methods = resources.methods
    folded = resources.ask(Folding(task))
    if folded is None or (folded.outcome is None and (task.traces or "search" not in methods)):
        return folded.stop if folded else None
    outcome = folded.outcome or NoPattern()
    if isinstance(outcome, Inconsistent):
        return outcome
    is_folded = isinstance(outcome, Scheme)
    if "fold" not in methods:
        outcome = NoPattern()
    if "transfer" in methods and (folded.sketches or not is_folded):
        transferred = _with_transfer(outcome, folded.sketches, task, resources)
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
    searched = resources.ask(Searching(searching(), known, resources.abstract_schemes()))
    if searched is None:
        return None
    return searched.outcome or (Choice(known) if known else searched.stop)


def _with_transfer(
    outcome: Outcome, sketches: tuple[Definition, ...], task: Task, resources: Resources
) -> Outcome | None:
    """A scheme keeps its definitions and gains its close analogies. An obstacle gives way."""
    is_solved = isinstance(outcome, Scheme)
    sources = resources.recall(cues(task, sketches), task.name, bundled=not is_solved)
    if not sources:
        return outcome
    transferred = resources.ask(Transferring(task, sketches, sources))
    if transferred is None:
        return None
    if transferred.scheme and isinstance(outcome, Scheme):
        close = (one for one in transferred.scheme.analogies if one.comparison.is_close)
        return replace(outcome, analogies=tuple(close))
    return transferred.scheme or outcome


def _still_fitting(task: Task, program: Program, resources: Resources) -> Choice | None:
    earlier = resources.earlier(task.name)
    scheme = earlier.schemes[0] if earlier else None
    if scheme is None or any(helper.name in task.reserved for helper in scheme.definitions):
        return None
    program = program.extended(scheme.definitions)
    reached = program.reach(name for item in task.evidence for name in item.mentions)
    tested = resources.ask(Testing(task.name, task.evidence, program.within(reached)))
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


def with_recursions(learned: Learned, taken: Collection[str]) -> Learned:
    """With its loops restated as recursions, for a language that has none."""
    match learned:
        case Choice(schemes):
            restated = (replace(s, definitions=lowered(_recursive_form(s), taken)) for s in schemes)
            return replace(learned, schemes=tuple(restated))
        case Outlier(definitions=definitions):
            return replace(learned, definitions=lowered(definitions, taken))
    return learned


def _recursive_form(scheme: Scheme) -> tuple[Definition, ...]:
    """In place of a fold, which would take a helper, an equivalent that calls itself."""
    bodies = (equation.body for own in scheme.definitions for equation in own.equations)
    if not any(node.head is Op.FOLD for body in bodies for node in subterms(body)):
        return scheme.definitions
    calling = (form for form in scheme.equivalents if form[0].name in form[0].mentions)
    return next(calling, scheme.definitions)
