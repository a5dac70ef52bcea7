"""Cuts the outputs into fragments, names each, and joins them, as FlashFill does.

The outputs ("Lee, A", "Ng, B") of ("Ann Lee", "Bo Ng") are the fragments ("Lee", "Ng"),
(", ", ", ") and ("A", "B"). Their names are `s.split()[-1]`, a constant, and `s[0]`.

The cheapest path through the graph of fragments is found by A*. Naming a fragment is the slow part,
so that waits until the fragment lies on the most promising path.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import heappop, heappush
from itertools import count

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.graph import Edge, Graph
from refold.synthesis.search.specialists.text.pieces import (
    NO_LIMIT,
    RIVAL_MARGIN,
    cheapest,
    constant,
)
from refold.synthesis.search.specialists.text.places import Texts
from refold.synthesis.search.specialists.text.rows import Rows
from refold.terms.term import Op, Term, app

_MOST_CUTS = 6
_USUAL_FRAGMENT = 13


@dataclass(frozen=True)
class _Path:
    rests: Texts
    """What it leaves of the outputs."""
    names: tuple[Sequence[Piece], ...] = ()
    """For each of its fragments, the cheapest first."""
    cost: int = 0
    cuts: int = 0

    def may_take(self, edge: Edge) -> bool:
        """With two conditionals, or many cuts, a path could fit any few outputs."""
        if not edge.names:
            return self.cuts < _MOST_CUTS
        if self.names and self.names[-1][0].term.ground and edge.names[0].term.ground:
            return False  # the two constants are one
        heads = [names[0].term.head for names in (*self.names, edge.names)]
        return heads.count(Op.IF) <= 1

    def along(self, edge: Edge, names: Sequence[Piece]) -> "_Path":
        cost = self.cost + names[0].cost + edge.extra
        cuts = self.cuts if edge.names else self.cuts + 1
        return _Path(edge.rests, (*self.names, names), cost, cuts)


def concatenations(rows: Rows, limit: int) -> Iterator[Piece]:
    """The cheapest that give the outputs, with the rivals that name one fragment in another way.

    One cut for it all is tried first. If there is one, few other paths can compete with it.
    A quick search of the graph then sets a limit for a thorough one.
    """
    if not any(rows.outputs):
        yield constant(rows, "")
        return
    graph = Graph(rows)
    if whole := graph.names(rows.outputs, limit, is_thorough=True):
        yield from (piece for piece in whole if piece.cost <= limit)
        limit = min(limit, whole[0].cost + RIVAL_MARGIN)
        graph.most_fragments = 1 + limit // _USUAL_FRAGMENT
    for is_thorough in False, True:
        for path in _paths(graph, rows.outputs, limit, is_thorough):
            limit = min(limit, path.cost + RIVAL_MARGIN)
            yield from cheapest(_variants(path, rows.outputs))


def _variants(path: _Path, outputs: Texts) -> Iterator[Piece]:
    best = [names[0] for names in path.names]
    yield _joined(best, path.cost, outputs)
    for position, (own, *others) in enumerate(path.names):
        for other in others:
            pieces = [*best[:position], other, *best[position + 1 :]]
            yield _joined(pieces, path.cost - own.cost + other.cost, outputs)


def _paths(graph: Graph, outputs: Texts, limit: int, is_thorough: bool) -> Iterator[_Path]:
    """The cheapest, and any that are found to be nearly as cheap.

    The queue has paths, and paths with a further edge that is yet to be named.
    """
    order = count()
    queue: list[tuple[int, int, _Path, Edge | None]] = [(0, next(order), _Path(outputs), None)]
    visited: set[Texts] = set()
    while queue:
        estimate, _, path, edge = heappop(queue)
        if estimate > limit:
            return
        if edge is None and not any(path.rests):
            yield path
        elif edge is None and path.rests not in visited:
            visited.add(path.rests)
            for onward in graph.edges(path.rests):
                estimate = path.cost + graph.estimate_along(onward, len(path.names))
                if estimate < NO_LIMIT and path.may_take(onward):
                    heappush(queue, (estimate, next(order), path, onward))
        elif edge is not None and edge.rests not in visited:
            ahead = graph.estimate(edge.rests, len(path.names) + 1)
            room = limit - path.cost - edge.extra - ahead
            if names := edge.names or graph.names(edge.fragment, room, is_thorough):
                longer = path.along(edge, names)
                heappush(queue, (longer.cost + ahead, next(order), longer, None))
                if not any(longer.rests):
                    limit = min(limit, longer.cost + RIVAL_MARGIN)


def _joined(pieces: Sequence[Piece], cost: int, values: Texts) -> Piece:
    """If all that are no constants have the same change of case, that is made once, at the end."""
    terms = [piece.term for piece in pieces]
    varying = [term for term in terms if not term.ground]
    for change in cuts.UPPER, cuts.LOWER:
        is_shared = len(varying) > 1 and all(term.head == change.form.head for term in varying)
        if is_shared and tuple(map(change.function, values)) == values:
            unchanged = _sum([term if term.ground else term.args[0] for term in terms])
            return change.of(Piece(unchanged, cost - len(varying) * change.cost), values)
    return Piece(_sum(terms), cost, values)


def _sum(terms: Sequence[Term]) -> Term:
    return reduce(lambda left, right: app(Op.ADD, left, right), terms)
