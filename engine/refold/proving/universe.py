"""Every object that a theory has over some number of individuals, numbered for the joins.

The individuals come first, names before numbers. Nothing here depends on what they are
called, so problems of one size share a universe.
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
Finder = Callable[[Ids], int]

MAX_OBJECTS = 600_000
MAX_SPELLINGS = 3_000_000
"""The ways to fill in one form of object with names."""


class TooLarge(Exception):
    pass


class Universe:
    def __init__(self, theory: Theory, names: int, numbers: int) -> None:
        self.theory, self.names, self.size = theory, names, names + numbers
        self.kinds: dict[str, range] = {}
        self.numbers: dict[str, dict[Ids, int]] = {}
        """For each kind, its objects by their arguments. The individuals of one object differ."""
        self.parts: list[Ids] = [()] * self.size
        """The arguments of each object."""
        self.uses: dict[str, list[tuple[str, list[str], int]]] = {}
        """For each kind: those built from it, with the kinds of their parts, and its position."""
        self.readings = cache(self._readings)
        self.table = cache(self._table)
        if any(perm(names, len(individuals(shape))) > MAX_SPELLINGS for shape in shapes(theory)):
            raise TooLarge
        for symbol in theory.objects:
            first = len(self.parts)
            if kinds := [str(arg.head) for arg in symbol.pattern.args if arg.head]:
                self._number_compound(symbol.name, kinds)
            else:
                self._number_simple(symbol.name, len(symbol.pattern.args))
            self.kinds[symbol.name] = range(first, len(self.parts))
        selves = (((number,),) for number in range(len(self.parts)))
        self.contents = list(zip(*map(self._spell, shapes(theory)), selves, strict=True))
        """Of each object's class, while it is alone there."""

    def _number_simple(self, kind: str, arity: int) -> None:
        self._make_room(perm(self.names, arity) // len(self.theory.spellings(kind, (0,) * arity)))
        numbers = self.numbers[kind] = {}
        for args in permutations(range(self.names), arity):
            if args not in numbers:
                numbers |= dict.fromkeys(self.theory.spellings(kind, args), len(self.parts))
                self.parts.append(args)

    def _number_compound(self, kind: str, kinds: list[str]) -> None:
        ranges, first = [self.kinds[part] for part in kinds], len(self.parts)
        self._make_room(prod(map(len, ranges)))
        self.parts += product(*ranges)
        self.numbers[kind] = dict(
            zip(self.parts[first:], range(first, len(self.parts)), strict=True)
        )
        for position, part in enumerate(kinds):
            self.uses.setdefault(part, []).append((kind, kinds, position))

    def _make_room(self, objects: int) -> None:
        if len(self.parts) + objects > MAX_OBJECTS:
            raise TooLarge

    def _table(self, kind: str, args: Ids = ()) -> object:
        """`numbers` as nested lookups, which are quicker, with None where there is no object."""
        wanted = self.theory.symbols[kind].pattern.args[len(args) :]
        choices = self.kinds.get(str(wanted[0].head), range(self.size))
        if wanted[1:]:
            found = [self._table(kind, (*args, choice)) for choice in choices]
        else:
            found = list(map(self.numbers[kind].get, [(*args, choice) for choice in choices]))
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
            return map(self.numbers[str(term.head)].get, keys, repeat(-1))

        view: list[tuple[Ids, ...]] = [()] * len(self.parts)
        for found, values in zip(column(shape), rows, strict=True):
            if found >= 0:
                view[found] += (values,)
        return view

    def _readings(self, predicate: str) -> list[list[Finder]]:
        """For each pair of objects that a fact makes equal, how to find them from its arguments."""
        pattern = self.theory.symbols[predicate].pattern
        pairs = self.theory.readings(pattern)
        return [[self._finder(side, pattern.args) for side in sides] for sides in pairs]

    def _finder(self, term: Term, parameters: Sequence[Term]) -> Finder:
        if isinstance(term, Lit):
            number = self.names + self.theory.numbers.index(term)
            return lambda _: number
        if not term.head:
            return itemgetter(parameters.index(term))
        numbers = self.numbers[str(term.head)]
        if term.args[0].head:
            parts = [self._finder(arg, parameters) for arg in term.args]
            return lambda args: numbers[tuple([part(args) for part in parts])]
        pick = picker(list(map(parameters.index, term.args)))
        return lambda args: numbers[pick(args)]


@cached(LRUCache(2 * MAX_OBJECTS, getsizeof=lambda found: 1_000 + len(found.parts)), lock=Lock())
def universe(theory: Theory, names: int, numbers: int) -> Universe:
    return Universe(theory, names, numbers)
