"""Fills the bodies of a skeleton, by running the candidates for each on the examples."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import islice, product

from refold.budget import Budget
from refold.synthesis.search.bank import Variable
from refold.synthesis.search.calls import Call, CallGraph
from refold.synthesis.search.expressions import (
    FAILED,
    FAILURES,
    Component,
    Expression,
    Values,
    attempt,
    compiled,
)
from refold.synthesis.search.holes import Hole
from refold.synthesis.search.sorts import Value
from refold.synthesis.search.vocabulary import Vocabulary
from refold.terms.term import Term, Var
from refold.terms.walk import variables

Bodies = dict[int, Expression]
"""By the number of their clause."""

_BASE_OPTIONS = 4
_BEAM = 4
_CHECK_EVERY = 5
_LARGEST = 1_000


class Filler:
    def __init__(
        self,
        graph: CallGraph,
        results: Sequence[Sequence[Term]],
        vocabulary: Vocabulary,
        budget: Budget,
    ) -> None:
        """`results` has, for each clause, the terms that stand for the results of its calls."""
        self._graph, self._results = graph, results
        self._vocabulary, self._budget = vocabulary, budget
        self._runs = [(_in_order(call), output) for call, output in graph.outputs.items()]
        used = dict.fromkeys(call.clause for calls, _ in self._runs for call in calls)
        self._steps = [clause for clause in used if results[clause]]
        self._bases = {clause: self._options(clause) for clause in used if not results[clause]}
        self._holes: dict[int, Hole] = {}
        self._compiled = cache(compiled)

    def _options(self, clause: int) -> list[Expression]:
        hole = Hole(clause, self._graph, (), {}, self._vocabulary, self._budget)
        if not hole.outputs:  # the simplest values, and the simplest that wrap what the case has
            options = [e for e in hole.candidates(100) if not e.partial]
            wrapping = (
                e
                for e in options
                if e.uses and isinstance(e.operation, Component) and e.operation.constructs
            )
            return list(
                dict.fromkeys(
                    [*(e for e in options[:_BASE_OPTIONS] if e.cost < 3), *islice(wrapping, 1)]
                )
            )
        for effort in 50, 600:
            if options := list(islice(hole.candidates(effort), _BASE_OPTIONS)):
                return [e for e in options if e.cost == options[0].cost and not e.partial]
        return []

    def hole(self, clause: int) -> Hole:
        if clause not in self._holes:
            known = dict(self._graph.outputs)
            for call in self._graph.calls:
                values = {
                    attempt(self._compiled(e), call.parts) for e in self._bases.get(call.clause, ())
                }
                if len(values) == 1 and FAILED not in values:
                    known.setdefault(call, values.pop())
            self._holes[clause] = Hole(
                clause, self._graph, self._results[clause], known, self._vocabulary, self._budget
            )
        return self._holes[clause]

    def step_examples(self) -> tuple[list[Variable], list[tuple[Values, Value]]]:
        """Of the one recursive clause: its results and items, and the rows where all are known."""
        if len(self._steps) != 1:
            return [], []
        hole, results = self.hole(self._steps[0]), self._results[self._steps[0]]
        passed = variables(*results)
        own = [v for v in hole.bank.variables if v.term in results]
        own += [
            v
            for v in hole.bank.variables
            if isinstance(v.term, Var) and v.term not in passed and v not in own
        ]
        known = (row for row, unknown in enumerate(hole.unknown) if not unknown)
        return own, [(tuple(v.values[row] for v in own), hole.outputs[row]) for row in known]

    def fill(self, effort: int, below: int) -> list[Bodies]:
        """Clause by clause, each on the examples that need no later one. All cost under `below`."""
        choices = product(*self._bases.values())
        beam = sorted(
            (dict(zip(self._bases, c, strict=True)) for c in islice(choices, 64)), key=total
        )[: 2 * _BEAM]
        done, waiting = set(self._bases), list(self._steps)
        while waiting and beam:
            runs = {
                c: [r for r in self._runs if {call.clause for call in r[0]} - done == {c}]
                for c in waiting
            }
            clause = next((c for c in waiting if runs[c]), None)
            if clause is None:  # no example needs just one more, so one has to be guessed
                clause = max(waiting, key=lambda c: len(self._results[c]))
                guesses = list(islice(self.hole(clause).thorough(effort), 2 * _BEAM))
                beam = [bodies | {clause: guess} for guess in guesses for bodies in beam[:2]]
            else:
                beam = self._extend(beam, clause, runs[clause], effort, below)
            done.add(clause)
            waiting.remove(clause)
        return beam

    def _extend(
        self,
        beam: list[Bodies],
        clause: int,
        runs: Sequence[tuple[list[Call], Value]],
        effort: int,
        below: int,
    ) -> list[Bodies]:
        found: list[Bodies] = []
        least = total(beam[0])
        if least + 1 >= below:
            return []
        starts = [(bodies, {c: self._compiled(e) for c, e in bodies.items()}) for bodies in beam]
        runs = list(runs)
        for candidate in islice(self.hole(clause).candidates(effort), 2 * effort):
            if least + candidate.cost >= below or len(found) >= _BEAM:
                break
            function = compiled(candidate)
            for bodies, functions in starts:
                functions[clause] = function
                if self._passes(functions, runs):
                    found.append(bodies | {clause: candidate})
                    below = min(below, total(found[-1]) + 2)
        return sorted(found, key=total)

    def _passes(
        self,
        functions: dict[int, Callable[[Sequence[Value]], Value]],
        runs: list[tuple[list[Call], Value]],
    ) -> bool:
        results: dict[Call, Value] = {}
        try:
            for position, (calls, output) in enumerate(runs):
                self._budget.spend(1 + len(calls))
                for call in calls:
                    if call not in results:
                        results[call] = functions[call.clause](
                            (*call.parts, *[results[c] for c in call.below])
                        )
                        if not len(results) % _CHECK_EVERY and _is_huge(results[call]):
                            return False  # it doubles in every call
                if results[calls[-1]] != output:
                    runs.insert(position // 2, runs.pop(position))  # it may refute the next one too
                    return False
        except FAILURES:
            return False
        return True


def total(bodies: Bodies) -> int:
    return sum(body.cost for body in bodies.values())


def _is_huge(value: Value) -> bool:
    size = 0
    for part in (parts := [value]):  # which grows
        if type(part) in (tuple, str):
            size += len(part)
            if size > _LARGEST:
                return True
            parts += part if type(part) is tuple else ()
    return False


def _in_order(root: Call) -> list[Call]:
    """Each call after those that it makes."""
    order: dict[Call, None] = {}

    def visit(call: Call) -> None:
        if call not in order:
            for other in call.below:
                visit(other)
            order[call] = None

    visit(root)
    return list(order)
