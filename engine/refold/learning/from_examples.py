"""Learning from examples: by their computations where they show them, else by their structure."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from refold.budget import Budget
from refold.folding.fold import SIGHTINGS, Definitions, size
from refold.folding.rows import Rows, Table, alignments
from refold.induction.summers import induce
from refold.learning.task import Inconsistent, Method, NoPattern, Outcome, Scheme, Task
from refold.terms.evaluation import Stuck, evaluate
from refold.terms.matching import substitute
from refold.terms.primitives import class_of
from refold.terms.program import fresh
from refold.terms.spelling import integer
from refold.terms.term import App, Op, Term, Var, is_constructor, subterms
from refold.terms.values import Symbolic, equal, is_value

_USUAL_NAMES = {
    "List": ["xs", "ys", "zs"],
    "Int": ["n", "m", "k"],
    "Str": ["s", "t", "u"],
    "Dict": ["d", "e"],
}


def from_examples(task: Task, budget: Budget) -> Outcome:
    written: Rows = {}
    values: Rows = {}
    first: dict[tuple[Term, ...], int] = {}
    for position, example in enumerate(task.examples):
        with suppress(Stuck, Symbolic):  # then no scheme will pass it
            inputs = tuple(evaluate(term, task.background, budget) for term in example.inputs)
            if example.output.size >= written.get(inputs, example.output).size:
                written[inputs] = example.output
            value = evaluate(example.output, task.background, budget)
            if not equal(values.setdefault(inputs, value), value):
                return Inconsistent(position, first[inputs])
            first.setdefault(inputs, position)
    if not written:
        return NoPattern()
    table = Table(task.name, parameters_for(list(written), task.taken), values)
    schemes = _schemes(table, _spelled_out(task.name, written), task, budget)
    return next(schemes, NoPattern())


def _schemes(table: Table, written: Rows, task: Task, budget: Budget) -> Iterator[Scheme]:
    def holds(scheme: Definitions) -> bool:
        return task.holds(scheme, budget)

    def aligned(rows: Rows, sightings: int) -> Iterator[Scheme]:
        found = alignments(replace(table, rows=rows), sightings, task.taken, budget)
        return (Scheme(scheme, Method.ROWS) for scheme in found if holds(scheme))

    worked = {inputs: term for inputs, term in written.items() if _computes(term)}
    if worked:
        regrouped = {inputs: _to_the_right(term) for inputs, term in worked.items()}
        tables = [worked] if regrouped == worked else [worked, regrouped]
        found = [scheme for rows in tables for scheme in islice(aligned(rows, SIGHTINGS), 1)]
        yield from sorted(found, key=lambda scheme: size(scheme.definitions))
    if result := induce(table, holds, task.taken, budget):
        yield Scheme(result.definitions, Method.EXAMPLES, result.initial_program, result.folded)
    if table.rows:  # a plain value shows less than a computation does, so ask for more of it
        yield from aligned(table.rows, SIGHTINGS + 1)


def parameters_for(inputs: Sequence[tuple[Term, ...]], taken: set[str]) -> tuple[Var, ...]:
    names: list[str] = []
    for column in zip(*inputs, strict=True):
        value = max(column, key=lambda term: term.size)
        usual = ["t", "u", "v"] if is_constructor(value.head) and value.args else ["x", "y", "z"]
        names.append(fresh(_USUAL_NAMES.get(class_of(value) or "", usual), {*taken, *names}))
    return tuple(map(Var, names))


def _computes(output: Term) -> bool:
    return any(node.args and not is_value(node) for node in subterms(output))


def _spelled_out(name: str, rows: Rows) -> Rows:
    """Where `fac(3) = 3 * fac(2)` refers to another example, put in that one's computation."""
    done: dict[Term, Term] = {}
    for inputs in sorted(rows, key=_magnitude):
        done[App(name, inputs)] = substitute(rows[inputs], done)
    return {inputs: done[App(name, inputs)] for inputs in rows}


def _magnitude(inputs: tuple[Term, ...]) -> int:
    return sum(integer(value) or value.size - 1 for value in inputs)


def _to_the_right(term: Term) -> Term:
    """`3 * 2 * 1 * 1` is read as `((3 * 2) * 1) * 1`, but was thought as `3 * (2 * (1 * 1))`."""
    if term.head not in (Op.ADD, Op.MUL):
        return term
    left, result = term.args
    while left.head is term.head:
        left, result = left.args[0], term.with_args((left.args[1], result))
    return term.with_args((left, result))
