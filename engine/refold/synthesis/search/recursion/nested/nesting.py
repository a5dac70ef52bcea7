"""How some values hold further values of their own kind.

    Node("a", [Node("b", [])])                  a tree, whose nodes are records
    [{"id": 1, "sub": [{"id": 2}]}]             a forest, whose nodes are dictionaries
    {"a": {"b": 1}, "c": 2}                     a forest, whose nodes are the entries
    [1, [2, [3]]]                               a forest, whose nodes are the items
    {"a": [1, {"b": 2}]}                        a tree, whose nodes are all its values

A function on a tree calls itself on each child. One on a forest loops over the nodes, and calls
itself on the forest that a node holds.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from refold.synthesis.search.prices import VARIABLE
from refold.terms.frozen import Value
from refold.terms.term import NIL, Head, Op, Term, app


@dataclass(frozen=True)
class Part:
    """Something that a body may use of a node."""

    term: Term
    of: Callable[[Value], Value]
    cost: int = VARIABLE


@dataclass(frozen=True)
class Nesting:
    node: Term
    """The pattern of a node."""
    parts: Sequence[Part]
    inner: Part
    """What holds the nodes below a node."""
    branches: Part | None = None
    """The test for a node that can have children, where leaves are of another kind."""
    container: str | None = None
    """Whether the nodes are the entries of a "Dict" or the items of a "List", if either."""
    is_forest: bool = True
    is_json: bool = False
    """Whether the nodes are all the values in lists and dictionaries inside each other."""
    head: Head | None = None
    """What makes a node of its fields."""
    keys: Sequence[Value] = ()
    """Where each field is in a node's value."""
    holder: Value = None
    """The key of the field that holds the children."""

    @property
    def fields(self) -> list[Part]:
        """The parts of a node other than itself and what is below it."""
        return [
            part for part in self.parts if part is not self.inner and part.term is not self.node
        ]

    def nodes_in(self, forest: Value) -> Sequence[Value]:
        return tuple(forest.items() if self.container == "Dict" else forest)

    def roots(self, whole: Value) -> Sequence[Value]:
        return self.nodes_in(whole) if self.is_forest else [whole]

    def is_leaf(self, node: Value) -> bool:
        return not (self.branches or self.inner).of(node)

    def children(self, node: Value) -> Sequence[Value]:
        return () if self.is_leaf(node) else self.nodes_in(self.inner.of(node))

    def listed(self, forest: Term) -> Term:
        """The term for `nodes_in`."""
        return app("items", forest) if self.container == "Dict" else forest

    def by_case(self, at_a_leaf: Term, otherwise: Term) -> Term:
        if self.branches:
            return app(Op.IF, self.branches.term, otherwise, at_a_leaf)
        if self.inner.term.head == "get":  # a leaf may lack the key
            children = app("get", *self.inner.term.args[:2])
            return app(Op.IF, app(Op.NOT, children), at_a_leaf, otherwise)
        return app(Op.IF, app(Op.EQ, self.inner.term, NIL), at_a_leaf, otherwise)
