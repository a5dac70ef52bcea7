"""Compares pairs of Python functions, and judges whether their common scheme is worth having."""

from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from refold.budget import Budget, Exhausted
from refold.jobs import Job, Result
from refold.refactoring.display import Display, display
from refold.refactoring.extraction import Extraction, Home, extraction
from refold.refactoring.holes import Kind
from refold.refactoring.pairing import paired
from refold.refactoring.parts import read
from refold.refactoring.plan import Plan, plan
from refold.refactoring.stretch import Unsafe
from refold.refactoring.surroundings import Function

_LEAST_SHARE = 0.6
_LEAST_SHARE_IF_SHORT, _SHORT = 0.5, 24
"""In a body of so few nodes, one pair of swapped arguments hides much that is common."""
_LEAST_GAIN = 14
_MOST_PARAMETERS = 4
_FEW_PARAMETERS = 2
_BURDENS = {Kind.FUNCTION: 1, Kind.FLAG: 4}
_STEPS_FOR_A_PAIR = 200_000


@dataclass(frozen=True)
class Pair:
    left: Function
    right: Function
    home: Home
    to_save: int = 1
    """The lines that an extraction must save to be worth a hint."""


@dataclass(frozen=True)
class Likeness:
    display: Display
    extraction: Extraction | str
    """Or else why there is none."""
    gain: float = 0
    is_worthwhile: bool = False


@dataclass(frozen=True)
class Likenesses(Result):
    found: tuple[Likeness | None, ...] = ()
    """For the pairs in order, as far as the budget went."""


# A file is compared again after each edit, and all but a few of its pairs are as they were.
_JUDGED: LRUCache[tuple[Pair, bool], Likeness | None] = LRUCache(4_096)


@dataclass(frozen=True)
class Likening(Job[Likenesses]):
    EMPTY = Likenesses()
    pairs: tuple[Pair, ...]
    weak: bool
    """Whether to keep the likenesses that are worth no hint."""

    @property
    def title(self) -> str:
        return "Comparing functions"

    def check(self, seconds: float) -> Likenesses:
        """It is asked for only where hints are wanted."""
        return replace(self, weak=False).run(Budget(seconds * len(self.pairs)))

    def _run(self, budget: Budget) -> Likenesses:
        found = []
        try:
            for pair in self.pairs:
                found.append(_judged(pair, self.weak, budget))
        except Exhausted as stop:
            return Likenesses(tuple(found), stop=stop.reason)
        return Likenesses(tuple(found))


def likeness(pair: Pair, budget: Budget) -> Likeness:
    """Of any two, however little they have in common."""
    pairing = paired(read(pair.left), read(pair.right), budget)
    assert pairing is not None
    try:
        chosen = plan(pairing, pair.home.callees, budget)
        return Likeness(display(pairing), extraction(chosen, pair.home), chosen.gain)
    except Unsafe as reason:
        return Likeness(display(pairing), str(reason))


def _judged(pair: Pair, weak: bool, budget: Budget) -> Likeness | None:
    if (pair, weak) not in _JUDGED:
        found = None
        with budget.at_most(_STEPS_FOR_A_PAIR), suppress(SyntaxError):  # out of its indentation
            found = _notable(pair, weak, budget)
        _JUDGED[pair, weak] = found
    return _JUDGED[pair, weak]


def _notable(pair: Pair, weak: bool, budget: Budget) -> Likeness | None:
    bodies = read(pair.left), read(pair.right)
    is_short = max(body.block.term.size for body in bodies) < _SHORT
    if not (
        pairing := paired(*bodies, budget, _LEAST_SHARE_IF_SHORT if is_short else _LEAST_SHARE)
    ):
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
    to_save = pair.to_save + (_burden(chosen) if written.code else 0) + len(written.global_names)
    is_worthwhile = is_promising and written.saved >= to_save
    if not is_worthwhile and not weak:
        return None
    return Likeness(display(pairing), written, chosen.gain, is_worthwhile)


def _burden(chosen: Plan) -> int:
    """The further lines that must be saved to make up for what is harder to read afterwards."""
    kinds = {hole.key: hole.kind for hole in chosen.holes}.values()
    is_partial = any(stretch.before or stretch.after for stretch in chosen.stretches)
    awkward = sum(_BURDENS.get(kind, 0) for kind in kinds)
    return awkward + 2 * is_partial + 2 * max(0, len(kinds) - _FEW_PARAMETERS)
