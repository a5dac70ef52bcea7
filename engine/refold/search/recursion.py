"""Fills the bodies of a skeleton.

Where the examples give the results of a call's own calls, they show what its body must do. People's
examples seldom do, so those rows only filter the candidates, and the rest is settled by running.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from heapq import merge
from itertools import cycle, islice, product

from refold.budget import Budget
from refold.search.bank import Bank, Variable
from refold.search.calls import Call, CallGraph
from refold.search.deduction import Deducer
from refold.search.expressions import FAILED, FAILURES, Component, Expression, Values, compiled
from refold.search.guards import rows_where, trees
from refold.search.sorts import Value
from refold.search.vocabulary import Vocabulary
from refold.terms.inference import BOOL, INT
from refold.terms.term import Term, Var
from refold.terms.walk import variables

Bodies = dict[int, Expression]
"""By the number of their clause."""

_EXTRA_ROWS = 6
_BASE_OPTIONS = 4
_BEAM = 4
_CHECK_EVERY = 5
_LARGEST = 1_000


class Hole:
    """The body of one clause, with a row for each call of it that is an example."""

    def __init__(
        self,
        clause: int,
        graph: CallGraph,
        results: Sequence[Term],
        known: dict[Call, Value],
        vocabulary: Vocabulary,
        budget: Budget,
    ) -> None:
        own = [call for call in graph.calls if call.clause == clause]
        shown = [call for call in own if call in graph.outputs]
        others = [call for call in own if call not in graph.outputs]
        rows = shown + others[:: max(1, len(others) // _EXTRA_ROWS)][:_EXTRA_ROWS]
        rows += rows[: _EXTRA_ROWS - len(rows) + len(shown)] if results else []
        self.outputs: Values = tuple(graph.outputs[call] for call in shown)
        self.sort = vocabulary.gives
        parts = graph.parts[clause]
        # Results that are not known are made up, only to keep different bodies apart.
        usual = [*dict.fromkeys(graph.outputs.values()), *([2, 7, 3] if self.sort is INT else [])]
        guesses = cycle([usual[(i * i + i // 2) % len(usual)] for i in range(1, 24)])
        own_variables = [
            Variable(term, sort, tuple(call.parts[i] for call in rows), 1 + (term.size > 3))
            for i, (term, sort) in enumerate(parts)
        ]
        for i, term in enumerate(results):
            values = (
                known[c.below[i]] if row < len(shown) and c.below[i] in known else next(guesses)
                for row, c in enumerate(rows)
            )
            own_variables.append(Variable(term, self.sort, tuple(values)))
        self.unknown = [
            sum(1 << (len(parts) + i) for i, c in enumerate(call.below) if c not in known)
            for call in shown
        ]
        self._parts = len(parts)
        self.bank = Bank(vocabulary, own_variables, len(rows), len(shown), budget)
        self._deducer = Deducer(self.bank, loops=0)
        self._rated: list[tuple[Expression, int]] = []

    def candidates(self, effort: int) -> Iterator[Expression]:
        """Those that the rows do not rule out, cheapest first."""
        bank, count = self.bank, len(self.outputs)
        self._deducer.grow(effort)
        new = bank.of(self.sort)[len(self._rated) :]
        bank.budget.spend(len(new) * (1 + count // 3))
        self._rated += [
            (e, rows_where(self._may_give(e, row, out) for row, out in enumerate(self.outputs)))
            for e in new
        ]
        everything = (1 << count) - 1
        plain = [entry for entry, rows in self._rated if rows == everything]
        if count and not any(self.unknown):
            plain = list(
                dict.fromkeys(
                    merge(plain, self._deducer.explain(self.sort, self.outputs, 2), key=_cost)
                )
            )
        return merge(plain, self._conditionals(effort), key=_cost) if count > 1 else iter(plain)

    def thorough(self, effort: int) -> Iterator[Expression]:
        """The candidates that use the result of every call."""
        results = (1 << len(self.bank.variables) - self._parts) - 1
        return (e for e in self.candidates(effort) if e.uses >> self._parts == results)

    def _conditionals(self, effort: int) -> Iterator[Expression]:
        limit = 12 + effort // 12
        width = 2 if not any(self.unknown) else 3 if effort < 1_000 else 6 if effort < 8_000 else 10
        leaves = [pair for pair in self._rated[:limit] if not pair[0].partial or pair[1]]
        guards = [  # it is less usual to look at a result in order to choose a case
            guard.dearer(2) if guard.uses >> self._parts else guard
            for guard in self.bank.of(BOOL)[: limit // 2]
        ]
        guards.sort(key=_cost)
        yield from trees(leaves, guards, len(self.outputs), width, self.bank.budget)

    def _may_give(self, expression: Expression, row: int, output: Value) -> bool:
        if not expression.uses & self.unknown[row]:
            return bool(expression.values[row] == output)
        operation = expression.operation
        if not isinstance(operation, Component) or not operation.constructs:
            return True
        if not output or (operation.constructs != "[" and output[0] != operation.constructs):
            return False
        fields = output[1:] if operation.constructs != "[" else (output[0], output[1:])
        return all(
            self._may_give(arg, row, field)
            for arg, field in zip(expression.args, fields, strict=False)
        )


class Filler:
    def __init__(
        self,
        graph: CallGraph,
        results: Sequence[Sequence[Term]],
        vocabulary: Vocabulary,
        budget: Budget,
    ) -> None:
        """`results` has, for each clause, the terms that stand for the results of its calls."""
        self._graph, self._results, self._vocabulary, self._budget = (
            graph,
            results,
            vocabulary,
            budget,
        )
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
                    _attempt(self._compiled(e), call.parts)
                    for e in self._bases.get(call.clause, ())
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


def _cost(expression: Expression) -> int:
    return expression.cost


def _is_huge(value: Value) -> bool:
    size = 0
    for part in (parts := [value]):  # which grows
        if type(part) in (tuple, str):
            size += len(part)
            if size > _LARGEST:
                return True
            parts += part if type(part) is tuple else ()
    return False


def _attempt(function: Callable[[Sequence[Value]], Value], row: Sequence[Value]) -> Value:
    try:
        return function(row)
    except FAILURES:
        return FAILED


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
