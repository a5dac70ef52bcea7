"""Walks through a graph of objects: breadth first for routes, and depth first for orders.

With the edges a → b, a → c and b → d:

    list(BreadthFirstTree(budget, "a", graph))         a, b, c, d: the nearest first
    BreadthFirstTree(budget, "a", graph).parent("d")   b: the last stop on a shortest way to d
    post_order(["a"], graph)                           d, b, c, a: each after all that it leads to
"""

from collections.abc import Callable, Iterable, Iterator

from refold.budget import Budget

Graph = Callable[[str], list[str]]
"""A function from an object to its neighbours."""


class BreadthFirstTree:
    """The shortest ways from one root. The search goes only as far as it is asked to."""

    def __init__(self, budget: Budget, root: str, neighbours: Graph) -> None:
        self._neighbours, self._budget = neighbours, budget
        self._parents = {root: root}
        self._order = [root]
        self._frontier = [root]

    def __iter__(self) -> Iterator[str]:
        """The objects that the root leads to, nearest first."""
        for seen, node in enumerate(self._order, 1):  # which grows
            yield node
            if seen == len(self._order):
                self._expand()

    def parent(self, node: str) -> str | None:
        """The object before this one, or None if there is no way to it. The root is its own."""
        while node not in self._parents and self._frontier:
            self._expand()
        return self._parents.get(node)

    def _expand(self) -> None:
        """Find all the objects that are one edge further away."""
        parents, frontier, edges = self._parents, [], 0
        for parent in self._frontier:
            neighbours = self._neighbours(parent)
            edges += len(neighbours)
            for node in neighbours:
                if node not in parents:
                    parents[node] = parent
                    frontier.append(node)
        self._budget.spend(edges // 32)
        self._order += frontier
        self._frontier = frontier


def post_order(roots: Iterable[str], neighbours: Graph) -> list[str]:
    """The objects in depth-first order: each after those that it leads to, but for cycles."""
    order: list[str] = []
    seen: set[str] = set()
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        stack = [(root, iter(neighbours(root)))]
        while stack:
            node, remaining = stack[-1]
            for child in remaining:
                if child not in seen:
                    seen.add(child)
                    stack.append((child, iter(neighbours(child))))
                    break
            else:
                stack.pop()
                order.append(node)
    return order
