"""A function's examples as tables: of their values, and of the computations that some show."""

from contextlib import suppress
from dataclasses import dataclass

from refold.budget import Budget
from refold.evaluation.evaluator import Stuck, evaluate
from refold.synthesis.folding.tables import Rows, Table, parameters_for
from refold.synthesis.task import Inconsistent, Task
from refold.terms.matching import substitute
from refold.terms.spelling import integer
from refold.terms.term import NIL, App, Term, subterms
from refold.terms.values import Symbolic, equal, is_value


@dataclass(frozen=True)
class Tables:
    values: Table
    worked: Table
    conflict: Inconsistent | None


def tables(task: Task, budget: Budget) -> Tables:
    written: Rows = {}
    values: Rows = {}
    first: dict[tuple[Term, ...], int] = {}
    tolerances: dict[tuple[Term, ...], float] = {}
    printed: set[tuple[Term, ...]] = set()
    conflict = None
    for position, example in enumerate(task.examples):
        with suppress(Stuck, Symbolic):  # then no scheme will pass it
            inputs = tuple(evaluate(term, task.background, budget) for term in example.inputs)
            if example.output.size >= written.get(inputs, example.output).size:
                written[inputs] = example.output
            value = evaluate(example.output, task.background, budget)
            budget.spend(sum(term.size for term in (*inputs, value)))  # shared parts count anew
            if example.tolerance:
                tolerances.setdefault(inputs, example.tolerance)
            if example.is_printed:
                printed.add(inputs)
            first.setdefault(inputs, position)
            if not equal(values.setdefault(inputs, value), value):
                conflict = conflict or Inconsistent(position, first[inputs])
    parameters = parameters_for(list(written), task.taken)
    spelled_out = _spelled_out(task.name, written)
    worked = {inputs: term for inputs, term in spelled_out.items() if _computes(term)}
    if worked:  # a base case needs no computation to be a row
        worked |= {inputs: term for inputs, term in written.items() if _is_base(inputs, term)}
    of_values = Table(task.name, parameters, values, tolerances, printed)
    return Tables(of_values, Table(task.name, parameters, worked), conflict)


def _is_base(inputs: tuple[Term, ...], output: Term) -> bool:
    return not output.args and any(value is NIL or integer(value) == 0 for value in inputs)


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
