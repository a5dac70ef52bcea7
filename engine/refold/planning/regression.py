"""Goal regression: what has to hold beforehand, for a goal to be achieved as one plan did it.

Each sub-goal in the explanation is replaced by the preconditions of the operator that achieved it,
down to those that held from the start. Leaving out types:

    at(?c, ?place) by unload    needs inside(?c), rocket-at(?place)
      inside(?c) by load        needs at(?c, ?place2), rocket-at(?place2)
      rocket-at(?place) by fly  needs rocket-at(?from), fuelled

    regressed: at(?c, ?place2), rocket-at(?place2), rocket-at(?from), fuelled

The result is a query, and matching it chooses objects with which the plan will work. There are
three departures. Moves along a path regress to one route, however many the plan took. A jump, which
works from anywhere, needs only its types. And a sub-goal whose objects are all known may be left
out: there is nothing to choose, and the function for that sub-goal will find a way of its own.
"""

from collections.abc import Iterator
from itertools import repeat

from refold.planning.data_types import GoalClass
from refold.planning.draft import MacroOption
from refold.planning.experience import Experience
from refold.planning.explanation import Explanation
from refold.planning.queries import Condition, Query
from refold.planning.strips import EQUAL, Binding, Literal, is_variable
from refold.terms.program import claim


class Regression:
    """One regression of one explanation. Ask it for `conditions` or for `last_stop`, once.

    A gate is a precondition of a move that plans have achieved, such as an open door. With
    `open_gates`, a route's gates must hold already, on each path that has the option for that.
    """

    def __init__(self, root: Explanation, experience: Experience, open_gates: bool = False) -> None:
        self._root, self._experience, self._open_gates = root, experience, open_gates
        self._types, self._paths = experience.types, experience.paths
        self._class = self._types.classes[root.effect]
        goal = self._class.literal
        self._implied = [goal.negated(), *self._types.type_conditions(self._class, goal)]
        """Conditions that need no test."""
        self._taken = set(goal.args)
        self._equalities: list[Literal] = []
        self._positions: dict[tuple[Literal, int], str] = {}
        """The variable for where each mover is now, on each axis."""
        self._known: set[str] | None = None
        self.binding = self._unify(root, goal)
        """The variables of the root's operator, in terms of those of its class's literal."""

    def conditions(self, known: set[str] | None = None) -> Query:
        """The regressed goal. Without `known`, every sub-goal is regressed.

        With it, sub-goals about those variables, or about what selectors reach from them, are left
        out. So are jumps, which work from anywhere.
        """
        self._known = known
        regressed = list(self._regress(self._root, self.binding, 0))
        found = dict.fromkeys([*regressed, *self._equalities])
        return tuple(condition for condition in found if condition not in self._implied)

    def last_stop(self, stop: Literal) -> Query:
        """The conditions under which `stop` is the last stop before the goal."""
        return tuple(self._route(self._class, stop, self._class.literal, self._root, 0))

    def _unify(self, node: Explanation, goal: Literal) -> Binding:
        """The binding that makes the node's effect this goal. Other variables get new names."""
        binding: Binding = {}
        for own, wanted in zip(node.effect.literal.args, goal.args, strict=True):
            value = binding.setdefault(own, wanted) if is_variable(own) else own
            if value != wanted:  # the effect has a constant here, or a variable for the second time
                self._equalities.append(Literal(EQUAL, (wanted, value)))
        for parameter in self._experience.operator(node.effect).parameters:
            if parameter not in binding:
                binding[parameter] = claim([parameter], self._taken)
        return binding

    def _regress(self, node: Explanation, binding: Binding, depth: int) -> Iterator[Condition]:
        """The conditions for a node that is `depth` levels below the root."""
        effect = node.effect
        preconditions = self._experience.operator(effect).preconditions
        subgoals, move = self._experience.subgoals(effect), self._paths.step(effect)
        achieved, side_effects = dict(node.subgoals), dict(node.side_effects)
        if self._known is not None:
            # What holds from the start fixes more variables, for all the rest of the one query.
            given = [c for c in preconditions if c not in subgoals and c not in side_effects]
            self._known = self._types.determined(self._known, [c.bound(binding) for c in given])

        for precondition in preconditions:
            literal, below = precondition.bound(binding), achieved.get(precondition)
            levels_up = side_effects.get(precondition)
            # It is not tested if the part of the plan that is being regressed brings it about.
            is_tested = levels_up is None or levels_up > depth
            if move and precondition == move.before:
                goal_class = self._experience.class_of(effect, precondition)
                end = effect.literal.bound(binding)
                yield from self._route(goal_class, literal, end, below, depth)
            elif levels_up == 0:
                continue  # achieving one of the node's own sub-goals brings it about
            elif precondition in subgoals:
                goal_class = self._experience.class_of(effect, precondition)
                yield from self._subgoal(goal_class, literal, below, is_tested, depth)
            elif below:
                yield from self._regress(below, self._unify(below, literal), depth + 1)
            elif is_tested:
                yield literal
        for inequality in self._types.inequalities(effect):
            yield inequality.bound(binding)

    def _subgoal(
        self,
        goal_class: GoalClass,
        literal: Literal,
        below: Explanation | None,
        is_tested: bool,
        depth: int,
    ) -> Iterator[Condition]:
        """The conditions for a sub-goal. `below` is how this plan achieved it, if it had to."""
        known, paths = self._known, self._paths
        if known is not None and known.issuperset(literal.variables):
            return
        if paths.path(goal_class) and (below is None or paths.step(below.effect)):
            yield from self._route(goal_class, literal, literal, below, depth)
        elif paths.is_jump(goal_class) and (below or known is not None):
            # Only a full regression of a plan that made no jump asks that the mover is there.
            yield from self._types.type_conditions(goal_class, literal)
        elif below:
            yield from self._regress(below, self._unify(below, literal), depth + 1)
        elif is_tested:
            yield literal

    def _route(
        self,
        goal_class: GoalClass,
        stop: Literal,
        end: Literal,
        below: Explanation | None,
        depth: int,
    ) -> Iterator[Condition]:
        """The conditions that the mover is somewhere, and a path leads from there to `end`.

        `stop` is the last stop before the end, or the end itself. `below` is how the plan went.
        """
        start = self._start(goal_class, stop)
        if origin := self._paths.origin(below):
            self._implied.append(start)
            yield from self._regress(origin, self._unify(origin, start), depth + 1)
        else:
            yield start
        has_option = (MacroOption.OPEN_GATES, goal_class) in self._experience.options
        yield from self._paths.routes(goal_class, start, stop, end, self._open_gates and has_option)

    def _start(self, goal_class: GoalClass, literal: Literal) -> Literal:
        """The literal with its mover at `?here`. Each mover has its own variables for that."""
        mover = self._paths.placed(goal_class, literal, repeat(""))  # a key, without the place
        place = []
        for axis in self._paths.axes(goal_class):
            if (mover, axis) not in self._positions:
                self._positions[mover, axis] = claim(["?here"], self._taken)
            place.append(self._positions[mover, axis])
        return self._paths.placed(goal_class, literal, place)
