"""The candidates for one body of a skeleton, which is called a hole.

Take the hole in `f([x, *xs]) = ?`. If both `f([4, 7]) = 11` and `f([7]) = 7` are examples, then the
body must give 11 where `x` is 4 and `f(xs)` is 7. That is an ordinary row for a bank.

People's examples seldom build on each other like that. Where the result of a call is unknown, a
row still rules out bodies that build the wrong thing: for the output `[9, 1]` and `x = 3`, it
leaves `[x * x, *f(xs)]` and drops `[x, *f(xs)]`. `recursion.py` runs those that are left.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import merge
from random import Random

from refold.budget import Budget
from refold.synthesis.search.deduction.deduction import Deducer
from refold.synthesis.search.deduction.guards import Rows, rows_where, trees
from refold.synthesis.search.enumeration.bank import Bank, Variable
from refold.synthesis.search.expressions import LIST, Component, Expression, Values, cost_of
from refold.synthesis.search.prices import CONSTRUCTOR, VARIABLE
from refold.synthesis.search.recursion.calls import Call, CallGraph
from refold.synthesis.search.recursion.extensions import each_extended
from refold.synthesis.search.vocabulary.vocabulary import Vocabulary
from refold.terms.frozen import Value
from refold.terms.term import Op, Term, Var
from refold.terms.types import BOOL, NUMBERS

_EXTRA_ROWS = 6
"""Of calls that are no examples, which only keep different bodies apart."""

_SOME_NUMBERS = 2, 7, 3
_LARGEST_SIMPLE_PART = 3
_FOR_AN_UNCHECKED_LEAF, _FOR_AN_ODD_GUARD, _FOR_A_SUBTREE = 8, 5, 2
"""Extra costs. The last is for using a subtree as it is, where there is a call on each."""

RESULT_FOR_A_SUBTREE = 1
"""Its cost, which is less than a variable's: such a result is nearly sure to be used."""


class Hole:
    def __init__(
        self,
        clause: int,
        graph: CallGraph,
        results: Sequence[Term],
        known: dict[Call, Value],
        vocabulary: Vocabulary,
        budget: Budget,
    ) -> None:
        """`results` stand for the results of the clause's calls, and `known` has some values."""
        calls = [call for call in graph.calls if call.clause == clause]
        shown = [call for call in calls if call in graph.outputs]
        others = [call for call in calls if call not in graph.outputs]
        rows = shown + others[:: max(1, len(others) // _EXTRA_ROWS)][:_EXTRA_ROWS]
        if results:  # a row can serve again, with other results made up for it
            rows += rows[: len(shown) + _EXTRA_ROWS - len(rows)]
        self.outputs: Values = tuple(graph.outputs[call] for call in shown)
        self.type_ = vocabulary.gives

        variables = []
        subtrees = _subtrees(results)
        result_cost = RESULT_FOR_A_SUBTREE if subtrees else VARIABLE
        for position, (term, type_) in enumerate(graph.parts[clause]):
            cost = VARIABLE if term.size <= _LARGEST_SIMPLE_PART else VARIABLE + CONSTRUCTOR
            if term in subtrees:
                cost += _FOR_A_SUBTREE
            variables.append(
                Variable(term, type_, tuple(call.parts[position] for call in rows), cost)
            )
        self._first_result = len(variables)
        """The position of the first variable that stands for a result."""
        usual = list(dict.fromkeys(graph.outputs.values()))
        if self.type_ in NUMBERS:
            usual += _SOME_NUMBERS
        random = Random(0)
        for position, term in enumerate(results):
            values = []
            for row, call in enumerate(rows):
                is_known = row < len(shown) and call.below[position] in known
                values.append(known[call.below[position]] if is_known else random.choice(usual))
            variables.append(Variable(term, self.type_, tuple(values), result_cost))

        self.unknown = [
            rows_where(below not in known for below in call.below) << self._first_result
            for call in shown
        ]
        """For each shown row, the variables whose values are made up, with a bit for each."""
        self.bank = Bank(vocabulary, variables, len(rows), len(shown), budget)
        if len(results) == 1:
            self.bank.offer(each_extended(self.bank, self._first_result))
        self._deducer = Deducer(self.bank, loops=0)
        self._rated: list[tuple[Expression, Rows]] = []
        """The bank's expressions, each with the rows that it may fit."""

    def candidates(self, effort: int) -> Iterator[Expression]:
        """The bodies that the rows do not rule out, cheapest first."""
        count = len(self.outputs)
        self._deducer.grow(effort)
        new = self.bank.of(self.type_)[len(self._rated) :]
        self.bank.budget.spend(len(new) * (1 + count // 3))
        for entry in new:
            verdicts = (self._may_give(entry, row, out) for row, out in enumerate(self.outputs))
            self._rated.append((entry, rows_where(verdicts)))
        all_rows = (1 << count) - 1
        plain = [entry for entry, rows in self._rated if rows == all_rows]
        if count and not any(self.unknown):
            deduced = self._deducer.explain(self.type_, self.outputs, 2)
            plain = list(dict.fromkeys(merge(plain, deduced, key=cost_of)))
        if count <= 1:
            return iter(plain)
        return merge(plain, self._conditionals(effort), key=cost_of)

    def using_every_call(self, effort: int) -> Iterator[Expression]:
        """The candidates that use the result of each of the clause's calls."""
        every = (1 << (len(self.bank.variables) - self._first_result)) - 1
        return (own for own in self.candidates(effort) if own.uses >> self._first_result == every)

    def _conditionals(self, effort: int) -> Iterator[Expression]:
        limit = 12 + effort // 12
        leaves = [(leaf, rows) for leaf, rows in self._rated[:limit] if rows or not leaf.partial]
        leaves.sort(key=lambda pair: self._cost_as_leaf(pair[0]))
        guards = sorted(map(self._priced_as_guard, self.bank.of(BOOL)[: limit // 2]), key=cost_of)
        yield from trees(leaves, guards, len(self.outputs), self._width(effort), self.bank.budget)

    def _width(self, effort: int) -> int:
        """How many alternatives to keep. With unknown results, the rows tell fewer apart."""
        if not any(self.unknown):
            return 2
        if effort < 1_000:
            return 3
        return 6 if effort < 8_000 else 10

    def _priced_as_guard(self, guard: Expression) -> Expression:
        """It is unusual to choose a case by a result, or by comparing with a particular value."""
        is_particular = any(arg.args and not arg.uses for arg in guard.args)
        if is_particular or guard.uses >> self._first_result:
            return guard.with_extra_cost(_FOR_AN_ODD_GUARD)
        return guard

    def _cost_as_leaf(self, leaf: Expression) -> int:
        """An operation on an unknown result passes every row unchecked, so it is tried later."""
        is_operation = isinstance(leaf.operation, Component) and not leaf.operation.constructs
        if is_operation and any(leaf.uses & unknown for unknown in self.unknown):
            return leaf.cost + _FOR_AN_UNCHECKED_LEAF
        return leaf.cost

    def _may_give(self, expression: Expression, row: int, output: Value) -> bool:
        """With an unknown result in it, only its constructors can be compared with the output."""
        if not expression.uses & self.unknown[row]:
            return bool(expression.values[row] == output)
        operation = expression.operation
        if not isinstance(operation, Component) or not operation.constructs:
            return True
        if not isinstance(output, tuple) or not output:
            return False
        if operation.constructs == LIST:
            fields = output[0], output[1:]
        elif output[0] == operation.constructs:
            fields = output[1:]
        else:
            return False
        parts = zip(expression.args, fields, strict=False)
        return all(self._may_give(arg, row, field) for arg, field in parts)


def _subtrees(calls: Sequence[Term]) -> list[Term]:
    """The variables or fields that tell several calls apart, as `left` and `right` do."""
    passed = Counter(argument for call in calls for argument in call.args)
    own = [argument for argument, count in passed.items() if count < len(calls)]
    return own if all(isinstance(one, Var) or one.head is Op.INDEX for one in own) else []
