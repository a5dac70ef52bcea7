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
from refold.synthesis.search.text.markers import by_marker
from refold.synthesis.search.text.naming import names
from refold.synthesis.search.text.pieces import NO_LIMIT, cheapest, conditional, constant
from refold.synthesis.search.text.places import Texts
from refold.synthesis.search.text.rows import Rows
from refold.synthesis.search.text.segments import (
    alternatives,
    constants,
    padding,
    repetition,
    segments,
)
from refold.synthesis.search.text.widths import by_width

_JOINT, _JOINT_IN_A_WORD, _PADDING = 2, 14, 3
_MOST_SEGMENTS = 28
_USUAL_CUT, _CUT_THAT_MAY_BE_EMPTY = 8, 12


@dataclass(frozen=True)
class Edge:
    segment: Texts
    rests: Texts
    """What is left after it."""
    estimate: int
    extra: int
    """What it costs beyond its name, as for joining the next segment on."""
    names: Sequence[Piece] = ()
    """If it needs no cut."""


class Graph:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.most_segments = _MOST_SEGMENTS
        self._wholes = [
            piece
            for piece in (*rows.texts, *rows.wholes)
            if any(piece.values) and all(map(str.__contains__, rows.outputs, piece.values))
        ]
        self._edges: dict[Texts, list[Edge]] = {}
        self._estimates: dict[Texts, int] = {}
        self._names: dict[tuple[Texts, bool], list[Piece]] = {}

    def edges(self, rests: Texts) -> list[Edge]:
        if rests not in self._edges:
            edges = self._edges[rests] = [*self._named_edges(rests), *self._cut_edges(rests)]
            for_a_row = 5 * len(self._rows.texts) + len(edges) // 2
            self._rows.budget.spend(10 + len(self._wholes) // 2 + len(rests) * for_a_row)
        return self._edges[rests]

    def estimate(self, rests: Texts, depth: int) -> int:
        """Of the cheapest path on, after so many segments. It is `NO_LIMIT` if there is none."""
        if not any(rests):
            return 0
        if rests not in self._estimates:
            if depth >= self.most_segments:
                return NO_LIMIT
            onward = (self.estimate_along(edge, depth) for edge in self.edges(rests))
            self._estimates[rests] = min(onward, default=NO_LIMIT)
        return self._estimates[rests]

    def estimate_along(self, edge: Edge, depth: int) -> int:
        return edge.estimate + edge.extra + self.estimate(edge.rests, depth + 1)

    def names(self, segment: Texts, limit: int, is_thorough: bool) -> Sequence[Piece]:
        """The cheapest first. Those that cost more than the limit may be missing."""
        if (segment, is_thorough) not in self._names:
            rows = self._rows
            by_inputs = *by_width(rows, segment), *by_marker(rows, segment)
            by_cuts = names(rows, segment, limit, is_thorough)
            self._names[segment, is_thorough] = cheapest([*by_inputs, *by_cuts])
        return self._names[segment, is_thorough]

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
            best, after = cheapest(alike), _after(rests, segment)
            yield Edge(segment, after, best[0].cost, self._joint(segment, after), best)

    def _cut_edges(self, rests: Texts) -> Iterator[Edge]:
        """Spaces and punctuation are spelled, and not cut out. No edge is for all the outputs."""
        estimates: dict[Texts, int] = {}
        for text in self._rows.texts:
            for segment in segments(rests, text.values):
                cut = _USUAL_CUT if all(segment) else _CUT_THAT_MAY_BE_EMPTY
                estimates.setdefault(segment, text.cost + cut)
        for segment, estimate in estimates.items():
            after, marks = _after(rests, segment), padding(segment)
            has_letters = any(map(str.isalnum, "".join(segment)))
            if has_letters and " " not in marks and segment != self._rows.outputs:
                extra = self._joint(segment, after) + (_PADDING if marks else 0)
                yield Edge(segment, after, estimate, extra)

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


def _after(rests: Texts, segment: Texts) -> Texts:
    return tuple(map(str.removeprefix, rests, segment))
