"""Step 2, for sequences: operators that move something, and the paths that their moves form.

Where a plan took a few steps along a relation, such as roads, the constants on the way are replaced
by a term for the last stop on a shortest route.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from refold.planning.data_types import DataTypes, Kind
from refold.planning.explanation import Slot
from refold.planning.queries import FROM, TO, Condition, Route
from refold.terms.strips import Literal, is_variable


@dataclass(frozen=True)
class Move:
    """An effect that gives a new value to a function, such as a vehicle's place."""

    effect: Slot
    before: Literal
    position: int
    """Of the argument that changes."""
    edge: tuple[Literal, ...]
    """What a step needs, and no plan has put right."""
    is_linked: bool
    """Whether that relates the two ends. If not, any end is one step away."""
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

    def on_route(
        self, kind: Kind, literal: Literal, here: str, beyond: Sequence[str] = ()
    ) -> Iterator[Condition]:
        """That the path leads from here to the literal, perhaps as the last stop before another."""
        moves = self.path(kind)
        place = literal.args[moves[0].position]
        yield self.at(kind, literal, here)
        yield Route((here, place, *beyond), tuple(self._edge(move, literal) for move in moves))

    def at(self, kind: Kind, literal: Literal, place: str) -> Literal:
        args = list(literal.args)
        args[self.path(kind)[0].position] = place
        return literal._replace(args=tuple(args))

    def _path(self, kind: Kind) -> list[Move]:
        moves = [m for e in kind.achievers if e in self._seen and (m := self.move(e))]
        position = next((move.position for move in moves if move.is_linked), None)
        return [m for m in moves if m.position == position and (m.is_linked or m.is_free)]

    def _edge(self, move: Move, literal: Literal) -> tuple[Literal, ...]:
        """The operator's other variables end in `_`, to keep them apart from the query's."""
        binding = {v: f"{v}_" for condition in move.edge for v in condition.variables}
        binding |= dict(zip(move.effect.literal.args, literal.args, strict=True))
        return tuple(c.bound(binding | {move.source: FROM, move.target: TO}) for c in move.edge)

    def _move(self, effect: Slot) -> Move | None:
        """A swap moves two things and refills two places. The reading with a link is the one."""
        return max(self._readings(effect), key=lambda move: move.is_linked, default=None)

    def _readings(self, effect: Slot) -> Iterator[Move]:
        operator, after = self._types.domain.operator[effect.operator], effect.literal
        for before in operator.preconditions if after.positive else ():
            if before.is_like(after) and before.negated() in operator.effects:
                kept = tuple(i for i, arg in enumerate(after.args) if arg == before.args[i])
                changed = [i for i in range(len(after.args)) if i not in kept]
                ends = [literal.args[i] for i in changed for literal in (before, after)]
                is_change = len(ends) == 2 and all(map(is_variable, ends))
                if is_change and self._types.is_function(after.predicate, kept):
                    yield self._described(effect, before, changed[0])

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
        return Move(effect, before, position, tuple(edge), bool(linked), not changing)


def _reached(start: str, literals: Sequence[Literal], avoided: set[str]) -> set[str]:
    """The variables that a chain of the literals joins to one."""
    reached = {start}
    for _ in literals:
        touching = (c for c in literals if c.positive and reached.intersection(c.args))
        reached |= {v for literal in touching for v in literal.variables} - avoided
    return reached
