"""Step 2, for sequences: operators that move something, and the paths that their moves form.

Where a plan took a few steps along a relation, such as roads, the constants on the way are replaced
by a term for the last stop on a shortest route.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from refold.planning.data_types import DataTypes, Kind
from refold.planning.explanation import Explanation, Slot
from refold.planning.queries import FROM, TO, Route
from refold.planning.strips import Literal, is_variable


@dataclass(frozen=True)
class Move:
    """An effect that gives a function a new value, or hands something on along a relation."""

    effect: Slot
    before: Literal
    position: int
    """Of the argument that changes."""
    edge: tuple[Literal, ...]
    """What a step needs, and no plan has put right."""
    gates: tuple[Literal, ...]
    """What it needs of the way, and plans have put right, such as an open door."""
    is_linked: bool
    """Whether the edge relates the two ends. If not, any end is one step away."""
    is_free: bool
    """Whether it needs nothing else that can change."""

    @property
    def source(self) -> str:
        return self.before.args[self.position]

    @property
    def target(self) -> str:
        return self.effect.literal.args[self.position]


class Moves:
    def __init__(self, seen: Collection[Slot], achieved: Collection[Slot], types: DataTypes):
        """From the effects that plans have used, and the preconditions that they have achieved."""
        self._seen, self._achieved, self._types = seen, achieved, types
        self.move = cache(self._move)
        self.path = cache(self._path)

    def step(self, effect: Slot) -> Move | None:
        """The move, if it is one of a path's."""
        return next((m for m in self.path(self._types.kinds[effect]) if m.effect == effect), None)

    def is_jump(self, kind: Kind) -> bool:
        """Whether one action achieves this from anywhere."""
        move = self.move(kind.achievers[0])
        return bool(move and move.is_free and not move.is_linked and not kind.achievers[1:])

    def axes(self, kind: Kind) -> list[int]:
        """The arguments that a path changes: one for a place, and two for a pair of coordinates."""
        return list(dict.fromkeys(move.position for move in self.path(kind)))

    def placed(self, kind: Kind, literal: Literal, place: Iterable[str]) -> Literal:
        args = dict(enumerate(literal.args)) | dict(zip(self.axes(kind), place, strict=False))
        return literal._replace(args=tuple(args.values()))

    def routes(
        self, kind: Kind, start: Literal, stop: Literal, end: Literal, cautious: bool
    ) -> Iterator[Route]:
        """That the path leads from start to end, last by way of the stop if that differs.

        What spreads has many starts. An open route to the end comes first, and picks the nearest.
        """
        for axis in self.axes(kind):
            moves = [move for move in self.path(kind) if move.position == axis]
            link = tuple(self._edge(move, stop, cautious) for move in moves)
            a, b, c = start.args[axis], stop.args[axis], end.args[axis]
            others = tuple(i for i in range(len(end.args)) if i != axis)
            if b == c or not self._types.is_function(end.predicate, others):
                yield Route((a, c), link)
            if b != c:
                yield Route((a, b, c), link)

    def origin(self, node: Explanation | None) -> Explanation | None:
        """What put the mover on its path, if it was not there from the start."""
        while node and (step := self.step(node.effect)):
            node = dict(node.subgoals).get(step.before)
        return node

    def _path(self, kind: Kind) -> list[Move]:
        moves = [m for e in kind.achievers if e in self._seen and (m := self.move(e))]
        axes = [move.position for move in moves if move.is_linked]
        mover = tuple(i for i in range(len(kind.literal.args)) if i not in axes)
        if not self._types.is_function(kind.literal.predicate, mover):  # they are no coordinates
            axes = axes[:1]
        return [m for m in moves if m.position in axes and (m.is_linked or m.is_free)]

    def _edge(self, move: Move, literal: Literal, cautious: bool) -> tuple[Literal, ...]:
        """The operator's other variables end in `_`, to keep them apart from the query's."""
        edge = move.edge + move.gates * cautious
        binding = {v: f"{v}_" for condition in edge for v in condition.variables}
        binding |= dict(zip(move.effect.literal.args, literal.args, strict=True))
        return tuple(c.bound(binding | {move.source: FROM, move.target: TO}) for c in edge)

    def _move(self, effect: Slot) -> Move | None:
        """A swap moves two things and refills two places. The reading with a link is the one.

        If both have one, it is that of neighbours in a row, and not that of an order.
        """
        fixed = self._types.fixed(self._types.domain.operator[effect.operator])

        def merit(move: Move) -> tuple[bool, bool]:
            return move.is_linked, move.source in self._types.determined([move.target], fixed)

        return max(self._readings(effect), key=merit, default=None)

    def _readings(self, effect: Slot) -> Iterator[Move]:
        operator, after = self._types.domain.operator[effect.operator], effect.literal
        for before in operator.preconditions if after.positive else ():
            if before.is_like(after):
                kept = tuple(i for i, arg in enumerate(after.args) if arg == before.args[i])
                changed = [i for i in range(len(after.args)) if i not in kept]
                ends = [literal.args[i] for i in changed for literal in (before, after)]
                if len(ends) == 2 and all(map(is_variable, ends)):
                    move, is_lost = (
                        self._described(effect, before, changed[0]),
                        before.negated() in operator.effects,
                    )
                    if (
                        is_lost and self._types.is_function(after.predicate, kept)
                    ) or self._spreads(move):
                        yield move

    def _spreads(self, move: Move) -> bool:
        """Whether it follows a fixed relation, and has a choice of where to come from."""
        fixed = self._types.fixed(self._types.domain.operator[move.effect.operator])
        mover = set(move.before.args) - {move.source}
        is_linked = move.target in _reached(move.source, fixed, mover)
        return is_linked and move.source not in self._types.determined(
            move.effect.literal.args, fixed
        )

    def _described(self, effect: Slot, before: Literal, position: int) -> Move:
        operator, after = self._types.domain.operator[effect.operator], effect.literal
        source, target = before.args[position], after.args[position]
        mover, fixed = set(before.args) - {source}, self._types.fixed(operator)
        changing = [c for c in operator.preconditions if c not in (*fixed, before, after.negated())]
        blocking = [c for c in changing if Slot(operator.name, c) not in self._achieved]
        links = (_reached(source, literals, mover) for literals in (fixed, fixed + blocking))
        linked = next((reached for reached in links if target in reached), None)
        inside = mover | (linked or {source, target})
        implied = self._types.guard(self._types.kinds[effect], after)
        edge = (
            c
            for c in fixed + blocking
            if inside.issuperset(c.variables)
            and (c in fixed or not mover.issuperset(c.variables))
            and not (c in implied and mover.issuperset(c.variables))
        )
        gates = (
            c
            for c in changing
            if c not in blocking
            and inside.issuperset(c.variables)
            and not (mover | {source}).issuperset(c.variables)
        )
        return Move(effect, before, position, (*edge,), (*gates,), bool(linked), not changing)


def _reached(start: str, literals: Sequence[Literal], avoided: set[str]) -> set[str]:
    """The variables that a chain of the literals joins to one."""
    reached = {start}
    for _ in literals:
        touching = (c for c in literals if c.positive and reached.intersection(c.args))
        reached |= {v for literal in touching for v in literal.variables} - avoided
    return reached
