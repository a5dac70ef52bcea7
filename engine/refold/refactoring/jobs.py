"""Compares pairs of Python functions, and judges whether their common scheme is worth having."""

from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from refold.budget import Budget, Exhausted
from refold.jobs import Job, Result
from refold.refactoring.choice.holes import Passing
from refold.refactoring.choice.plan import Plan, plan
from refold.refactoring.comparison.display import Display, display
from refold.refactoring.comparison.pairing import paired
from refold.refactoring.comparison.parts import read
from refold.refactoring.unsafe import Unsafe
from refold.refactoring.workspace.surroundings import Function
from refold.refactoring.writing.extraction import Extraction, extraction
from refold.refactoring.writing.home import Home

_LEAST_SHARE = 0.6
_LEAST_SHARE_IF_SHORT, _SHORT = 0.5, 24
"""In a body of so few nodes, one pair of swapped arguments hides much that is common."""
_LEAST_GAIN = 14
_MOST_PARAMETERS = 4
_FEW_PARAMETERS = 2
_PENALTIES = {Passing.FUNCTION: 1, Passing.FLAG: 4}
_PENALTY_OF_A_PARAMETER = _PENALTY_IF_PARTIAL = 2
_STEPS_FOR_A_PAIR = 200_000


@dataclass(frozen=True)
class Pair:
    """Two functions to compare, and the place where their common function would go."""

    left: Function
    right: Function
    home: Home
    to_save: int = 1
    """The lines that an extraction must save to be worth a hint."""


@dataclass(frozen=True)
class Likeness:
    """What two functions have in common, and how to extract it."""

    display: Display
    extraction: Extraction | str
    """The extraction, or else the reason why there is none."""
    gain: float = 0
    is_worthwhile: bool = False


@dataclass(frozen=True)
class ComparedFunctions(Result):
    found: tuple[Likeness | None, ...] = ()
    """One for each pair in order, as far as the budget went."""


# A file is compared again after each edit, and all but a few of its pairs are as they were.
_JUDGED: LRUCache[tuple[Pair, bool], Likeness | None] = LRUCache(4_096)


@dataclass(frozen=True)
class ComparingFunctions(Job[ComparedFunctions]):
    """The job that compares pairs of functions."""

    EMPTY = ComparedFunctions()
    pairs: tuple[Pair, ...]
    weak: bool
    """Whether to keep the likenesses that are worth no hint."""

    @property
    def title(self) -> str:
        return "Comparing functions"

    def check(self, seconds: float) -> ComparedFunctions:
        """The likenesses that are worth a hint. This is asked for only where hints are wanted."""
        return replace(self, weak=False).run(Budget(seconds * len(self.pairs)))

    def _run(self, budget: Budget) -> ComparedFunctions:
        found = []
        try:
            for pair in self.pairs:
                found.append(_judged(pair, self.weak, budget))
        except Exhausted as stop:
            return ComparedFunctions(tuple(found), stop=stop.reason)
        return ComparedFunctions(tuple(found))


def likeness(pair: Pair, budget: Budget) -> Likeness:
    """The likeness of any two functions, however little they have in common."""
    pairing = paired(read(pair.left), read(pair.right), budget)
    assert pairing is not None
    try:
        chosen = plan(pairing, pair.home.callees, budget)
        return Likeness(display(pairing), extraction(chosen, pair.home), chosen.gain)
    except Unsafe as reason:
        return Likeness(display(pairing), str(reason))


def _judged(pair: Pair, weak: bool, budget: Budget) -> Likeness | None:
    """A pair's notable likeness, from the cache or within a fixed number of steps."""
    if (pair, weak) not in _JUDGED:
        found = None
        with budget.at_most(_STEPS_FOR_A_PAIR), suppress(SyntaxError):  # out of its indentation
            found = _notable(pair, weak, budget)
        _JUDGED[pair, weak] = found
    return _JUDGED[pair, weak]


def _notable(pair: Pair, weak: bool, budget: Budget) -> Likeness | None:
    """A pair's likeness if it is worth a hint, or if it is a weak one and those are wanted."""
    bodies = read(pair.left), read(pair.right)
    is_short = max(body.block.term.size for body in bodies) < _SHORT
    pairing = paired(*bodies, budget, _LEAST_SHARE_IF_SHORT if is_short else _LEAST_SHARE)
    if pairing is None:
        return None
    try:
        chosen = plan(pairing, pair.home.callees, budget)
        if chosen.parameters > _MOST_PARAMETERS or not chosen.covers_enough:
            return None
        is_promising = chosen.coverage >= _LEAST_SHARE and chosen.gain >= _LEAST_GAIN
        if not is_promising and not weak:
            return None
        written = extraction(chosen, pair.home)
    except Unsafe as reason:
        return Likeness(display(pairing), str(reason)) if weak else None
    to_save = pair.to_save + len(written.global_names)
    if written.code:
        to_save += _penalty(chosen)
    is_worthwhile = is_promising and written.saved + written.lines_for_types >= to_save
    if not is_worthwhile and not weak:
        return None
    return Likeness(display(pairing), written, chosen.gain, is_worthwhile)


def _penalty(chosen: Plan) -> int:
    """The further lines that must be saved to make up for what is harder to read afterwards."""
    parameters = {hole.key: hole.passing for hole in chosen.holes}.values()
    lines = sum(_PENALTIES.get(passing, 0) for passing in parameters)
    lines += _PENALTY_OF_A_PARAMETER * max(0, len(parameters) - _FEW_PARAMETERS)
    if any(region.before or region.after for region in chosen.regions):
        lines += _PENALTY_IF_PARTIAL
    return lines
