"""The single edits of a tree, in the places where the slip can be.

One edit can only mend examples that pass through its place. Of the places that all the failing ones
pass through, the likeliest are those that few others do. This is the Ochiai coefficient, in bits.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from math import log2

from refold.synthesis.repair.agenda import Edit, Item
from refold.synthesis.repair.edits.calls import other_functions
from refold.synthesis.repair.edits.operators import other_operators
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Place, Role
from refold.synthesis.repair.subject import Kind
from refold.synthesis.repair.trials import Standing, Trials
from refold.synthesis.words.prior import Prior
from refold.terms.term import Head, Term, Var
from refold.terms.walk import at, put

_WEIGHT_OF_A_PLACE = 0.5
_FOR_TWINS, _DEAREST_FOR_TWINS, _MOST_TWINS = 1.5, 7.0, 8
_FOR_ALL_OPERATORS = 6.5
_STEPS_FOR_A_KIND = 15


class Singles:
    def __init__(
        self,
        tree: Term,
        standing: Standing,
        kinds: Sequence[Kind],
        trials: Trials,
        prior: Prior,
        paid: float = 0,
    ) -> None:
        """`paid` is the cost of the edit that made the tree, if one did."""
        self.tree, self.standing, self.kinds, self._paid = tree, standing, kinds, paid
        self._budget, self._failing = trials.budget, frozenset(standing.failing)
        self.order = standing.failing + standing.passing
        subject, misses = trials.subject, trials.misses(standing)
        self.places = subject.places(tree, trials.most_steps, trials.budget)
        self.materials = Materials(
            self.places, misses, subject.operations, subject.background, prior
        )
        self.suspects = [place for place in self.places if place.examples >= self._failing]
        self._fewest = min((len(place.examples) for place in self.suspects), default=1)

    def bits(self, place: Place) -> float:
        """The cost of a place, beyond that of the likeliest."""
        return _WEIGHT_OF_A_PLACE * log2(max(1, len(place.examples) / self._fewest))

    def items(self, head_start: float = 0) -> Iterator[Item]:
        """All the edits, each so many bits before its turn."""
        for place in self.suspects:
            for kind in self.kinds:
                if place.role in kind.roles:
                    turn = self._paid + kind.bits + self.bits(place) - head_start
                    yield turn, partial(self._items, kind, [place], head_start)
        for twins in self._twins():
            for kind in self.kinds:
                if kind.bits <= _DEAREST_FOR_TWINS and twins[0].role in kind.roles:
                    turn = self._paid + kind.bits + _FOR_TWINS - head_start
                    yield turn, partial(self._items, kind, twins, head_start)
        yield self._paid + _FOR_ALL_OPERATORS - head_start, partial(self._throughout, head_start)

    def edits(self, kind: Kind, places: Sequence[Place]) -> Iterator[Edit]:
        """The edits of one kind, each of which is made alike in all these places."""
        self._budget.spend(_STEPS_FOR_A_KIND)
        place, paths = places[0], tuple(place.path for place in places)
        bits = self._paid + kind.bits + (_FOR_TWINS if places[1:] else self.bits(place))
        for new, own in kind.options(place, self.materials):
            if new is not place.term:
                yield Edit(self.tree, paths, new, bits + own, self.order)

    def _items(self, kind: Kind, places: Sequence[Place], head_start: float) -> Iterator[Item]:
        return ((edit.bits - head_start, edit) for edit in self.edits(kind, places))

    def _throughout(self, head_start: float) -> Iterator[Item]:
        """An operator or a function becomes another wherever it stands."""
        by_head: dict[Head | None, list[Place]] = defaultdict(list)
        for place in self.places[::-1]:
            by_head[place.term.head].append(place)
        for places in (places for places in by_head.values() if len(places) > 1):
            operators = other_operators(places[0], self.materials)
            for new, own in (*operators, *other_functions(places[0], self.materials)):
                tree, bits = self.tree, self._paid + _FOR_ALL_OPERATORS + own
                for place in places:
                    tree = put(tree, place.path, new.with_args(at(tree, place.path).args))
                yield bits - head_start, Edit(tree, ((),), tree, bits, self.order)

    def _twins(self) -> Iterator[list[Place]]:
        """The places that have one and the same expression. A slip is often copied."""
        by_term: dict[Term, list[Place]] = defaultdict(list)
        for place in self.places:
            if place.role is not Role.STRUCTURE and not isinstance(place.term, Var):
                by_term[place.term].append(place)
        for twins in by_term.values():
            reached = frozenset().union(*(place.examples for place in twins))
            if 1 < len(twins) <= _MOST_TWINS and reached >= self._failing:
                yield sorted(twins, key=lambda place: not place.examples)
