"""The candidates for one body of a skeleton.

Where the examples give the results of a call's own calls, they show what its body must do. People's
examples seldom do, and then a row rules out only the bodies that would build something else.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import merge
from random import Random

from refold.budget import Budget
from refold.synthesis.search.bank import Bank, Variable
from refold.synthesis.search.calls import Call, CallGraph
from refold.synthesis.search.deduction import Deducer
from refold.synthesis.search.expressions import (
    Component,
    Expression,
    Values,
    cost_of,
)
from refold.synthesis.search.guards import rows_where, trees
from refold.synthesis.search.sorts import Value
from refold.synthesis.search.vocabulary import Vocabulary
from refold.terms.term import Term
from refold.types.inference import BOOL, INT

_EXTRA_ROWS = 6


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
        random = Random(0)
        own_variables = [
            Variable(term, sort, tuple(call.parts[i] for call in rows), 1 + (term.size > 3))
            for i, (term, sort) in enumerate(parts)
        ]
        for i, term in enumerate(results):
            values = (
                known[c.below[i]]
                if row < len(shown) and c.below[i] in known
                else random.choice(usual)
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
            deduced = self._deducer.explain(self.sort, self.outputs, 2)
            plain = list(dict.fromkeys(merge(plain, deduced, key=cost_of)))
        return merge(plain, self._conditionals(effort), key=cost_of) if count > 1 else iter(plain)

    def thorough(self, effort: int) -> Iterator[Expression]:
        """The candidates that use the result of every call."""
        results = (1 << len(self.bank.variables) - self._parts) - 1
        return (e for e in self.candidates(effort) if e.uses >> self._parts == results)

    def _conditionals(self, effort: int) -> Iterator[Expression]:
        limit = 12 + effort // 12
        width = 2 if not any(self.unknown) else 3 if effort < 1_000 else 6 if effort < 8_000 else 10
        leaves = [pair for pair in self._rated[:limit] if not pair[0].partial or pair[1]]
        leaves.sort(key=lambda pair: pair[0].cost + 3 * self._is_unchecked(pair[0]))
        guards = sorted(map(self._priced, self.bank.of(BOOL)[: limit // 2]), key=cost_of)
        yield from trees(leaves, guards, len(self.outputs), width, self.bank.budget)

    def _priced(self, guard: Expression) -> Expression:
        """It is unusual to choose a case by a result, or by comparing with a particular value."""
        is_particular = any(arg.args and not arg.uses for arg in guard.args)
        return guard.dearer(2) if guard.uses >> self._parts or is_particular else guard

    def _is_unchecked(self, expression: Expression) -> bool:
        """Whether it may cover rows only because they cannot tell. A bare result is usual."""
        operation = expression.operation
        is_opaque = isinstance(operation, Component) and not operation.constructs
        return is_opaque and any(expression.uses & unknown for unknown in self.unknown)

    def _may_give(self, expression: Expression, row: int, output: Value) -> bool:
        if not expression.uses & self.unknown[row]:
            return bool(expression.values[row] == output)
        operation = expression.operation
        if not isinstance(operation, Component) or not operation.constructs:
            return True
        if (
            type(output) is not tuple
            or not output
            or (operation.constructs != "[" and output[0] != operation.constructs)
        ):
            return False
        fields = output[1:] if operation.constructs != "[" else (output[0], output[1:])
        return all(
            self._may_give(arg, row, field)
            for arg, field in zip(expression.args, fields, strict=False)
        )
