"""Places the nodes of an acyclic graph in layers, by the method of Sugiyama, Tagawa and Toda.

The edges a→b, b→c and a→c give three layers:

    a
    | \\
    b  ·      The edge a→c passes a layer, so it gets a bend there: a node of no size.
    | /
    c

Each layer is then ordered so that few edges cross, and each node is moved towards its neighbours.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import combinations, pairwise
from typing import NamedTuple

_GAP_ACROSS, _GAP_DOWN, _GAP_BETWEEN_COMPONENTS = 10, 14, 28
_ORDERING_ROUNDS, _PLACING_ROUNDS = 4, 24

Edge = tuple[int, int]
"""The numbers of its upper node and its lower node."""


class Size(NamedTuple):
    width: float
    height: float


class Point(NamedTuple):
    x: float
    y: float


@dataclass(frozen=True)
class Layout:
    """The origin is at the top left."""

    size: Size
    centres: list[Point]
    bends: dict[Edge, list[Point]]
    """The points that each edge passes between its nodes, from the top down."""


@dataclass(eq=False)
class _Node:
    size: Size
    depth: int
    """The number of its layer."""
    above: list["_Node"] = field(default_factory=list)
    below: list["_Node"] = field(default_factory=list)
    x: float = 0
    y: float = 0


_Layer = list[_Node]


def layout(sizes: Sequence[Size], edges: Iterable[Edge]) -> Layout:
    """The places of nodes with these sizes. Components stand side by side.

    In a tree, the children of a node keep the order of their edges.
    """
    distinct = list(dict.fromkeys(edges))
    nodes = list(map(_Node, sizes, _depths(len(sizes), distinct)))
    bends = {(upper, lower): _connect(nodes[upper], nodes[lower]) for upper, lower in distinct}
    left = width = height = 0.0
    for layers in _components(nodes):
        layers = _ordered(layers)
        width = _place_across(layers, left)
        height = max(height, _place_down(layers))
        left = width + _GAP_BETWEEN_COMPONENTS
    centres = [Point(node.x, node.y) for node in nodes]
    passed = {edge: _passage(own) for edge, own in bends.items()}
    return Layout(Size(width, height), centres, passed)


def _depths(count: int, edges: Sequence[Edge]) -> list[int]:
    """The layer of each node: the length of the longest path to it."""
    parents: dict[int, list[int]] = {node: [] for node in range(count)}
    for upper, lower in edges:
        parents[lower].append(upper)
    depths = [0] * count
    for node in TopologicalSorter(parents).static_order():
        depths[node] = max((depths[parent] + 1 for parent in parents[node]), default=0)
    return depths


def _connect(upper: _Node, lower: _Node) -> list[_Node]:
    """Joins two nodes through a bend in each layer between them. Returns the bends."""
    bends = [_Node(Size(0, 0), depth) for depth in range(upper.depth + 1, lower.depth)]
    for one, other in pairwise([upper, *bends, lower]):
        one.below.append(other)
        other.above.append(one)
    return bends


def _components(nodes: Sequence[_Node]) -> list[list[_Layer]]:
    """The layers of each connected component, in the order of a depth-first walk."""
    components, seen = [], set()
    for start in sorted(nodes, key=lambda node: node.depth):
        if start in seen:
            continue
        layers: dict[int, _Layer] = {}
        stack = [start]
        while stack:
            node = stack.pop()
            if node not in seen:
                seen.add(node)
                layers.setdefault(node.depth, []).append(node)
                stack += reversed(node.below + node.above)
        components.append([layers[depth] for depth in sorted(layers)])
    return components


def _ordered(layers: list[_Layer]) -> list[_Layer]:
    """The order with the fewest crossings that sweeps down and up come upon."""
    tried = [layers]
    for _ in range(_ORDERING_ROUNDS):
        layers = list(layers)
        for depth in range(1, len(layers)):
            layers[depth] = _by_barycentre(layers[depth], layers[depth - 1])
        tried.append(list(layers))
        for depth in reversed(range(len(layers) - 1)):
            layers[depth] = _by_barycentre(layers[depth], layers[depth + 1])
        tried.append(layers)
    return min(tried, key=_crossings)


def _by_barycentre(layer: _Layer, fixed: _Layer) -> _Layer:
    """A layer sorted by the mean position of each node's neighbours in the layer next to it.

    A node with no neighbour there keeps its position.
    """
    positions = {node: position for position, node in enumerate(fixed)}
    barycentres = {}
    for node in layer:
        own = [positions[other] for other in node.above + node.below if other in positions]
        if own:
            barycentres[node] = _mean(own)
    moved = iter(sorted(barycentres, key=barycentres.__getitem__))
    return [next(moved) if node in barycentres else node for node in layer]


def _crossings(layers: Sequence[_Layer]) -> int:
    count = 0
    for upper, lower in pairwise(layers):
        positions = {node: position for position, node in enumerate(lower)}
        ends = [end for node in upper for end in sorted(positions[one] for one in node.below)]
        count += sum(1 for first, second in combinations(ends, 2) if first > second)
    return count


def _place_across(layers: Sequence[_Layer], left: float) -> float:
    """Sets each `x`, with the component's left edge at `left`. Returns its right edge."""
    _spread(layers[0], [0] * len(layers[0]))
    for _ in range(_PLACING_ROUNDS):
        for layer in layers[1:]:
            _spread(layer, [_middle(node.above or [node]) for node in layer])
        for layer in reversed(layers[:-1]):  # last, so that a parent is centred on its children
            _spread(layer, [_middle(node.below or node.above) for node in layer])
    nodes = [node for layer in layers for node in layer]
    shift = left - min(node.x - node.size.width / 2 for node in nodes)
    for node in nodes:
        node.x += shift
    return max(node.x + node.size.width / 2 for node in nodes)


def _mean(numbers: Sequence[float]) -> float:
    return sum(numbers) / len(numbers)


def _middle(nodes: Sequence[_Node]) -> float:
    return _mean([node.x for node in nodes])


def _spread(layer: _Layer, wanted: Sequence[float]) -> None:
    """Sets each `x` as near to the one wanted as the order and the gaps allow.

    This is the pooling of adjacent violators: nodes that would overlap form a block, which moves
    as one, to the mean of what its nodes want.
    """
    offsets = [0.0]  # from the first node, if all were in one block
    for one, other in pairwise(layer):
        offsets.append(offsets[-1] + (one.size.width + other.size.width) / 2 + _GAP_ACROSS)
    blocks: list[list[float]] = []
    for x, offset in zip(wanted, offsets, strict=True):
        block = [x - offset]
        while blocks and _mean(blocks[-1]) > _mean(block):
            block = blocks.pop() + block
        blocks.append(block)
    shifts = [_mean(block) for block in blocks for _ in block]
    for node, shift, offset in zip(layer, shifts, offsets, strict=True):
        node.x = shift + offset


def _place_down(layers: Sequence[_Layer]) -> float:
    """Sets each `y`, and makes each bend as tall as its layer. Returns the bottom edge."""
    top = 0.0
    for layer in layers:
        height = max(node.size.height for node in layer)
        for node in layer:
            node.y = top + height / 2
            if node.size == (0, 0):
                node.size = Size(0, height)
        top += height + _GAP_DOWN
    return top - _GAP_DOWN


def _passage(bends: Sequence[_Node]) -> list[Point]:
    """The top and the bottom of each bend. Between them the edge is upright, and clear of nodes."""
    points: list[Point] = []
    for bend in bends:
        half = bend.size.height / 2
        points += Point(bend.x, bend.y - half), Point(bend.x, bend.y + half)
    return points
