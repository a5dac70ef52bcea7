"""Numbers every object that a theory has over some individuals, so that joins work on integers.

With `object s(A, B) symmetric s(B, A)` and three names, the names are 0, 1 and 2. The segments
follow: `s(0, 1)` and `s(1, 0)` are 3, `s(0, 2)` is 4, and `s(1, 2)` is 5.

The individuals come first, names before numbers. Nothing here depends on what they are called, so
problems of one size share a universe.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import permutations, product, repeat
from math import perm, prod
from operator import itemgetter
from threading import Lock

from cachetools import LRUCache, cached

from refold.proving.symmetry import shapes
from refold.proving.theory import Theory, individuals, picker
from refold.terms.term import Lit, Term

Ids = tuple[int, ...]
"""The numbers of some individuals or objects."""

Finder = Callable[[Ids], int]
"""Gives one side of an equivalence from the arguments of a fact."""

MAX_OBJECTS = 600_000
MAX_SPELLINGS = 3_000_000
"""The ways to fill in one form of object with names."""


class TooLarge(Exception):
    """The problem has more objects, or more spellings of them, than can be numbered."""


class Universe:
    """The objects over so many names and numbers."""

    def __init__(self, theory: Theory, names: int, numbers: int) -> None:
        self.theory, self.names, self.size = theory, names, names + numbers
        self.of_type: dict[str, range] = {}
        """For each type, its objects."""
        self.ids: dict[str, dict[Ids, int]] = {}
        """For each type, its objects by their arguments. The individuals of one object differ."""
        self.parts: list[Ids] = [()] * self.size
        """The arguments of each object."""
        self.uses: dict[str, list[tuple[str, list[str], int]]] = {}
        """For each type: those built from it, with the types of their parts, and its position."""
        self.equalities = cache(self._equalities)
        self.table = cache(self._table)
        if any(perm(names, len(individuals(shape))) > MAX_SPELLINGS for shape in shapes(theory)):
            raise TooLarge
        for symbol in theory.objects:
            first = len(self.parts)
            if part_types := [str(arg.head) for arg in symbol.pattern.args if arg.head]:
                self._number_compound(symbol.name, part_types)
            else:
                self._number_simple(symbol.name, len(symbol.pattern.args))
            self.of_type[symbol.name] = range(first, len(self.parts))
        selves = (((number,),) for number in range(len(self.parts)))
        self.contents = list(zip(*map(self._spell, shapes(theory)), selves, strict=True))
        """The contents of each object's class, while it is alone there (see `facts.py`)."""

    def _number_simple(self, type_: str, arity: int) -> None:
        self._make_room(perm(self.names, arity) // len(self.theory.spellings(type_, (0,) * arity)))
        ids = self.ids[type_] = {}
        for args in permutations(range(self.names), arity):
            if args not in ids:
                ids |= dict.fromkeys(self.theory.spellings(type_, args), len(self.parts))
                self.parts.append(args)

    def _number_compound(self, type_: str, part_types: list[str]) -> None:
        ranges, first = [self.of_type[part] for part in part_types], len(self.parts)
        self._make_room(prod(map(len, ranges)))
        self.parts += product(*ranges)
        self.ids[type_] = dict(zip(self.parts[first:], range(first, len(self.parts)), strict=True))
        for position, part in enumerate(part_types):
            self.uses.setdefault(part, []).append((type_, part_types, position))

    def _make_room(self, objects: int) -> None:
        if len(self.parts) + objects > MAX_OBJECTS:
            raise TooLarge

    def _table(self, type_: str, args: Ids = ()) -> object:
        """`ids` as nested lookups, which are quicker, with None where there is no object."""
        wanted = self.theory.symbols[type_].pattern.args[len(args) :]
        choices = self.of_type.get(str(wanted[0].head), range(self.size))
        if wanted[1:]:
            found = [self._table(type_, (*args, choice)) for choice in choices]
        else:
            found = list(map(self.ids[type_].get, [(*args, choice) for choice in choices]))
        return [None] * choices.start + found

    def _spell(self, shape: Term) -> list[tuple[Ids, ...]]:
        """For each object, the values of the shape's variables that spell it."""
        variables = individuals(shape)
        domain = range(self.names) if shape.head else range(self.names, self.size)
        rows = list(product(domain, repeat=len(variables)))

        def column(term: Term) -> Iterator[int]:
            if not term.head:
                return map(itemgetter(variables.index(term)), rows)
            keys = zip(*map(column, term.args), strict=True)
            return map(self.ids[str(term.head)].get, keys, repeat(-1))

        view: list[tuple[Ids, ...]] = [()] * len(self.parts)
        for found, values in zip(column(shape), rows, strict=True):
            if found >= 0:
                view[found] += (values,)
        return view

    def _equalities(self, predicate: str) -> list[list[Finder]]:
        """For each pair of objects that a fact makes equal, how to find them from its arguments."""
        pattern = self.theory.symbols[predicate].pattern
        pairs = self.theory.equalities(pattern)
        return [[self._finder(side, pattern.args) for side in sides] for sides in pairs]

    def _finder(self, term: Term, parameters: Sequence[Term]) -> Finder:
        if isinstance(term, Lit):
            number = self.names + self.theory.numbers.index(term)
            return lambda _: number
        if not term.head:
            return itemgetter(parameters.index(term))
        ids = self.ids[str(term.head)]
        if term.args[0].head:
            parts = [self._finder(arg, parameters) for arg in term.args]
            return lambda args: ids[tuple([part(args) for part in parts])]
        pick = picker(list(map(parameters.index, term.args)))
        return lambda args: ids[pick(args)]


@cached(LRUCache(2 * MAX_OBJECTS, getsizeof=lambda found: 1_000 + len(found.parts)), lock=Lock())
def universe(theory: Theory, names: int, numbers: int) -> Universe:
    """The universe of this size, which is made once and shared."""
    return Universe(theory, names, numbers)
