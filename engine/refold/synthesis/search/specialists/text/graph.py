"""The graph of the ways to cut the outputs into fragments.

A node is what is left of the outputs, and an edge is a fragment that starts it. From the node
("Lee, A", "Ng, B"), the edge ("Lee", "Ng") leads to (", A", ", B"), and the constant ", " from
there to ("A", "B"). An edge that has to be cut out of an operand has only an estimate at first.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text.conditions import Conditions, conditions
from refold.synthesis.search.specialists.text.fragments import (
    alternatives,
    constants,
    fragments,
    padding,
    repetition,
)
from refold.synthesis.search.specialists.text.markers import by_marker
from refold.synthesis.search.specialists.text.naming import names
from refold.synthesis.search.specialists.text.pieces import (
    NO_LIMIT,
    cheapest,
    conditional,
    constant,
)
from refold.synthesis.search.specialists.text.places import Texts
from refold.synthesis.search.specialists.text.rows import Rows
from refold.synthesis.search.specialists.text.widths import by_width
from refold.terms.term import Lit, Op

_JOINT, _JOINT_IN_A_WORD, _PADDING = 2, 14, 3
_PLURAL, _PLURALS = 11, ("s", "es")
"""`"" if n == 1 else "s"` is an idiom, which costs far less than its parts."""

_MOST_FRAGMENTS = 28
_USUAL_CUT, _CUT_THAT_MAY_BE_EMPTY = 8, 12


@dataclass(frozen=True)
class Edge:
    fragment: Texts
    rests: Texts
    """What is left after it."""
    estimate: int
    extra: int
    """What it costs beyond its name, as for joining the next fragment on."""
    names: Sequence[Piece] = ()
    """If it needs no cut."""


class Graph:
    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self.most_fragments = _MOST_FRAGMENTS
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
        """Of the cheapest path on, after so many fragments. It is `NO_LIMIT` if there is none."""
        if not any(rests):
            return 0
        if rests not in self._estimates:
            if depth >= self.most_fragments:
                return NO_LIMIT
            onward = (self.estimate_along(edge, depth) for edge in self.edges(rests))
            self._estimates[rests] = min(onward, default=NO_LIMIT)
        return self._estimates[rests]

    def estimate_along(self, edge: Edge, depth: int) -> int:
        return edge.estimate + edge.extra + self.estimate(edge.rests, depth + 1)

    def names(self, fragment: Texts, limit: int, is_thorough: bool) -> Sequence[Piece]:
        """The cheapest first. Those that cost more than the limit may be missing."""
        if (fragment, is_thorough) not in self._names:
            rows = self._rows
            by_inputs = *by_width(rows, fragment), *by_marker(rows, fragment)
            by_cuts = names(rows, fragment, limit, is_thorough)
            self._names[fragment, is_thorough] = cheapest([*by_inputs, *by_cuts])
        return self._names[fragment, is_thorough]

    def _named_edges(self, rests: Texts) -> Iterator[Edge]:
        pieces = [constant(self._rows, text) for text in constants(rests)]
        pieces += (*self._wholes, *self._choices(rests))
        if run := repetition(rests):
            pieces += by_width(self._rows, run)
        by_fragment: dict[Texts, list[Piece]] = {}
        for piece in pieces:
            if all(map(str.startswith, rests, piece.values)):
                by_fragment.setdefault(piece.values, []).append(piece)
        for fragment, alike in by_fragment.items():
            best, after = cheapest(alike), _after(rests, fragment)
            yield Edge(fragment, after, best[0].cost, self._joint(fragment, after), best)

    def _cut_edges(self, rests: Texts) -> Iterator[Edge]:
        """Spaces and punctuation are spelled, and not cut out. No edge is for all the outputs."""
        estimates: dict[Texts, int] = {}
        for text in self._rows.texts:
            for fragment in fragments(rests, text.values):
                cut = _USUAL_CUT if all(fragment) else _CUT_THAT_MAY_BE_EMPTY
                estimates.setdefault(fragment, text.cost + cut)
        for fragment, estimate in estimates.items():
            after, marks = _after(rests, fragment), padding(fragment)
            has_letters = any(map(str.isalnum, "".join(fragment)))
            if has_letters and " " not in marks and fragment != self._rows.outputs:
                extra = self._joint(fragment, after) + (_PADDING if marks else 0)
                yield Edge(fragment, after, estimate, extra)

    def _joint(self, fragment: Texts, after: Texts) -> int:
        """It is dear within a word that an operand has just so, since nothing explains that cut."""
        if not any(after):
            return 0
        around = [left[-1:] + right[:2] for left, right in zip(fragment, after, strict=True)]
        is_in_a_word = all(fragment) and all(len(own) > 1 and own[:2].isalpha() for own in around)
        texts = self._rows.texts
        if is_in_a_word and any(all(map(str.__contains__, own.values, around)) for own in texts):
            return _JOINT_IN_A_WORD
        return _JOINT

    def _choices(self, rests: Texts) -> Iterator[Piece]:
        """One of two constants, as a test decides."""
        for fragment in alternatives(rests):
            for chosen, other in permutations(dict.fromkeys(fragment)):
                branches = constant(self._rows, chosen), constant(self._rows, other)
                for test in self._conditions.get(tuple(text == chosen for text in fragment), [])[
                    :2
                ]:
                    choice = conditional(test, *branches)
                    is_plural = not chosen and other in _PLURALS and _asks_for_one(test)
                    cost = _PLURAL if is_plural else choice.cost + _JOINT
                    yield Piece(choice.term, cost, fragment)

    @cached_property
    def _conditions(self) -> Conditions:
        return conditions(self._rows)


def _asks_for_one(test: Piece) -> bool:
    return test.term.head is Op.EQ and Lit(1) in test.term.args


def _after(rests: Texts, fragment: Texts) -> Texts:
    return tuple(map(str.removeprefix, rests, fragment))
