"""The search for one task. It looks in two places, and can be resumed with more effort.

`direct` grows a bank of expressions bottom-up, and deduces top-down from the outputs, through
loops and conditionals. It finds `sum(x * x for x in xs)`.

`recursive` takes each skeleton, which is a recursion without its bodies, and fills those in. It
finds `depth(Node(l, x, r)) = 1 + max(depth(l), depth(r))`.

`synthesis/by_search.py` calls both in rounds, and ranks what they find.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from refold.budget import Budget
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table, parameters_for
from refold.synthesis.search import writing
from refold.synthesis.search.accumulation import Accumulator, list_shape, prefix_graph
from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.calls import call_graph
from refold.synthesis.search.direct import Direct
from refold.synthesis.search.expected import expected_output
from refold.synthesis.search.inputs import Inputs
from refold.synthesis.search.prices import NO_BOUND, Prices
from refold.synthesis.search.recursion import RIVAL_MARGIN, Bodies, Filler, total_cost
from refold.synthesis.search.skeletons import skeletons
from refold.synthesis.search.vocabulary import Vocabulary
from refold.terms.frozen import Value, frozen
from refold.terms.program import Definition, Program, fresh
from refold.terms.term import App, Op, Term, Var

_EXTRA_ROWS = 4
"""Of made-up inputs, which keep expressions apart that agree on the examples."""

_BITS_FOR_A_CASE = 3

_ACCUMULATOR_COST = 11
"""What a loop with an accumulator adds to the cost of its bodies."""

_RECURSIONS_FOR_HELPERS = 2
"""How many of the cheapest recursions are asked for a step that a helper might do."""


@dataclass(frozen=True)
class Found:
    """A program that is likely to fit. The caller tests it."""

    definitions: Definitions
    cost: int
    entry: str | None = None
    """The name in the memory of the scheme that it instantiates."""


@dataclass(frozen=True)
class _Recursion:
    filler: Filler
    cost: int
    """Without its bodies."""
    write: Callable[[Bodies], Definitions]
    entry: str | None = None


class Search:
    def __init__(
        self,
        table: Table,
        background: Program,
        schemes: Sequence[Definition],
        taken: Collection[str],
        prices: Prices,
        budget: Budget,
    ) -> None:
        """`schemes` are the abstract ones to make skeletons of. `taken` names are not free."""
        self.table, self.schemes, self.taken, self.budget = table, schemes, taken, budget
        shadowed = {table.name, *taken}
        self.vocabulary = vocabulary = Vocabulary(table, background, shadowed, prices, budget)
        rows = [tuple(map(frozen, inputs)) for inputs in table.rows]
        self.inputs = Inputs(vocabulary.types, vocabulary.takes, rows)
        extra = self.inputs.sample(_EXTRA_ROWS)
        columns = zip(*rows, *extra, strict=True)
        variables = list(map(Variable, table.parameters, vocabulary.takes, columns))
        bank = Bank(vocabulary, variables, len(rows) + len(extra), len(rows), budget)
        self._direct = Direct(bank, tuple(expected_output(table, inputs) for inputs in table.rows))

    def as_terms(self, row: Sequence[Value]) -> tuple[Term, ...]:
        """A row of inputs."""
        return tuple(map(self.vocabulary.types.term, row, self.vocabulary.takes))

    def direct(self, effort: int, cost_limit: int = NO_BOUND) -> Iterator[Found]:
        """Programs without recursion. Enumeration stops at expressions that cost `cost_limit`.

        `effort` is about how many expressions are tried. A task that takes only data gets a fifth.
        """
        table = self.table
        for one in self._direct.search(effort // 5 if self.takes_only_data else effort, cost_limit):
            yield self._found(writing.plain(table.name, table.parameters, one), one.cost)

    def recursive(self, effort: int, cost_limit: int) -> Iterator[Found]:
        """Recursions, up to about `cost_limit`, which falls as cheap ones are found.

        Each body gets a third of the effort, or two thirds if the task takes only data.
        """
        self.vocabulary.ceiling = cost_limit
        if cost_limit <= _ACCUMULATOR_COST:
            return
        effort = effort * 2 // 3 if self.takes_only_data else effort // 3
        for recursion in self._recursions:
            for bodies in recursion.filler.fill(effort, cost_limit - recursion.cost):
                cost = recursion.cost + total_cost(bodies)
                cost_limit = min(cost_limit, cost + RIVAL_MARGIN)
                yield self._found(recursion.write(bodies), cost, recursion.entry)

    def step_tables(self, name: str) -> Iterator[Table]:
        """For the simplest recursions, what the examples show of the step, as a task of its own."""
        term = self.vocabulary.types.term
        for recursion in self._recursions[:_RECURSIONS_FOR_HELPERS]:
            variables, examples = recursion.filler.step_examples()
            types = [variable.type_ for variable in variables]
            rows = {
                tuple(map(term, values, types)): term(output, self.vocabulary.gives)
                for values, output in examples
            }
            if rows:
                yield Table(name, parameters_for(list(rows), self.taken), rows)

    def has_near_miss(self, below: float) -> bool:
        """Whether an expression that costs less than this fits all the examples but one."""
        return self._direct.has_near_miss(below)

    def _found(self, definitions: Definitions, cost: int, entry: str | None = None) -> Found:
        bodies = tuple(equation.body for one in definitions for equation in one.equations)
        cost += self.vocabulary.mismatch(App(Op.TUPLE, bodies))
        return Found(definitions, cost, entry)

    @property
    def takes_only_data(self) -> bool:
        """Only patterns take data types apart, so the effort is then better spent on recursions."""
        return all(type_ in self.vocabulary.types.constructors for type_ in self.vocabulary.takes)

    @cached_property
    def _recursions(self) -> list[_Recursion]:
        """The cheapest first."""
        return sorted([*self._of_skeletons(), *self._of_accumulators()], key=lambda one: one.cost)

    def _of_skeletons(self) -> Iterator[_Recursion]:
        table, types, takes = self.table, self.vocabulary.types, self.vocabulary.takes
        for skeleton in skeletons(table.parameters, takes, types, self.schemes):
            graph = call_graph(skeleton, table, types, takes, self.budget)
            if graph is None:
                continue
            results = [[App(table.name, call) for call in one.calls] for one in skeleton.clauses]
            filler = Filler(graph, results, self.vocabulary, self.budget)
            write = partial(writing.recursive, table.name, skeleton)
            yield _Recursion(filler, _BITS_FOR_A_CASE * skeleton.cost, write, skeleton.entry)

    def _of_accumulators(self) -> Iterator[_Recursion]:
        table, takes = self.table, self.vocabulary.takes
        names = {parameter.name for parameter in table.parameters}
        item, index, total = (Var(fresh(usual, names)) for usual in ("xyzw", "ij", ["acc"]))
        for parameter, type_ in enumerate(takes):
            shape = list_shape(type_, self.vocabulary.types)
            if shape is None:
                continue
            loop = Accumulator(parameter, shape, item, index, total)
            graph = prefix_graph(table, takes, loop)
            results: list[list[Term]] = [[], [total]]  # the start has none, and the step has `acc`
            filler = Filler(graph, results, self.vocabulary, self.budget)
            write = partial(writing.accumulating, table.name, table.parameters, loop, self.taken)
            yield _Recursion(filler, _ACCUMULATOR_COST, write)
