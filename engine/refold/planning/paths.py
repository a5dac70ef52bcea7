"""Step 2, for sequences: operators that move something, and the paths that their moves form.

    drive(?truck, ?from, ?to)   needs at(?truck, ?from), road(?from, ?to)
                                gives not at(?truck, ?from), at(?truck, ?to)

This is a *move*: a precondition and an effect differ in one argument. The *mover* is ?truck, the
source is ?from, the target is ?to, and the *edge* is road(?from, ?to). The moves of one goal class
are its *path*. Where a plan drove through a few towns, their names are replaced by one term, the
last stop on a shortest route, and so the plan carries over to any distance.

A move that needs no edge, and nothing else that can change, is a *jump*, such as a lift's.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from refold.planning.data_types import DataTypes, GoalClass
from refold.planning.explanation import Explanation
from refold.planning.queries import FROM, TO, Route
from refold.planning.strips import Literal, OperatorLiteral, is_variable


@dataclass(frozen=True)
class Move:
    """An effect that gives a function a new value, or hands something on along a relation."""

    effect: OperatorLiteral
    before: Literal
    """The precondition that says where the mover is."""
    position: int
    """The position of the argument that changes."""
    edge: tuple[Literal, ...]
    """The preconditions on the way itself that no plan has had to achieve, such as a road."""
    gates: tuple[Literal, ...]
    """The preconditions on the way itself that plans have achieved, such as an open door."""
    is_linked: bool
    """Whether the edge relates source and target. If not, any target is one step away."""
    is_free: bool
    """Whether it has no other precondition that can change."""

    @property
    def source(self) -> str:
        return self.before.args[self.position]

    @property
    def target(self) -> str:
        return self.effect.literal.args[self.position]


class Paths:
    """The moves of a domain, given the effects that plans used and the sub-goals that they had."""

    def __init__(
        self,
        used: Collection[OperatorLiteral],
        achieved: Collection[OperatorLiteral],
        types: DataTypes,
    ) -> None:
        self._used, self._achieved = used, achieved
        self._types, self._domain = types, types.domain
        self._move = cache(self._best_move)
        self.path = cache(self._path)

    def step(self, effect: OperatorLiteral) -> Move | None:
        """The effect's move, if it is a step along a path."""
        for move in self.path(self._types.classes[effect]):
            if move.effect == effect:
                return move
        return None

    def is_jump(self, goal_class: GoalClass) -> bool:
        """Whether the class has one achiever, which achieves it from anywhere."""
        if len(goal_class.achievers) > 1:
            return False
        move = self._move(goal_class.achievers[0])
        return move is not None and move.is_free and not move.is_linked

    def axes(self, goal_class: GoalClass) -> list[int]:
        """The positions that a path changes: one for a place, and two for a pair of coordinates."""
        return list(dict.fromkeys(move.position for move in self.path(goal_class)))

    def placed(self, goal_class: GoalClass, literal: Literal, place: Iterable[str]) -> Literal:
        """The literal with its mover at another place, which has an argument for each axis."""
        args = list(literal.args)
        for axis, arg in zip(self.axes(goal_class), place, strict=False):
            args[axis] = arg
        return literal._replace(args=tuple(args))

    def routes(
        self, goal_class: GoalClass, start: Literal, stop: Literal, end: Literal, open_gates: bool
    ) -> Iterator[Route]:
        """The conditions that the path leads from start to end, last by way of another stop.

        If `stop` is `end`, any way will do. With `open_gates`, the gates must be open already.
        """
        for axis in self.axes(goal_class):
            moves = [move for move in self.path(goal_class) if move.position == axis]
            link = tuple(_edge_query(move, stop, open_gates) for move in moves)
            first, before_last, last = start.args[axis], stop.args[axis], end.args[axis]
            mover = tuple(i for i in range(len(end.args)) if i != axis)
            # What spreads is in many places. A plain route comes first, and picks the nearest.
            if before_last == last or not self._types.is_function(end.predicate, mover):
                yield Route((first, last), link)
            if before_last != last:
                yield Route((first, before_last, last), link)

    def origin(self, node: Explanation | None) -> Explanation | None:
        """What put the mover on its path, or None if it was there from the start."""
        while node is not None:
            step = self.step(node.effect)
            if step is None:
                break
            node = dict(node.subgoals).get(step.before)
        return node

    def _path(self, goal_class: GoalClass) -> list[Move]:
        """The class's moves that plans have used, if some of them follow edges."""
        used = [effect for effect in goal_class.achievers if effect in self._used]
        moves = [move for move in map(self._move, used) if move is not None]
        axes = [move.position for move in moves if move.is_linked]
        mover = tuple(i for i in range(len(goal_class.literal.args)) if i not in axes)
        if not self._types.is_function(goal_class.literal.predicate, mover):
            axes = axes[:1]  # they are not the coordinates of one thing
        return [m for m in moves if m.position in axes and (m.is_linked or m.is_free)]

    def _best_move(self, effect: OperatorLiteral) -> Move | None:
        """The best way to see an effect as a move, if there is any.

        A swap can be seen as moving a thing or as refilling a place. The view with an edge wins. If
        both have one, an edge between neighbours in a row wins over one of an order.
        """
        static = self._domain.static_preconditions(self._domain.operator[effect.operator])

        def merit(move: Move) -> tuple[bool, bool]:
            return move.is_linked, move.source in self._types.determined([move.target], static)

        return max(self._possible_moves(effect), key=merit, default=None)

    def _possible_moves(self, effect: OperatorLiteral) -> Iterator[Move]:
        """A move for each precondition that differs from the effect in just one variable."""
        operator, after = self._domain.operator[effect.operator], effect.literal
        if not after.positive:
            return
        for before in filter(after.is_like, operator.preconditions):
            kept = tuple(i for i, arg in enumerate(after.args) if arg == before.args[i])
            changed = [i for i in range(len(after.args)) if i not in kept]
            if len(changed) != 1:
                continue
            (position,) = changed
            if is_variable(before.args[position]) and is_variable(after.args[position]):
                move = self._new_move(effect, before, position)
                leaves_source = operator.consumes(before)
                is_in_one_place = self._types.is_function(after.predicate, kept)
                if (leaves_source and is_in_one_place) or self._spreads(move):
                    yield move

    def _spreads(self, move: Move) -> bool:
        """Whether it follows a static relation with a choice of sources, as a rumour does."""
        static = self._domain.static_preconditions(self._domain.operator[move.effect.operator])
        mover = set(move.before.args) - {move.source}
        if move.target not in _connected(move.source, static, mover):
            return False
        return move.source not in self._types.determined(move.effect.literal.args, static)

    def _new_move(self, effect: OperatorLiteral, before: Literal, position: int) -> Move:
        """The move from a precondition to an effect, with the other preconditions sorted out."""
        operator, after = self._domain.operator[effect.operator], effect.literal
        source, target = before.args[position], after.args[position]
        mover = set(before.args) - {source}
        static = self._domain.static_preconditions(operator)
        fluent = [c for c in operator.preconditions if c not in (*static, before, after.negated())]
        achieved = [c for c in fluent if OperatorLiteral(operator.name, c) in self._achieved]
        never_achieved = [c for c in fluent if c not in achieved]

        # The way is the variables that join source to target, by static relations if possible.
        way = _connected(source, static, mover)
        if target not in way:
            way = _connected(source, static + never_achieved, mover)
        is_linked = target in way
        if not is_linked:
            way = {source, target}

        def is_about(literal: Literal, variables: set[str]) -> bool:
            return variables.issuperset(literal.variables)

        # What holds of the mover alone is no part of an edge, if it changes or is just its type.
        implied = self._types.type_conditions(self._types.classes[effect], after)
        edge = [c for c in static if not (is_about(c, mover) and c in implied)]
        edge += [c for c in never_achieved if not is_about(c, mover)]
        gates = [c for c in achieved if not is_about(c, mover | {source})]
        return Move(
            effect,
            before,
            position,
            edge=tuple(c for c in edge if is_about(c, mover | way)),
            gates=tuple(c for c in gates if is_about(c, mover | way)),
            is_linked=is_linked,
            is_free=not fluent,
        )


def _edge_query(move: Move, literal: Literal, open_gates: bool) -> tuple[Literal, ...]:
    """The move's edge from FROM to TO, for the mover that this literal is about.

    The operator's other variables get a final `_`, which keeps them apart from those of a query.
    """
    edge = move.edge + move.gates if open_gates else move.edge
    binding = {v: f"{v}_" for condition in edge for v in condition.variables}
    binding |= dict(zip(move.effect.literal.args, literal.args, strict=True))
    binding |= {move.source: FROM, move.target: TO}
    return tuple(condition.bound(binding) for condition in edge)


def _connected(start: str, literals: Sequence[Literal], avoided: set[str]) -> set[str]:
    """The variables that a chain of positive literals joins to `start`, avoiding some."""
    reached = {start}
    for _ in literals:  # no chain is longer than this
        touching = (c for c in literals if c.positive and reached.intersection(c.args))
        reached |= {v for literal in touching for v in literal.variables} - avoided
    return reached
