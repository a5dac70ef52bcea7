"""Fills the bodies of a skeleton, by running the candidates for each on the examples.

For `f([]) = ?` and `f([x, *xs]) = ?`, with the examples `f([4, 7]) = 11` and `f([2]) = 2`:

1. No example shows the base case, so its options are the simplest values: 0, 1, -1 and 2.
2. With each of them, each candidate for the step is run on the call graph. `x + f(xs)` with the
   base 0 gives all the outputs.

With more clauses, this is a beam search: one clause at a time, keeping the cheapest few programs.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, product
from typing import NamedTuple

from refold.budget import Budget
from refold.synthesis.search.enumeration.bank import Variable
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Component,
    Expression,
    Values,
    attempt,
    compiled,
)
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.recursion.calls import Call, CallGraph
from refold.synthesis.search.recursion.holes import Hole
from refold.synthesis.search.vocabulary.vocabulary import Vocabulary
from refold.terms.frozen import Value
from refold.terms.term import Term, Var
from refold.terms.walk import variables

Bodies = dict[int, Expression]
"""By the number of their clause."""

RIVAL_MARGIN = 5
"""Once a program is found, others are of interest only if they cost less than this much more."""

_BASE_OPTIONS = 4
"""How many bodies are kept for a base clause."""

_BASE_CHOICES = 64
"""How many combinations of those are looked at."""

_EFFORT_FOR_A_GUESSED_BASE = 100
_DEAREST_GUESSED_BASE = 6
_EFFORTS_FOR_A_SHOWN_BASE = 50, 600
"""The second is spent only if the first finds nothing."""

_BEAM = 4
_CALLS_BETWEEN_SIZE_CHECKS = 5
_LARGEST_VALUE = 1_000


class _Run(NamedTuple):
    """One example."""

    calls: list[Call]
    """All that it makes, each after those below it. So the last is the example's own."""
    output: Value


class Filler:
    def __init__(
        self,
        graph: CallGraph,
        results: Sequence[Sequence[Term]],
        vocabulary: Vocabulary,
        budget: Budget,
    ) -> None:
        """`results` has, for each clause, the terms that stand for the results of its calls."""
        self._graph, self._result_terms = graph, results
        self._vocabulary, self._budget = vocabulary, budget
        self._runs = [_Run(_bottom_up(call), output) for call, output in graph.outputs.items()]
        used = dict.fromkeys(call.clause for run in self._runs for call in run.calls)
        self._steps = [clause for clause in used if results[clause]]
        """The clauses that make calls."""
        self._bases = {clause: self._base_options(clause) for clause in used if not results[clause]}
        """The others, each with its possible bodies."""
        self._holes: dict[int, Hole] = {}
        self._compiled = cache(compiled)

    def fill(self, effort: int, cost_limit: int) -> list[Bodies]:
        """The cheapest bodies that give the outputs.

        A step's body is not tried if even the cheapest program would reach `cost_limit` with it.
        The next clause to fill is one for which some examples need no other that is still open.
        """
        choices = islice(product(*self._bases.values()), _BASE_CHOICES)
        starts = (dict(zip(self._bases, choice, strict=True)) for choice in choices)
        beam = sorted(starts, key=total_cost)[: 2 * _BEAM]
        waiting = list(self._steps)
        while waiting and beam:
            testing = {clause: self._runs_needing_only(clause, waiting) for clause in waiting}
            clause = next((clause for clause in waiting if testing[clause]), None)
            if clause is None:  # so one has to be guessed
                clause = max(waiting, key=lambda own: len(self._result_terms[own]))
                guesses = islice(self._hole(clause).using_every_call(effort), 2 * _BEAM)
                beam = [bodies | {clause: guess} for guess in guesses for bodies in beam[:2]]
            else:
                beam = self._extended(beam, clause, testing[clause], effort, cost_limit)
            waiting.remove(clause)
        return beam

    def step_examples(self) -> tuple[list[Variable], list[tuple[Values, Value]]]:
        """The step's inputs, and an example for each row in which its calls' results are known.

        Its inputs are those results, and the variables that it does not pass to its calls. Both
        lists are empty unless exactly one clause makes calls.
        """
        if len(self._steps) != 1:
            return [], []
        hole, results = self._hole(self._steps[0]), self._result_terms[self._steps[0]]
        passed, every = variables(*results), hole.bank.variables
        inputs = [own for own in every if own.term in results]
        others = (own for own in every if own.term not in results and own.term not in passed)
        inputs += [own for own in others if isinstance(own.term, Var)]
        known = (row for row, open_calls in enumerate(hole.unknown) if not open_calls)
        return inputs, [
            (tuple(own.values[row] for own in inputs), hole.outputs[row]) for row in known
        ]

    def _base_options(self, clause: int) -> list[Expression]:
        """The cheapest bodies that fit the clause's examples, or else the simplest of all."""
        hole = Hole(clause, self._graph, (), {}, self._vocabulary, self._budget)
        if not hole.outputs:
            options = [
                body for body in hole.candidates(_EFFORT_FOR_A_GUESSED_BASE) if not body.partial
            ]
            simplest = [one for one in options[:_BASE_OPTIONS] if one.cost <= _DEAREST_GUESSED_BASE]
            return list(dict.fromkeys([*simplest, *islice(filter(_wraps_a_variable, options), 1)]))
        for effort in _EFFORTS_FOR_A_SHOWN_BASE:
            if options := list(islice(hole.candidates(effort), _BASE_OPTIONS)):
                cheapest = (body for body in options if body.cost <= options[0].cost + 1)
                return [body for body in cheapest if not body.partial]
        return []

    def _hole(self, clause: int) -> Hole:
        """A call's result is known if it is an example, or if all options for its base agree."""
        if clause not in self._holes:
            known = dict(self._graph.outputs)
            for call in self._graph.calls:
                options = self._bases.get(call.clause, ())
                values = {attempt(self._compiled(body), call.parts) for body in options}
                if len(values) == 1 and FAILED not in values:
                    known.setdefault(call, values.pop())
            results = self._result_terms[clause]
            hole = Hole(clause, self._graph, results, known, self._vocabulary, self._budget)
            self._holes[clause] = hole
        return self._holes[clause]

    def _runs_needing_only(self, clause: int, waiting: Sequence[int]) -> list[_Run]:
        def open_clauses(run: _Run) -> set[int]:
            return {call.clause for call in run.calls}.intersection(waiting)

        return [run for run in self._runs if open_clauses(run) == {clause}]

    def _extended(
        self, beam: list[Bodies], clause: int, runs: list[_Run], effort: int, cost_limit: int
    ) -> list[Bodies]:
        """The programs of the beam, with each body for one more clause that passes these runs."""
        least = total_cost(beam[0])
        if least + VARIABLE >= cost_limit:
            return []
        starts = [(own, {n: self._compiled(body) for n, body in own.items()}) for own in beam]
        found: list[Bodies] = []
        for candidate in islice(self._hole(clause).candidates(effort), 2 * effort):
            if least + candidate.cost >= cost_limit or len(found) >= _BEAM:
                break
            function = compiled(candidate)
            for bodies, functions in starts:
                functions[clause] = function
                if self._passes(functions, runs):
                    found.append(bodies | {clause: candidate})
                    cost_limit = min(cost_limit, total_cost(found[-1]) + RIVAL_MARGIN)
        return sorted(found, key=total_cost)

    def _passes(
        self, functions: dict[int, Callable[[Sequence[Value]], Value]], runs: list[_Run]
    ) -> bool:
        """A run that fails is moved towards the front, since it may refute the next body too."""
        results: dict[Call, Value] = {}
        try:
            for position, (calls, output) in enumerate(runs):
                self._budget.spend(1 + len(calls))
                for call in calls:
                    if call in results:
                        continue
                    row = *call.parts, *[results[below] for below in call.below]
                    results[call] = functions[call.clause](row)
                    if not len(results) % _CALLS_BETWEEN_SIZE_CHECKS and _is_huge(results[call]):
                        return False  # a body that grows so fast would only use up the memory
                if results[calls[-1]] != output:
                    runs.insert(position // 2, runs.pop(position))
                    return False
        except FAILURES:
            return False
        return True


def total_cost(bodies: Bodies) -> int:
    return sum(body.cost for body in bodies.values())


def _wraps_a_variable(body: Expression) -> bool:
    """As `[x]` or `Leaf(x)` does."""
    return bool(body.uses and isinstance(body.operation, Component) and body.operation.constructs)


def _is_huge(value: Value) -> bool:
    size, parts = 0, [value]
    for part in parts:  # which grows
        if isinstance(part, (tuple, str)):
            size += len(part)
            if size > _LARGEST_VALUE:
                return True
            if isinstance(part, tuple):
                parts += part
    return False


def _bottom_up(root: Call) -> list[Call]:
    order: dict[Call, None] = {}

    def visit(call: Call) -> None:
        if call not in order:
            for other in call.below:
                visit(other)
            order[call] = None

    visit(root)
    return list(order)
