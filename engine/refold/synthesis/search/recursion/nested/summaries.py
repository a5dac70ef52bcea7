"""A summary is a recursion that reduces a tree or a forest to one value, or collects from it.

The names of the leaves, each with the path to it, are summarised as

    f(Node(name, children)) =
      if children == [] then [name] else [name + "/" + p for c in children for p in f(c)]

Here the *visit* is to leaves only, a node's *own* part is `name`, and the *prefix* `name + "/"` is
put before all that comes from below. `Run` works a summary out, and `body` writes it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from refold.primitives.primitive import filled
from refold.synthesis.search.expressions import Expression
from refold.synthesis.search.recursion.nested.combinations import Combination
from refold.synthesis.search.recursion.nested.forests import Forest, Node
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value, frozen
from refold.terms.loops import loop_over
from refold.terms.spelling import plus
from refold.terms.term import NIL, NONE, Lit, Op, Term, app
from refold.terms.types import NUMBERS


class Visit(Enum):
    """Which nodes have a part of their own, if they pass the test."""

    EVERY = auto()
    LEAVES = auto()
    UNTIL = auto()
    """The first on each way down that passes it. Nothing below that counts."""


@dataclass(frozen=True)
class Prefix:
    """What a node adds to the front of each item, key or find from below it."""

    has_own: bool
    gap: Expression | None
    """It comes after the node's own part."""


@dataclass(frozen=True)
class Form:
    """A summary without its test and its own part."""

    cost: int
    combination: Combination
    visit: Visit
    prefix: Prefix | None = None
    counts_levels: bool = False
    """Whether one is added to what the children give together."""

    @property
    def has_keys(self) -> bool:
        conversion = self.combination.conversion
        return conversion is not None and conversion.name == "dict"


Column = Mapping[Node, Value]
"""An expression's values. It raises a `KeyError` for a node at which there is none."""


class Run:
    def __init__(self, form: Form, test: Column | None, own: Column, gap: Column | None) -> None:
        self._form, self._test, self._own, self._gap = form, test, own, gap
        self._combination = form.combination

    def on(self, roots: list[Node], is_forest: bool) -> Value:
        value = self._together(roots) if is_forest else self._result(roots[0])
        conversion = self._combination.conversion
        return conversion.function(value) if conversion else value

    def _result(self, node: Node) -> Value:
        combination, visit = self._combination, self._form.visit
        if visit is Visit.LEAVES and not node.is_leaf:
            return self._below(node)
        if self._test is None or self._test[node]:
            here = (self._own[node],) if combination.collects else self._own[node]
            if visit is Visit.UNTIL or node.is_leaf:
                return here
        elif node.is_leaf:
            return frozen(combination.nothing or NONE)
        else:
            return self._below(node)
        assert combination.join
        return combination.join(here, self._below(node))

    def _together(self, nodes: list[Node]) -> Value:
        value = self._combination.merge([self._result(node) for node in nodes])
        return value + 1 if self._form.counts_levels else value

    def _below(self, node: Node) -> Value:
        value, form = self._together(node.children), self._form
        if form.prefix is None or value is None:
            return value
        front = self._gap[node] if self._gap else None
        if form.prefix.has_own:
            own = self._own[node][0] if form.has_keys else self._own[node]
            front = own if front is None else own + front
        if form.has_keys:
            return tuple([(front + key, held) for key, held in value])
        return (
            tuple([front + item for item in value]) if form.combination.collects else front + value
        )


def body(forest: Forest, form: Form, test: Expression | None, own: Expression) -> Term:
    term = _Writer(forest, form, term_of(test) if test else None, term_of(own)).body()
    conversion = form.combination.conversion
    return app(conversion.name, term) if conversion else term


class _Writer:
    def __init__(self, forest: Forest, form: Form, test: Term | None, own: Term) -> None:
        self._forest, self._form, self._test, self._own = forest, form, test, own
        self._combination, self._nesting = form.combination, forest.nesting
        self._found = forest.new_variable("found")
        self._passed: dict[Term, Term] = {}
        """The calls' value for a parameter that carries the prefix down, if there is one."""
        if forest.blank and form.prefix and form.combination.collects:
            self._carry(forest.blank, form.prefix)

    def _carry(self, blank: Term, prefix: Prefix) -> None:
        """A text that is "" in all the examples is there for the calls to pass the prefix in."""
        if prefix.gap is None or not isinstance(prefix.gap.values[0], str):
            return
        name = self._own.args[0] if self._form.has_keys else self._own
        path = app(Op.ADD, blank, name)
        self._passed[blank] = app(Op.ADD, path if prefix.has_own else blank, term_of(prefix.gap))
        self._own = app(Op.TUPLE, path, self._own.args[1]) if self._form.has_keys else path

    def body(self) -> Term:
        forest, nesting = self._forest, self._nesting
        if not nesting.is_forest:
            return self._at_a_node(self._for_the_children())
        below = self._listed(forest.call(forest.below, self._passed))
        if self._combination.searches and self._form.prefix:
            below = app(Op.IF, app(Op.EQ, below, NONE), NONE, self._prefixed(below))
        else:
            below = self._each_prefixed(below)
        return self._merged(loop_over(Op.MAP, nesting.node, self._at_a_node(below), forest.top))

    def _for_the_children(self) -> Term:
        forest = self._forest
        child = forest.new_variable("child")
        result = self._listed(forest.call(child, self._passed))
        if not self._combination.searches:
            result = self._each_prefixed(result)
        return self._merged(loop_over(Op.MAP, child, result, forest.top))

    def _merged(self, results: Term) -> Term:
        form, found = self._form, self._found
        if self._combination.searches:
            results = loop_over(Op.FILTER, found, app(Op.NE, found, NONE), results)
            if form.prefix and not self._nesting.is_forest:
                results = loop_over(Op.MAP, found, self._prefixed(found), results)
        merged = filled(self._combination.merged, [results, self._forest.top])
        has_children = not (self._nesting.is_forest or self._nesting.branches)
        if merged.head is Op.IF and form.visit is Visit.LEAVES and has_children:
            merged = merged.args[2]  # the case of no children is the leaf's
        return app(Op.ADD, Lit(1), merged) if form.counts_levels else merged

    def _at_a_node(self, below: Term) -> Term:
        combination, nesting, test = self._combination, self._nesting, self._test
        nothing = combination.nothing or NONE
        here = app(Op.CONS, self._own, NIL) if combination.collects else self._own
        if_any = nesting.by_case(nothing, below) if nesting.branches else below
        if test and self._form.visit is Visit.UNTIL:
            return app(Op.IF, test, here, if_any)
        if nesting.branches and test is nesting.branches.term:
            return nesting.by_case(nothing, filled(combination.joined, [here, below]))
        if test:
            here = app(Op.IF, test, here, nothing)
        if self._form.visit is Visit.LEAVES:
            return nesting.by_case(here, below)
        if combination.nothing is None and not (nesting.is_forest or nesting.branches):
            return below.with_args([app(Op.CONS, here, below.args[0])])
        if combination.nothing is None or (nesting.branches and combination.own in NUMBERS):
            return nesting.by_case(here, filled(combination.joined, [here, below]))
        return filled(combination.joined, [here, if_any])

    def _listed(self, call: Term) -> Term:
        conversion = self._combination.conversion
        return filled(conversion.back, [call]) if conversion else call

    def _each_prefixed(self, items: Term) -> Term:
        if self._form.prefix is None or self._passed:
            return items
        path, held = map(self._forest.new_variable, ("path", "leaf"))
        if self._form.has_keys:
            entry = app(Op.TUPLE, self._prefixed(path), held)
            return loop_over(Op.MAP, app(Op.TUPLE, path, held), entry, items)
        return loop_over(Op.MAP, path, self._prefixed(path), items)

    def _prefixed(self, item: Term) -> Term:
        prefix = self._form.prefix
        assert prefix
        own = self._own.args[0] if self._form.has_keys else self._own
        if prefix.gap is None:
            is_single = own.head is Op.CONS and own.args[1] is NIL
            return app(Op.CONS, own.args[0], item) if is_single else app(Op.ADD, own, item)
        gap = term_of(prefix.gap)
        if gap is Lit(1):
            return plus(item, 1)
        return app(Op.ADD, app(Op.ADD, own, gap) if prefix.has_own else gap, item)
