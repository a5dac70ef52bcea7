"""The search for one task. It looks in two places, and can be resumed with more effort.

`direct` grows a bank of expressions bottom-up, and deduces top-down from the outputs, through
loops and conditionals. It finds `sum(x * x for x in xs)`.

`recursive` takes each skeleton, which is a recursion without its bodies, and fills those in. It
finds `depth(Node(l, x, r)) = 1 + max(depth(l), depth(r))`.

`synthesis/by_search.py` calls both in rounds, and ranks what they find.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from refold.budget import Budget
from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table
from refold.synthesis.search.deduction.direct import Direct
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expected import expected_output
from refold.synthesis.search.inputs import Inputs
from refold.synthesis.search.prices import NO_BOUND, Prices
from refold.synthesis.search.recursion import writing
from refold.synthesis.search.recursion.problem import Problem
from refold.synthesis.search.recursion.recursive import Recursions
from refold.synthesis.search.vocabulary.vocabulary import Vocabulary
from refold.terms.frozen import Value, frozen
from refold.terms.program import Definition, Program
from refold.terms.term import App, Op, Term

_EXTRA_ROWS = 4
"""Of made-up inputs, which keep expressions apart that agree on the examples."""


@dataclass(frozen=True)
class Found:
    """A program that is likely to fit. The caller tests it."""

    definitions: Definitions
    cost: int
    entry: str | None = None
    """The name in the memory of the scheme that it instantiates."""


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
        costs = map(vocabulary.parameter, range(len(table.parameters)))
        variables = list(map(Variable, table.parameters, vocabulary.takes, columns, costs))
        bank = Bank(vocabulary, variables, len(rows) + len(extra), len(rows), budget)
        outputs = tuple(expected_output(table, inputs) for inputs in table.rows)
        self._direct = Direct(bank, outputs)
        self.recursions = Recursions(Problem(table, bank, outputs, taken), schemes)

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
        """Recursions and loops with state, up to about `cost_limit`."""
        for solution in self.recursions.found(effort, cost_limit):
            yield self._found(*solution)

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
