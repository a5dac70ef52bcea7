"""Step 2: the structure that states have, which lets constructive terms stand in for constants.

It answers two questions from the small problems.

Which relations are functions? In every state, `on(?top, ?x)` has at most one ?top for each ?x. So
a *selector*, `top_of(x, s)`, can name that block, and no plan has to name it by a constant.

Which goals are alike? Literals that the same effects achieve are one *goal class*, and get one
function of the strategy. `at(?parcel, ?place)` and `at(?truck, ?place)` have one predicate but are
two classes, because no object is both a parcel and a truck.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from refold.planning.exploration import Exploration
from refold.planning.strips import (
    Domain,
    Literal,
    OperatorLiteral,
    Predicate,
    Problem,
    is_variable,
)
from refold.terms.program import claim

Objects = frozenset[tuple[int, str]]
"""Objects of several problems, each after the number of its problem."""


@dataclass(frozen=True)
class GoalClass:
    """Literals of one predicate that the same effects achieve."""

    achievers: tuple[OperatorLiteral, ...]

    @cached_property
    def literal(self) -> Literal:
        """The most general literal of the class, with a different variable for each argument."""
        first, taken = self.achievers[0].literal, set[str]()
        args = (claim([arg if is_variable(arg) else "?x"], taken) for arg in first.args)
        return first._replace(args=tuple(args))


class DataTypes:
    """What some problems, and the states that were explored in them, show about a domain."""

    def __init__(self, domain: Domain, problems: Sequence[Problem], exploration: Exploration):
        self.domain, self._problems = domain, problems
        self._may_coincide = exploration.may_coincide
        self._initial_states = [dict(problem.facts) for problem in problems]
        self._states = [*self._initial_states, *(dict(p.facts) for p in exploration.states)]
        self.is_function = cache(self._is_function)
        self.objects_for = cache(self._objects_for)
        self.objects_of_type = cache(self._objects_of_type)

    @cached_property
    def classes(self) -> dict[OperatorLiteral, GoalClass]:
        """The class of each effect, and of each precondition that some effect can achieve.

        Effects are in one class if they overlap each other, or overlap the same precondition.
        """
        operators = self.domain.operators
        effects = [OperatorLiteral(o.name, e) for o in operators for e in o.effects]
        preconditions = [OperatorLiteral(o.name, c) for o in operators for c in o.preconditions]
        groups = {effect: [effect] for effect in effects}
        an_achiever = {}
        for literal in effects + preconditions:
            achievers = [effect for effect in effects if self.overlap(literal, effect)]
            if achievers:
                merged = {effect for achiever in achievers for effect in groups[achiever]}
                group = [effect for effect in effects if effect in merged]
                groups |= dict.fromkeys(group, group)
                an_achiever[literal] = achievers[0]
        return {key: GoalClass(tuple(groups[effect])) for key, effect in an_achiever.items()}

    @cached_property
    def top_level_classes(self) -> list[GoalClass]:
        """The classes that the problems' own goals belong to."""
        classes = dict.fromkeys(self.classes.values())
        return [each for each in classes if any(map(self._achieves_a_goal, each.achievers))]

    def type_conditions(self, goal_class: GoalClass, literal: Literal) -> list[Literal]:
        """The types that every achiever of the class demands of this literal's arguments."""
        demands = []
        for effect in goal_class.achievers:
            demanded = []
            for own, given in zip(effect.literal.args, literal.args, strict=True):
                demanded += [c._replace(args=(given,)) for c in self._types(effect.operator, own)]
            demands.append(demanded)
        first, *others = demands
        return [condition for condition in first if all(condition in other for other in others)]

    def column(self, predicate: Predicate, position: int) -> Objects:
        """The objects that can be this argument of a fluent, or that are, of a static predicate."""
        if predicate.name in self.domain.fluents:
            return self.objects_of_type(predicate.types[position][0])
        tables = enumerate(facts.get(predicate.name, ()) for facts in self._initial_states)
        return frozenset((number, row[position]) for number, rows in tables for row in rows)

    def inequalities(self, effect: OperatorLiteral) -> list[Literal]:
        """`?a ≠ ?b` for parameters that the effect leaves open, and that were never one object."""
        return [
            equality.negated()
            for (operator, equality), is_possible in self._may_coincide.items()
            if operator == effect.operator
            and not is_possible
            and set(equality.args).isdisjoint(effect.literal.args)
        ]

    def overlap(self, a: OperatorLiteral, b: OperatorLiteral) -> bool:
        """Whether the two can be the same literal. An argument that no object fits may be any."""
        if not a.literal.is_like(b.literal):
            return False
        for arg_a, arg_b in zip(a.literal.args, b.literal.args, strict=False):
            for_a, for_b = self.objects_for(a.operator, arg_a), self.objects_for(b.operator, arg_b)
            if for_a and for_b and for_a.isdisjoint(for_b):
                return False
        return True

    def determined(self, known: Iterable[str], literals: Collection[Literal]) -> set[str]:
        """The known variables, and those that selectors reach from them through these literals."""
        found = set(known)
        positive = [literal for literal in literals if literal.positive]
        for _ in literals:  # no chain is longer than this
            for literal in positive:
                args = enumerate(literal.args)
                given = tuple(i for i, arg in args if arg in found or not is_variable(arg))
                if not given and literal.predicate not in self.domain.fluents:
                    continue  # that a small problem has just one truck is an accident
                if self.is_function(literal.predicate, given):
                    found.update(literal.variables)
        return found

    def _achieves_a_goal(self, effect: OperatorLiteral) -> bool:
        """Whether the effect can be a goal of one of the problems."""
        columns = [self.objects_for(effect.operator, arg) for arg in effect.literal.args]
        for number, problem in enumerate(self._problems):
            for goal in filter(effect.literal.is_like, problem.goals):
                pairs = zip(goal.args, columns, strict=True)
                if all((number, arg) in column for arg, column in pairs):
                    return True
        return False

    def _types(self, operator: str, arg: str) -> list[Literal]:
        """The operator's static preconditions on this variable alone. A constant has none."""
        if not is_variable(arg):
            return []
        static = self.domain.static_preconditions(self.domain.operator[operator])
        return [literal for literal in static if literal.args == (arg,)]

    def _objects_for(self, operator: str, arg: str) -> Objects:
        """The objects that a variable or a constant of the operator can stand for."""
        if not is_variable(arg):
            return frozenset((number, arg) for number in range(len(self._problems)))
        types = (c.predicate for c in self._types(operator, arg) if c.positive)
        return frozenset.intersection(*map(self.objects_of_type, types))

    def _objects_of_type(self, predicate: str) -> Objects:
        """The objects of which a predicate with one argument holds at the start."""
        tables = enumerate(facts.get(predicate, ()) for facts in self._initial_states)
        return frozenset((number, name) for number, rows in tables for (name,) in rows)

    def _is_function(self, predicate: str, positions: tuple[int, ...]) -> bool:
        """Whether the arguments at these positions decide the others, in every state seen."""
        for state in self._states:
            rows = set(state.get(predicate, ()))
            keys = {tuple(row[i] for i in positions) for row in rows}
            if len(keys) < len(rows):
                return False
        return True
