"""Cuts the outputs into segments, names each, and joins them, as FlashFill does.

The outputs ("Lee, A", "Ng, B") of ("Ann Lee", "Bo Ng") are the segments ("Lee", "Ng"), (", ", ", ")
and ("A", "B"). Their names are `s.split()[-1]`, a constant, and `s[0]`.

The cheapest path through the graph of segments is found by A*. Naming a segment is the slow part,
so that waits until the segment lies on the most promising path.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from heapq import heappop, heappush
from itertools import count

from refold.synthesis.search.goal import Piece
from refold.synthesis.search.text import cuts
from refold.synthesis.search.text.graph import Edge, Graph
from refold.synthesis.search.text.pieces import NO_LIMIT, RIVAL_MARGIN, cheapest, constant
from refold.synthesis.search.text.places import Texts
from refold.synthesis.search.text.rows import Rows
from refold.terms.term import Op, Term, app

_MOST_CUTS = 6


@dataclass(frozen=True)
class _Path:
    rests: Texts
    """What it leaves of the outputs."""
    names: tuple[Sequence[Piece], ...] = ()
    """For each of its segments, the cheapest first."""
    cost: int = 0
    cuts: int = 0

    def may_take(self, edge: Edge) -> bool:
        """With two conditionals, or many cuts, a path could fit any few outputs."""
        if not edge.names:
            return self.cuts < _MOST_CUTS
        heads = [names[0].term.head for names in (*self.names, edge.names)]
        return heads.count(Op.IF) <= 1

    def along(self, edge: Edge, names: Sequence[Piece]) -> "_Path":
        cost = self.cost + names[0].cost + edge.joint
        cuts = self.cuts if edge.names else self.cuts + 1
        return _Path(edge.rests, (*self.names, names), cost, cuts)


def concatenations(rows: Rows, limit: int = NO_LIMIT) -> list[Piece]:
    """The cheapest that gives the outputs, and the rivals that name one segment in another way."""
    if not any(rows.outputs):
        return [constant(rows, "")]
    found = []
    for path in _paths(Graph(rows), rows.outputs, limit):
        best = [names[0] for names in path.names]
        found.append(_joined(best, path.cost, rows.outputs))
        for position, (own, *others) in enumerate(path.names):
            for other in others:
                pieces = [*best[:position], other, *best[position + 1 :]]
                found.append(_joined(pieces, path.cost - own.cost + other.cost, rows.outputs))
    return cheapest(found)


def _paths(graph: Graph, outputs: Texts, limit: int) -> Iterator[_Path]:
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
                estimate = path.cost + graph.estimate_along(onward)
                if estimate < NO_LIMIT and path.may_take(onward):
                    heappush(queue, (estimate, next(order), path, onward))
        elif edge is not None and edge.rests not in visited:
            ahead = graph.estimate(edge.rests)
            if names := graph.names(edge, limit - path.cost - edge.joint - ahead):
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
