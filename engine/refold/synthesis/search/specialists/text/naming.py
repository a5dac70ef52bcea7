"""Names a piece of text by a chain of cuts, such as `s.split(",")[1].strip()`.

To name ("b", "e") in ("a, b, c", "d, e"), the search starts from `s`. It takes the cheapest chain
so far, and tries each cut that keeps the wanted piece in every row. `s.split(",")[1]` leaves
(" b", " e"), and `strip()` then gives the piece. Of the chains that leave the same texts, only the
cheapest goes on. The others are kept as rivals. Last, a regular expression is tried on each chain.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from operator import contains

from refold.budget import Budget
from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.contexts import patterns
from refold.synthesis.search.specialists.text.cuts import Cut
from refold.synthesis.search.specialists.text.delimiters import delimiters
from refold.synthesis.search.specialists.text.narrowing import narrowing
from refold.synthesis.search.specialists.text.pieces import RIVAL_MARGIN, cheapest
from refold.synthesis.search.specialists.text.places import Texts, folded, has, places
from refold.synthesis.search.specialists.text.rows import Rows
from refold.synthesis.search.specialists.text.shapes import Pattern

_CHEAPEST_CUT, _CHEAPEST_AT_BOTH_ENDS, _CHEAPEST_PATTERN = 7, 9, 10
_DEAREST_CHAIN = 48
_DEAREST_FOR_ONE_ROW = 26
_UNEARNED, _BITS_FOR_A_ROW, _BITS_FOR_A_CHARACTER = 16, 3, 3
"""A chain may cost only so much more than the bits that the wanted texts tell."""

_EFFORT_FOR_A_CHAIN = 800
_FEWEST_CHAINS, _MOST_CHAINS = 3, 150
_PATTERNS_FOR_A_CHAIN = 8
_SHARE_FOR_PATTERNS = 3
_STEPS_TO_COMPILE = 25


def names(rows: Rows, wanted: Texts, limit: int, is_thorough: bool = True) -> list[Piece]:
    """The cheapest chain that gives the wanted texts, and its rivals, if they cost no more.

    Unless the search is thorough, it follows only a few chains, and makes up no pattern.
    """
    if not any(wanted):
        return []
    told = sum(_BITS_FOR_A_ROW + _BITS_FOR_A_CHARACTER * len(text) for text in wanted if text)
    if len(list(filter(None, wanted))) == 1:
        limit = min(limit, _DEAREST_FOR_ONE_ROW)
    search = _Search(wanted, min(limit, _UNEARNED + told, _DEAREST_CHAIN), rows.budget)
    breadth = min(rows.goal.effort // _EFFORT_FOR_A_CHAIN + _FEWEST_CHAINS, _MOST_CHAINS)
    holding = [text for text in rows.texts if all(map(has, text.values, wanted))]
    for operand in holding:
        if operand.cost <= holding[0].cost + RIVAL_MARGIN:
            search.start_from(operand)
    search.follow_cuts(breadth if is_thorough else _FEWEST_CHAINS)
    if is_thorough:
        with rows.budget.at_most(rows.goal.effort // _SHARE_FOR_PATTERNS):
            search.try_patterns(_PATTERNS_FOR_A_CHAIN * breadth)
    return cheapest(piece for chain in search.found for piece in search.variants(chain))


@dataclass(frozen=True)
class _Chain:
    values: Texts
    cost: int
    operand: Piece
    cuts: tuple[Cut, ...] = ()

    def then(self, cut: Cut, values: Texts) -> "_Chain":
        return _Chain(values, self.cost + cut.cost, self.operand, (*self.cuts, cut))


class _Search:
    def __init__(self, wanted: Texts, limit: int, budget: Budget) -> None:
        """The limit on a chain's cost falls as chains are found."""
        self.wanted, self.limit, self.budget = wanted, limit, budget
        self.found: list[_Chain] = []
        self._folded = tuple(map(folded, self.wanted))
        self._lead = self.wanted.index(max(self.wanted, key=len))
        self._queue: list[tuple[int, int, _Chain]] = []
        self._order = count()
        self._reaching: dict[Texts, list[_Chain]] = {}
        self._delimiters: dict[Piece, list[str]] = {}
        self._followed: dict[Texts, _Chain] = {}

    def start_from(self, operand: Piece) -> None:
        self.budget.spend(len(self.wanted))
        self._reach(_Chain(operand.values, operand.cost, operand))

    def follow_cuts(self, most_chains: int) -> None:
        while self._queue and len(self._followed) < most_chains:
            estimate, _, chain = heappop(self._queue)
            if estimate > self.limit:
                return
            if chain.values not in self._followed:
                self._followed[chain.values] = chain
                self._follow(chain)

    def try_patterns(self, most_patterns: int) -> None:
        """Each as the last cut of the chains that have been followed."""
        chains = sorted(self._followed.values(), key=lambda chain: chain.cost)
        for operand in self._delimiters:
            if operand.cost + _CHEAPEST_PATTERN > self.limit:
                continue
            own = [chain for chain in chains if chain.operand is operand]
            proposed = patterns(places(operand.values, self.wanted))
            self.budget.spend(80 + len(proposed) // 2)
            for pattern in proposed[:most_patterns]:
                self._try_pattern(pattern, own)

    def variants(self, chain: _Chain) -> Iterator[Piece]:
        """The chain, and each that reaches one of its texts in another way."""
        yield _piece(chain)
        values = chain.operand.values
        for done, cut in enumerate(chain.cuts[:-1], start=1):
            values = tuple(map(cut.function, values))
            own = chain.operand.cost + sum(cut.cost for cut in chain.cuts[:done])
            for other in self._reaching.get(values, []):
                cost = chain.cost - own + other.cost
                if cost <= self.limit and other.cuts != chain.cuts[:done]:
                    rest = chain.cuts[done:]
                    yield _piece(_Chain(chain.values, cost, other.operand, other.cuts + rest))

    def _follow(self, chain: _Chain) -> None:
        operand = chain.operand
        if operand not in self._delimiters:
            found = places(operand.values, self.wanted)
            self._delimiters[operand] = delimiters(operand.values, found)
            self.budget.spend(20 * len(self.wanted))
        proposed = list(narrowing(chain.values, self.wanted, self._lead, self._delimiters[operand]))
        self.budget.spend(30 + len(proposed) * (2 + len(self.wanted)) // 4)
        for cut in proposed:
            if chain.cost + cut.cost <= self.limit:
                self._try(chain, cut)

    def _try(self, chain: _Chain, cut: Cut) -> None:
        try:
            values = tuple(map(cut.function, chain.values))
        except IndexError:
            return
        if values != chain.values:
            self._reach(chain.then(cut, values))

    def _reach(self, chain: _Chain) -> None:
        values = tuple(map(folded, chain.values))
        if values == self._folded:
            self._finish(chain)
        elif all(map(contains, values, self._folded)):
            others = self._reaching.setdefault(chain.values, [])
            if all(chain.cost < other.cost for other in others):
                estimate = chain.cost + self._still_to_pay(values)
                heappush(self._queue, (estimate, next(self._order), chain))
            others.append(chain)

    def _still_to_pay(self, values: Texts) -> int:
        if tuple(map(str.strip, values)) == self._folded:
            return cuts.STRIP.cost
        if all(map(str.startswith, values, self._folded)):
            return _CHEAPEST_CUT
        if all(map(str.endswith, values, self._folded)):
            return _CHEAPEST_CUT
        return _CHEAPEST_AT_BOTH_ENDS

    def _finish(self, chain: _Chain) -> None:
        """Keeps a chain that gives the wanted texts, after a change of case if they need one."""
        finished = [chain]
        if chain.values != self.wanted:
            finished = [
                chain.then(change, self.wanted)
                for change in cuts.CHANGES_OF_CASE
                if tuple(map(change.function, chain.values)) == self.wanted
            ]
        for one in finished:
            if one.cost <= self.limit:
                self.found.append(one)
                self.limit = min(self.limit, one.cost + RIVAL_MARGIN)

    def _try_pattern(self, pattern: Pattern, chains: Sequence[_Chain]) -> None:
        room = self.limit - cuts.MATCH - pattern.cost
        affordable = [chain for chain in chains if chain.cost < room]
        if not affordable:
            return
        self.budget.spend(_STEPS_TO_COMPILE + len(affordable))
        find_all = re.compile(pattern.text).findall
        for chain in affordable:
            matches = [folded(match) for match in find_all(chain.values[self._lead])]
            for cut in _choices(pattern, matches, self._folded[self._lead], all(self.wanted)):
                self._try_last(chain, cut)

    def _try_last(self, chain: _Chain, cut: Cut) -> None:
        try:
            values = tuple(map(cut.function, chain.values))
        except IndexError:
            return
        if tuple(map(folded, values)) == self._folded:
            self._finish(chain.then(cut, values))
        elif tuple(folded(value.strip()) for value in values) == self._folded:
            self._finish(chain.then(cut, values).then(cuts.STRIP, tuple(map(str.strip, values))))


def _choices(pattern: Pattern, matches: list[str], wanted: str, is_total: bool) -> Iterator[Cut]:
    """The cuts that choose the wanted match. `is_total` says that every row wants one."""
    for index, match in enumerate(matches):
        if wanted not in (match, match.strip()):
            continue
        if is_total:
            yield cuts.match(pattern.text, pattern.cost, index)
            yield cuts.match(pattern.text, pattern.cost, index - len(matches))
        elif index == 0:
            yield cuts.match_or_nothing(pattern.text, pattern.cost)


def _piece(chain: _Chain) -> Piece:
    piece = chain.operand
    for cut in chain.cuts:
        piece = cut.of(piece, chain.values)
    return Piece(piece.term, chain.cost, chain.values)
