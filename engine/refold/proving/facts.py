"""What is known in one problem: tables of plain facts, and classes of equal objects.

An equivalence merges two classes, and with them those of the objects that are built from them
(congruence closure). So transitivity and substitution cost no rule and no node.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product, repeat
from operator import add

from refold.proving.theory import Picker, Rule, Theory, picker
from refold.proving.universe import Ids, universe
from refold.terms.term import App, Lit, Term

Contents = tuple[tuple[Ids, ...], ...]
"""Of a class: for each shape, the ways in which its objects can be spelled."""

View = tuple[int, bool]
"""The number of a shape, and whether only objects made of delegates are wanted."""

Source = str | tuple[View, ...]
"""Where new matches of a premise come from: a plain predicate, or views of its two sides."""


@dataclass(eq=False, slots=True)
class Node:
    """A fact that is given or proved."""

    predicate: str
    args: Ids
    rule: Rule | None = None
    binding: Ids = ()
    """Of the rule's individuals."""
    parent: "Node | None" = None
    """The node at which the rule was tried."""
    merges: list[tuple[Contents, Contents]] = field(default_factory=list)
    """The classes that it joined, as they were before."""


class Facts:
    def __init__(self, theory: Theory, individuals: Sequence[Term]) -> None:
        individuals = [*individuals, *theory.constants]
        names = [each for each in dict.fromkeys(individuals) if not isinstance(each, Lit)]
        self.individuals = list(dict.fromkeys([*names, *theory.numbers, *individuals]))
        self.ids = {individual: number for number, individual in enumerate(self.individuals)}
        self.theory = theory
        self.universe = space = universe(theory, len(names), len(self.ids) - len(names))
        self.tables: defaultdict[str, dict[Ids, Node]] = defaultdict(dict)
        self.labels = list(range(len(space.parts)))
        """For each object, the one that stands for its class."""
        self._alone = space.contents
        self.contents: list[Contents] = list(self._alone)
        """By label. The last entry has the objects themselves."""
        self.delegates = {kind: {o: o for o in space.kinds[kind]} for kind in space.uses}
        """For each kind that others are built from: by label, one such object of the class."""
        self._retired: set[int] = set()
        """The objects with a part that is no delegate. Each has a congruent one in its place."""
        self._links: dict[int, tuple[int, int, int, int, Node | None]] = {}
        self._indexes: defaultdict[str, dict[Ids, tuple[Picker, dict[Ids, list[Ids]]]]]
        self._indexes = defaultdict(dict)

    def encode(self, fact: Term) -> tuple[str, Ids]:
        return str(fact.head), tuple([self.ids[arg] for arg in fact.args])

    def decode(self, predicate: str, args: Ids) -> Term:
        return App(predicate, self.named(args))

    def named(self, args: Ids) -> tuple[Term, ...]:
        return tuple([self.individuals[arg] for arg in args])

    def add(self, node: Node) -> bool:
        """Whether it was news."""
        predicate, args = node.predicate, node.args
        if readings := self.universe.readings(predicate):
            for left, right in readings:
                self._merge(left(args), right(args), node)
            return bool(node.merges)
        if args in self.tables[predicate]:
            return False
        spellings = dict.fromkeys(self.theory.spellings(predicate, args), node)
        self.tables[predicate] |= spellings
        for pick, index in self._indexes[predicate].values():
            for spelling in spellings:
                index.setdefault(pick(spelling), []).append(spelling)
        return True

    def index(self, predicate: str, positions: Ids) -> dict[Ids, list[Ids]]:
        """A plain predicate's facts, by their arguments at these positions. It stays current."""
        if positions not in self._indexes[predicate]:
            pick, index = self._indexes[predicate][positions] = picker(positions), {}
            for args in self.tables[predicate]:
                index.setdefault(pick(args), []).append(args)
        return self._indexes[predicate][positions][1]

    def news(self, node: Node, source: Source) -> Sequence[object]:
        """What a node adds to the matches of a premise."""
        if isinstance(source, str):
            is_own = source == node.predicate
            return list(dict.fromkeys(self.theory.spellings(source, node.args))) if is_own else ()
        left, right = source
        found = self._across(node, left, right)
        mirrored = found if left == right else self._across(node, right, left)
        return found + [(y, x) for x, y in mirrored] if mirrored else found

    def pairs(self, predicate: str, args: Ids) -> list[tuple[int, int]]:
        """The objects that an equivalence makes equal, in each of its readings."""
        return [(left(args), right(args)) for left, right in self.universe.readings(predicate)]

    def grounds(self, predicate: str, args: Ids) -> list[Node] | None:
        """The nodes from which a fact follows without a rule. None if it is not known."""
        if node := self.tables[predicate].get(args):
            return [node]
        for pair in self.pairs(predicate, args):
            if self.labels[pair[0]] == self.labels[pair[1]]:
                return self._explain(pair)
        return None

    def knows(self, fact: Term) -> bool:
        predicate, args = self.encode(fact)
        pairs, labels = self.pairs(predicate, args), self.labels
        return args in self.tables[predicate] or any(labels[x] == labels[y] for x, y in pairs)

    def _across(self, node: Node, near: View, far: View) -> list[tuple[Sequence[Ids], ...]]:
        (i, _), (j, _) = near, far
        return [
            (x, y)
            for few, many in node.merges
            if few[i] and many[j] and (x := self._seen(few, near)) and (y := self._seen(many, far))
        ]

    def _seen(self, contents: Contents, view: View) -> Sequence[Ids]:
        shape, is_delegated = view
        if not is_delegated:
            return contents[shape]
        alone, retired = self._alone, self._retired
        return [s for (o,) in contents[-1] if o not in retired for s in alone[o][shape][:1]]

    def _merge(self, first: int, second: int, node: Node) -> None:
        labels, contents, links = self.labels, self.contents, self._links
        pending: list[tuple[int, int, Node | None]] = [(first, second, node)]
        for x, y, reason in pending:  # which grows
            small, large = labels[x], labels[y]
            if small == large:
                continue
            few, many = contents[small], contents[large]
            if len(few[-1]) > len(many[-1]):
                x, y, small, large, few, many = y, x, large, small, many, few
            for (member,) in few[-1]:
                labels[member] = large
            contents[large] = tuple(map(add, many, few))
            links[small] = len(links), large, x, y, reason
            node.merges.append((few, many))
            for kind, delegates in self.delegates.items():
                if small in delegates:
                    if large in delegates:
                        pending += self._congruent(kind, delegates[small], delegates[large])
                    delegates.setdefault(large, delegates.pop(small))

    def _congruent(self, kind: str, x: int, y: int) -> list[tuple[int, int, None]]:
        """The pairs of objects that differ only in having x or y as a part."""
        pairs: list[tuple[int, int, None]] = []
        for whole, kinds, position in self.universe.uses[kind]:
            choices: list[Iterable[int]] = [self.delegates[part].values() for part in kinds]
            find = self.universe.numbers[whole].__getitem__
            left, right = (
                map(find, product(*choices[:position], [part], *choices[position + 1 :]))
                for part in (x, y)
            )
            pairs += zip(left, right, repeat(None))
        self._retired.update([a for a, _, _ in pairs])
        return pairs

    def _explain(self, pair: tuple[int, int]) -> list[Node]:
        """The merge that brought two objects together splits the question in two."""
        nodes: dict[Node, None] = {}
        parts, never = self.universe.parts, (len(self._links),)
        seen = set()
        for x, y in (pending := [pair]):  # which grows
            if x == y or (x, y) in seen:
                continue
            seen.add((x, y))
            here, there = x, y
            while here != there:
                if self._links.get(here, never) > self._links.get(there, never):
                    x, y, here, there = y, x, there, here
                _, here, near, far, reason = self._links[here]
            pending += (x, near), (far, y)
            if reason:
                nodes[reason] = None
            else:
                pending += zip(parts[near], parts[far], strict=True)
        return list(nodes)
