"""Folds a trace into the recursive program scheme that it unfolds from (Schmid §4).

    trace clear(x, s) =
      if cleartop(x) then s else puttable(topof(x),
      if cleartop(topof(x)) then s else puttable(topof(topof(x)),
      if cleartop(topof(topof(x))) then s else Ω))

1. Cut the trace into segments. Here each line is one.
2. Find the body that they share: `if cleartop(x) then s else puttable(topof(x), …)`.
3. Find the substitution that leads from each segment to the next: `x ↦ topof(x)`.
4. Extrapolate, by putting a recursive call with that substitution where the next segment was.

    def clear(x, s) = if cleartop(x) then s else puttable(topof(x), clear(topof(x), s))

The paper calls this generalisation-to-n, and a trace an initial program.

People make slips: mistakes in one segment. With enough parameters and helpers a scheme fits any
trace, slips included, so much of this file turns down schemes that would only hide one.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from refold.budget import Budget
from refold.synthesis.folding.differences import differences, is_one_slip
from refold.synthesis.folding.irregularity import (
    earlier_starts,
    has_room_for_a_slip,
    parameters_hide_irregularity,
    resets_a_parameter,
)
from refold.synthesis.folding.naming import definitions
from refold.synthesis.folding.recurrence import recurrence
from refold.synthesis.folding.repairs import SEGMENTS_KEPT, beginnings, repairs
from refold.synthesis.folding.segmentation import segmentations
from refold.synthesis.folding.widening import widened
from refold.terms.program import Definition, Trace
from refold.terms.spelling import Canon

Definitions = tuple[Definition, ...]
"""A recursive program scheme: the function that was asked for, and then its helpers."""

SIGHTINGS = 2
"""How often a substitution must be seen. Once is no evidence: some relates any two segments."""

SLIP_COST = 4
"""How many symbols more a scheme may have, before a slip is the simpler explanation."""

STEPS_FOR_REPAIRS = 40_000

_FURTHER_SEGMENTATIONS = 5
"""How many are tried for a smaller scheme, once one with helpers has been accepted."""


@dataclass(frozen=True)
class Standard:
    """The standard of evidence: how much a trace has to show to be folded."""

    sightings: int = SIGHTINGS
    """How often each substitution must be seen."""
    exact: bool = True
    """Whether each segment must show all its tests. Those built from examples do not."""
    segmentations: int = 120
    """How many ways to cut the trace into segments are tried."""


@dataclass(frozen=True)
class Folded:
    """A scheme, and how often the least attested of its substitutions was seen."""

    definitions: Definitions
    sightings: int

    @property
    def is_confirmed(self) -> bool:
        return self.sightings >= SIGHTINGS

    @property
    def is_regular(self) -> bool:
        """Whether it was seen often enough, and makes no allowance for an odd segment."""
        return (
            self.is_confirmed
            and not has_room_for_a_slip(self.definitions)
            and not resets_a_parameter(self.definitions)
        )


def size(scheme: Definitions) -> int:
    return sum(definition.size for definition in scheme)


def candidates(
    trace: Trace, standard: Standard, taken: Collection[str], budget: Budget
) -> Iterator[Folded | None]:
    """The scheme of each segmentation, the simplest first, or None for one that has no scheme.

    Helpers get no name that is `taken`.
    """
    canon = Canon()
    # Step 1: the segments.
    ways = islice(segmentations(trace.body, standard.exact, budget), standard.segmentations)
    for rank, segmentation in enumerate(ways):
        # Steps 2 and 3: the body, and the substitution.
        found = recurrence(trace.body, segmentation, standard.sightings, canon, budget)
        if found is None or parameters_hide_irregularity(found, trace, is_simplest=rank == 0):
            yield None
            continue
        # Step 4: the recursive definitions.
        scheme = definitions(found, trace, taken)
        yield Folded(widened(scheme, only_tested=standard.exact), found.sightings)


def simplest(trace: Trace, taken: Collection[str], budget: Budget) -> Folded | None:
    """The scheme of the simplest segmentation, if that has one."""
    return next(candidates(trace, Standard(segmentations=1), taken, budget), None)


def fold(
    trace: Trace,
    accept: Callable[[Definitions], Definitions | None],
    standard: Standard,
    taken: Collection[str],
    budget: Budget,
) -> tuple[Definitions, Definitions] | None:
    """The smallest scheme for the trace that `accept` takes, and what `accept` made of it.

    `accept` verifies a scheme. It returns it, perhaps restated, or None to turn it down.
    """
    best: tuple[Definitions, Definitions] | None = None
    tries_left = _FURTHER_SEGMENTATIONS
    for found in candidates(trace, standard, taken, budget):
        if best:
            if tries_left == 0:
                break
            tries_left -= 1
        if found is None or (best and size(found.definitions) >= size(best[0])):
            continue
        if any(start.skips_a_segment for start in earlier_starts(found.definitions)):
            break  # a slip is the simplest explanation, and larger schemes only hide it
        if accepted := accept(found.definitions):
            best = found.definitions, accepted
            if len(found.definitions) == 1:
                break
    # Where one sighting is enough, the trace was not typed but computed, and has no slips.
    if best and standard.sightings >= SIGHTINGS and _hides_a_slip(best[0], trace, taken, budget):
        return None
    return best


def _hides_a_slip(
    scheme: Definitions, trace: Trace, taken: Collection[str], budget: Budget
) -> bool:
    """Whether a much smaller scheme fits, but for one segment that is not the first."""
    if not has_room_for_a_slip(scheme):
        return False
    with budget.at_most(STEPS_FOR_REPAIRS):
        mended = (body for count in SEGMENTS_KEPT for body in repairs(trace.body, count, budget))
        for body in chain(beginnings(trace.body), mended):
            simpler = simplest(replace(trace, body=body), taken, budget)
            if simpler and size(simpler.definitions) + SLIP_COST < size(scheme):
                found = differences(trace, simpler.definitions, budget)
                if is_one_slip(found) and not found[0].is_in_first_segment:
                    return True
    return False
