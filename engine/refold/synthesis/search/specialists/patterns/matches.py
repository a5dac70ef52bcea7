r"""Finds the pattern whose matches in each text are the wanted items.

In "Dear {name}, see {order_id}" the items "name" and "order_id" have the shape `\w+`. That also
matches "Dear", so it needs their context, the braces around both: `\{(\w+)\}`.
"""

import re
from collections.abc import Iterator, Sequence

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.patterns.columns import shared_end, shared_start
from refold.synthesis.search.specialists.patterns.layouts import Layout, fitting
from refold.synthesis.search.specialists.patterns.parts import (
    EMPTY,
    WORD_BOUNDARY,
    Pattern,
    literal,
)
from refold.synthesis.search.specialists.patterns.shapes import anything_before, shapes

Rows = Sequence[Sequence[str]]
"""The items of each text."""

_CAPTURE = 1.0
_SECOND_OF_A_PAIR = 0.5
"""Once a pattern has an opening bracket, quote or boundary, the closing one is no surprise."""
_ONE_OF_A_PAIR = 3.0
_PAIRS = {"()", "[]", "{}", "<>", '""', "''", "``", "**", "__", "%%", "$$", "::"}
_LONGEST_CONTEXT = 12
_ENDS_OF_CONTEXT = r"\W", r"\W\W", r"\w+\W{1,2}"
"""What a context on the left may be. One on the right is the same, in reverse."""


def positions(text: str, items: Sequence[str]) -> list[int] | None:
    """Where the items start, in order, as whole words if they can be. None if one is missing."""
    starts, at = [], 0
    for item in items:
        start = text.find(item, at)
        if start < 0:
            return None
        starts.append(start)
        at = start + len(item)
    limit = len(text)
    for number in reversed(range(len(items))):  # each can move right, as far as the next one
        item = items[number]
        later = range(starts[number], limit - len(item) + 1)
        whole = (at for at in later if text.startswith(item, at) and _is_whole(text, at, item))
        limit = starts[number] = next(whole, starts[number])
    return starts


def _is_whole(text: str, start: int, item: str) -> bool:
    end = start + len(item)
    return not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())


def _cuts_a_word(before: str, item: str, after: str) -> bool:
    """The search tries many such parts of the outputs, and patterns seldom give them."""
    edges = before[-1:] + item[:1], item[-1:] + after[:1]
    return any(re.fullmatch(r"[A-Za-z][a-z]|\d\d", edge) for edge in edges)


def all_matches(
    goal: Goal, source: Piece, rows: Rows, share: float = 1, bodies: Sequence[Layout] = ()
) -> Iterator[Piece]:
    """Calls of `re.findall` that give the rows. The `bodies` default to the items' shapes."""
    wanted = list(map(list, rows))

    def piece_for(regex: re.Pattern[str], pattern: Piece) -> Piece | None:
        pairs = zip(source.values, wanted, strict=True)
        if all(regex.findall(text) == items for text, items in pairs):
            return goal.apply("re.findall", pattern, source)
        return None

    layouts = in_context(goal, source.values, rows, bodies)
    return fitting(goal, layouts, source.values, piece_for, share)


def in_context(
    goal: Goal, texts: Sequence[str], rows: Rows, bodies: Sequence[Layout] = ()
) -> list[Layout]:
    """Layouts for the items, alone and in each context that they share."""
    befores, afters = [], []
    for text, items in zip(texts, rows, strict=True):
        starts = positions(text, items)
        if starts is None:
            return []
        for start, item in zip(starts, items, strict=True):
            befores.append(text[:start][-_LONGEST_CONTEXT:])
            afters.append(text[start + len(item) :][:_LONGEST_CONTEXT])
            if not goal.is_task and _cuts_a_word(befores[-1], item, afters[-1]):
                return []
    if not befores:
        return []
    bodies = bodies or shapes(goal, [item for items in rows for item in items])
    layouts = list(bodies)
    neighbours = [*(side[-1:] for side in befores), *(side[:1] for side in afters)]
    if not any(map(str.isalnum, neighbours)):
        closing = Pattern(_SECOND_OF_A_PAIR, WORD_BOUNDARY.text)
        layouts += [([WORD_BOUNDARY], *body, [closing]) for body in bodies]
    lefts = _contexts(shared_end(befores))
    rights = [context[::-1] for context in _contexts(shared_start(afters)[::-1])]
    for left in lefts:
        for right in rights:
            if left or right:
                layouts += _between(left, right, bodies)
    return layouts


def _contexts(shared: str) -> list[str]:
    """The ends of a text that a pattern might name, and the empty one."""
    ends = (re.search(f"{end}$", shared) for end in _ENDS_OF_CONTEXT)
    found = [match[0] for match in ends if match and not match[0].isspace()]
    if shared.isalpha():
        found.append(shared)
    return list(dict.fromkeys(["", *found]))


def _between(left: str, right: str, bodies: Sequence[Layout]) -> Iterator[Layout]:
    opening, closing = literal(left) + Pattern(_CAPTURE, "("), Pattern(0, ")") + literal(right)
    if left[-1:] + right[:1] in _PAIRS:
        closing = Pattern(_SECOND_OF_A_PAIR * len(right), closing.text)
    elif any(left[-1:] == pair[0] or right[:1] == pair[1] for pair in _PAIRS):
        closing += EMPTY.plus(_ONE_OF_A_PAIR)
    if left and right and not right[0].isalnum():
        yield [opening], anything_before(right[0]), [closing]
    for body in bodies:
        yield [opening], *body, [closing]
