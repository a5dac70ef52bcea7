"""Revisions: changes to a draft that may avoid a dead end, or shorten its plans.

A plan for one goal cannot show what that goal does to the others. For a tower, `on(a, b)` is easy,
but has to be undone if `on(b, c)` comes later. So revisions are guessed from the domain's own
relations, and `practice.py` keeps those that do better on the problems. One of the `goal_orders` is
to take each goal after the goal for the block that is to lie below it.

    goal_orders        sort a stage's goals along a relation, or run a stage first or last
    goal_preferences   take first the goals for which a short plan would work
    macro_options      make the macros in another way
    subgoal_guards     prefer a macro where one of its sub-goals holds already
    literal_guards     prefer a goal or a macro where some literal holds

A stage has an order or preferences, so giving it one drops the other. A guard here is a literal
under which a macro is preferred. `interleaving.py` has the revisions that add actions.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, product

from refold.planning.data_types import DataTypes, GoalClass, Objects
from refold.planning.draft import Draft, MacroOption, MacroOptions, Order, Stage
from refold.planning.experience import Experience
from refold.planning.explanation import Explanation
from refold.planning.macros import Macro, Macros
from refold.planning.queries import FROM, TO, Query
from refold.planning.regression import Regression
from refold.planning.situation import goal, wanted
from refold.planning.strips import EQUAL, Literal, OperatorLiteral, Row

Revision = Callable[[Draft], Draft]
"""A change. It is a function, so that it can be applied after others have been accepted."""

Ranges = dict[str, Objects]
"""Variables, each with the objects that it can stand for."""

MAX_PREFERENCES = 6
_KEY = "?Key"


def goal_orders(draft: Draft, types: DataTypes) -> Iterator[Revision]:
    """Revisions that sort a stage's goals along a relation, or run a stage first or last."""
    classes = [stage.goal_class for stage in draft.stages]
    in_goals = {each.literal.predicate for each in classes if each.literal.positive}
    for goal_class in classes:
        for key, objects, key_query in _sort_keys(goal_class, types):
            for edge in _edges(objects, in_goals, types):
                order = Order(key, ((edge,),), key_query)
                yield partial(_with_stage, Stage(goal_class, order=order))
    if len(classes) > 1:
        for goal_class in classes:
            yield partial(_with_stage_first, goal_class)
            yield partial(_with_stage_last, goal_class)


def goal_preferences(
    draft: Draft, seen: Sequence[Explanation], types: DataTypes
) -> Iterator[Revision]:
    """Revisions that take a goal early if it can be achieved as one of the plans seen did."""
    experience = Experience(draft.explanations, (), types)
    for stage in draft.stages:
        trees = (tree for tree in seen if types.classes[tree.effect] == stage.goal_class)
        regressed = (Regression(tree, experience).conditions() for tree in trees)
        distinct = {frozenset(query): query for query in regressed}
        for query in list(distinct.values())[:MAX_PREFERENCES]:
            yield partial(_with_preference, stage.goal_class, query)


def macro_options(
    experience: Experience, macros: Macros, classes: Container[GoalClass]
) -> Iterator[Revision]:
    """Revisions that turn on an option which could make a difference to one of these classes."""
    candidates: list[MacroOptions] = []
    for goal_class in macros:
        if goal_class not in classes:
            continue
        for effect in goal_class.achievers:
            if effect in experience.effects and experience.subgoals(effect):
                candidates.append(((MacroOption.FULL_REGRESSION, effect),))
        path = experience.paths.path(goal_class)
        stepwise = MacroOption.STEPWISE, goal_class
        open_gates = MacroOption.OPEN_GATES, goal_class
        if any(len(experience.subgoals(move.effect)) > 1 for move in path):
            candidates.append((stepwise,))
        if any(move.gates for move in path):
            candidates += [(open_gates,), (stepwise, open_gates)]
    for options in candidates:
        if set(options).isdisjoint(experience.options):
            yield partial(_with_options, options)


def subgoal_guards(macros: Macros, operators: Container[str]) -> Iterator[Revision]:
    """Revisions that make a macro a last resort, except where a sub-goal of it holds already."""
    for effect, macro in _macros_with_a_choice(macros, operators).items():
        for subgoal in macro.subgoals:
            yield partial(_with_guard, effect, subgoal.literal)


def literal_guards(
    draft: Draft, macros: Macros, operators: Container[str], types: DataTypes
) -> Iterator[Revision]:
    """Revisions that put one more literal on the next goal, or on the macros of these operators."""
    for stage in draft.stages:
        for literal in _literals_about(goal_ranges(stage.goal_class, types), draft, types):
            yield partial(_with_preference, stage.goal_class, (literal,))
    for effect, macro in _macros_with_a_choice(macros, operators).items():
        binding = types.domain.operator[effect.operator].binding(macro.action.args)
        ranges = {arg: types.objects_for(effect.operator, p) for p, arg in binding.items()}
        for literal in _literals_about(ranges, draft, types):
            yield partial(_with_guard, effect, literal)


def goal_ranges(goal_class: GoalClass, types: DataTypes) -> Ranges:
    """The variables of a class's literal, with their objects."""
    effect = goal_class.achievers[0]
    objects = (types.objects_for(effect.operator, arg) for arg in effect.literal.args)
    return dict(zip(goal_class.literal.args, objects, strict=True))


def argument_rows(columns: Sequence[Objects], ranges: Ranges) -> Iterator[Row]:
    """The ways to fill a predicate's columns, with at most two of the variables that fit.

    Each other column gets a variable of its own, such as `?Any1`.
    """
    options = []
    for number, column in enumerate(columns, 1):
        fitting = [variable for variable, objects in ranges.items() if objects & column]
        options.append([*fitting, f"?Any{number}"])
    for args in product(*options):
        if len(set(args)) == len(args) and len(ranges.keys() & args) <= 2:
            yield args


def _sort_keys(goal_class: GoalClass, types: DataTypes) -> Iterator[tuple[str, Objects, Query]]:
    """What goals can be sorted by: a variable, its objects, and the query that binds it.

    First come the goal's arguments, and then what a static function gives for one of them, as
    `size(?x, ?Key)` does for `?x`.
    """
    ranges = goal_ranges(goal_class, types)
    for variable, objects in ranges.items():
        yield variable, objects, ()
    for predicate in types.domain.predicates:
        if predicate.name in types.domain.fluents or len(predicate.types) != 2:
            continue
        for variable, objects in ranges.items():
            for args in (variable, _KEY), (_KEY, variable):
                given, key = args.index(variable), args.index(_KEY)
                fits = objects & types.column(predicate, given)
                if fits and types.is_function(predicate.name, (given,)):
                    yield _KEY, types.column(predicate, key), (Literal(predicate.name, args),)


def _edges(objects: Objects, in_goals: Container[str], types: DataTypes) -> Iterator[Literal]:
    """Each relation among these objects as an edge, either way round, in the goals or the state."""
    for predicate in types.domain.predicates:
        if len(predicate.types) == 2 and all(objects & types.column(predicate, i) for i in (0, 1)):
            for ends in (FROM, TO), (TO, FROM):
                edge = Literal(predicate.name, ends)
                if predicate.name in in_goals:
                    yield goal(edge)
                yield edge


def _macros_with_a_choice(
    macros: Macros, operators: Container[str]
) -> dict[OperatorLiteral, Macro]:
    """A macro for each effect of these operators, if it chooses an object or its class has more."""
    found = {}
    for goal_class, own in macros.items():
        has_others = len({macro.effect for macro in own}) > 1
        for macro in own:
            chooses = set(macro.action.args) != set(goal_class.literal.args)
            if macro.action.name in operators and (chooses or has_others):
                found[macro.effect] = macro
    return found


def _literals_about(ranges: Ranges, draft: Draft, types: DataTypes) -> Iterator[Literal]:
    """The literals that could tell good values of these variables from bad ones."""
    for a, b in combinations(ranges, 2):
        if ranges[a] & ranges[b]:
            yield Literal(EQUAL, (a, b), positive=False)
    in_goals = {stage.goal_class.literal.predicate for stage in draft.stages}
    for predicate in types.domain.predicates:
        columns = [types.objects_of_type(column[0]) for column in predicate.types]
        for args in argument_rows(columns, ranges):
            if ranges.keys().isdisjoint(args):
                continue
            fact = Literal(predicate.name, args)
            atoms = [fact]
            if predicate.name in in_goals:
                atoms += [goal(fact), wanted(fact)]
            for atom in atoms:
                yield atom.negated()
                yield atom


def _with_stage(new: Stage, draft: Draft) -> Draft:
    stages = (new if stage.goal_class == new.goal_class else stage for stage in draft.stages)
    return replace(draft, stages=tuple(stages))


def _with_stage_first(goal_class: GoalClass, draft: Draft) -> Draft:
    stages = sorted(draft.stages, key=lambda stage: stage.goal_class != goal_class)
    return replace(draft, stages=tuple(stages))


def _with_stage_last(goal_class: GoalClass, draft: Draft) -> Draft:
    stages = sorted(draft.stages, key=lambda stage: stage.goal_class == goal_class)
    return replace(draft, stages=tuple(stages))


def _with_preference(goal_class: GoalClass, query: Query, draft: Draft) -> Draft:
    (earlier,) = (stage.preferences for stage in draft.stages if stage.goal_class == goal_class)
    return _with_stage(Stage(goal_class, tuple(dict.fromkeys([*earlier, query]))), draft)


def _with_options(new: MacroOptions, draft: Draft) -> Draft:
    return replace(draft, options=(*draft.options, *new))


def _with_guard(effect: OperatorLiteral, literal: Literal, draft: Draft) -> Draft:
    return replace(draft, guards=tuple(dict.fromkeys([*draft.guards, (effect, literal)])))
