r"""Enumerates the short patterns that are found in some texts, and not in others.

A pattern is grown from left to right. Its state is the set of positions, in all the texts, at which
a match of it may end. That is one integer, so adding a part takes a few operations on bits:

    text        x a b b c
    a               ^             shift the positions at which there is an "a"
    ab+               ^ ^         and then let a carry run along the b's

The carry is the MatchStar of Cameron and others' Parabix.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import accumulate

from refold.synthesis.search.specialists.goal import Goal
from refold.synthesis.search.specialists.patterns.parts import (
    EMPTY,
    END,
    NAMED_CLASSES,
    NOT_WORD,
    START,
    WORD_BOUNDARY,
    Pattern,
    literal,
)
from refold.synthesis.search.specialists.patterns.sources import mentioned_counts

_ANYTHING = Pattern(2.5, ".*")
_INSIDE_A_WORD = Pattern(3, r"\B")
_REPEATED, _COUNTED = 1.5, 1.0
_FURTHER_PART = 3.5
"""Most searches are for one thing, and two neighbours fit a few texts by chance."""
_RARE, _RARE_ANYWHERE = 6.0, 3.0
"""Some letter, or a class as narrow, is often in just the accepted texts by chance."""
_MENTIONED, _IGNORES_A_MENTION = 1.0, 5.0
_MOST_STATES, _MOST_FOUND = 150, 3
_CHARACTERS_FOR_A_STEP = 10


@dataclass(frozen=True)
class _Part:
    pattern: Pattern
    positions: int
    """Those at which its character or its anchor is."""
    least: int = 1
    """How many characters it takes. An anchor takes none."""
    is_repeated: bool = False

    def after(self, state: int) -> int:
        here = self.positions
        if not (self.least or self.is_repeated):
            return state & here
        for _ in range(self.least):
            state = (state & here) << 1
        if self.is_repeated:
            state |= ((state & here) + here) ^ here
        return state


def short_patterns(
    goal: Goal, accepted: Sequence[str], rejected: Sequence[str], limit: float
) -> list[Pattern]:
    """The cheapest, up to a cost, with a match in each accepted text and in no rejected one."""
    texts = [*accepted, *rejected]
    starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
    spans = [(1 << starts[row + 1]) - (1 << starts[row]) for row in range(len(texts))]
    needed, forbidden = spans[: len(accepted)], sum(spans[len(accepted) :])
    mentioned = _mentioned(goal, accepted)
    parts = list(_parts(goal, texts, starts, _atoms(accepted, mentioned), bool(mentioned)))

    found = []
    waiting, seen = [(EMPTY, sum(spans), 0.0)], set[int]()
    while waiting and len(seen) < _MOST_STATES:
        pattern, state, surcharge = heappop(waiting)
        if state in seen:
            continue
        seen.add(state)
        goal.budget.spend(len(parts))
        for part in parts:
            reached = part.after(state)
            if reached == state or not all(reached & span for span in needed):
                continue
            longer = pattern + part.pattern.plus(surcharge if part.least else 0)
            if pattern is EMPTY and part.pattern.cost >= _RARE:
                longer = longer.plus(_RARE_ANYWHERE)
            if longer.cost > limit:
                continue
            if not reached & forbidden:
                if part.is_repeated:  # at the end of a search, once is the same
                    continue
                ignored = sum(literal(text).text not in longer.text for text in mentioned)
                found.append(longer.plus(_IGNORES_A_MENTION * ignored))
            else:
                heappush(waiting, (longer, reached, _surcharge_after(part, surcharge)))
    return sorted(found)[:_MOST_FOUND]


def _surcharge_after(part: _Part, before: float) -> float:
    """What the next character will cost beyond its own price."""
    if part.least:
        return _FURTHER_PART
    return 0 if part.is_repeated else before


def _mentioned(goal: Goal, accepted: Sequence[str]) -> list[str]:
    """The characters that the task's words supply, and that each accepted text has."""
    characters = (own for own in goal.prices.suggested if isinstance(own, str) and len(own) == 1)
    return [own for own in characters if all(own in text for text in accepted)]


def _atoms(accepted: Sequence[str], mentioned: Sequence[str]) -> Iterator[Pattern]:
    """The patterns for one character."""
    for class_ in (*NAMED_CLASSES, NOT_WORD):
        if all(re.search(class_.text, text) for text in accepted):
            yield class_
    for character in sorted(set(accepted[0]).intersection(*accepted)):
        own = literal(character)
        yield Pattern(_MENTIONED, own.text) if character in mentioned else own


def _parts(
    goal: Goal,
    texts: Sequence[str],
    starts: Sequence[int],
    atoms: Iterator[Pattern],
    has_mentions: bool,
) -> Iterator[_Part]:
    def positions(pattern: str) -> int:
        goal.budget.spend(len(texts) + starts[-1] // _CHARACTERS_FOR_A_STEP)
        rows = zip(starts, texts, strict=False)
        return sum(1 << at + own.start() for at, text in rows for own in re.finditer(pattern, text))

    counts = [count for count in mentioned_counts(goal) if count > 1]
    anchors = [START, END]
    if has_mentions:  # around a mere class, these would fit almost anything
        anchors += WORD_BOUNDARY, _INSIDE_A_WORD
        yield _Part(_ANYTHING, positions("."), least=0, is_repeated=True)
    for anchor in anchors:
        yield _Part(anchor, positions(anchor.text), least=0)
    for atom in atoms:
        here = positions(atom.text)
        yield _Part(atom, here)
        yield _Part(atom + Pattern(_REPEATED, "+"), here, is_repeated=True)
        for count in counts:
            yield _Part(atom + Pattern(_COUNTED, f"{{{count}}}"), here, count)
