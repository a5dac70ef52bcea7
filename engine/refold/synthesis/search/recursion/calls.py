"""The calls that a skeleton makes on the examples, with the values that each body would see.

With the cases `f([]) = ?` and `f([x, *xs]) = ?(x, xs, f(xs))`, the example `f([4, 7]) = 11` gives

    f([4, 7])   clause 1, x = 4, output 11   ->   f([7])   clause 1, x = 7   ->   f([])   clause 0

The calls do not depend on the bodies, so this graph is made once, and shared by the examples.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.search.expected import expected_output
from refold.synthesis.search.expressions import Values
from refold.synthesis.search.recursion.skeletons import Clause, Skeleton
from refold.synthesis.task_types import TaskTypes
from refold.terms.frozen import frozen
from refold.terms.matching import Substitution, match, substitute
from refold.terms.program import Program
from refold.terms.spelling import integer
from refold.terms.term import Op, Term, is_constructor
from refold.terms.types import ANY, Type
from refold.terms.values import Symbolic, truth
from refold.terms.walk import variables

MAX_CALLS = 250

_NO_PROGRAM = Program()


@dataclass(eq=False)
class Call:
    clause: int
    """The number of the clause that applies."""
    parts: Values
    """The values of what its body may use."""
    below: list[Call] = field(default_factory=list)
    """The calls that it makes."""


@dataclass(frozen=True)
class CallGraph:
    parts: list[list[tuple[Term, Type]]]
    """For each clause, what its body may use, apart from the results of its calls."""
    calls: list[Call]
    outputs: dict[Call, object]
    """Of the calls that are examples."""


class _TooManyCalls(Exception):
    pass


class _NoClause(Exception):
    pass


def call_graph(
    skeleton: Skeleton, table: Table, types: TaskTypes, takes: Sequence[Type], budget: Budget
) -> CallGraph | None:
    """None if the skeleton does not fit. Examples that take too many calls are left out."""
    unfolding = _Unfolding(skeleton, budget)
    outputs = {}
    for inputs in sorted(table.rows, key=_extent):
        try:
            outputs[unfolding.call(inputs)] = expected_output(table, inputs)
        except _TooManyCalls:
            break
        except (_NoClause, Stuck, Symbolic):
            return None
    if 2 * len(outputs) < len(table.rows):
        return None
    typed = []
    for clause, parts, rows in zip(skeleton.clauses, unfolding.parts, unfolding.seen, strict=True):
        known = _types_in_patterns(clause.patterns, takes, types)
        columns = zip(parts, zip(*rows, strict=True), strict=False)
        typed.append([(part, known.get(part) or types.of(column)) for part, column in columns])
    return CallGraph(typed, list(unfolding.calls.values()), outputs)


class _Unfolding:
    def __init__(self, skeleton: Skeleton, budget: Budget) -> None:
        self.parts = [_parts(clause) for clause in skeleton.clauses]
        self.seen: list[list[tuple[Term, ...]]] = [[] for _ in skeleton.clauses]
        """For each clause, the values of its parts in each call."""
        self.calls: dict[Inputs, Call] = {}
        self._clauses, self._budget = skeleton.clauses, budget
        self._frozen = cache(frozen)
        self._count = 0

    def call(self, inputs: Inputs) -> Call:
        """The call on these inputs, with all those below it."""
        if inputs not in self.calls:
            self._budget.spend(12)
            number, bound = self._clause_for(inputs)
            if self._count > MAX_CALLS:
                raise _TooManyCalls
            self._count += 1
            parts = tuple(self._value(part, bound) for part in self.parts[number])
            self.seen[number].append(parts)
            below = [
                self.call(tuple(self._value(argument, bound) for argument in arguments))
                for arguments in self._clauses[number].calls
            ]
            self.calls[inputs] = Call(number, tuple(map(self._frozen, parts)), below)
        return self.calls[inputs]

    def _clause_for(self, inputs: Inputs) -> tuple[int, Substitution]:
        for number, clause in enumerate(self._clauses):
            bound = match(clause.patterns, inputs)
            if bound is not None and (
                clause.guard is None or truth(self._value(clause.guard, bound))
            ):
                return number, bound
        raise _NoClause

    def _value(self, term: Term, bound: Substitution) -> Term:
        """Variables and constructors, which most parts are made of, need no evaluator."""
        if term in bound:
            return bound[term]
        if term.plain:
            return term
        if is_constructor(term.head) or term.head is Op.CONS:
            return term.with_args([self._value(arg, bound) for arg in term.args])
        return evaluate(substitute(term, bound), _NO_PROGRAM, self._budget)


def _extent(inputs: Inputs) -> int:
    """About how many calls they may take."""
    return sum(abs(integer(value) or 0) + value.size for value in inputs)


def _parts(clause: Clause) -> list[Term]:
    wholes = [pattern for pattern in clause.patterns if not pattern.ground]
    return list(dict.fromkeys([*variables(*clause.patterns), *clause.parts, *wholes]))


def _types_in_patterns(
    patterns: Sequence[Term], takes: Sequence[Type], types: TaskTypes
) -> dict[Term, Type]:
    """The type of each part of the patterns, where it follows from that of the parameter."""
    known = {}
    queue = list(zip(patterns, takes, strict=True))
    for pattern, type_ in queue:  # which grows
        known[pattern] = type_
        if pattern.head is Op.CONS:
            item = type_.args[0] if type_.args else ANY
            queue += zip(pattern.args, (item, type_), strict=True)
        elif isinstance(pattern.head, str):
            queue += zip(pattern.args, types.constructors[type_][pattern.head], strict=True)
    return {pattern: type_ for pattern, type_ in known.items() if type_ is not ANY}
