r"""Finds the pattern that tells the texts for which a predicate holds from the others.

Where "1.4.2" and "10.0.25" are accepted, and "1.4" is not, their shape `\d+\.\d+\.\d+` is a pattern
for the whole text. Where the accepted texts share only a part, `enumeration.py` looks for that.
"""

import re
from collections.abc import Iterator
from functools import partial

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.patterns.enumeration import short_patterns
from refold.synthesis.search.specialists.patterns.layouts import fitting
from refold.synthesis.search.specialists.patterns.parts import plain_text
from refold.synthesis.search.specialists.patterns.shapes import shapes
from refold.synthesis.search.specialists.patterns.sources import texts_of
from refold.terms.term import Lit, Op

_BITS_ALLOWED, _BITS_FOR_A_ROW = 6, 2
"""A search that costs much more than the truth values tell would be a guess."""
_BITS_BESIDE_A_SHAPE = 8
"""If the accepted texts have one shape, any long part of it fits too, and means nothing."""


def predicates(goal: Goal) -> Iterator[Piece]:
    if set(goal.outputs) != {True, False}:
        return
    for source in texts_of(goal):
        rows = list(zip(source.values, goal.outputs, strict=True))
        accepted = [text for text, holds in rows if holds]
        rejected = [text for text, holds in rows if not holds]
        if not set(accepted).isdisjoint(rejected):
            continue
        whole = partial(_test, goal, source, "fullmatch")
        limit = _BITS_ALLOWED + _BITS_FOR_A_ROW * len(rows)
        for piece in fitting(goal, shapes(goal, accepted), source.values, whole):
            limit = min(limit, _BITS_BESIDE_A_SHAPE)
            yield piece
        if goal.is_task:
            layouts = [[[own]] for own in short_patterns(goal, accepted, rejected, limit)]
            yield from fitting(goal, layouts, source.values, partial(_test, goal, source, "search"))


def _test(
    goal: Goal, source: Piece, method: str, regex: re.Pattern[str], pattern: Piece
) -> Piece | None:
    pairs = zip(source.values, goal.outputs, strict=True)
    if any(bool(getattr(regex, method)(text)) != holds for text, holds in pairs):
        return None
    if text := plain_text(regex.pattern):
        if method == "search":
            return goal.apply(Op.IN, goal.literal(text), source)
        return goal.apply(Op.EQ, source, goal.literal(text))
    if method == "search" and regex.pattern.startswith("^"):
        return goal.apply("re.match", Piece(Lit(regex.pattern[1:]), pattern.cost), source)
    return goal.apply(f"re.{method}", pattern, source)
