"""Generalisation-to-n: see an initial program as part of a Kleene sequence, and take its limit."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from refold.budget import Budget
from refold.synthesis.folding.differences import differences, is_one_slip
from refold.synthesis.folding.naming import definitions
from refold.synthesis.folding.recurrence import Recurrence, recurrence
from refold.synthesis.folding.repairs import SEGMENTS_KEPT, beginnings, repairs
from refold.synthesis.folding.segmentation import segmentations
from refold.synthesis.folding.widening import widened
from refold.terms.generalisation import known
from refold.terms.matching import match, rename, substitute
from refold.terms.program import Definition, Trace
from refold.terms.spelling import Canon
from refold.terms.term import WILDCARD, App, Lit, Op, Term, same_symbol, subterms
from refold.terms.walk import variables

Definitions = tuple[Definition, ...]
"""A recursive program scheme: the function that was asked for, and then its helpers."""

SIGHTINGS = 2
"""Seen once, any two segments are related by some substitution. Seen twice, it is a pattern."""

SLIP_COST = 4
"""How many symbols more a scheme may have, before a slip is the simpler explanation."""

STEPS_FOR_REPAIRS = 40_000

_RIVALS = 6


@dataclass(frozen=True)
class Standard:
    """How much an initial program has to show."""

    sightings: int = SIGHTINGS
    exact: bool = True
    segmentations: int = 120
    """How many are tried."""


@dataclass(frozen=True)
class Folded:
    definitions: Definitions
    sightings: int

    @property
    def is_confirmed(self) -> bool:
        return self.sightings >= SIGHTINGS

    @property
    def is_plain(self) -> bool:
        """Whether it was seen often enough, and makes no allowance for an odd segment."""
        if not self.is_confirmed or _has_room_for_a_slip(self.definitions):
            return False
        # A parameter that turns into a constant allows for an odd first segment.
        return not any(new.ground for helper in self.definitions[1:] for _, new in _steps(helper))


def size(scheme: Definitions) -> int:
    return sum(definition.size for definition in scheme)


def fold(
    trace: Trace,
    accept: Callable[[Definitions], Definitions | None],
    standard: Standard,
    taken: Collection[str],
    budget: Budget,
) -> tuple[Definitions, Definitions] | None:
    """The smallest scheme for the trace that `accept` takes, and what `accept` made of it."""
    best = None
    rivals = _RIVALS
    for found in candidates(trace, standard, taken, budget):
        if best and not (rivals := rivals - 1):
            break
        if found is None or (best and size(found.definitions) >= size(best[0])):
            continue
        if any(skipped for _, skipped in rerooted(found.definitions)):
            break  # a slip is the simplest explanation, and larger schemes only hide it
        if accepted := accept(found.definitions):
            best = found.definitions, accepted
            if len(found.definitions) == 1:
                break
    # Where one sighting is enough, the trace was not typed but computed, and has no slips.
    if best and standard.sightings >= SIGHTINGS and _hides_a_slip(best[0], trace, taken, budget):
        return None
    return best


def candidates(
    trace: Trace, standard: Standard, taken: Collection[str], budget: Budget
) -> Iterator[Folded | None]:
    """For each segmentation in turn, its scheme if it has one."""
    canon = Canon()
    ways = islice(segmentations(trace.body, standard.exact, budget), standard.segmentations)
    for rank, segmentation in enumerate(ways):
        found = recurrence(trace.body, segmentation, standard.sightings, canon, budget)
        if found is None or _delays(found, trace, is_simplest=rank == 0):
            yield None
        else:
            scheme = widened(definitions(found, trace, taken), only_tested=standard.exact)
            yield Folded(scheme, found.sightings)


def _hides_a_slip(
    scheme: Definitions, trace: Trace, taken: Collection[str], budget: Budget
) -> bool:
    """Whether a much smaller scheme fits, but for one segment that is not the first."""
    if not _has_room_for_a_slip(scheme):
        return False
    with budget.at_most(STEPS_FOR_REPAIRS):
        mended = (body for count in SEGMENTS_KEPT for body in repairs(trace.body, count, budget))
        for body in chain(beginnings(trace.body), mended):
            simpler = simplest(replace(trace, body=body), taken, budget)
            if simpler and size(simpler.definitions) + SLIP_COST < size(scheme):
                found = differences(trace, simpler.definitions, budget)
                if is_one_slip(found) and found[0].segment:
                    return True
    return False


def _has_room_for_a_slip(scheme: Definitions) -> bool:
    """Whether it has a form that can take in an odd segment after a regular one.

    That is an initial part of two segments, or a parameter that is split in two: both start out
    the same, and then values move between parameters.
    """
    main, *helpers = scheme
    body = main.equations[0].body
    for helper in helpers:
        (loop,) = helper.equations
        starts = [node for node in subterms(body) if node.head == helper.name]
        is_split = any(len(set(start.args)) < len(start.args) for start in starts)
        if is_split and any(old not in variables(new) for old, new in _steps(helper)):
            return True
        if starts and main.name not in main.mentions:
            if _tests(loop.body, helper.name):
                if sum(node.head is Op.IF for node in subterms(body)) > 1:
                    return True
            elif same_symbol(body, loop.body):
                return True
    return False


def _steps(helper: Definition) -> Iterator[tuple[Term, Term]]:
    """Each parameter, with what each recursive call passes for it."""
    (loop,) = helper.equations
    for node in subterms(loop.body):
        if node.head == helper.name:
            yield from zip(loop.patterns, node.args, strict=True)


def simplest(trace: Trace, taken: Collection[str], budget: Budget) -> Folded | None:
    """The scheme of the simplest segmentation, if that has one."""
    return next(candidates(trace, Standard(segmentations=1), taken, budget), None)


def _delays(found: Recurrence, trace: Trace, is_simplest: bool) -> bool:
    """Whether parameters only hold back odd values, which would explain any irregularity.

    A parameter is genuine if the trace has it. Otherwise a hidden one has to be computed from its
    own earlier values. One that the body uses may instead remember a value for a round, but only
    in the simplest segmentation.
    """
    transient = found.transient()
    for function in found.functions:
        starts = {parameter: known(values)[0] for parameter, values in function.values.items()}
        used = variables(*function.parts.values())
        loops = [call.arguments for call in function.calls.values() if call.callee is function]
        for parameter, start in starts.items():
            if start in trace.parameters and list(starts.values()).count(start) == 1:
                continue
            if (function, parameter) in transient and not (is_simplest and parameter in used):
                return True
            sources = [arguments[parameter] for arguments in loops]
            is_copied = all(source in starts and source is not parameter for source in sources)
            if parameter not in used and ((sources and is_copied) or _occurs_once(start, trace)):
                return True
    return False


def _occurs_once(value: Term, trace: Trace) -> bool:
    """A value that a recursion starts from turns up again in its results. A slip does not."""
    users = [node for node in subterms(trace.body) if value in node.args]
    return (
        not isinstance(value, Lit) and value.ground and len(users) == 1 and users[0].head is Op.IF
    )


def rerooted(scheme: Definitions) -> Iterator[tuple[Definitions, bool]]:
    """The scheme with a loop started earlier, where the initial part has a segment of that loop.

    The flag tells that another segment lies between that one and the loop's real start. Then the
    initial part is no preparation, but a regular run with a fault in it.
    """
    main, *helpers = scheme
    if main.name in main.mentions:
        return
    (whole,) = main.equations
    conditionals = [node for node in subterms(whole.body) if node.head is Op.IF]
    for helper in helpers:
        (loop,) = helper.equations
        calls = [node for node in subterms(loop.body) if node.head == helper.name]
        segment = substitute(loop.body, dict.fromkeys(calls, WILDCARD))
        for node in reversed(conditionals):
            bound = match([segment], [node])
            if bound is not None and all(parameter in bound for parameter in loop.patterns):
                call = App(helper.name, tuple(bound[parameter] for parameter in loop.patterns))
                earlier = replace(whole, body=substitute(whole.body, {node: call}))
                skipped = _tests(node, helper.name) > _tests(loop.body, helper.name)
                yield _unwrapped((Definition(main.name, (earlier,)), *helpers)), skipped
                break


def _unwrapped(scheme: Definitions) -> Definitions:
    """Without a main program that only hands its parameters to the one helper."""
    match scheme:
        case Definition(name, (whole,)), Definition(helper, (loop,)):
            if whole.body is App(helper, whole.patterns):
                return (Definition.of(name, loop.patterns, rename(loop.body, {helper: name})),)
    return scheme


def _tests(term: Term, name: str) -> int:
    """The number of conditionals on the way to calls of a function."""
    leading: set[Term] = set()
    for node in subterms(term):
        if node.head == name or leading.intersection(node.args):
            leading.add(node)
    return sum(node.head is Op.IF for node in leading)
