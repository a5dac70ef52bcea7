"""Theories, problems and chunks, and what a theory's symmetries make the same.

    object s(A, B) symmetric s(B, A)
    predicate eqs(A, B, C, D) means s(A, B) = s(C, D)

- An *individual* is a name or a number, such as the point `a`, or a variable for one.
- A *fact* is a predicate applied to individuals: `eqs(a, b, c, d)`.
- An *object* is something that facts are about: the segment `s(a, b)`, whose *type* is `s`. It is
  *simple* if it is made of individuals, and *compound* if it is made of other objects.
- An *equivalence* is a predicate that says that two objects, its *sides*, are equal. Any other
  predicate is *plain*.
- A *spelling* is an order of a fact's or an object's arguments that says the same.
  `eqs(a, b, c, d)` has eight, among them `eqs(b, a, c, d)` and `eqs(c, d, a, b)`.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache, partial
from itertools import combinations
from operator import itemgetter
from typing import Protocol, TypeVar

from refold.proving.models import Model
from refold.terms.matching import match, substitute
from refold.terms.term import Op, Term

T = TypeVar("T")

MAX_VARIABLES, MAX_FACTS = 16, 100
"""The limits for one rule or chunk."""

Order = tuple[int, ...]
"""A permutation of arguments: for each position, where its argument comes from."""


@dataclass(frozen=True)
class Symbol:
    """The declaration of a type of object, or of a predicate."""

    pattern: Term
    """The symbol, applied to a variable for each individual."""
    symmetries: tuple[Order, ...] = ()
    """The symmetries that were declared. They generate the others."""
    meaning: str | None = None
    """Its name in the model."""
    sides: tuple[Term, ...] = ()
    """For an equivalence, the two objects that it says are equal."""
    is_condition: bool = False
    """Whether its facts are read from the figure, and not proved."""

    @property
    def name(self) -> str:
        return str(self.pattern.head)


@dataclass(frozen=True)
class Rule:
    """A production rule: `if` premises `where` conditions `then` conclusions."""

    name: str
    premises: tuple[Term, ...]
    conditions: tuple[Term, ...]
    conclusions: tuple[Term, ...]
    is_late: bool = False
    """Whether it waits until the other rules have nothing to add."""
    is_chunk: bool = False

    @cached_property
    def individuals(self) -> tuple[Term, ...]:
        """Its variables and constants. A *binding* gives a value for each, in this order."""
        return individuals(*self.premises, *self.conditions, *self.conclusions)

    def instance(self, binding: Sequence[Term]) -> Rule:
        """The rule with these values in place of its individuals."""
        values = dict(zip(self.individuals, binding, strict=True))
        parts = self.premises, self.conditions, self.conclusions
        premises, conditions, conclusions = (tuple(renamed(f, values) for f in p) for p in parts)
        return replace(self, premises=premises, conditions=conditions, conclusions=conclusions)

    @property
    def needs(self) -> tuple[Term, ...]:
        """The facts that a step by this rule rests on."""
        return tuple(fact for fact in (*self.premises, *self.conditions) if fact.head is not Op.NE)


@dataclass(frozen=True)
class Recognition:
    """A recognition rule: `object` is recognisable if `others` are, and `additional` holds."""

    object: Term
    others: tuple[Term, ...]
    additional: tuple[Term, ...]


@dataclass(frozen=True)
class Chunk:
    """A macro-operator. It is tried on the nodes that match its first premise."""

    rule: Rule
    frequency: int = 1
    """The number of problems that it was learned from."""
    saved: int = 0
    spent: int = 0
    """Steps of matching: those that it saved the rules, and its own."""
    spared: int = 0
    """Nodes that went unexplored because of it."""

    @property
    def size(self) -> int:
        return len(self.rule.premises)

    @property
    def utility(self) -> int:
        return self.saved - self.spent


@dataclass(frozen=True)
class Problem:
    """A goal to prove from givens."""

    name: str = field(compare=False)
    givens: tuple[Term, ...]
    goal: Term
    places: tuple[tuple[Term, complex], ...] = ()
    """The coordinates of each point, if the problem has a figure."""

    @property
    def facts(self) -> tuple[Term, ...]:
        return *self.givens, self.goal


def _remembered(method: Callable[..., T]) -> cached_property[Callable[..., T]]:
    """A method whose results each theory caches, so that a look-up hashes no theory."""
    return cached_property(lambda theory: cache(partial(method, theory)))


@dataclass(frozen=True)
class Theory:
    """The symbols and rules of a domain. `theory[term]` is the symbol of a fact or an object."""

    objects: tuple[Symbol, ...] = ()
    predicates: tuple[Symbol, ...] = ()
    rules: tuple[Rule, ...] = ()
    recognition: tuple[Recognition, ...] = ()
    model: Model | None = None

    def __hash__(self) -> int:
        return hash((len(self.predicates), len(self.rules)))

    def __reduce__(self) -> tuple[Callable[..., Theory], tuple[object, ...]]:
        """Unpickle through a cache, so that a worker keeps what it has worked out about it."""
        return _theory, ((self.objects, self.predicates), self.rules, self.recognition, self.model)

    def extends(self, other: Theory) -> bool:
        """Whether all that can be said in another theory means the same in this one."""
        return other.symbols.items() <= self.symbols.items()

    def __getitem__(self, term: Term) -> Symbol:
        return self.symbols[str(term.head)]

    @cached_property
    def symbols(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in (*self.objects, *self.predicates)}

    @cached_property
    def named(self) -> dict[str, Rule]:
        """The rules, by name."""
        return {rule.name: rule for rule in self.rules}

    @cached_property
    def simple(self) -> tuple[Symbol, ...]:
        """The types of object that are made of individuals, and not of other objects."""
        return tuple(symbol for symbol in self.objects if not symbol.pattern.args[0].head)

    @cached_property
    def constants(self) -> tuple[Term, ...]:
        """The names and numbers in its rules."""
        return tuple(i for rule in self.rules for i in rule.individuals if i.ground)

    @cached_property
    def numbers(self) -> tuple[Term, ...]:
        """The numbers that are sides of its equivalences, such as 90 for a right angle."""
        sides = (side for predicate in self.predicates for side in predicate.sides)
        return tuple(dict.fromkeys(side for side in sides if side.ground))

    def sides(self, fact: Term) -> tuple[Term, ...]:
        """The two objects that a fact says are equal, or none."""
        symbol = self[fact]
        values = dict(zip(symbol.pattern.args, fact.args, strict=True))
        return tuple(renamed(side, values) for side in symbol.sides)

    def equalities(self, fact: Term) -> list[tuple[Term, ...]]:
        """The distinct pairs of objects that a fact says are equal, in any of its spellings.

        Two triangles that are congruent as `abc` and `def` are so as `bac` and `edf` too.
        """
        values = dict(zip(self[fact].pattern.args, fact.args, strict=True))
        return [tuple(renamed(s, values) for s in sides) for sides in self._equalities(fact.head)]

    def apart(self, fact: Term) -> list[tuple[Term, Term]]:
        """The pairs of its arguments that are parts of one object, and so have to differ."""
        return [(fact.args[i], fact.args[j]) for i, j in self._apart(fact.head)]

    def spellings(self, head: object, args: tuple[T, ...]) -> list[tuple[T, ...]]:
        """The arguments in each order that says the same."""
        return [pick(args) for pick in self._orders(head, len(args))]

    def same(self, fact: Term, other: Term) -> bool:
        """Whether two facts are spellings of each other."""
        return fact.head == other.head and other.args in self.spellings(fact.head, fact.args)

    def key(self, term: Term) -> Hashable:
        """A value that two objects, or two facts, share if they differ only by a symmetry."""
        args: tuple[Hashable, ...] = term.args
        if is_compound(term):
            args = tuple(map(self.key, term.args))
        return (term.head, frozenset(self.spellings(term.head, args))) if args else term

    @_remembered
    def _equalities(self, head: object) -> list[tuple[Term, ...]]:
        symbol = self.symbols[str(head)]
        args = symbol.pattern.args
        swaps = [dict(zip(args, picker(o)(args), strict=True)) for o in self.generators(head)]
        if not symbol.sides:
            return []
        found = {}
        queue = [symbol.sides]
        for sides in queue:  # which grows
            if (key := frozenset(map(self.key, sides))) not in found:
                found[key] = sides
                queue += [tuple(renamed(side, swap) for side in sides) for swap in swaps]
        return list(found.values())

    @_remembered
    def _apart(self, head: object) -> list[tuple[int, int]]:
        position = self.symbols[str(head)].pattern.args.index
        sides = (side for equality in self._equalities(head) for side in equality)
        objects = (
            sorted(map(position, part.args)) for side in sides for part in simple_parts(side)
        )
        return sorted({pair for positions in objects for pair in combinations(positions, 2)})

    @_remembered
    def _orders(self, head: object, arity: int) -> list[Picker]:
        return list(map(picker, _group(self.generators(head), arity)))

    def generators(self, head: object) -> Iterable[Order]:
        """Symmetries that generate all of a symbol's.

        They are those declared, and those that an equivalence has from its form: a swap of two
        arguments, or of the two sides, that leaves it saying the same.
        """
        if head is Op.NE:
            yield 1, 0
            return
        symbol = self.symbols[str(head)]
        yield from symbol.symmetries
        parameters, sides = symbol.pattern.args, symbol.sides
        if sides:
            swaps = [{a: b, b: a} for a, b in combinations(parameters, 2)]
            keys = set(map(self.key, sides))
            for swap in *swaps, match(sides, sides[::-1]):
                if swap and {self.key(substitute(side, swap)) for side in sides} == keys:
                    yield tuple(parameters.index(swap.get(p, p)) for p in parameters)


@lru_cache(maxsize=16)
def _theory(
    symbols: tuple[tuple[Symbol, ...], tuple[Symbol, ...]],
    rules: tuple[Rule, ...],
    recognition: tuple[Recognition, ...],
    model: Model | None,
) -> Theory:
    return Theory(*symbols, rules, recognition, model)


class Picker(Protocol):
    """A function that picks the items at certain positions."""

    def __call__(self, items: Sequence[T], /) -> tuple[T, ...]: ...


def picker(positions: Sequence[int]) -> Picker:
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda items: tuple(items[position] for position in positions)


def individuals(*terms: Term) -> tuple[Term, ...]:
    """The variables, names and numbers in facts or objects, in order of first occurrence."""
    found: list[Term] = []
    for term in terms:
        if term.head:
            found += individuals(*term.args)
        else:
            found.append(term)
    return tuple(dict.fromkeys(found))


def is_compound(term: Term) -> bool:
    """Whether an object is made of other objects."""
    return term.size > 1 + len(term.args)


def simple_parts(term: Term) -> tuple[Term, ...]:
    """The parts of a compound object, or a simple one itself."""
    return term.args if is_compound(term) else (term,)


def renamed(term: Term, values: dict[Term, Term]) -> Term:
    """`substitute` for the individuals of a fact or an object, which are never deep."""
    if not term.head:
        return values.get(term, term)
    return term.with_args([renamed(arg, values) for arg in term.args])


def _group(generators: Iterable[Order], arity: int) -> list[Order]:
    """All the permutations that these generate, the identity first."""
    picks = list(map(picker, generators))
    orders = [tuple(range(arity))]
    seen = set(orders)
    for order in orders:  # which grows
        for pick in picks:
            if (new := pick(order)) not in seen:
                seen.add(new)
                orders.append(new)
    return orders
