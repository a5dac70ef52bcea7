"""Finds loops that turn each item into a piece of text or of a list, and join the pieces.

    f("ab") = "aAbB"

The output starts with `c` for the first item, and ends with `c.upper()` for the last. So the piece
`c + c.upper()` is tried, although it is too long for the bank.
"""

from collections.abc import Callable, Iterator
from heapq import nsmallest
from itertools import chain, islice, product
from operator import add

from refold.primitives.primitive import X
from refold.synthesis.search.expressions import Expression, Values, applying, combine, cost_of
from refold.synthesis.search.loops.items import Items
from refold.terms.frozen import Value
from refold.terms.term import NIL, Lit, Op, app
from refold.terms.types import BOOL, STR, Type, list_of

_ENDS = 6
_GUARDS = 24
_PIECES = 150
_USUAL_PIECES = 3

_Join = Callable[[Values, Values], Value]
"""Of a loop's items, and of the pieces for them."""


def joined_pieces(items: Items, type_: Type, outputs: Values) -> Iterator[Expression]:
    form = app("join", Lit(""), X) if type_ is STR else app("sum", X, NIL)
    outer = items.bank.vocabulary.find(form, list_of(type_))
    if outer is None or None in outputs:
        return

    def join(_items: Values, pieces: Values) -> Value:
        return outer.function(pieces)

    changes = chain(
        _two_pieces(items, type_, join, outputs), _either_piece(items, type_, join, outputs)
    )
    for change in nsmallest(2, changes, key=cost_of):
        yield applying(outer, items.loop(None, change))


def _two_pieces(items: Items, type_: Type, join: _Join, outputs: Values) -> Iterator[Expression]:
    """Bodies `a + b`. An output starts with the first item's `a`, and ends with the last `b`."""
    bank = items.bank
    plus = bank.vocabulary.find(Op.ADD, type_, type_)
    if plus is None:
        return
    examples = [
        (group, output) for group, output in zip(items.groups, outputs, strict=True) if group
    ]
    pieces = [entry for entry in bank.of(type_) if not entry.partial and any(entry.values)]
    pieces = [entry for entry in pieces if None not in entry.values]
    bank.budget.spend(2 * len(pieces))

    def starts(piece: Expression) -> bool:
        firsts = ((piece.values[group[0]], output) for group, output in examples)
        return all(output[: len(value)] == value for value, output in firsts)

    def ends(piece: Expression) -> bool:
        lasts = ((piece.values[group[-1]], output) for group, output in examples)
        return all(output[len(output) - len(value) :] == value for value, output in lasts)

    for a, b in product(islice(filter(starts, pieces), _ENDS), islice(filter(ends, pieces), _ENDS)):
        if items.gives(tuple(map(add, a.values, b.values)), join, outputs):
            yield applying(plus, a, b)


def _either_piece(items: Items, type_: Type, join: _Join, outputs: Values) -> Iterator[Expression]:
    """Bodies `if guard then a else b`, where one of the two is among the simplest pieces.

    The length of one output tells how long the other piece must be, which rules most out.
    """
    bank = items.bank
    pieces = [entry for entry in bank.of(type_)[:_PIECES] if not entry.partial]
    pieces = [entry for entry in pieces if None not in entry.values]
    guards = [entry for entry in bank.of(BOOL) if entry.uses and not entry.partial][:_GUARDS]
    usual = [piece for piece in pieces if piece.uses][:_USUAL_PIECES]
    example, price = items.longest_first[0], bank.vocabulary.prices.operation(Op.IF)
    group, length = items.groups[example], len(outputs[example])
    for guard, side in product(guards, (True, False)):
        special = [row for row in group if guard.values[row] is side]
        bank.budget.spend(1 + len(pieces) // 4)
        if not 0 < len(special) < len(group):
            continue
        by_length: dict[int, list[Expression]] = {}
        for piece in pieces:
            by_length.setdefault(sum(len(piece.values[row]) for row in special), []).append(piece)
        for plain in usual:
            taken = sum(len(plain.values[row]) for row in group if row not in special)
            for piece in by_length.get(length - taken, ()):
                then, otherwise = (piece, plain) if side else (plain, piece)
                rows = zip(guard.values, then.values, otherwise.values, strict=True)
                values = tuple([a if holds else b for holds, a, b in rows])
                bank.budget.spend(2)
                if items.gives(values, join, outputs):
                    yield combine(None, price, guard, then, otherwise)
