"""Cuts the outputs into segments, names each, and joins them, as FlashFill does.

The outputs ("Lee, A", "Ng, B") of ("Ann Lee", "Bo Ng") are the segments ("Lee", "Ng"), (", ", ", ")
and ("A", "B"). Their names are `s.split()[-1]`, a constant, and `s[0]`.

What is left of the outputs is a node of a graph, and a segment is an edge. The cheapest path is
found by A*. Naming a segment is the slow part, so an edge has an estimate until its turn comes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import heappop, heappush
from itertools import count

from refold.synthesis.search.goal import Piece
from refold.synthesis.search.text.naming import names
from refold.synthesis.search.text.places import Texts
from refold.synthesis.search.text.rows import NO_LIMIT, RIVAL_MARGIN, Rows, cheapest
from refold.synthesis.search.text.segments import constants, segments
from refold.terms.term import Lit, Op, app

_JOINT = 2
_USUAL_CUT = 8
_MOST_SEGMENTS = 14
_COPIED_FROM_AN_INPUT = 10

Names = Sequence[Piece]
"""For one segment, the cheapest first."""


def concatenations(rows: Rows, limit: int = NO_LIMIT) -> list[Piece]:
    """The cheapest that gives the outputs, and the rivals that name one segment in another way."""
    if not any(rows.outputs):
        return [constant(rows, "")]
    found = []
    for path in _Graph(rows).paths(limit):
        best = [names[0] for names in path]
        found.append(joined(best, rows.outputs))
        for position, (_, *others) in enumerate(path):
            for other in others:
                found.append(joined([*best[:position], other, *best[position + 1 :]], rows.outputs))
    return cheapest(found)


def joined(pieces: Sequence[Piece], values: Texts) -> Piece:
    term = reduce(lambda left, right: app(Op.ADD, left, right), (piece.term for piece in pieces))
    return Piece(term, sum(piece.cost for piece in pieces) + _JOINT * (len(pieces) - 1), values)


def constant(rows: Rows, text: str) -> Piece:
    """It costs more if it may have been copied from the inputs."""
    letters = sum(map(str.isalnum, text))
    cost = 2 + min(len(text) - letters, 4) + 3 * min(letters, 3) + min(letters, 12)
    word = text.strip(" ,.-")
    if letters > 1 and any(all(word in value for value in own.values) for own in rows.texts):
        cost += _COPIED_FROM_AN_INPUT
    return Piece(Lit(text), cost, (text,) * len(rows.outputs))


@dataclass(frozen=True)
class _Edge:
    segment: Texts
    estimate: int
    names: Names | None = None
    """None if it is yet to be named by cuts."""


class _Graph:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._ready = [
            piece
            for piece in (*rows.texts, *rows.wholes)
            if any(piece.values) and all(map(str.__contains__, rows.outputs, piece.values))
        ]
        self._edges: dict[Texts, list[_Edge]] = {}
        self._estimates: dict[Texts, int] = {}
        self._names: dict[Texts, Names] = {}

    def paths(self, limit: int) -> Iterator[list[Names]]:
        """The cheapest, and any that are found to be nearly as cheap."""
        order = count()
        queue: list[tuple[int, int, int, Texts, list[Names], _Edge | None]] = []
        heappush(queue, (0, next(order), -_JOINT, self._rows.outputs, [], None))
        visited: set[Texts] = set()
        while queue:
            total, _, cost, rests, path, edge = heappop(queue)
            if total > limit:
                return
            if edge:
                if rests in visited:
                    continue
                ahead = self._estimate(rests)
                found = edge.names or self._named(edge.segment, limit - cost - _JOINT - ahead)
                if found:
                    cost += _JOINT + found[0].cost
                    heappush(queue, (cost + ahead, next(order), cost, rests, [*path, found], None))
                    if not ahead:
                        limit = min(limit, cost + RIVAL_MARGIN)
            elif not any(rests):
                yield path
            elif rests not in visited and len(path) < _MOST_SEGMENTS:
                visited.add(rests)
                for onward in self._edges_from(rests):
                    left = _after(rests, onward.segment)
                    total = cost + _JOINT + onward.estimate + self._estimate(left)
                    if total < NO_LIMIT:
                        heappush(queue, (total, next(order), cost, left, path, onward))

    def _estimate(self, rests: Texts, depth: int = 0) -> int:
        """Of the cheapest path from here. It is `NO_LIMIT` or more if there is none."""
        if not any(rests):
            return 0
        if rests not in self._estimates:
            if depth > 2 * _MOST_SEGMENTS:
                return NO_LIMIT
            onward = (
                _JOINT + edge.estimate + self._estimate(_after(rests, edge.segment), depth + 1)
                for edge in self._edges_from(rests)
            )
            self._estimates[rests] = min(onward, default=NO_LIMIT)
        return self._estimates[rests]

    def _edges_from(self, rests: Texts) -> list[_Edge]:
        if rests in self._edges:
            return self._edges[rests]
        rows = self._rows
        ready: dict[Texts, list[Piece]] = {}
        for piece in (*(constant(rows, text) for text in constants(rests)), *self._ready):
            if all(map(str.startswith, rests, piece.values)):
                ready.setdefault(piece.values, []).append(piece)
        edges = []
        for segment, pieces in ready.items():
            best = cheapest(pieces)
            edges.append(_Edge(segment, best[0].cost, best))
        uncut: dict[Texts, int] = {}
        for text in rows.texts:
            for segment in segments(rests, text.values):
                if any(map(str.isalnum, "".join(segment))) or segment == rows.outputs:
                    uncut.setdefault(segment, text.cost + _USUAL_CUT + _doubt(segment))
        edges += [_Edge(segment, estimate) for segment, estimate in uncut.items()]
        rows.budget.spend(
            10 + len(self._ready) // 2 + len(rests) * (10 * len(rows.texts) + len(edges))
        )
        self._edges[rests] = edges
        return edges

    def _named(self, segment: Texts, limit: int) -> Names:
        if segment not in self._names:
            self._names[segment] = names(self._rows, segment, limit)
        return self._names[segment]


def _doubt(segment: Texts) -> int:
    """What a segment is likely to cost beyond the usual."""
    return 0 if all(segment) else 4


def _after(rests: Texts, segment: Texts) -> Texts:
    return tuple(map(str.removeprefix, rests, segment))
