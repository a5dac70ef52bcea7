"""Step 4: generalisation-to-n. A function of a strategy calls itself only if the folder says so."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, reduce

from refold.budget import Budget, Exhausted
from refold.evaluation.verification import failure
from refold.planning.vocabulary import IN_TURN
from refold.synthesis.folding.fold import Definitions, Standard, fold
from refold.terms.matching import substitute
from refold.terms.program import Definition, Program, Trace
from refold.terms.term import OMEGA, Op, Term, app
from refold.terms.walk import put, rewrite

_STEPS = 60_000
_ROUNDS = 1
_STANDARD = Standard(sightings=1, segmentations=20)
"""One sighting will do, since a strategy is then tried on problems."""


@lru_cache(maxsize=512)
def limit(trace: Trace) -> Definition:
    """The recursion of which an initial program is a part. With none, it stays finite."""
    budget, body = Budget(steps=_STEPS), trace.body

    def accept(scheme: Definitions) -> Definitions | None:
        return None if scheme[1:] or failure(trace, Program(scheme), budget) else scheme

    with suppress(Exhausted):
        if body.partial and (found := fold(trace, accept, _STANDARD, (), budget)):
            body = found[0][0].equations[0].body
    return Definition.of(trace.name, trace.parameters, rewrite(body, _threaded))


def rounds(parameters: Sequence[Term], done: Term, step: Sequence[Term]) -> Term:
    """The initial program that uses up a set or a list. `step` has the parameters' next values."""

    def starting_from(values: Sequence[Term], left: int) -> Term:
        now = dict(zip(parameters, values, strict=True))
        rest = starting_from([substitute(term, now) for term in step], left - 1) if left else OMEGA
        return app(Op.IF, substitute(done, now), values[-1], rest)

    return starting_from(parameters, _ROUNDS)


def in_sequence(steps: Sequence[Term]) -> Term:
    """The steps, each from the situation that the one before it leaves."""
    return reduce(lambda before, step: put(step, _to_situation(step), before), steps)


def _to_situation(step: Term) -> tuple[int, ...]:
    path = []
    while step.args:
        path.append(len(step.args) - 1)
        step = step.args[-1]
    return tuple(path)


def _threaded(term: Term) -> Term:
    """The folder finds no call inside another's argument, so such steps were side by side."""
    return in_sequence(term.args) if term.head == IN_TURN else term
