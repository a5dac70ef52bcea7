"""Theories, problems and chunks. A fact is a term: a predicate applied to names and numbers."""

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
"""In one rule or chunk."""

Order = tuple[int, ...]
"""A permutation of arguments: for each position, where its argument comes from."""


@dataclass(frozen=True)
class Symbol:
    """A kind of object, or a predicate."""

    pattern: Term
    """With a variable for each individual."""
    symmetries: tuple[Order, ...] = ()
    """As declared. They generate the others."""
    meaning: str | None = None
    """Its name in the model."""
    sides: tuple[Term, ...] = ()
    """Of a predicate that is an equivalence: the two objects that it says are equal."""
    is_condition: bool = False
    """Whether the figure may be asked."""

    @property
    def name(self) -> str:
        return str(self.pattern.head)


@dataclass(frozen=True)
class Rule:
    name: str
    premises: tuple[Term, ...]
    conditions: tuple[Term, ...]
    conclusions: tuple[Term, ...]
    is_late: bool = False
    """Whether it waits until the other rules have nothing to add."""
    is_chunk: bool = False

    @cached_property
    def individuals(self) -> tuple[Term, ...]:
        return individuals(*self.premises, *self.conditions, *self.conclusions)

    def instance(self, binding: Sequence[Term]) -> Rule:
        """With these in place of its individuals."""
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
    """An object is recognisable if some others are, and the additional conditions hold."""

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
    name: str = field(compare=False)
    givens: tuple[Term, ...]
    goal: Term
    places: tuple[tuple[Term, complex], ...] = ()
    """The figure, if it has one."""

    @property
    def facts(self) -> tuple[Term, ...]:
        return *self.givens, self.goal


def _remembered(method: Callable[..., T]) -> cached_property[Callable[..., T]]:
    """Each theory keeps the method's results. Looking one up then hashes no theory."""
    return cached_property(lambda theory: cache(partial(method, theory)))


@dataclass(frozen=True)
class Theory:
    objects: tuple[Symbol, ...] = ()
    predicates: tuple[Symbol, ...] = ()
    rules: tuple[Rule, ...] = ()
    recognition: tuple[Recognition, ...] = ()
    model: Model | None = None

    def __hash__(self) -> int:
        return hash((len(self.predicates), len(self.rules)))

    def __reduce__(self) -> tuple[Callable[..., Theory], tuple[object, ...]]:
        """A worker is sent one theory with many jobs, and keeps what it has worked out about it."""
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
        return {rule.name: rule for rule in self.rules}

    @cached_property
    def simple(self) -> tuple[Symbol, ...]:
        """The objects that are made of individuals, and not of other objects."""
        return tuple(kind for kind in self.objects if not kind.pattern.args[0].head)

    @cached_property
    def constants(self) -> tuple[Term, ...]:
        """The names and numbers in its rules."""
        return tuple(i for rule in self.rules for i in rule.individuals if i.ground)

    @cached_property
    def numbers(self) -> tuple[Term, ...]:
        """Those in the meanings of its predicates."""
        sides = (side for predicate in self.predicates for side in predicate.sides)
        return tuple(dict.fromkeys(side for side in sides if side.ground))

    def sides(self, fact: Term) -> tuple[Term, ...]:
        """The two objects that a fact says are equal, or none."""
        symbol = self[fact]
        values = dict(zip(symbol.pattern.args, fact.args, strict=True))
        return tuple(renamed(side, values) for side in symbol.sides)

    def readings(self, fact: Term) -> list[tuple[Term, ...]]:
        """The sides of an equivalence in each of its spellings, without those that say the same."""
        values = dict(zip(self[fact].pattern.args, fact.args, strict=True))
        return [tuple(renamed(s, values) for s in sides) for sides in self._readings(fact.head)]

    def apart(self, fact: Term) -> list[tuple[Term, Term]]:
        """The pairs of its arguments that are parts of one object, and so have to differ."""
        return [(fact.args[i], fact.args[j]) for i, j in self._apart(fact.head)]

    def spellings(self, head: object, args: tuple[T, ...]) -> list[tuple[T, ...]]:
        """The arguments in each order that says the same."""
        return [pick(args) for pick in self._orders(head, len(args))]

    def same(self, fact: Term, other: Term) -> bool:
        return fact.head == other.head and other.args in self.spellings(fact.head, fact.args)

    def key(self, term: Term) -> Hashable:
        """The same for two objects, or two facts, that differ only by a symmetry."""
        args: tuple[Hashable, ...] = term.args
        if is_compound(term):
            args = tuple(map(self.key, term.args))
        return (term.head, frozenset(self.spellings(term.head, args))) if args else term

    @_remembered
    def _readings(self, head: object) -> list[tuple[Term, ...]]:
        symbol = self.symbols[str(head)]
        args = symbol.pattern.args
        swaps = [dict(zip(args, picker(o)(args), strict=True)) for o in self.generators(head)]
        found = {}
        for sides in (queue := [symbol.sides] if symbol.sides else []):  # which grows
            if (key := frozenset(map(self.key, sides))) not in found:
                found[key] = sides
                queue += [tuple(renamed(side, swap) for side in sides) for swap in swaps]
        return list(found.values())

    @_remembered
    def _apart(self, head: object) -> list[tuple[int, int]]:
        position = self.symbols[str(head)].pattern.args.index
        sides = (side for reading in self._readings(head) for side in reading)
        objects = (
            sorted(map(position, part.args)) for side in sides for part in simple_parts(side)
        )
        return sorted({pair for positions in objects for pair in combinations(positions, 2)})

    @_remembered
    def _orders(self, head: object, arity: int) -> list[Picker]:
        return list(map(picker, _group(self.generators(head), arity)))

    def generators(self, head: object) -> Iterable[Order]:
        """Those declared, and those that an equivalence has from its form."""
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
    def __call__(self, items: Sequence[T], /) -> tuple[T, ...]: ...


def picker(positions: Sequence[int]) -> Picker:
    if len(positions) > 1:
        return itemgetter(*positions)
    return lambda items: tuple(items[position] for position in positions)


def individuals(*terms: Term) -> tuple[Term, ...]:
    """The variables, names and numbers in facts or objects, in order of first occurrence."""
    found = (leaf for t in terms for leaf in (individuals(*t.args) if t.head else (t,)))
    return tuple(dict.fromkeys(found))


def is_compound(term: Term) -> bool:
    """Whether an object is made of other objects."""
    return term.size > 1 + len(term.args)


def simple_parts(term: Term) -> tuple[Term, ...]:
    return term.args if is_compound(term) else (term,)


def renamed(term: Term, values: dict[Term, Term]) -> Term:
    """`substitute` for the individuals of a fact or an object, which are never deep."""
    if not term.head:
        return values.get(term, term)
    return term.with_args([renamed(arg, values) for arg in term.args])


def _group(generators: Iterable[Order], arity: int) -> list[Order]:
    picks = list(map(picker, generators))
    orders = [tuple(range(arity))]
    seen = set(orders)
    for order in orders:  # which grows
        for pick in picks:
            if (new := pick(order)) not in seen:
                seen.add(new)
                orders.append(new)
    return orders
