"""Step 4: generalisation-to-n. Folds an initial program into the recursion that it is a part of.

    if clear(x, s) then s else put(top(x),
      if clear(top(x), s) then s else put(top(top(x)),
        if clear(top(top(x)), s) then s else Ω))

    f(x, s) = if clear(x, s) then s else put(top(x), f(top(x), s))

Each `if clear(…) then … else …` is a *segment*, and its base case returns the situation that it
starts from. The work is done by `synthesis/folding/`, as for any trace.

What a plan adds is nested calls. In Hanoi's `f(b, move(f(a, s)))`, the outer segment starts from a
situation that has the inner segment in it, so Ω is in an argument, where the folder looks for no
recursion. Such a segment is taken out and put beside its start, `in_turn(move(f(a, s)), f(b, s))`,
and the calls that the folder finds are nested again.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from refold.budget import Budget, Exhausted
from refold.evaluation.verification import failure
from refold.planning.vocabulary import IN_TURN
from refold.synthesis.folding.fold import Definitions, Standard, fold
from refold.terms.matching import match, substitute
from refold.terms.program import Definition, Program, Trace
from refold.terms.term import OMEGA, Op, Term, app
from refold.terms.walk import Recursion, each, put, rewrite, run

_STEPS = 60_000
_STANDARD = Standard(sightings=1, segmentations=20)
"""Seeing each substitution once will do, since a strategy is then tried on problems."""


class Generalised(NamedTuple):
    """The function that an initial program gives."""

    definition: Definition
    is_folded: bool
    """Whether a recursion was found. If not, the function does only what the plans showed."""


@lru_cache(maxsize=512)
def generalise(initial_program: Trace) -> Generalised:
    """The recursive function that unfolds to an initial program, or else a finite one."""
    name, parameters, body = initial_program.name, initial_program.parameters, initial_program.body
    if not body.partial:
        return Generalised(Definition.of(name, parameters, body), is_folded=False)
    unnested = Trace(name, parameters, run(_unnested(body, parameters[-1], initial_program)))
    budget = Budget(steps=_STEPS)  # its own, or the cache would change what the caller has left

    def accept(scheme: Definitions) -> Definitions | None:
        if len(scheme) == 1 and failure(unnested, Program(scheme), budget) is None:
            return scheme
        return None

    with suppress(Exhausted):
        if found := fold(unnested, accept, _STANDARD, (), budget):
            (definition,), _ = found
            body = rewrite(definition.equations[0].body, _nested)
            return Generalised(Definition.of(name, parameters, body), is_folded=True)
    # A nested segment repeats the actions that it starts from, so it can run only as a call.
    body = rewrite(unnested.body, lambda term: OMEGA if term.head == IN_TURN else term)
    return Generalised(Definition.of(name, parameters, body), is_folded=False)


def in_sequence(steps: Sequence[Term]) -> Term:
    """The steps, each from the situation that the one before it leaves: a(s), b(s) → b(a(s))."""
    result, *later = steps
    for step in later:
        result = put(step, _path_to_situation(step), result)
    return result


def _unnested(term: Term, start: Term, whole: Trace) -> Recursion[Term]:
    """The term with no Ω in the start of a segment. `start` is that of the segment it lies in."""
    if not term.partial or term is OMEGA:
        return term
    if _is_segment(term, whole):
        own_start = term.args[1]
        if own_start.partial:
            steps = own_start, substitute(term, {own_start: start})
            first, second = yield each(_unnested(step, start, whole) for step in steps)
            return app(IN_TURN, first, second)
        start = own_start
    args = yield each(_unnested(arg, start, whole) for arg in term.args)
    return term.with_args(args)


def _is_segment(term: Term, whole: Trace) -> bool:
    """Whether the term opens with the same test as the whole initial program, on other values."""
    return term.head is Op.IF and match([whole.body.args[0]], [term.args[0]]) is not None


def _nested(term: Term) -> Term:
    """`b(a(s))` for `in_turn(a(s), b(s))`. Any other term stays as it is."""
    return in_sequence(term.args) if term.head == IN_TURN else term


def _path_to_situation(step: Term) -> tuple[int, ...]:
    """The position of the situation that a step starts from: the last argument, all the way in."""
    path = []
    while step.args:
        path.append(len(step.args) - 1)
        step = step.args[-1]
    return tuple(path)
