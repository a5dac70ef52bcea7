"""Step 3: the initial program for a class of goal, from its macros and from what the plans did.

It tests whether the goal holds, and otherwise has a case for each macro. Selectors stand for the
objects, and the situation variable `s` runs through the sub-goals to the action. If plans have
cleared a block with one and with two others on it:

    if holds(cleartop(x), s) then s
    else puttable(top_of(x, s), x,
      if holds(cleartop(top_of(x, s)), s) then s
      else puttable(top_of(top_of(x, s), s), top_of(x, s),
        if holds(cleartop(top_of(top_of(x, s), s)), s) then s else Ω))

A sub-goal of another class is a call of that class's function. A sub-goal of the same class is
written out in place, one *level* deeper, by following the plans' explanations. Ω stands wherever no
plan went on. An initial program never calls itself: that recursion is for the folder to find.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from refold.planning.actions import ActionWriter
from refold.planning.builder import Builder, any_of, parts_of, unknown_variables
from refold.planning.data_types import GoalClass
from refold.planning.draft import MacroOption
from refold.planning.experience import Experience
from refold.planning.explanation import Explanation
from refold.planning.macros import Macro, Subgoal, last_stops
from refold.planning.queries import Query
from refold.planning.strategy import Structure
from refold.planning.strips import OperatorLiteral, Row
from refold.planning.vocabulary import HOLDS, S, Values, arguments, template
from refold.terms.term import OMEGA, Op, Term, app

_MAX_DEPTH = 3
"""The most levels that are written out. The folder needs no more."""

_Case = tuple[Term, Term]
"""A test, and what to do if it passes."""


@dataclass(frozen=True)
class _Level:
    """What the plans did at one place in the initial program."""

    nodes: Sequence[Explanation]
    depth: int = 0

    def uses(self, effect: OperatorLiteral) -> bool:
        """Whether some plan achieved the goal here by this effect."""
        return any(node.effect == effect for node in self.nodes)

    def below(self, preconditions: Container[OperatorLiteral]) -> "_Level":
        """What the same plans did to achieve these preconditions."""
        nodes = []
        for node in self.nodes:
            for precondition, explanation in node.subgoals:
                if OperatorLiteral(node.effect.operator, precondition) in preconditions:
                    nodes.append(explanation)
        return _Level(nodes, self.depth + 1)


@dataclass(frozen=True)
class InitialProgram:
    """Writes the initial program of one goal class, and adds the selectors and helpers it needs.

    Throughout, `values` has the terms for the known variables, and `s` is the term for the
    situation to start from.
    """

    goal_class: GoalClass
    noun: str
    """What the class is called in the names of functions."""
    macros: Sequence[Macro]
    functions: Mapping[GoalClass, str]
    """The name of each class's function."""
    experience: Experience
    actions: ActionWriter
    builder: Builder

    def write(self, parameters: Values) -> Term:
        """The initial program, over these parameters for the goal's arguments, and `s`."""
        return self._achieve(_Level(self.experience.nodes), parameters, S)

    def _achieve(self, level: _Level, values: Values, s: Term) -> Term:
        """One segment: the test whether the goal holds, and then the cases that achieve it."""
        goal = self.builder.vocabulary.literal(self.goal_class.literal, values)
        holds = app(HOLDS, goal, s)
        if not level.nodes or level.depth == _MAX_DEPTH:
            return app(Op.IF, holds, s, OMEGA)
        cases: list[_Case] = [(holds, s)]
        macros = self.macros
        if (MacroOption.STEPWISE, self.goal_class) in self.experience.options:
            steps = [macro for macro in macros if self.experience.paths.step(macro.effect)]
            macros = [macro for macro in macros if macro not in steps]
            if steps:
                cases += self._stepwise_cases(steps, level, values, s)
        cases += self._cases(macros, level, values, s)
        return _first_of(cases)

    def _stepwise_cases(
        self, steps: Sequence[Macro], level: _Level, values: Values, s: Term
    ) -> Iterator[_Case]:
        """The cases that first reach the last stop, and only there see what the last step needs."""
        builder, goal_args = self.builder, self.goal_class.literal.args
        own = builder.parameters(goal_args)
        body = _first_of(list(self._cases(steps, None, own, S)))
        last_step = builder.helper(["step", self.noun], [*own.values(), S], body)
        path = self.experience.paths.path(self.goal_class)
        below = level.below([OperatorLiteral(move.effect.operator, move.before) for move in path])
        stops = last_stops(self.goal_class, self.experience)
        for stop, group in groupby(stops, key=lambda pair: pair[0]):
            chosen, queries = unknown_variables(stop.args, goal_args), [query for _, query in group]
            select = builder.selector(
                ["stop_before"], chosen, queries, goal_args, Structure.SEQUENCE
            )
            choice = select(values, s)
            args = arguments(stop.args, {**values, **parts_of(choice, chosen)})
            at_stop = self._achieve(below, dict(zip(goal_args, args, strict=True)), s)
            yield choice, app(last_step, *arguments(goal_args, values), at_stop)

    def _cases(
        self, macros: Sequence[Macro], level: _Level | None, values: Values, s: Term
    ) -> Iterator[_Case]:
        """A case for each run of macros that differ only in their conditions.

        With no level they are for a helper, in which every sub-goal is a call.
        """
        for macro, group in groupby(macros, key=lambda macro: replace(macro, conditions=())):
            yield self._case(macro, [each.conditions for each in group], level, values, s)

    def _case(
        self, macro: Macro, queries: Sequence[Query], level: _Level | None, values: Values, s: Term
    ) -> _Case:
        """The case that applies a macro if one of these queries has a match."""
        goal_args = self.goal_class.literal.args
        needed = [v for subgoal in macro.subgoals for v in subgoal.literal.variables]
        if not macro.late_conditions:
            needed += macro.action.args
        chosen = unknown_variables(needed, goal_args)
        goes_deeper = level is not None and any(map(self._is_same_class, macro.subgoals))

        if chosen:  # the selector is also the test, since it gives None if there is no match
            words = _selector_name(macro, chosen, goal_args)
            structure = Structure.SEQUENCE if goes_deeper else None
            test = self.builder.selector(words, chosen, queries, goal_args, structure)(values, s)
        else:
            test = any_of(app(HOLDS, self.builder.query(query, values), s) for query in queries)

        if level and goes_deeper and not level.uses(macro.effect):
            return test, OMEGA
        if len(chosen) > 1 and not goes_deeper:
            return test, self._by_helper(macro, test, chosen, values, s)
        return test, self._steps(macro, level, {**values, **parts_of(test, chosen)}, s)

    def _steps(self, macro: Macro, level: _Level | None, values: Values, s: Term) -> Term:
        """The situation after a macro's sub-goals, one after another, and then its action."""
        for subgoal in macro.subgoals:
            args = arguments(subgoal.literal.args, values)
            if level and self._is_same_class(subgoal):
                below = level.below([OperatorLiteral(macro.action.name, subgoal.precondition)])
                inner = dict(zip(self.goal_class.literal.args, args, strict=True))
                s = self._achieve(below, inner, s)
            else:
                s = app(self.functions[subgoal.goal_class], *args, s)
        return self.actions.write(macro, values, s)

    def _by_helper(self, macro: Macro, choice: Term, chosen: Row, values: Values, s: Term) -> Term:
        """A macro's steps as the call of a helper, whose pattern names the chosen tuple's items."""
        own = self.builder.parameters([*values, *chosen])
        parameters = [*arguments(tuple(values), own), template(chosen, own), S]
        body = self._steps(macro, None, own, S)
        helper = self.builder.helper(["by", macro.action.name], parameters, body)
        return app(helper, *values.values(), choice, s)

    def _is_same_class(self, subgoal: Subgoal) -> bool:
        return subgoal.goal_class == self.goal_class


def _selector_name(macro: Macro, chosen: Row, goal_args: Row) -> list[str]:
    """The words for a selector's name, as in `for_drive`, `top_of` and `the_key`."""
    if len(chosen) > 1:
        return ["for", macro.action.name]
    if goal_args:
        return [chosen[0], "of"]
    return ["the", chosen[0]]


def _first_of(cases: Sequence[_Case]) -> Term:
    """The conditional that takes the first case whose test passes. The last needs no test."""
    *tested, (_, body) = cases
    for test, then in reversed(tested):
        body = app(Op.IF, test, then, body)
    return body
