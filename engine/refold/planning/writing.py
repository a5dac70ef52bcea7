"""Writes a draft as a program, in three layers. For the rocket they are

    solve(s)              runs the stages in turn, until every goal holds
    all_at(s)             a stage: takes the goals of one class, one by one (`loops.py`)
    get_at(c, place, s)   achieves one goal (`initial_programs.py`, and then `folding.py`)

Each class of goal or sub-goal that has macros gets a function of the last layer, and these call
each other for their sub-goals: `get_at` calls `get_inside` and `get_rocket_at`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from refold.planning.actions import ActionWriter
from refold.planning.builder import Builder
from refold.planning.data_types import DataTypes, GoalClass
from refold.planning.draft import Draft
from refold.planning.experience import Experience
from refold.planning.folding import in_sequence
from refold.planning.initial_programs import InitialProgram
from refold.planning.loops import stage_loop
from refold.planning.macros import Macro, Macros
from refold.planning.strips import MAIN
from refold.planning.vocabulary import SOLVED, S
from refold.terms.term import Term, app


class WrittenDraft(NamedTuple):
    """A draft's program, and the name of its function for each class of goal."""

    builder: Builder
    functions: dict[GoalClass, str]


def write(draft: Draft, experience: Experience, macros: Macros) -> WrittenDraft:
    """The program for a draft, given the experience and the macros of its explanations."""
    types, builder = experience.types, Builder(experience.types.domain)
    nouns = {goal_class: _noun(goal_class, macros, types) for goal_class in macros}
    functions = {goal_class: builder.name("get", noun) for goal_class, noun in nouns.items()}
    actions = ActionWriter(draft.interleaved, types.domain, builder)

    for goal_class, name in functions.items():
        own = _with_guards(macros[goal_class], draft)
        program = InitialProgram(
            goal_class, nouns[goal_class], own, functions, experience, actions, builder
        )
        parameters = builder.parameters(goal_class.literal.args)
        builder.from_plans(name, [*parameters.values(), S], program.write(parameters))

    steps: list[Term] = [S]
    for stage in draft.stages:
        if function := functions.get(stage.goal_class):
            steps.append(stage_loop(stage, nouns[stage.goal_class], function, types, builder))
    builder.loop(MAIN, [S], app(SOLVED, S), [in_sequence(steps)])
    return WrittenDraft(builder, functions)


def _noun(goal_class: GoalClass, classes: Iterable[GoalClass], types: DataTypes) -> str:
    """What to call a class: its predicate, after a type if others have it too, as in "truck at"."""
    literal = goal_class.literal
    words = [literal.predicate] if literal.positive else ["no", literal.predicate]
    others = [other for other in classes if other != goal_class and other.literal.is_like(literal)]
    if others:
        shared = {c.predicate for o in others for c in types.type_conditions(o, o.literal)}
        for condition in types.type_conditions(goal_class, literal):
            if condition.predicate not in shared:
                return " ".join([condition.predicate.split()[-1], *words])
    return " ".join(words)


def _with_guards(macros: Sequence[Macro], draft: Draft) -> Sequence[Macro]:
    """The macros with the draft's guards. Each guarded one comes again at the end, unguarded."""
    for effect, guard in draft.guards:
        guarded, last_resorts = [], []
        for macro in macros:
            if macro.effect == effect:
                guarded.append(replace(macro, conditions=(*macro.conditions, guard)))
                last_resorts.append(macro)
            else:
                guarded.append(macro)
        macros = guarded + last_resorts
    return macros
