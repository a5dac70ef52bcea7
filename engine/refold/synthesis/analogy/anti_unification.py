"""Finds anti-instances of two terms: first-order, and restricted second-order (Hasker, 1995).

    10 + 15 * 10   and   3.5 - 20.2 * 3.5   give   F(x, y * x)

An anti-instance is a term of which both are instances. Here `x` is 10 or 3.5, `y` is 15 or 20.2,
and the function variable `F` is `π₁ + π₂` or `π₁ - π₂`. First order gives only a bare variable.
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
"""How many results are kept for each pair of subterms."""
_RANKED = 3
"""How many are returned."""
_MAX_HOLES = 3
_LARGEST_CONSTANT = 3
"""The size up to which a constant argument may be part of a context."""
_REARRANGEMENT = 0.5
"""The cost of permuting or duplicating holes."""
_HARD_TO_BEAT = 3
"""If taking equal symbols apart costs no more than this, no function variable is tried."""


@dataclass(frozen=True)
class Binding:
    """What a variable of an anti-instance stands for on either side."""

    variable: Term
    arity: int
    sides: tuple[Term, Term]

    @property
    def cost(self) -> float:
        """The cost: 1, plus the symbols on both sides, plus a little if holes are rearranged."""
        holes = projections(self.arity)
        uses = [_occurrences(side, holes) for side in self.sides]
        symbols = sum(side.size - len(used) for side, used in zip(self.sides, uses, strict=True))
        is_rearranged = any(used != holes for used in uses)
        return 1 + symbols + (_REARRANGEMENT if is_rearranged else 0.0)


@dataclass(frozen=True)
class AntiInstance:
    """A common generalisation of two terms, with what its variables stand for in each."""

    term: Term
    bindings: tuple[Binding, ...]

    @property
    def cost(self) -> float:
        """The sum over its variables. One that explains several differences counts once."""
        return sum(binding.cost for binding in self.bindings)

    def instance(self, side: int) -> Term:
        """The left term for side 0, and the right one for side 1."""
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
    """The cheapest few anti-instances, in order.

    A function variable never stands for a `rigid` symbol.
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
    """An anti-instance of two subterms, whose variables have no names yet."""

    term: Term
    variables: dict[Term, float]
    """The cost of each of its variables."""


class _Context(NamedTuple):
    """The top of a term, for which a function variable may stand."""

    term: Term
    holes: tuple[Term, ...]
    """The arguments that are left out of it. In the empty context, that is the term itself."""


class _Search:
    """The search for second-order anti-instances, which remembers each pair of subterms."""

    def __init__(
        self, rigid: Collection[Head], closures: bool, calls: Collection[Head], budget: Budget
    ) -> None:
        self.rigid, self.closures, self.calls, self.budget = rigid, closures, calls, budget
        self.bindings: dict[Term, Binding] = {}
        self.known_variables: dict[tuple[Term, Term, int], _Result] = {}
        self.done: dict[tuple[Term, Term], list[_Result]] = {}
        self.rigid_and_variables: dict[Term, frozenset[Term]] = {}
        self.summaries: dict[Term, tuple[int, frozenset[Term]]] = {}

    def pair(self, left: Term, right: Term) -> Recursion[list[_Result]]:
        """The cheapest few anti-instances of two subterms, in order."""
        if left is right:
            return [_Result(left, {})]
        if (left, right) in self.done:
            return self.done[left, right]
        self.budget.spend(10)
        results = []
        # Take equal symbols apart.
        if same_symbol(left, right):
            parts = yield each(map(self.pair, left.args, right.args))
            for args, used in self.combine(parts, {}):
                results.append(_Result(left.with_args(args), used))
        # Put a function variable for a context on each side.
        if not results or sum(results[0].variables.values()) > _HARD_TO_BEAT:
            for functions, lefts, rights in self.cuts(left, right):
                function = self.variable_for(*functions, len(lefts))
                parts = yield each(map(self.pair, lefts, rights))
                for args, used in self.combine(parts, function.variables):
                    results.append(_Result(App(Op.CALL, (function.term, *args)), used))
        # Put an object variable for the whole.
        results.append(self.variable_for(left, right, 0))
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

    def variable_for(self, left: Term, right: Term, arity: int) -> _Result:
        """The variable for this pair of values, with its cost. Repeats share it."""
        if (left, right, arity) not in self.known_variables:
            self.budget.spend(10)
            variable = Var(f"#{len(self.bindings)}")
            binding = Binding(variable, arity, (left, right))
            self.bindings[variable] = binding
            self.known_variables[left, right, arity] = _Result(variable, {variable: binding.cost})
        return self.known_variables[left, right, arity]

    def cuts(
        self, left: Term, right: Term
    ) -> Iterator[tuple[tuple[Term, Term], Sequence[Term], Sequence[Term]]]:
        """Pairs of functions, with the arguments that make them the two terms."""
        if self.rigid_count(left) != self.rigid_count(right):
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
        for aspect in self.contents, self.rigid_count:
            fitting = [
                (a, b, order)
                for a, b, order in options
                if list(map(aspect, a.holes)) == list(map(aspect, order))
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
            a for a in distinct if not a.ground or self.rigid_count(a) or a.size > _LARGEST_CONSTANT
        )
        compound = tuple(arg for arg in distinct if arg.args or not arg.ground)
        operands = term.args[1:] if term.head in self.calls else term.args
        for holes in dict.fromkeys([term.args, operands, distinct, moving, compound]):
            if 0 < len(holes) <= _MAX_HOLES:
                yield _Context(term, holes)

    def rigid_count(self, term: Term) -> int:
        """The number of rigid subterms. Two terms that differ in this have little in common."""
        return self.contents(term)[0]

    def contents(self, term: Term) -> tuple[int, frozenset[Term]]:
        """The number of distinct rigid subterms, and the variables."""

        def collect(node: Term, below: Sequence[frozenset[Term]]) -> frozenset[Term]:
            if node.head in self.rigid or isinstance(node, Var):
                return frozenset([node]).union(*below)
            return frozenset().union(*below)

        if term not in self.summaries:
            found = bottom_up(term, collect, self.rigid_and_variables)
            own = frozenset(node for node in found if isinstance(node, Var))
            self.summaries[term] = len(found) - len(own), own
        return self.summaries[term]


def _distinct(term: Term) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(term.args))


def _function(term: Term, holes: Sequence[Term]) -> Term:
    """The context around some arguments of a term, or around itself, over `π₁`, `π₂`, …."""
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
    """The uses of holes in a context, in order. It has one symbol at most, so they lie on top."""
    return [part for part in (term, *term.args) if part in holes]


def _named(term: Term, bindings: Sequence[Binding], *inputs: Term) -> AntiInstance:
    """The anti-instance with its variables named in order: x, y, z, and F, G, H for functions."""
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
