"""Compares pairs of Python functions, and judges whether their common scheme is worth having."""

from dataclasses import dataclass

from cachetools import LRUCache

from refold.analysis.python.alike_pairing import paired
from refold.analysis.runner import Job, Result
from refold.budget import Budget, Exhausted
from refold.languages.python.functions.display import Display, display
from refold.languages.python.functions.extraction import Extraction, Home, extraction
from refold.languages.python.functions.parts import read
from refold.languages.python.functions.plan import plan
from refold.languages.python.functions.stretch import Unsafe
from refold.languages.python.functions.surroundings import Function

_LEAST_SHARE = 0.6
_LEAST_COVERAGE = 0.45
_LEAST_GAIN = 14
_MOST_PARAMETERS = 4
_STEPS_FOR_A_NODE = 20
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
_JUDGED: LRUCache[Pair, Likeness | None] = LRUCache(4_096)


@dataclass(frozen=True)
class Likening(Job[Likenesses]):
    EMPTY = Likenesses()
    pairs: tuple[Pair, ...]

    @property
    def title(self) -> str:
        return "Comparing functions"

    def _run(self, budget: Budget) -> Likenesses:
        found = []
        try:
            for pair in self.pairs:
                found.append(_judged(pair, budget))
        except Exhausted as stop:
            return Likenesses(tuple(found), stop=stop.reason)
        return Likenesses(tuple(found))


def likeness(pair: Pair, budget: Budget, at_least: float = 0) -> Likeness | None:
    """None if less than that share of the two is common."""
    pairing = paired(read(pair.left), read(pair.right), budget, at_least)
    if pairing is None:
        return None
    budget.spend(_STEPS_FOR_A_NODE * pairing.bodies[0].block.term.size)
    shown = display(pairing)
    try:
        chosen = plan(pairing)
        written = extraction(chosen, pair.home)
    except Unsafe as reason:
        return Likeness(shown, str(reason))
    parameters = len({hole.key for hole in chosen.holes})
    if at_least and (parameters > _MOST_PARAMETERS or chosen.coverage < _LEAST_COVERAGE):
        return None
    is_worthwhile = chosen.coverage >= _LEAST_SHARE and chosen.gain >= _LEAST_GAIN
    return Likeness(shown, written, chosen.gain, is_worthwhile and written.saved >= pair.to_save)


def _judged(pair: Pair, budget: Budget) -> Likeness | None:
    if pair not in _JUDGED:
        found = None
        with budget.at_most(_STEPS_FOR_A_PAIR):
            found = likeness(pair, budget, _LEAST_SHARE)
        _JUDGED[pair] = found
    return _JUDGED[pair]
