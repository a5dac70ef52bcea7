"""Finds programs that make text by cutting and joining. It tries the simplest kinds first.

For ("ann lee", "bo van ng") and the outputs ("AL", "BVN"), no concatenation of cuts is cheap. A
loop over the words gives the initials, for less than any filter or any cases would cost. So those
are not looked for.
"""

from collections.abc import Callable, Iterable, Iterator

from refold.synthesis.search.specialists.formats.renderings import renderings
from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.text.cases import with_a_default, with_cases
from refold.synthesis.search.specialists.text.concatenation import concatenations
from refold.synthesis.search.specialists.text.counts import (
    counts_of_items,
    counts_of_marks,
    numerals,
)
from refold.synthesis.search.specialists.text.joins import (
    filtered_joins,
    joins_by_parts,
    joins_within,
)
from refold.synthesis.search.specialists.text.lists import list_pieces, lists_of
from refold.synthesis.search.specialists.text.loop import Loop
from refold.synthesis.search.specialists.text.pieces import NO_LIMIT, RIVAL_MARGIN, cheapest
from refold.synthesis.search.specialists.text.places import folded
from refold.synthesis.search.specialists.text.replacements import rewritten, with_marks_replaced
from refold.synthesis.search.specialists.text.rows import Rows, rows_of

_Stage = Callable[[Rows, int], Iterable[Piece]]
"""Gives pieces that have the outputs. Those that cost more than the limit are of no use."""

_LONGEST_OUTPUT = 1_000
_EFFORT_FOR_MORE = 4_000
_LEAST_FOR_A_LOOP = 3
_MOST_JOINS_AS_PIECES = 12


def texts(goal: Goal) -> Iterator[Piece]:
    if max(map(len, goal.outputs), default=0) > _LONGEST_OUTPUT:
        return
    rows = rows_of(goal).with_wholes(renderings(goal))
    rows = rows.with_texts(with_marks_replaced(rows))
    limit, seen = NO_LIMIT, set()
    for stage, least_cost in _stages(rows):
        if limit < least_cost:
            continue
        with goal.budget.at_most(goal.effort):
            for piece in stage(rows, limit):
                if piece.cost <= limit and piece.term not in seen:
                    seen.add(piece.term)
                    limit = min(limit, piece.cost + RIVAL_MARGIN)
                    yield piece


def _stages(rows: Rows) -> Iterator[tuple[_Stage, int]]:
    """Those that are worth a try, each with about the least that its pieces cost."""
    yield _concatenated, 0
    if rows.goal.effort < _EFFORT_FOR_MORE:
        return
    yield rewritten, 10
    yield with_a_default, 18
    yield _counted, 14
    if _has_no_new_letters(rows):
        if not rows.has_in_one_piece(rows.outputs):
            yield _joined, 14
        yield _filtered, 20
    if rows.goal.is_task:
        yield with_cases, 28


def _has_no_new_letters(rows: Rows) -> bool:
    """Whether each letter of an output is in an operand of its row, or else in all the outputs."""
    outputs = [set(filter(str.isalnum, folded(output))) for output in rows.outputs]
    constant = set.intersection(*filter(None, outputs)) if any(outputs) else set()
    for row, letters in enumerate(outputs):
        given = ("".join(piece.values[row]) for piece in (*rows.texts, *rows.lists))
        if not letters <= constant.union(*map(folded, given)):
            return False
    return True


def _concatenated(rows: Rows, limit: int) -> Iterable[Piece]:
    return concatenations(rows.with_wholes(list_pieces(rows)), limit)


def _counted(rows: Rows, limit: int) -> Iterator[Piece]:
    wanted = numerals(rows)
    if not wanted:
        return
    if counts := list(counts_of_marks(rows, wanted)):
        yield from concatenations(rows.with_wholes(counts), limit)
    for loop in _loops(rows, limit):
        if counts := list(counts_of_items(loop, wanted)):
            yield from concatenations(rows.with_wholes(counts), limit)


def _joined(rows: Rows, limit: int) -> Iterator[Piece]:
    """Loops that give all of the outputs, or else concatenations with loops among the pieces."""
    loops = _loops(rows, limit)
    parts = []
    for loop in loops:
        if loop.items.cost + _LEAST_FOR_A_LOOP > limit:
            break
        for piece in (*joins_within(rows, loop), *joins_by_parts(rows, loop, limit)):
            if piece.values == rows.outputs:
                limit = min(limit, piece.cost + RIVAL_MARGIN)
                yield piece
            else:
                parts.append(piece)
    by_values: dict[object, list[Piece]] = {}
    for part in sorted(parts, key=lambda part: part.cost - sum(map(len, part.values))):
        by_values.setdefault(part.values, []).append(part)
    promising = list(by_values.values())[:_MOST_JOINS_AS_PIECES]
    if promising:
        wholes = (piece for alike in promising for piece in cheapest(alike))
        yield from concatenations(rows.with_wholes(wholes), limit)


def _filtered(rows: Rows, limit: int) -> Iterator[Piece]:
    for loop in _loops(rows, limit):
        yield from filtered_joins(rows, loop)


def _loops(rows: Rows, limit: int) -> list[Loop]:
    affordable = (items for items in lists_of(rows) if items.cost + _LEAST_FOR_A_LOOP <= limit)
    return [Loop(items, rows.goal) for items in affordable]
