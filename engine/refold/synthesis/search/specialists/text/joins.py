"""Finds loops whose results are joined, such as `"".join(word[0] for word in s.split())`.

Upwards, each list is tried with each usual cut of its items. For "ann lee" and the output "A.L.",
that gives `".".join(word[0] for word in s.split()).upper()`, which the outputs contain. So it is
one more piece to concatenate. If the outputs have only some of the items, a filter is looked for.

Downwards, an output with as many parts as a list has items gives an example for each item. The
body is then any concatenation.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

from refold.synthesis.search.specialists.goal import Piece
from refold.synthesis.search.specialists.text import cuts
from refold.synthesis.search.specialists.text.concatenation import concatenations
from refold.synthesis.search.specialists.text.cuts import Cut
from refold.synthesis.search.specialists.text.lists import (
    delimiters_in,
    joined_by,
    separators,
    stretches,
)
from refold.synthesis.search.specialists.text.loop import Loop
from refold.synthesis.search.specialists.text.pieces import cheapest
from refold.synthesis.search.specialists.text.places import Texts, folded
from refold.synthesis.search.specialists.text.rows import Rows

_INITIAL = replace(cuts.character(0), cost=3)
"""It is the commonest of all the cuts in a loop."""

_ENDS = _INITIAL, cuts.character(-1), cuts.characters(None, 2), cuts.characters(None, 3)
_MOST_FOR_A_BODY = 30
"""Of items."""

_FAILED = "\0"
"""Stands for the result of a cut that fails, since outputs hardly ever have it."""

_Chain = tuple[Cut, ...]


def joins_within(rows: Rows, loop: Loop) -> Iterator[Piece]:
    """The loops over this list, or over a stretch of it, whose results occur in the outputs."""
    outputs = tuple(map(folded, rows.outputs))
    lengths = list(map(len, loop.items.values))
    lead = lengths.index(max(lengths))
    second = loop.items.values[lead][1:2]
    possible = separators(rows.outputs)
    for chain in _chains(loop):
        rows.budget.spend(2)
        if max(lengths) > 2 and folded(_results(chain, second)[0]) not in outputs[lead]:
            continue  # every stretch has that item
        results = Piece(loop.items.term, loop.items.cost, _by_row(loop, chain))
        rows.budget.spend(20 + len(loop.item.values) + 2 * len(possible))
        for items in stretches(results):
            for separator in possible:
                if folded(separator.join(items.values[lead])) in outputs[lead]:
                    found = _in_some_case(rows, loop, chain, items, separator)
                    yield from (piece for piece in found if not rows.has_in_one_piece(piece.values))


def filtered_joins(rows: Rows, loop: Loop) -> Iterator[Piece]:
    """The loops that leave out some items of this list, and give all of the outputs."""
    outputs = tuple(map(folded, rows.outputs))
    for chain in _chains(loop):
        results = _by_row(loop, chain)
        rows.budget.spend(10 + len(loop.item.values))
        for separator in separators(rows.outputs):
            if not all(map(partial(_has_all, separator), results, outputs)):
                continue
            rows.budget.spend(len(loop.filters) * len(outputs))
            for truths, tests in loop.filters.items():
                kept = tuple(map(tuple, map(compress, results, loop.by_row(truths))))
                if tuple(folded(separator.join(own)) for own in kept) == outputs:
                    for test in tests[:2]:
                        items = loop.filtered(test)
                        items = Piece(items.term, items.cost, kept)
                        yield from _in_some_case(rows, loop, chain, items, separator)


def joins_by_parts(rows: Rows, loop: Loop, limit: int) -> Iterator[Piece]:
    """The loops that give a part of the outputs for each item of this list."""
    if len(loop.item.values) > _MOST_FOR_A_BODY:
        return
    for separator in filter(None, separators(rows.outputs)):
        parts = [output.split(separator) if output else [] for output in rows.outputs]
        if list(map(len, parts)) == list(map(len, loop.items.values)):
            wanted = tuple(part for own in parts for part in own)
            room = limit - loop.items.cost
            for body in cheapest(concatenations(Rows(wanted, rows.goal, [loop.item]), room))[:2]:
                yield joined_by(separator, loop.mapped(body, loop.items), rows.outputs)


def _chains(loop: Loop) -> Iterator[_Chain]:
    """The usual cuts of an item."""
    yield ()
    values = loop.item.values
    if all(len(value) <= 1 for value in values):
        return
    yield from ((end,) for end in _ENDS)
    if any(value != value.strip() for value in values):
        yield (cuts.STRIP,)
    for delimiter in delimiters_in(values)[:2]:
        for index in 0, -1, 1:
            yield (cuts.part(delimiter, index),)
            yield cuts.part(delimiter, index), _INITIAL


def _results(chain: _Chain, items: Sequence[str]) -> list[str]:
    results = []
    for item in items:
        result = item
        try:
            for cut in chain:
                result = cut.function(result)
        except IndexError:
            result = _FAILED
        results.append(result)
    return results


def _by_row(loop: Loop, chain: _Chain) -> tuple[Texts, ...]:
    return tuple(loop.by_row(_results(chain, loop.item.values)))


def _has_all(separator: str, results: Texts, output: str) -> bool:
    """Whether the output may be some of the results, joined."""
    rest = output + separator if output else ""
    for result in results:
        rest = rest.removeprefix(folded(result) + separator)
    return not rest


def _in_some_case(
    rows: Rows, loop: Loop, chain: _Chain, items: Piece, separator: str
) -> Iterator[Piece]:
    """The join, as it is or with each result in another case, if the outputs contain that.

    The values of `items` are the results of the chain already.
    """
    rows.budget.spend(5 * len(rows.outputs))
    for change in (None, *cuts.CHANGES_OF_CASE):
        function = change.function if change else str
        values = tuple(separator.join(map(function, own)) for own in items.values)
        if not any(values) or not all(map(str.__contains__, rows.outputs, values)):
            continue
        body = loop.item
        for cut in chain:
            body = cut.of(body, values)
        joined = joined_by(separator, loop.mapped(body, items), values)
        if change is None:
            yield joined
        elif change in (cuts.UPPER, cuts.LOWER) and not any(map(str.isalpha, separator)):
            yield change.of(joined, values)
        else:
            yield joined_by(separator, loop.mapped(change.of(body, values), items), values)
        return
