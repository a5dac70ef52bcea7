"""A function's evidence as rows of inputs and results."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from refold.synthesis.folding.readings import flat_rows
from refold.terms.matching import substitute
from refold.terms.program import Trace, fresh
from refold.terms.spelling import Canon, integer
from refold.terms.term import App, Op, Sym, Term, Var, is_constructor
from refold.terms.values import class_of
from refold.terms.walk import variables

Inputs = tuple[Term, ...]
Rows = dict[Inputs, Term]

_USUAL_NAMES = {
    "List": ["xs", "ys", "zs"],
    "Int": ["n", "m", "k"],
    "Str": ["s", "t", "u"],
    "Dict": ["d", "e"],
}


@dataclass(frozen=True)
class Table:
    """A function's name and parameters, and its result or computation for each of some inputs."""

    name: str
    parameters: tuple[Var, ...]
    rows: Rows
    tolerances: Mapping[Inputs, float] = field(default_factory=dict)
    """For the rows whose numbers may be off, by how much."""
    printed: Collection[Inputs] = ()
    """The rows whose outputs are compared as text."""


def table_of(trace: Trace) -> Table | None:
    """The rows of a flat trace whose conditions all give one parameter a number."""
    canon = Canon()
    rows: Rows = {}
    for condition, result in flat_rows(trace.body):
        match canon(condition):
            case App(Op.EQ, (Var() as n, k) | (k, Var() as n)) if integer(k) is not None:
                inputs = tuple(k if parameter is n else parameter for parameter in trace.parameters)
                rows.setdefault(inputs, substitute(result, {n: k}))
            case _:
                return None
    return Table(trace.name, tuple(variables(*trace.parameters)), rows) if rows else None


def parameters_for(inputs: Sequence[tuple[Term, ...]], taken: Collection[str]) -> tuple[Var, ...]:
    """Parameters with the usual names for such inputs: `xs` for a list, `n` for an integer."""
    names: list[str] = []
    for column in zip(*inputs, strict=True):
        value = max(column, key=lambda term: term.size)
        if isinstance(value, Sym) and value.name in taken and len(set(column)) < len(column):
            usual = ["f", "g"]
        elif is_constructor(value.head) and value.args:
            usual = ["t", "u", "v"]
        else:
            usual = ["x", "y", "z"]
        names.append(fresh(_USUAL_NAMES.get(class_of(value) or "", usual), {*taken, *names}))
    return tuple(map(Var, names))
