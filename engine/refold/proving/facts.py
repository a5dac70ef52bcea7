"""Stores what is known in one problem: tables of plain facts, and classes of equal objects.

Adding `eqs(a, b, c, d)` merges the classes of the segments `ab` and `cd`. After `eqs(c, d, e, f)`
that class holds `ef` too, so `eqs(a, b, e, f)` is known without having been added. The classes of
objects that are built from these merge as well, such as the ratios `ab/gh` and `cd/gh`. This is
congruence closure, and it means that transitivity and substitution cost no rule and no node.

Individuals and objects are numbers here (see `universe.py`). A class is known by its *label*. Each
class has one *representative* of each type, and only the compound objects that are made of
representatives need to be looked at.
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
"""The members of a class: for each shape (see `symmetry.py`), their spellings in that shape.

One more entry, the last, has the members themselves, each in a tuple of its own.
"""

View = tuple[int, bool]
"""The number of a shape, and whether only objects made of representatives are wanted."""

Source = str | tuple[View, ...]
"""Where new matches of a premise come from: a plain predicate, or views of its two sides."""

_Link = tuple[int, int, int, int, "Node | None"]
"""A merge, stored under the label that it ended: its time, the label that lived on, the objects
found equal on those two sides, and the node that said so, or None for a congruence."""


@dataclass(eq=False, slots=True)
class Node:
    """A fact that is given or proved."""

    predicate: str
    args: Ids
    rule: Rule | None = None
    binding: Ids = ()
    """The values of the rule's individuals."""
    parent: "Node | None" = None
    """The node at which the rule was tried."""
    merges: list[tuple[Contents, Contents]] = field(default_factory=list)
    """The classes that it joined, as they were before."""


class Facts:
    """The known facts about these individuals."""

    def __init__(self, theory: Theory, individuals: Sequence[Term]) -> None:
        individuals = [*individuals, *theory.constants]
        names = [each for each in dict.fromkeys(individuals) if not isinstance(each, Lit)]
        self.individuals = list(dict.fromkeys([*names, *theory.numbers, *individuals]))
        self.ids = {individual: number for number, individual in enumerate(self.individuals)}
        self.theory = theory
        self.universe = space = universe(theory, len(names), len(self.ids) - len(names))
        self.tables: defaultdict[str, dict[Ids, Node]] = defaultdict(dict)
        """For each plain predicate, its facts in all their spellings."""
        self.labels = list(range(len(space.parts)))
        """For each object, the label of its class."""
        self._alone = space.contents
        self.contents: list[Contents] = list(self._alone)
        """The members of each class, by its label."""
        self.representatives = {type_: {o: o for o in space.of_type[type_]} for type_ in space.uses}
        """For each type that others are built from: each class's representative, by label."""
        self._superseded: set[int] = set()
        """The objects with a part that is no representative. A congruent one stands for each."""
        self._links: dict[int, _Link] = {}
        self._indexes: defaultdict[str, dict[Ids, tuple[Picker, dict[Ids, list[Ids]]]]]
        self._indexes = defaultdict(dict)

    def encode(self, fact: Term) -> tuple[str, Ids]:
        """A fact's predicate, and the numbers of its arguments."""
        return str(fact.head), tuple([self.ids[arg] for arg in fact.args])

    def decode(self, predicate: str, args: Ids) -> Term:
        return App(predicate, self.named(args))

    def named(self, args: Ids) -> tuple[Term, ...]:
        """The individuals that have these numbers."""
        return tuple([self.individuals[arg] for arg in args])

    def add(self, node: Node) -> bool:
        """Store a fact, and return whether it was not known before."""
        predicate, args = node.predicate, node.args
        if equalities := self.universe.equalities(predicate):
            for left, right in equalities:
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

    def new_matches(self, node: Node, source: Source) -> Sequence[object]:
        """What a node adds to the matches of a premise.

        For a plain predicate, that is the node's spellings. For an equivalence it is pairs of
        lists: each spelling in the one has become equal to each in the other.
        """
        if isinstance(source, str):
            if source != node.predicate:
                return ()
            return list(dict.fromkeys(self.theory.spellings(source, node.args)))
        left, right = source
        found = self._across(node, left, right)
        mirrored = found if left == right else self._across(node, right, left)
        return found + [(y, x) for x, y in mirrored] if mirrored else found

    def pairs(self, predicate: str, args: Ids) -> list[tuple[int, int]]:
        """The pairs of objects that a fact makes equal. A plain fact has none."""
        return [(left(args), right(args)) for left, right in self.universe.equalities(predicate)]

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
        """For each of a node's merges: the smaller class in one view, the larger in the other."""
        (near_shape, _), (far_shape, _) = near, far
        found: list[tuple[Sequence[Ids], ...]] = []
        for few, many in node.merges:
            if not few[near_shape] or not many[far_shape]:
                continue
            these = self._viewed(few, near)
            if not these:
                continue
            those = self._viewed(many, far)
            if those:
                found.append((these, those))
        return found

    def _viewed(self, contents: Contents, view: View) -> Sequence[Ids]:
        """The spellings that a view shows of a class: all, or one for each member that counts."""
        shape, only_representatives = view
        if not only_representatives:
            return contents[shape]
        alone, superseded = self._alone, self._superseded
        return [s for (o,) in contents[-1] if o not in superseded for s in alone[o][shape][:1]]

    def _merge(self, first: int, second: int, node: Node) -> None:
        """Make two objects equal, and with them all the objects that this makes congruent."""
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
            for type_, representatives in self.representatives.items():
                if small in representatives:
                    if large in representatives:
                        pending += self._congruent(
                            type_, representatives[small], representatives[large]
                        )
                    representatives.setdefault(large, representatives.pop(small))

    def _congruent(self, type_: str, x: int, y: int) -> list[tuple[int, int, None]]:
        """The pairs of objects that differ only in having x or y as a part.

        Those with x are superseded from now on.
        """
        pairs: list[tuple[int, int, None]] = []
        for whole, part_types, position in self.universe.uses[type_]:
            choices: list[Iterable[int]] = [
                self.representatives[part].values() for part in part_types
            ]
            find = self.universe.ids[whole].__getitem__
            left, right = (
                map(find, product(*choices[:position], [part], *choices[position + 1 :]))
                for part in (x, y)
            )
            pairs += zip(left, right, repeat(None))
        self._superseded.update([a for a, _, _ in pairs])
        return pairs

    def _explain(self, pair: tuple[int, int]) -> list[Node]:
        """The nodes from which the equality of two objects follows.

        The merge that brought x and y together found some `near` equal to some `far`. That leaves
        two smaller questions: why x equals `near`, and why `far` equals y.
        """
        nodes: dict[Node, None] = {}
        parts, never = self.universe.parts, (len(self._links),)
        seen = set()
        pending = [pair]
        for x, y in pending:  # which grows
            if x == y or (x, y) in seen:
                continue
            seen.add((x, y))
            # Follow the links from both, always the earlier one, until they meet.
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
