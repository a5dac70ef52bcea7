"""The graph of the ways to cut the outputs into segments.

A node is what is left of the outputs, and an edge is a segment that starts it. From the node
("Lee, A", "Ng, B"), the edge ("Lee", "Ng") leads to (", A", ", B"), and the constant ", " from
there to ("A", "B"). An edge that has to be cut out of an operand has only an estimate at first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from refold.synthesis.search.goal import Piece
from refold.synthesis.search.text.conditions import Conditions, conditions
from refold.synthesis.search.text.naming import names
from refold.synthesis.search.text.pieces import NO_LIMIT, cheapest, conditional, constant
from refold.synthesis.search.text.places import Texts
from refold.synthesis.search.text.rows import Rows
from refold.synthesis.search.text.segments import (
    alternatives,
    constants,
    is_padded,
    repetition,
    segments,
)
from refold.synthesis.search.text.widths import by_width

_JOINT, _JOINT_IN_A_WORD = 2, 14
_USUAL_CUT, _CUT_THAT_MAY_BE_EMPTY = 8, 12
_MOST_SEGMENTS = 28


@dataclass(frozen=True)
class Edge:
    segment: Texts
    rests: Texts
    """What is left after it."""
    estimate: int
    joint: int
    """What it costs to join the next segment on."""
    names: Sequence[Piece] = ()
    """If it needs no cut."""


class Graph:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._wholes = [
            piece
            for piece in (*rows.texts, *rows.wholes)
            if any(piece.values) and all(map(str.__contains__, rows.outputs, piece.values))
        ]
        self._edges: dict[Texts, list[Edge]] = {}
        self._estimates: dict[Texts, int] = {}
        self._names: dict[Texts, list[Piece]] = {}

    def edges(self, rests: Texts) -> list[Edge]:
        if rests not in self._edges:
            edges = self._edges[rests] = [*self._named_edges(rests), *self._cut_edges(rests)]
            for_a_row = 5 * len(self._rows.texts) + len(edges) // 2
            self._rows.budget.spend(10 + len(self._wholes) // 2 + len(rests) * for_a_row)
        return self._edges[rests]

    def estimate(self, rests: Texts, depth: int = 0) -> int:
        """Of the cheapest path from here. It is `NO_LIMIT` or more if there is none."""
        if not any(rests):
            return 0
        if rests not in self._estimates:
            if depth > _MOST_SEGMENTS:
                return NO_LIMIT
            onward = (self.estimate_along(edge, depth + 1) for edge in self.edges(rests))
            self._estimates[rests] = min(onward, default=NO_LIMIT)
        return self._estimates[rests]

    def estimate_along(self, edge: Edge, depth: int = 0) -> int:
        return edge.estimate + edge.joint + self.estimate(edge.rests, depth)

    def names(self, edge: Edge, limit: int) -> Sequence[Piece]:
        """The cheapest first. Those that cost more than the limit may be missing."""
        if edge.names:
            return edge.names
        segment = edge.segment
        if segment not in self._names:
            found = *names(self._rows, segment, limit), *by_width(self._rows, segment)
            self._names[segment] = cheapest(found)
        return self._names[segment]

    def _named_edges(self, rests: Texts) -> Iterator[Edge]:
        pieces = [constant(self._rows, text) for text in constants(rests)]
        pieces += (*self._wholes, *self._choices(rests))
        if run := repetition(rests):
            pieces += by_width(self._rows, run)
        by_segment: dict[Texts, list[Piece]] = {}
        for piece in pieces:
            if all(map(str.startswith, rests, piece.values)):
                by_segment.setdefault(piece.values, []).append(piece)
        for segment, alike in by_segment.items():
            best = cheapest(alike)
            yield self._edge(rests, segment, best[0].cost, best)

    def _cut_edges(self, rests: Texts) -> Iterator[Edge]:
        """Punctuation is spelled and not cut out of an operand, unless one cut gives it all."""
        estimates: dict[Texts, int] = {}
        for text in self._rows.texts:
            for segment in segments(rests, text.values):
                has_letters = any(map(str.isalnum, "".join(segment)))
                if (has_letters and not is_padded(segment)) or segment == self._rows.outputs:
                    cut = _USUAL_CUT if all(segment) else _CUT_THAT_MAY_BE_EMPTY
                    estimates.setdefault(segment, text.cost + cut)
        return (self._edge(rests, segment, estimate) for segment, estimate in estimates.items())

    def _edge(self, rests: Texts, segment: Texts, cost: int, names: Sequence[Piece] = ()) -> Edge:
        after = tuple(map(str.removeprefix, rests, segment))
        return Edge(segment, after, cost, self._joint(segment, after), names)

    def _joint(self, segment: Texts, after: Texts) -> int:
        """It is dear within a word that an operand has just so, since nothing explains that cut."""
        if not any(after):
            return 0
        around = [left[-1:] + right[:2] for left, right in zip(segment, after, strict=True)]
        is_in_a_word = all(segment) and all(len(own) > 1 and own[:2].isalpha() for own in around)
        texts = self._rows.texts
        if is_in_a_word and any(all(map(str.__contains__, own.values, around)) for own in texts):
            return _JOINT_IN_A_WORD
        return _JOINT

    def _choices(self, rests: Texts) -> Iterator[Piece]:
        """One of two constants, as a test decides."""
        for segment in alternatives(rests):
            for chosen, other in permutations(dict.fromkeys(segment)):
                branches = constant(self._rows, chosen), constant(self._rows, other)
                for test in self._conditions.get(tuple(text == chosen for text in segment), [])[:2]:
                    choice = conditional(test, *branches)
                    yield Piece(choice.term, choice.cost + _JOINT, segment)

    @cached_property
    def _conditions(self) -> Conditions:
        return conditions(self._rows)
