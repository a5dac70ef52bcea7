r"""Sets of patterns, held as a few options for each place, and tried cheapest first.

The layout `[[\d+, \w+], [-], [\d+, \d{4}]]` holds four patterns, from `\d+-\d+` to `\w+-\d{4}`.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush, merge
from itertools import islice

from refold.primitives.backtracking import steps_to_match
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.patterns.parts import EMPTY, Pattern
from refold.terms.term import Lit
from refold.terms.values import Refused

Layout = Sequence[Sequence[Pattern]]
"""The options for each place, cheapest first."""

_MOST_FROM_A_LAYOUT = 24
_MOST_TRIES = 400
_STEPS_TO_COMPILE, _STEPS_FOR_A_PATTERN_CHARACTER = 10, 2
_CHARACTERS_FOR_A_STEP = 20
_FEW_PATHS = 10**6
_MOST_FITTING = 5
_RIVAL_MARGIN = 6
"""A pattern that costs so many bits more than one that fits is no rival of it."""


def cheapest_first(layout: Layout) -> Iterator[Pattern]:
    if not all(layout):
        return
    waiting = [(0.0, (0,) * len(layout), 0)]
    while waiting:
        excess, choices, first_free = heappop(waiting)
        yield sum((options[i] for options, i in zip(layout, choices, strict=True)), EMPTY)
        for place in range(first_free, len(layout)):  # so that no choices are reached twice
            options, i = layout[place], choices[place]
            if i + 1 < len(options):
                changed = (*choices[:place], i + 1, *choices[place + 1 :])
                heappush(waiting, (excess + options[i + 1].cost - options[i].cost, changed, place))


def fitting(
    goal: Goal,
    layouts: Iterable[Layout],
    texts: Sequence[str],
    piece_for: Callable[[re.Pattern[str], Piece], Piece | None],
    share: float = 1,
) -> Iterator[Piece]:
    """The pieces for the cheapest patterns that fit, within a share of the goal's effort.

    `piece_for` runs a pattern on the texts, and gives None if it does not fit. It is given the
    compiled pattern, and the piece for its text.
    """
    budget, found, limit = goal.budget, 0, float("inf")
    steps_left = share * goal.effort
    tried: set[str] = set()
    for rank, pattern in merge(*map(_ranked, layouts)):
        if rank > limit or found == _MOST_FITTING or steps_left < 0:
            return
        if len(tried) >= share * _MOST_TRIES:
            return
        if pattern.text in tried:
            continue
        tried.add(pattern.text)
        steps = _steps_to_try(pattern.text, texts)
        if steps is None:
            continue
        budget.spend(steps)
        steps_left -= steps
        if piece := piece_for(re.compile(pattern.text), piece_of(pattern)):
            found, limit = found + 1, min(limit, rank + _RIVAL_MARGIN)
            yield piece


def piece_of(pattern: Pattern) -> Piece:
    return Piece(Lit(pattern.text), round(pattern.cost))


def _ranked(layout: Layout) -> Iterator[tuple[float, Pattern]]:
    """Its patterns, with the excess over its cheapest counted twice, so each layout gets a turn."""
    least = sum(options[0].cost for options in layout if options)
    for pattern in islice(cheapest_first(layout), _MOST_FROM_A_LAYOUT):
        yield 2 * pattern.cost - least, pattern


def _steps_to_try(pattern: str, texts: Sequence[str]) -> int | None:
    """None if the pattern may backtrack for too long."""
    steps = _STEPS_TO_COMPILE + _STEPS_FOR_A_PATTERN_CHARACTER * len(pattern)
    steps += sum(map(len, texts)) // _CHARACTERS_FOR_A_STEP
    repeats = sum(map(pattern.count, "+*{"))
    at_risk = (text for text in texts if len(text) ** repeats > _FEW_PATHS)
    try:
        return steps + sum(steps_to_match(pattern, text) for text in at_risk)
    except Refused:
        return None
