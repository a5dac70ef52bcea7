"""Anti-instances of two terms: first-order, and restricted second-order (Hasker, 1995).

    10 + 15 * 10   and   3.5 - 20.2 * 3.5   give   F(x, y * x)

At each pair of subterms there are three moves: take equal symbols apart; put a variable; or cut a
small context from each side, and put a function variable over their holes. Holes may be permuted
or duplicated, and one context may be empty, but nothing is deleted. There is then no single most
special result, so the cheapest few are kept at each pair.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from refold.budget import Budget
from refold.synthesis.analogy.second_order import instantiate, projections
from refold.terms.generalisation import Column, generalise
from refold.terms.matching import substitute
from refold.terms.program import claim
from refold.terms.term import OMEGA, App, Head, Op, Sym, Term, Var, same_symbol, subterms
from refold.terms.walk import Recursion, bottom_up, each, names, run, variables

_BEAM = 6
_RANKED = 3
_MAX_HOLES = 3
_LARGEST_CONSTANT = 3
_REARRANGEMENT = 0.5
_HARD_TO_BEAT = 3


@dataclass(frozen=True)
class Binding:
    """What a variable of an anti-instance stands for on either side."""

    variable: Term
    arity: int
    sides: tuple[Term, Term]

    @property
    def cost(self) -> float:
        """1, and the symbols on both sides, and a little for a permutation or duplication."""
        holes = projections(self.arity)
        uses = [_occurrences(side, holes) for side in self.sides]
        symbols = sum(side.size - len(used) for side, used in zip(self.sides, uses, strict=True))
        return 1 + symbols + _REARRANGEMENT * any(used != holes for used in uses)


@dataclass(frozen=True)
class AntiInstance:
    term: Term
    bindings: tuple[Binding, ...]

    @property
    def cost(self) -> float:
        """Each variable is charged once, so one that explains several differences is cheap."""
        return sum(binding.cost for binding in self.bindings)

    def instance(self, side: int) -> Term:
        return instantiate(self.term, {b.variable: b.sides[side] for b in self.bindings})


def first_order(left: Term, right: Term, budget: Budget) -> AntiInstance:
    """The most special generalisation. Variables and Ω in the terms count as constants."""
    hidden: dict[Term, Term] = {t: Sym(f"\n{t!r}") for t in (*variables(left, right), OMEGA)}
    shown = {stand_in: term for term, stand_in in hidden.items()}
    bindings: list[Binding] = []

    def abstract(column: Column) -> Term:
        a, b = (substitute(term, shown) for term in column)
        bindings.append(Binding(Var(f"#{len(bindings)}"), 0, (a, b)))
        return bindings[-1].variable

    column = substitute(left, hidden), substitute(right, hidden)
    general = substitute(generalise(column, abstract, budget), shown)
    return _named(general, bindings, left, right)


def second_order(
    left: Term,
    right: Term,
    budget: Budget,
    rigid: Collection[Head] = (Op.IF,),
    closures: bool = False,
    calls: Collection[Head] = (),
) -> list[AntiInstance]:
    """The cheapest few, in order. A function variable never stands for a `rigid` symbol.

    With `closures`, what wraps a subterm on one side may hold variables, as in `min(π₁, limit)`.
    The `calls` apply their first argument to the others, so it can count as part of the symbol.
    """
    search = _Search(rigid, closures, calls, budget)
    found = [
        _named(result.term, [search.bindings[v] for v in result.variables], left, right)
        for result in run(search.pair(left, right))[:_RANKED]
    ]
    return [one for one in found if (one.instance(0), one.instance(1)) == (left, right)]


class _Result(NamedTuple):
    term: Term
    variables: dict[Term, float]
    """With the cost of each."""


class _Context(NamedTuple):
    term: Term
    holes: tuple[Term, ...]
    """Its distinct arguments, which stand in `term` as they are."""


class _Search:
    def __init__(
        self, rigid: Collection[Head], closures: bool, calls: Collection[Head], budget: Budget
    ) -> None:
        self.rigid, self.closures, self.calls, self.budget = rigid, closures, calls, budget
        self.bindings: dict[Term, Binding] = {}
        self.charges: dict[tuple[Term, Term, int], dict[Term, float]] = {}
        self.done: dict[tuple[Term, Term], list[_Result]] = {}
        self.landmarks: dict[Term, frozenset[Term]] = {}
        self.summaries: dict[Term, tuple[int, frozenset[Term]]] = {}

    def pair(self, left: Term, right: Term) -> Recursion[list[_Result]]:
        if left is right:
            return [_Result(left, {})]
        if (left, right) in self.done:
            return self.done[left, right]
        self.budget.spend(10)
        results = []
        if same_symbol(left, right):
            parts = yield each(map(self.pair, left.args, right.args))
            results += [_Result(left.with_args(a), v) for a, v in self.combine(parts, {})]
        if not results or sum(results[0].variables.values()) > _HARD_TO_BEAT:
            for functions, lefts, rights in self.cuts(left, right):
                charge = self.charge(*functions, len(lefts))
                parts = yield each(map(self.pair, lefts, rights))
                for args, used in self.combine(parts, charge):
                    results.append(_Result(App(Op.CALL, (*charge, *args)), used))
        charge = self.charge(left, right, 0)
        results.append(_Result(next(iter(charge)), charge))
        results.sort(key=lambda result: sum(result.variables.values()))
        self.done[left, right] = results[:_BEAM]
        return results[:_BEAM]

    def combine(
        self, parts: Sequence[list[_Result]], used: dict[Term, float]
    ) -> list[tuple[tuple[Term, ...], dict[Term, float]]]:
        """The cheapest ways to choose a result for each part."""
        beam: list[tuple[tuple[Term, ...], dict[Term, float]]] = [((), used)]
        for results in parts:
            self.budget.spend(len(beam) * len(results))
            beam = [((*args, r.term), old | r.variables) for args, old in beam for r in results]
            beam = sorted(beam, key=lambda choice: sum(choice[1].values()))[:_BEAM]
        return beam

    def charge(self, left: Term, right: Term, arity: int) -> dict[Term, float]:
        """The variable for this pair of values, with its cost. Repeats share it."""
        if (left, right, arity) not in self.charges:
            self.budget.spend(10)
            binding = Binding(Var(f"#{len(self.bindings)}"), arity, (left, right))
            self.bindings[binding.variable] = binding
            self.charges[left, right, arity] = {binding.variable: binding.cost}
        return self.charges[left, right, arity]

    def cuts(
        self, left: Term, right: Term
    ) -> Iterator[tuple[tuple[Term, Term], Sequence[Term], Sequence[Term]]]:
        """Pairs of functions, with the arguments that make them the two terms."""
        if self.count(left) != self.count(right):
            return
        for inner, outer in (left, right), (right, left):
            if self.closures and inner in outer.args:
                yield (_function(left, [inner]), _function(right, [inner])), [inner], [inner]
        options = []
        for a in self.contexts(left, may_be_empty=left.size < right.size):
            for b in self.contexts(right, may_be_empty=right.size < left.size):
                keep_constants = len(a.holes) < len(left.args) and len(b.holes) < len(right.args)
                if keep_constants and len(_distinct(left)) == len(_distinct(right)) > len(a.holes):
                    continue  # the constants are better off as variables of their own
                if len(a.holes) == len(b.holes):
                    options += [(a, b, order) for order in permutations(b.holes)]
        # Holes are paired by the variables that they hold, if that can be done.
        for aspect in self.contents, self.count:
            fitting = [
                o for o in options if list(map(aspect, o[0].holes)) == list(map(aspect, o[2]))
            ]
            for a, b, order in fitting:
                functions = _function(a.term, a.holes), _function(b.term, order)
                if functions[0] is not functions[1]:
                    yield functions, a.holes, order
            if fitting:
                return

    def contexts(self, term: Term, may_be_empty: bool) -> Iterator[_Context]:
        """The empty context, and the root symbol with or without the constants below it."""
        if may_be_empty:
            yield _Context(term, (term,))
        if term.head in self.rigid:
            return
        distinct = _distinct(term)
        moving = tuple(
            a for a in distinct if not a.ground or self.count(a) or a.size > _LARGEST_CONSTANT
        )
        compound = tuple(arg for arg in distinct if arg.args or not arg.ground)
        operands = term.args[term.head in self.calls :]
        for holes in dict.fromkeys([term.args, operands, distinct, moving, compound]):
            if 0 < len(holes) <= _MAX_HOLES:
                yield _Context(term, holes)

    def count(self, term: Term) -> int:
        """Of the rigid subterms. Two terms that differ in this have little in common."""
        return self.contents(term)[0]

    def contents(self, term: Term) -> tuple[int, frozenset[Term]]:
        """The number of distinct rigid subterms, and the variables."""

        def collect(node: Term, below: Sequence[frozenset[Term]]) -> frozenset[Term]:
            own = [node] if node.head in self.rigid or isinstance(node, Var) else []
            return frozenset(own).union(*below)

        if term not in self.summaries:
            found = bottom_up(term, collect, self.landmarks)
            own = frozenset(node for node in found if isinstance(node, Var))
            self.summaries[term] = len(found) - len(own), own
        return self.summaries[term]


def _distinct(term: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(term.args))


def _function(term: Term, holes: Sequence[Term]) -> Term:
    """The context around some arguments of a term, or around the term itself."""
    free = list(zip(holes, projections(len(holes)), strict=True))
    if holes[0] is term:
        return free[0][1]
    args = []
    for arg in term.args:
        fitting = [pair for pair in free if pair[0] is arg]
        args.append(fitting[0][1] if fitting else arg)
        if len(fitting) > 1:
            free.remove(fitting[0])
    return term.with_args(args)


def _occurrences(term: Term, holes: Collection[Term]) -> list[Term]:
    """A context is one symbol at most, so its holes are the term or its arguments."""
    return [part for part in (term, *term.args) if part in holes]


def _named(term: Term, bindings: Sequence[Binding], *inputs: Term) -> AntiInstance:
    """With x, y, z for objects and F, G, H for functions, in the order in which they occur."""
    by_variable = {binding.variable: binding for binding in bindings}
    taken = {*names(*inputs), *(variable.name for variable in variables(*inputs))}
    renamed: dict[Term, Term] = {}
    for variable in filter(by_variable.__contains__, subterms(term)):
        name = claim("FGHK" if by_variable[variable].arity else "xyzuvw", taken)
        renamed[variable] = Var(name)
    named = (
        Binding(new, by_variable[old].arity, by_variable[old].sides) for old, new in renamed.items()
    )
    return AntiInstance(substitute(term, renamed), tuple(named))
