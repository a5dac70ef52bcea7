"""Adapts a known definition to the examples of another function, by one likely edit.

    def f(0, a, b) = a * 7 + b                 g(0, 2, 3) = 11
    def f(n, a, b) = f(n - 1, b, a + b)        g(2, 1, 1) = 11

A copy of `f` under the name `g` fails these examples, and its repair is `a * 7 - b`.
"""

from collections.abc import Iterator, Sequence
from math import log2

from refold.budget import Budget
from refold.synthesis.repair.agenda import Agenda
from refold.synthesis.repair.definitions import Definitions
from refold.synthesis.repair.edits.kinds import KINDS
from refold.synthesis.repair.equations import definitions_in
from refold.synthesis.repair.evidence import told_about_an_edit
from refold.synthesis.repair.singles import Singles
from refold.synthesis.repair.trials import Trials
from refold.synthesis.task import Task
from refold.synthesis.words.prior import Prior
from refold.terms.program import Definition

_ROUNDS = 3.4, 4.5, 5.5
"""Each copy gets its edits up to one of these costs before any gets dearer ones."""

_TO_SPARE = 3.0
_STEPS_AT_FIRST = 2_000


def adaptations(
    copies: Sequence[Definition], task: Task, budget: Budget
) -> Iterator[tuple[int, Definition]]:
    """Edited copies that fit, each with its copy's position.

    The examples must tell more than it costs to choose the copy and the edit.
    """
    kinds = [kind for kind in KINDS if kind.bits < _ROUNDS[-1]]
    prior = Prior(task.description)
    agendas: list[tuple[int, Agenda, float]] = []
    for position, copy in enumerate(copies):
        program = task.background.extended([copy])
        subject = Definitions([task.name], task.evidence, program, task.description, budget)
        trials = Trials(subject, budget, _STEPS_AT_FIRST)
        if not trials.original.failing:
            yield position, copy
        elif any(trials.original.runs):
            agenda = Agenda(trials)
            agenda.add(Singles(subject.tree, trials.original, kinds, trials, prior).items())
            affordable = told_about_an_edit(trials) - log2(len(copies)) - _TO_SPARE
            agendas.append((position, agenda, affordable))
    for dearest in _ROUNDS:
        for position, agenda, affordable in agendas:
            earlier = set(agenda.found)
            agenda.work(min(dearest, affordable))
            for tree in sorted(agenda.found, key=agenda.found.__getitem__):
                if tree not in earlier:
                    yield position, definitions_in(tree)[0]
