"""Runs a trace beside its definition on small inputs, for what their terms alone cannot tell.

A trace can agree with a definition in other words: `x` for `x * 1`, or `len(xs) == 0` for `[]`.
And an unfolding hides that arguments are evaluated before a call, where one may fail.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from refold.budget import Budget
from refold.evaluation.evaluator import value_within
from refold.terms.matching import substitute
from refold.terms.program import Constructor, Program, Trace
from refold.terms.term import App, Lit, Op, Path, Term
from refold.terms.values import Symbolic, equal, make_list, truth

_LARGEST = 6
_MAX_TYPINGS = 27
_MAX_TRACE = 2_000
_RUNS = 3 * _LARGEST
_STEPS = 5_000


@dataclass(frozen=True)
class Probes:
    """Inputs of one type for each parameter, on which the trace has a value."""

    agreeing: list[dict[Term, Term]]
    differing: list[dict[Term, Term]]

    def __len__(self) -> int:
        return len(self.agreeing) + len(self.differing)


def probe(trace: Trace, program: Program, budget: Budget) -> list[Probes]:
    """The probes of those typings that give the trace most values, since it declares no types."""
    if trace.body.size > _MAX_TRACE:
        return []
    found = []
    samples = list(_values_by_type(program))
    for typing in islice(product(samples, repeat=len(trace.parameters)), _MAX_TYPINGS):
        probes = Probes([], [])
        for run in range(_RUNS):  # each parameter takes each value, beside varying others
            values = (
                own[(run + i * (1 + run // _LARGEST)) % len(own)] for i, own in enumerate(typing)
            )
            bound = dict(zip(trace.parameters, values, strict=True))
            if (expected := _value(trace.body, bound, program, budget)) is not None:
                agrees = _same(expected, _value(trace.call, bound, program, budget))
                (probes.agreeing if agrees else probes.differing).append(bound)
        found.append(probes)
    most = max(map(len, found), default=0)
    return [probes for probes in found if len(probes) == most > 0]


def confirms(probes: Probes, trace: Trace, path: Path, program: Program, budget: Budget) -> bool:
    """Whether some inputs take the branches to this part of the trace, and all of them agree."""

    def takes(bound: dict[Term, Term]) -> bool:
        term = trace.body
        for step in path:
            if term.head is Op.IF and step:
                condition = _value(term.args[0], bound, program, budget)
                if condition is None or truth(condition) != (step == 1):
                    return False
            term = term.args[step]
        return True

    return any(map(takes, probes.agreeing)) and not any(map(takes, probes.differing))


def _value(term: Term, bound: dict[Term, Term], program: Program, budget: Budget) -> Term | None:
    budget.spend(term.size // 4)
    return value_within(_STEPS, substitute(term, bound), program, budget)


def _same(expected: Term, actual: Term | None) -> bool:
    try:
        return actual is not None and equal(expected, actual)
    except Symbolic:
        return False


def _values_by_type(program: Program) -> Iterator[list[Term]]:
    """Values of each type, from the smallest up."""
    primes: list[Term] = [Lit(n) for n in (3, 11, 7, 2, 17, 5)]
    yield [Lit(n) for n in range(_LARGEST)]
    yield [make_list(primes[:length]) for length in range(_LARGEST)]
    for type_ in dict.fromkeys(constructor.type for constructor in program.constructors):
        own = [c for c in program.constructors if c.type is type_]
        values: list[Term] = []
        for size in range(3):
            values += [v for c in own if (v := _built(c, values[-2:], primes[size]))]
        if values:
            yield list(dict.fromkeys(values))


def _built(constructor: Constructor, smaller: list[Term], item: Term) -> Term | None:
    """A value of this constructor, from smaller ones of its type and an item for the rest."""
    if constructor.type in constructor.fields and not smaller:
        return None
    fields = enumerate(constructor.fields)
    return App(
        constructor.name,
        tuple(smaller[-1 - i % len(smaller)] if f is constructor.type else item for i, f in fields),
    )
