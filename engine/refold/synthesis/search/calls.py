"""All the calls that a skeleton makes on the examples, with the values that each body would see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.synthesis.folding.tables import Inputs, Table
from refold.synthesis.search.expressions import Values
from refold.synthesis.search.skeletons import Clause, Skeleton
from refold.synthesis.search.sorts import Sort, Sorts, native
from refold.terms.matching import match, substitute
from refold.terms.program import Program
from refold.terms.spelling import integer
from refold.terms.term import Op, Term, is_constructor
from refold.terms.values import Symbolic, truth
from refold.terms.walk import variables
from refold.types.inference import ANY

MAX_CALLS = 250
_NO_PROGRAM = Program()


@dataclass(eq=False)
class Call:
    clause: int
    parts: Values
    below: list[Call] = field(default_factory=list)


@dataclass(frozen=True)
class CallGraph:
    parts: list[list[tuple[Term, Sort]]]
    """For each clause, what its body may use, apart from the results of its calls."""
    calls: list[Call]
    outputs: dict[Call, object]
    """Of the calls that are examples."""


def call_graph(
    skeleton: Skeleton, table: Table, sorts: Sorts, takes: Sequence[Sort], budget: Budget
) -> CallGraph | None:
    """None if the skeleton does not fit. Examples that take too many calls are left out."""
    parts = [_parts(clause) for clause in skeleton.clauses]
    seen: list[list[tuple[Term, ...]]] = [[] for _ in skeleton.clauses]
    calls: dict[Inputs, Call] = {}
    natives: dict[Term, object] = {}

    def value(term: Term, bound: dict[Term, Term]) -> Term:
        if term in bound:
            return bound[term]
        if term.plain:
            return term
        if is_constructor(term.head) or term.head is Op.CONS:
            return term.with_args([value(arg, bound) for arg in term.args])
        return evaluate(substitute(term, bound), _NO_PROGRAM, budget)

    def visit(inputs: Inputs) -> Call:
        if inputs in calls:
            return calls[inputs]
        budget.spend(12)
        for number, clause in enumerate(skeleton.clauses):
            bound = match(clause.patterns, inputs)
            if bound is not None and (clause.guard is None or truth(value(clause.guard, bound))):
                if next(visits) > MAX_CALLS:
                    raise OverflowError
                terms = tuple(value(part, bound) for part in parts[number])
                seen[number].append(terms)
                below = [visit(tuple(value(arg, bound) for arg in call)) for call in clause.calls]
                values = tuple(
                    natives[t] if t in natives else natives.setdefault(t, native(t)) for t in terms
                )
                calls[inputs] = Call(number, values, below)
                return calls[inputs]
        raise LookupError

    visits = count()
    outputs = {}
    for inputs, output in sorted(table.rows.items(), key=lambda row: _extent(row[0])):
        try:
            outputs[visit(inputs)] = native(output)
        except OverflowError:
            break
        except (LookupError, Stuck, Symbolic):
            return None
    if 2 * len(outputs) < len(table.rows):
        return None
    typed = []
    for clause, own, rows in zip(skeleton.clauses, parts, seen, strict=True):
        known = _sorts_of(clause.patterns, takes, sorts)
        columns = zip(own, zip(*rows, strict=True), strict=False)
        typed.append([(part, known.get(part) or sorts.of(column)) for part, column in columns])
    return CallGraph(typed, list(calls.values()), outputs)


def _extent(inputs: Inputs) -> int:
    return sum(abs(integer(value) or 0) + value.size for value in inputs)


def _parts(clause: Clause) -> list[Term]:
    wholes = [pattern for pattern in clause.patterns if not pattern.ground]
    return list(dict.fromkeys([*variables(*clause.patterns), *clause.parts, *wholes]))


def _sorts_of(patterns: Sequence[Term], takes: Sequence[Sort], sorts: Sorts) -> dict[Term, Sort]:
    known = {}
    for pattern, sort in (queue := list(zip(patterns, takes, strict=True))):  # which grows
        known[pattern] = sort
        if pattern.head is Op.CONS:
            queue += zip(pattern.args, (*(sort.args or [ANY]), sort), strict=True)
        elif isinstance(pattern.head, str):
            queue += zip(pattern.args, sorts.constructors[sort][pattern.head], strict=True)
    return {pattern: sort for pattern, sort in known.items() if sort is not ANY}
