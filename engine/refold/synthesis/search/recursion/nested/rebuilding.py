"""Finds recursions that give a tree of the same shape, perhaps without some of its nodes.

    f({"a": 1, "b": {"c": 2}}) = {"a": 2, "b": {"c": 4}}

Laid over each other, the input and the output show what becomes of each node: the keys stay, 1
gives 2, and 2 gives 4. Each such part is then a smaller task, as the body of a map is.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from operator import ne

from refold.primitives.primitive import X, Y
from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.expressions import Component, Expression, combine
from refold.synthesis.search.recursion.nested.forests import Forest, Node
from refold.synthesis.search.recursion.nested.nesting import Nesting
from refold.synthesis.search.recursion.nested.nestings import nestings
from refold.synthesis.search.recursion.nested.parts import equalities
from refold.synthesis.search.recursion.problem import Solution
from refold.synthesis.search.terms import term_of
from refold.terms.frozen import Value
from refold.terms.loops import loop_over
from refold.terms.term import NONE, App, Lit, Op, Term, app
from refold.terms.types import ANY, BOOL

_FOR_A_TEST, _FOR_REVERSING = 2, 4
_RIVALS, _MOST_FOUND = 3, 8
_DIFFERENT = Component(app(Op.NE, X, Y), ne, (ANY, ANY), BOOL)

_Wanted = dict[Node, Value]


class Rebuilding:
    def __init__(self, forest: Forest) -> None:
        self._forest, self._vocabulary = forest, forest.problem.bank.vocabulary
        self._deducers: dict[tuple[Node, ...], Deducer] = {}
        nesting, gives = forest.nesting, self._vocabulary.gives
        self._made: Nesting | None = None
        """How the outputs are nested."""
        if nesting.branches is None:
            whole, outputs = forest.new_variable("output"), forest.problem.outputs
            for made in nestings(whole, gives, outputs, set(), self._vocabulary):
                if made.head and made.is_forest == nesting.is_forest:
                    self._made = made
        elif (
            nesting.container
            and gives.head == nesting.container
            and None not in forest.problem.outputs
        ):
            self._made = nesting

    def found(self, effort: int) -> Iterator[Solution]:
        if self._made is None or self._forest.parent:
            return
        for is_reversed in False, True:
            images: _Wanted = {}
            kept: _Wanted = {}
            pairs = zip(self._forest.roots, self._forest.problem.outputs, strict=True)
            made = self._made.roots
            if all(
                self._lay(own, made(output), is_reversed, images, kept) for own, output in pairs
            ):
                yield from self._solutions(images, kept, is_reversed, effort)

    def _lay(
        self,
        nodes: Sequence[Node],
        outputs: Sequence[Value],
        is_reversed: bool,
        images: _Wanted,
        kept: _Wanted,
    ) -> bool:
        """Notes whether each node is kept, and as what. Returns whether the shapes agree."""
        made = self._made
        assert made
        paired = self._paired(nodes, outputs[::-1] if is_reversed else outputs)
        if len(paired) != len(outputs):
            return False
        kept.update((node, node in paired) for node in nodes)
        images.update(paired)
        for node, image in paired.items():
            if made.container and node.is_leaf:
                continue
            if made.container and made.is_leaf(image):
                return False
            if not self._lay(node.children, made.children(image), is_reversed, images, kept):
                return False
        return True

    def _paired(self, nodes: Sequence[Node], outputs: Sequence[Value]) -> _Wanted:
        """By key, or else by position. Where some are left out, the others have to be unchanged."""
        if self._forest.nesting.container == "Dict":
            by_key = {entry[0]: entry for entry in outputs}
            paired = {node: by_key[node.value[0]] for node in nodes if node.value[0] in by_key}
            if len(paired) == len(outputs):
                return paired
        if len(nodes) == len(outputs):
            return dict(zip(nodes, outputs, strict=True))
        paired = {}
        for node in nodes:
            if len(paired) < len(outputs) and self._is_alike(node, outputs[len(paired)]):
                paired[node] = outputs[len(paired)]
        return paired

    def _is_alike(self, node: Node, image: Value) -> bool:
        """Apart from what is below them."""
        nesting, made = self._forest.nesting, self._made
        assert made
        if nesting.container:
            return bool(node.value == image) if node.is_leaf else not made.is_leaf(image)
        return all(part.of(image) in node.row for part in made.fields)

    def _solutions(
        self, images: _Wanted, kept: _Wanted, is_reversed: bool, effort: int
    ) -> Iterator[Solution]:
        forest, made = self._forest, self._made
        assert made
        is_filtered = not all(kept.values())
        if is_filtered and not forest.nesting.is_forest:
            return
        tasks = [{node: part.of(own) for node, own in images.items()} for part in made.fields]
        if made.container:
            tasks.append({node: made.inner.of(own) for node, own in images.items() if node.is_leaf})
        if is_filtered:
            tasks.append(kept)
        options = []
        for wanted in tasks:
            options.append(self._bodies(wanted, effort))
            if not options[-1]:
                return
        cost = forest.cost
        if is_filtered:
            cost += _FOR_A_TEST
        if is_reversed:
            cost += _FOR_REVERSING
        for bodies in islice(product(*options), _MOST_FOUND):
            terms = list(map(term_of, bodies))
            test = terms.pop() if is_filtered else None
            definitions = forest.definitions(self._body(terms, test, is_reversed))
            yield Solution(definitions, cost + sum(own.cost for own in bodies))

    def _bodies(self, wanted: _Wanted, effort: int) -> list[Expression]:
        nodes, outputs = tuple(wanted), tuple(wanted.values())
        if not nodes:
            return []
        if nodes not in self._deducers:
            self._deducers[nodes] = Deducer(self._forest.bank(nodes), loops=1)
        deducer, type_ = self._deducers[nodes], self._vocabulary.types.narrowed(ANY, outputs)
        differing = tuple(own is False for own in outputs)
        for equality in equalities(deducer.bank) if type_ is BOOL else ():
            if equality.values[: len(nodes)] == differing:
                return [combine(_DIFFERENT, 0, *equality.args)]
        deducer.grow(effort)
        found = deducer.explain(type_, outputs, 2, is_whole=True)
        return found[:_RIVALS] or deducer.with_cases(type_, outputs)

    def _body(self, fields: list[Term], test: Term | None, is_reversed: bool) -> Term:
        forest, nesting = self._forest, self._forest.nesting
        nodes = forest.top
        if is_reversed:
            nodes = app(Op.SLICE, nodes, NONE, NONE, Lit(-1))
        if not nesting.is_forest:
            child = forest.new_variable("child")
            return self._node(fields, loop_over(Op.MAP, child, forest.call(child), nodes))
        if test:
            nodes = loop_over(Op.FILTER, nesting.node, test, nodes)
        below = forest.call(nesting.inner.term)
        if nesting.container == "Dict":
            key, leaf = fields
            entry = app(Op.TUPLE, key, nesting.by_case(leaf, below))
            return app("dict", loop_over(Op.MAP, nesting.node, entry, nodes))
        node = nesting.by_case(fields[0], below) if nesting.container else self._node(fields, below)
        return loop_over(Op.MAP, nesting.node, node, nodes)

    def _node(self, fields: list[Term], children: Term) -> Term:
        made = self._made
        assert made and made.head
        parts = list(fields)
        parts.insert(made.keys.index(made.holder), children)
        if made.head is Op.DICT:
            entries = zip(map(Lit, made.keys), parts, strict=False)
            parts = [term for entry in entries for term in entry]
        return App(made.head, tuple(parts))
