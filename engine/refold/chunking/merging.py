"""Merges chunks that are equal up to renaming and symmetry.

In `geometry`, these two are one chunk:

    if eqs(A, B, B, C), collinear(A, B, C) then para(A, B, B, C)
    if collinear(Z, Y, X), eqs(Y, X, Z, Y) then para(X, Y, Y, Z)
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, permutations

from refold.budget import Budget
from refold.proving.facts import Facts, Node
from refold.proving.symmetry import Renaming, renamings
from refold.proving.theory import Rule, Theory, individuals, renamed
from refold.terms.term import Term

_MAX_RENAMINGS, _STEPS_TO_COMPARE = 50, 100


class Catalogue:
    """The distinct chunks that have been met, starting with the `known` ones."""

    def __init__(self, theory: Theory, budget: Budget, known: Iterable[Rule] = ()) -> None:
        self.firsts: dict[Rule, Rule] = {}
        """For each chunk that was entered, the first that is the same."""
        self._theory, self._budget = theory, budget
        self._by_outline: defaultdict[Hashable, list[Rule]] = defaultdict(list)
        for chunk in known:
            self.first(chunk)

    def first(self, chunk: Rule) -> Rule:
        """The first chunk that was entered and is the same as this one, which may be itself."""
        if chunk not in self.firsts:
            heads = sorted(str(premise.head) for premise in chunk.premises)
            alike = self._by_outline[*heads, len(chunk.individuals)]
            self._budget.spend(_STEPS_TO_COMPARE * len(alike))
            self.firsts[chunk] = next((c for c in alike if are_same(self._theory, chunk, c)), chunk)
            if self.firsts[chunk] is chunk:
                alike.append(chunk)
        return self.firsts[chunk]


def are_same(theory: Theory, chunk: Rule, other: Rule) -> bool:
    """Whether two chunks have the same premises, and conclusions that say the same.

    It does not matter how the conclusions are divided into facts.
    """
    for renaming in islice(_renamings(theory, chunk, other), _MAX_RENAMINGS):
        sides = tuple(renamed(fact, renaming) for fact in chunk.conclusions), other.conclusions
        if all(_says(theory, other.premises + a, b) for a, b in permutations(sides)):
            return True
    return False


def _renamings(theory: Theory, chunk: Rule, other: Rule) -> Iterator[Renaming]:
    """The renamings of the premises, with each pairing of the variables only in conditions."""
    left, right = (replace(each, conditions=(), conclusions=()) for each in (chunk, other))
    own, others = (
        [i for i in each.individuals if not i.ground and i not in bare.individuals]
        for each, bare in ((chunk, left), (other, right))
    )
    if len(own) != len(others):
        return
    for renaming in renamings(theory, left, right):
        for order in permutations(others):
            yield renaming | dict(zip(own, order, strict=True))


def _says(theory: Theory, stated: tuple[Term, ...], wanted: tuple[Term, ...]) -> bool:
    """Whether the wanted facts follow from the stated ones, without any rule."""
    facts = Facts(theory, individuals(*stated, *wanted))
    for fact in stated:
        facts.add(Node(*facts.encode(fact)))
    return all(map(facts.knows, wanted))
