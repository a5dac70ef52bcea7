"""The half of the search that finds recursions and loops with state.

First come the forms of `forms.py`, each of which has a search of its own. Then it takes each
skeleton, which is a recursion without its bodies, and fills those in. That finds
`depth(Node(l, x, r)) = 1 + max(depth(l), depth(r))`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from heapq import nsmallest
from itertools import islice

from refold.synthesis.folding.fold import Definitions
from refold.synthesis.folding.tables import Table, parameters_for
from refold.synthesis.search.recursion import writing
from refold.synthesis.search.recursion.accumulation import Accumulator, list_shape, prefix_graph
from refold.synthesis.search.recursion.calls import call_graph
from refold.synthesis.search.recursion.filling import RIVAL_MARGIN, Bodies, Filler, total_cost
from refold.synthesis.search.recursion.forms import Form, forms
from refold.synthesis.search.recursion.nested.links import linked_skeletons
from refold.synthesis.search.recursion.problem import Problem, Solution
from refold.synthesis.search.recursion.skeletons import skeletons
from refold.terms.program import Definition, fresh
from refold.terms.term import App, Op, Term, Var, subterms
from refold.terms.types import NUMBERS

_BITS_FOR_A_CASE = 3
_LEAST_STEPS = 3_000
_MOST_OF_A_FORM, _MOST_OF_ALL_FORMS = 16, 6

_ACCUMULATOR_COST = 11
"""What a loop with an accumulator adds to the cost of its bodies."""

_FOR_A_VIEW = 6
"""What it adds further, if it is over a text or a dictionary."""

_LATER_EFFORT, _FEW_EXAMPLES = 500, 3
"""Such a loop waits for this effort. So do all skeletons, on a few examples of built-in values."""

_RECURSIONS_FOR_HELPERS = 2
"""How many of the cheapest recursions are asked for a step that a helper might do."""


@dataclass(frozen=True)
class _Recursion:
    filler: Filler
    cost: int
    """Without its bodies."""
    write: Callable[[Bodies], Definitions]
    entry: str | None = None
    least_effort: int = 0


class Recursions:
    def __init__(self, problem: Problem, schemes: Sequence[Definition]) -> None:
        """`schemes` are the abstract ones to make skeletons of."""
        self._problem, self._schemes = problem, schemes
        self._table, self._budget = problem.table, problem.bank.budget
        self._vocabulary = problem.bank.vocabulary
        self._linked = list(linked_skeletons(problem))

    def found(self, effort: int, cost_limit: int) -> Iterator[Solution]:
        """Those up to about `cost_limit`, which falls as cheap ones are found.

        Each body gets a third of the effort, or two thirds if the task takes only data.
        """
        vocabulary = self._vocabulary
        vocabulary.ceiling = cost_limit
        yield from self._of_forms(effort)
        cost_limit = vocabulary.ceiling
        if cost_limit <= _ACCUMULATOR_COST:
            return
        takes_only_data = all(own in vocabulary.types.constructors for own in vocabulary.takes)
        effort = effort * 2 // 3 if takes_only_data or self._linked else effort // 3
        is_likely = (
            vocabulary.types.constructors or self._linked or len(self._table.rows) > _FEW_EXAMPLES
        )
        if effort < _LATER_EFFORT and not is_likely:
            return
        for recursion in self._recursions:
            if effort < recursion.least_effort:
                continue
            for bodies in recursion.filler.fill(effort, cost_limit - recursion.cost):
                cost = recursion.cost + total_cost(bodies)
                cost_limit = min(cost_limit, cost + RIVAL_MARGIN)
                yield Solution(recursion.write(bodies), cost, recursion.entry)

    def step_tables(self, name: str) -> Iterator[Table]:
        """For the simplest recursions, what the examples show of the step, as a task of its own."""
        term = self._vocabulary.types.term
        for recursion in self._recursions[:_RECURSIONS_FOR_HELPERS]:
            variables, examples = recursion.filler.step_examples()
            types = [variable.type_ for variable in variables]
            rows = {
                tuple(map(term, values, types)): term(output, self._vocabulary.gives)
                for values, output in examples
            }
            if rows:
                yield Table(name, parameters_for(list(rows), self._problem.taken), rows)

    def _of_forms(self, effort: int) -> list[Solution]:
        """Lowers the ceiling with each that it finds."""
        vocabulary, found = self._vocabulary, []
        for form in self._forms:
            with self._budget.at_most(_LEAST_STEPS + form.steps * effort):
                for solution in islice(form.found(effort), _MOST_OF_A_FORM):
                    found.append(solution)
                    limit = self._with_penalties(solution) + RIVAL_MARGIN
                    vocabulary.ceiling = min(vocabulary.ceiling, limit)
        return nsmallest(_MOST_OF_ALL_FORMS, found, key=self._with_penalties)

    def _with_penalties(self, solution: Solution) -> int:
        """About what it will be ranked by."""
        bodies = tuple(equation.body for own in solution.definitions for equation in own.equations)
        words = self._vocabulary.prices.disagreement(App(Op.TUPLE, bodies), self._table.name)
        name, main = self._table.name, solution.definitions[0].equations[0]
        used = {arg for node in subterms(main.body) if node.head != name for arg in node.args}
        unused = [own for own in main.patterns if isinstance(own, Var) and own not in used]
        return solution.cost + words + self._vocabulary.prices.unused_parameter * len(unused)

    @cached_property
    def _forms(self) -> list[Form]:
        return list(forms(self._problem))

    @cached_property
    def _recursions(self) -> list[_Recursion]:
        """The cheapest first."""
        return sorted([*self._of_skeletons(), *self._of_accumulators()], key=lambda one: one.cost)

    def _of_skeletons(self) -> Iterator[_Recursion]:
        table, types, takes = self._table, self._vocabulary.types, self._vocabulary.takes
        for skeleton in *self._linked, *skeletons(table.parameters, takes, types, self._schemes):
            graph = call_graph(skeleton, table, types, takes, self._budget)
            if graph is None:
                continue
            results = [[App(table.name, call) for call in one.calls] for one in skeleton.clauses]
            filler = Filler(graph, results, self._vocabulary, self._budget)
            write = partial(writing.recursive, table.name, skeleton)
            yield _Recursion(filler, _BITS_FOR_A_CASE * skeleton.cost, write, skeleton.entry)

    def _of_accumulators(self) -> Iterator[_Recursion]:
        table, takes, taken = self._table, self._vocabulary.takes, self._problem.taken
        names = {parameter.name for parameter in table.parameters}
        item, index, total = (Var(fresh(usual, names)) for usual in ("xyzw", "ij", ["acc"]))
        for parameter, type_ in enumerate(takes):
            shape = list_shape(type_, self._vocabulary.types)
            if shape is None or (shape.view and not self._may_accumulate(parameter)):
                continue
            loop = Accumulator(parameter, shape, item, index, total)
            graph = prefix_graph(table, takes, loop)
            results: list[list[Term]] = [[], [total]]  # the start has none, and the step has `acc`
            filler = Filler(graph, results, self._vocabulary, self._budget)
            write = partial(writing.accumulating, table.name, table.parameters, loop, taken)
            if shape.view:
                cost = _ACCUMULATOR_COST + _FOR_A_VIEW
                yield _Recursion(filler, cost, write, least_effort=_LATER_EFFORT)
            else:
                yield _Recursion(filler, _ACCUMULATOR_COST, write)

    def _may_accumulate(self, parameter: int) -> bool:
        """Over a text or a dictionary. Text from text alone is the business of specialists."""
        takes, gives = self._vocabulary.takes, self._vocabulary.gives
        return gives in NUMBERS or (gives in takes and gives is not takes[parameter])
