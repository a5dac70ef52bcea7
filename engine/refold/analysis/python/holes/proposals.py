"""Has the search propose expressions for one hole, and keeps those with which the examples hold.

The bank enumerates over the variables and phrases, and each of its expressions is tried. That also
shows which value an example needs in a hole that it passes once: its *angelic* value (Mechtaev et
al., Angelix). Those are examples for the search's deduction, which finds longer expressions.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from refold.analysis.python.holes.conversion import freeze, is_long_tuple, term_of_value, thaw
from refold.analysis.python.holes.frame import Frame
from refold.analysis.python.holes.idioms import ranges, selections
from refold.analysis.python.holes.leaves import Leaf, leaves_of, names_in
from refold.analysis.python.holes.phrases import Phrases, distinct
from refold.analysis.python.holes.solution import Filling, Surroundings
from refold.analysis.python.holes.spelling import NAME, spelled
from refold.analysis.python.holes.states import States
from refold.analysis.python.holes.trials import Trials
from refold.languages.python.reading.holes import Role
from refold.sandbox.instrumentation.probes import Forcer, Variables
from refold.sandbox.values import snapshot
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import FAILED, FAILURES, Expression, compiled
from refold.synthesis.search.prices import Prices
from refold.synthesis.search.recursion.writing import plain
from refold.synthesis.search.search import Search
from refold.synthesis.search.vocabulary.vocabulary import Vocabulary
from refold.terms.frozen import frozen
from refold.terms.program import Program
from refold.terms.term import TRUE, App, Lit, Op, Term
from refold.terms.types import ANY, BOOL, NUMBERS, Type
from refold.terms.values import make_list

_ITERABLE = "List", "Str", "Set", "Dict"
_SMALL_NUMBERS = range(-3, 30)
_CONTAINER_COST_FOR_NUMBERS = 9
_FOR_A_TRUTH_AS_A_NUMBER = 4
_FEWEST_ANGELIC = 2
_STEPS_TO_SPELL = 1_000


@dataclass(frozen=True)
class Proposal:
    filling: Filling
    cost: float


class Proposals:
    def __init__(
        self,
        trials: Trials,
        states: States,
        frame: Frame,
        results: dict[int, object],
        prices: Prices,
        around: Surroundings,
    ) -> None:
        """`results` has the values that the examples expect of the function, where they say."""
        self._trials, self._states, self._results = trials, states, results
        self._frame = frame
        self._prices, self._around, self._budget = prices, around, trials.evaluator.budget
        self._phrases = Phrases(trials.tree, trials.evaluator.excerpt, states)
        self._own = distinct([*self._phrases.own(), *selections(trials.tree, states)])
        outputs = list(filter(None, map(term_of_value, results.values())))
        self._leaves = leaves = leaves_of(states, self._own, outputs, trials)
        self._variables = [leaf for leaf in leaves if leaf.is_variable]
        self._recursive = sum(1 << bit for bit, own in enumerate(leaves) if own.phrase.recurses)
        self._outputs = _likely_values(trials.hole.role, outputs)
        self._bank = self._new_bank()
        self._tried: dict[Type, int] = {}
        self._costs_of_using: dict[int, int] = {}
        self._search: Search | None = None

    @property
    def cost(self) -> int:
        """All expressions of the bank that cost less have been tried."""
        return self._bank.cost

    def imitated(self, bound: Callable[[], int]) -> Iterator[Proposal]:
        phrases = [*self._own, *self._phrases.imitations()]
        if self._trials.hole.role is Role.TEST:
            phrases += self._phrases.truths()
        elif self._trials.hole.role is Role.ITERATED:
            phrases += ranges(self._states.rows[0])
        for phrase in distinct(phrases):
            if phrase.cost > bound():
                return
            forcer = partial(self._trials.evaluating, phrase.code)
            if names_in(phrase.code) and self._trials.passes(forcer, lambda _: None):
                yield Proposal(Filling(phrase.code), phrase.cost)

    def enumerated(self, effort: int, bound: Callable[[], int]) -> Iterator[Proposal]:
        self._bank.grow(effort, bound())
        fresh: list[tuple[Type, Expression]] = []
        for type_, entries in self._bank.entries.items():
            if self._suits(type_):
                fresh += ((type_, own) for own in entries[self._tried.get(type_, 0) :])
                self._tried[type_] = len(entries)
        fresh.sort(key=lambda pair: pair[1].cost)
        parameters = tuple(leaf.term for leaf in self._leaves)
        for type_, expression in fresh:
            self._budget.spend()
            cost = expression.cost
            if type_ is BOOL and self._states.wants_a_number:
                cost += _FOR_A_TRUTH_AS_A_NUMBER
            if cost + self._cost_of_using(expression.uses) > bound():
                continue
            forcer = partial(self._forcer, expression, type_)
            if self._trials.passes(forcer, partial(self._first_value, expression, type_)):
                definitions = plain(NAME, parameters, expression)
                if filling := self._spelled(definitions, self._leaves, self._outputs[0]):
                    yield Proposal(filling, cost)

    def deduced(self, effort: int, up_to: int) -> Iterator[Proposal]:
        """They fit the angelic values, and have not been tried."""
        if self._search is None:
            rows = dict(self._angelic_rows())
            if len(rows) < _FEWEST_ANGELIC or not self._variables:
                return
            table = Table(NAME, tuple(leaf.term for leaf in self._variables), rows)
            self._search = Search(table, Program(), (), (), self._prices, self._budget)
        output = next(iter(self._search.table.rows.values()))
        for found in self._search.direct(effort, up_to):
            bodies = tuple(case.body for own in found.definitions for case in own.equations)
            cost = found.cost - self._search.vocabulary.mismatch(App(Op.TUPLE, bodies))
            if filling := self._spelled(found.definitions, self._variables, output):
                yield Proposal(filling, cost)

    def _cost_of_using(self, uses: int) -> int:
        """What the frame charges for an expression of these leaves, with a bit for each."""
        if uses not in self._costs_of_using:
            used = (leaf for bit, leaf in enumerate(self._leaves) if uses >> bit & 1)
            names = {name for leaf in used for name in names_in(leaf.phrase.code)}
            self._costs_of_using[uses] = self._frame.cost_of_reading(names)
        return self._costs_of_using[uses]

    def _spelled(self, found: Definitions, leaves: list[Leaf], output: Term) -> Filling | None:
        self._budget.spend(_STEPS_TO_SPELL)
        is_iterated = self._trials.hole.role is Role.ITERATED
        return spelled(found, leaves, output, self._around, is_iterated)

    def _new_bank(self) -> Bank:
        count, outputs = self._states.seen, self._outputs
        rows = {self._inputs(row): outputs[row % len(outputs)] for row in range(count)}
        table = Table(NAME, tuple(leaf.term for leaf in self._variables), rows)
        vocabulary = Vocabulary(table, Program(), (), self._prices, self._budget)
        variables, phrases = [], []
        for bit, leaf in enumerate(self._leaves):
            type_, cost = vocabulary.types.of(leaf.values), leaf.phrase.cost
            values = tuple(frozen(own) if own else FAILED for own in leaf.column)
            if leaf.is_variable:
                cost = self._frame.cost_of_variable(leaf.phrase.code)
                variables.append(Variable(leaf.term, type_, tuple(map(frozen, leaf.values)), cost))
            elif names_in(leaf.phrase.code):
                has_gaps = None in leaf.column
                phrases.append((type_, Expression(leaf.term, (), cost, values, 1 << bit, has_gaps)))
            else:
                phrases.append((type_, Expression(leaf.values[0], (), cost, values)))
        bank = Bank(vocabulary, variables, len(self._states.rows), count, self._budget)
        bank.offer(phrases)
        if self._states.wants_a_number:
            bank.container_cost_limit = _CONTAINER_COST_FOR_NUMBERS
        return bank

    def _inputs(self, row: int) -> tuple[Term, ...]:
        return tuple(leaf.values[row] for leaf in self._variables)

    def _suits(self, type_: Type) -> bool:
        role = self._trials.hole.role
        if role is Role.TEST:
            return type_ is BOOL
        if self._states.wants_a_number:
            return type_ in (*NUMBERS, BOOL, ANY)
        return role is not Role.ITERATED or type_.head in _ITERABLE

    def _first_value(self, expression: Expression, type_: Type, position: int) -> Hashable:
        row = self._states.first.get(position)
        if row is None or expression.uses & self._recursive:
            return None
        return type_, expression.values[row]

    def _forcer(self, expression: Expression, type_: Type) -> Forcer:
        function, trials = compiled(expression), self._trials
        used = [(bit, own) for bit, own in enumerate(self._leaves) if expression.uses >> bit & 1]
        model = self._states.rows[0]
        is_tuple = any(is_long_tuple(model.get(leaf.phrase.code)) for _, leaf in used)
        count, meter = len(self._leaves), trials.evaluator.meter

        def force(variables: Variables) -> object:
            row = [FAILED] * count
            for bit, leaf in used:
                code = leaf.phrase.code
                value = variables[code] if code in variables else trials.value_of(code, variables)
                row[bit] = freeze(meter.weigh(value))
            try:
                result = thaw(meter.weigh(function(row)), type_)
            except FAILURES:
                meter.refuse("the expression has no value")
            return tuple(result) if is_tuple and isinstance(result, list) else result

        return force

    def _angelic_rows(self) -> Iterator[tuple[tuple[Term, ...], Term]]:
        """For each example that holds with just one value in the hole."""
        for position, row in self._states.first.items():
            if len(values := self._passing_values(position)) == 1:
                yield self._inputs(row), values[0]

    def _passing_values(self, position: int) -> list[Term]:
        trials = self._trials
        values: list[object] = [True, False]
        if trials.hole.role is not Role.TEST:
            keys = (key for key, holds in trials.known[position].items() if holds)
            values = [thaw(key[1], key[0]) for key in keys if isinstance(key, tuple)]
            values = [*_SMALL_NUMBERS, *values]
        if position in self._results and trials.hole.role is not Role.TEST:
            values.insert(0, self._results[position])
        passing: list[object] = []
        for value in values:
            forcer = partial(_constant, value)
            if value not in passing and trials.holds(position, forcer) and trials.visits == 1:
                passing.append(value)
        return list(filter(None, map(term_of_value, passing)))


def _constant(value: object, _: Variables) -> object:
    return snapshot(value)


def _likely_values(role: Role, results: Sequence[Term]) -> Sequence[Term]:
    """They only tell the vocabulary which types and constants to have."""
    if role is Role.TEST:
        return [TRUE]
    if role is Role.ITERATED:
        return [make_list([Lit(0)])]
    return results or [Lit(0)]
