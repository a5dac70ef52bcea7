"""Sketches a definition from evidence that is too little to fold, and completes it by analogy.

A sketch is a guess: its substitution was seen once, or not at all. In the second case it is *open*,
and has Ω for the arguments of its calls. An analogous definition supplies them:

    sketch       def up(x) = if top(above(x)) then x else up(Ω)
    source       def down(x) = if top(below(x)) then x else down(below(x))
    completion   def up(x) = if top(above(x)) then x else up(above(x))
"""

from collections.abc import Collection, Iterator
from itertools import islice, permutations

from refold.budget import Budget
from refold.evaluation.cases import as_conditional
from refold.synthesis.analogy.anti_unification import AntiInstance, second_order
from refold.synthesis.analogy.forms import RIGID, SELF, conditions
from refold.synthesis.analogy.second_order import apply, projections
from refold.synthesis.folding.fold import Standard, candidates
from refold.synthesis.folding.readings import readings
from refold.terms.matching import match, substitute
from refold.terms.program import Definition, Program, Trace
from refold.terms.term import OMEGA, App, Lit, Path, Term, Var, subterms
from refold.terms.walk import path_to, put, rewrite

_GUESSES = 4
_MAX_CALLS = 3
_MAX_PARAMETERS = 4


def trace_sketches(trace: Trace, taken: Collection[str], budget: Budget) -> Iterator[Definition]:
    """The schemes without helpers that a trace folds into, if one sighting is enough."""
    for reading in readings(trace):
        for guess in islice(candidates(reading, Standard(sightings=1), taken, budget), _GUESSES):
            if guess and len(guess.definitions) == 1:
                yield guess.definitions[0]


def first_segment(trace: Trace) -> Definition | None:
    """The whole trace as one segment, whose recursive calls have Ω for their arguments."""
    call = App(trace.name, (OMEGA,) * len(trace.parameters))
    if not trace.body.partial or trace.body is OMEGA or not trace.parameters:
        return None
    return Definition.of(trace.name, trace.parameters, substitute(trace.body, {OMEGA: call}))


def is_open(sketch: Definition) -> bool:
    """Whether the arguments of a recursive call are still unknown."""
    return any(
        node.head == sketch.name and node.partial
        for e in sketch.equations
        for node in subterms(e.body)
    )


def completions(
    sketch: Definition, source: Definition, program: Program, budget: Budget
) -> Iterator[Definition]:
    """The sketch with the source's substitutions, carried over by the anti-instance of the two."""
    if source.arity != sketch.arity or source.arity > _MAX_PARAMETERS:
        return
    (target,) = sketch.equations
    known = as_conditional(source, program, budget)
    right, places = _without_calls(target.body, sketch.name)
    for order in permutations(range(source.arity)):
        renaming = {p: target.patterns[i] for p, i in zip(known.patterns, order, strict=True)}
        left, calls = _without_calls(substitute(known.body, renaming), source.name)
        if len(calls) != len(places) or not 0 < len(calls) <= _MAX_CALLS:
            return
        for mapping in second_order(left, right, budget, RIGID)[:1]:
            body = target.body
            for (path, _), (_, call) in zip(places, calls, strict=True):
                args = [
                    _image(call.args[order.index(i)], left, right, mapping)
                    for i in range(source.arity)
                ]
                body = put(body, path, App(sketch.name, tuple(args)))
            if not body.partial:
                yield Definition.of(sketch.name, target.patterns, body)


def _without_calls(body: Term, name: str) -> tuple[Term, list[tuple[Path, Term]]]:
    """The body with a bare `SELF` for each call of a function, and those calls with their paths."""
    calls = []
    while call := next((node for node in subterms(body) if node.head == name), None):
        calls.append((path_to(body, call), call))
        body = put(body, calls[-1][0], App(SELF))
    return body, sorted(calls, key=lambda call: call[0])


def _carried(term: Term, mapping: AntiInstance) -> Term:
    """A term of the source, with each part that the anti-instance binds changed to the target's."""

    def rule(node: Term) -> Term:
        for binding in mapping.bindings:
            source, target = binding.sides
            holes = projections(binding.arity)
            if not binding.arity and node is source and not isinstance(node, Lit):
                return target
            if binding.arity and source.args:
                bound = match([source], [node])
                if bound:
                    return apply(target, [bound[hole] for hole in holes])
        return node

    return rewrite(term, rule)


def _image(argument: Term, source: Term, target: Term, mapping: AntiInstance) -> Term:
    """What plays the argument's role in the target. Ω if nothing shows that."""
    if isinstance(argument, Var):
        return argument
    if argument in subterms(source):
        image = _carried(argument, mapping)
        if image in subterms(target):
            return image
    # Two recursions that end on the same tests are taken to make the same step.
    return argument if conditions(source) == conditions(target) else OMEGA
