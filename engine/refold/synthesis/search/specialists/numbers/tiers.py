"""Finds outputs of any type that change in steps as one number grows: grades, tiers and ranges.

The scores (35, 52, 64, 70) may have the outputs "fail", "pass", "pass" and "merit". If the
docstring has 50 and 70, that gives `"merit" if x >= 70 else "pass" if x >= 50 else "fail"`.
A rival has `> 50`.

Any few rows could be told apart so. It counts as evidence that equal outputs are neighbours, and
that a threshold is in the docstring, or is tried by an example.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from math import factorial, log2, prod
from operator import itemgetter

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.constants import is_mentioned, suggested_numbers
from refold.synthesis.search.specialists.numbers.pieces import (
    cheap_operands,
    constant,
    fitted,
    numeric_variables,
)
from refold.synthesis.search.specialists.numbers.targets import are_usable, bits_of_rank
from refold.synthesis.search.specialists.numbers.thresholds import (
    Threshold,
    alternatives,
    thresholds,
)
from refold.terms.frozen import Value
from refold.terms.term import Op
from refold.terms.types import BOOL, FLOAT, INT

_MOST_TIERS = 7
_NEEDED, _NEEDED_FOR_A_THRESHOLD = 2.5, 1.5
"""Bits of evidence."""

_BITS_OF_A_LONE_NUMBER = 3
"""Against an output that is a number, which no other row and no word has: it may be computed."""

_BITS_OF_A_LADDER, _BITS_OF_A_TIER, _BITS_OF_A_LABEL = 5, 1, 3
"""A tier adds little beside its constants, since its test is that of the tier before."""

_OPERANDS = 30
_FEWEST_MEMBERS = 3

Tier = list[tuple[float, Value]]
"""Rows with one output, each as the operand's value and that output."""


def tiers(goal: Goal) -> Iterator[Piece]:
    is_scalar = all(isinstance(y, int | float | str | None) for y in goal.outputs)
    if not (is_scalar and 1 < len(set(goal.outputs)) <= _MOST_TIERS):
        return
    if not goal.is_task and len(goal.outputs) < 2 * len(set(goal.outputs)):
        return  # it would be a table of a part of the outputs
    operands = numeric_variables(goal)
    if goal.is_task:
        others = [*cheap_operands(goal, FLOAT)[:_OPERANDS], *cheap_operands(goal, INT)[:_OPERANDS]]
        operands = sorted(dict.fromkeys([*operands, *others]), key=lambda operand: operand.cost)
    orders = set()
    for rank, operand in enumerate(operands, start=1):
        goal.budget.spend(3 + len(goal.outputs) // 2)
        if are_usable(operand.values) and (found := _tiers(goal, operand)):
            order = tuple(sorted(range(len(goal.outputs)), key=operand.values.__getitem__))
            pieces = list(_ladders(goal, operand, found, bits_of_rank(rank)))
            if order not in orders:  # `x * 2` would only say again what `x` has said
                yield from pieces
            if pieces or operand in numeric_variables(goal):
                orders |= {order, order[::-1]}


def members(goal: Goal) -> Iterator[Piece]:
    """`x in (4, 6, 9, 11)`, where the words list those numbers and the examples agree."""
    listed = [n for n in suggested_numbers(goal) if type(n) is int and is_mentioned(goal, n)]
    for operand in goal.variables(INT) if len(listed) >= _FEWEST_MEMBERS else ():
        rows = dict(zip(operand.values, goal.outputs, strict=True))
        size = 2 * max(map(abs, rows))
        for op, inside in (Op.IN, True), (Op.NOT_IN, False):
            shown = [value for value, output in rows.items() if output is inside]
            kept = sorted(n for n in listed if rows.get(n, inside) is inside and abs(n) <= size)
            if 1 < len(shown) < len(rows) and set(shown) <= set(kept):
                numbers = goal.apply(Op.TUPLE, *map(goal.literal, kept))
                yield fitted(goal.apply(op, operand, numbers), 0)


def _tiers(goal: Goal, operand: Piece) -> list[Tier] | None:
    """From the lowest up. None if an output comes back, unless as the far side of a range."""
    rows = sorted(dict.fromkeys(zip(operand.values, goal.outputs, strict=True)), key=itemgetter(0))
    found = [list(tier) for _, tier in groupby(rows, key=itemgetter(1))]
    is_function = all(lower[-1][0] < upper[0][0] for lower, upper in pairwise(found))
    is_range = len(found) == 3 and goal.type_ is BOOL and len(found[1]) > 1
    return found if is_function and (is_range or len(found) == len(set(goal.outputs))) else None


def _ladders(goal: Goal, operand: Piece, found: list[Tier], freedom: float) -> Iterator[Piece]:
    choices = [thresholds(goal, lower[-1][0], upper[0][0]) for lower, upper in pairwise(found)]
    told = _told_by_order(goal, found) + sum(own[0].told for own in choices)
    if told - freedom < _NEEDED + _NEEDED_FOR_A_THRESHOLD * len(choices):
        return
    outputs = [constant(goal, tier[0][1]) for tier in found]
    for chosen in alternatives(choices):
        if goal.type_ is BOOL and None not in goal.outputs:
            piece = _test(goal, operand, chosen, is_lowest_true=found[0][0][1])
        else:
            piece = _ladder(goal, operand, chosen, outputs)
        bits = sum(_BITS_OF_A_TIER + one.bits for one in chosen)
        if goal.type_ is not BOOL:
            bits += sum(_bits_of_label(goal, output.values[0]) for output in outputs)
        yield replace(piece, cost=round(_BITS_OF_A_LADDER + operand.cost + bits))


def _bits_of_label(goal: Goal, label: Value) -> int:
    """Its length does not count, since any program for these outputs has to spell it."""
    is_given = is_mentioned(goal, label) or (isinstance(label, str) and goal.prices.mentions(label))
    return 1 if is_given else _BITS_OF_A_LABEL


def _told_by_order(goal: Goal, found: Sequence[Tier]) -> float:
    """How unlikely it is that shuffled outputs would fall into so few tiers."""
    sizes = list(map(len, found))
    if len(found) > len(set(goal.outputs)):  # a range: the middle tier might have been anywhere
        outside = sizes[0] + sizes[2]
        ways, sizes = outside + 1, [sizes[1], outside]
    else:
        ways = factorial(len(found))
    told = log2(factorial(sum(sizes)) // prod(map(factorial, sizes))) - log2(ways)
    lone = [tier[0][1] for tier in found if len(tier) == 1 and type(tier[0][1]) in (int, float)]
    return told - _BITS_OF_A_LONE_NUMBER * sum(1 for y in lone if y and not is_mentioned(goal, y))


def _ladder(goal: Goal, operand: Piece, chosen: list[Threshold], outputs: list[Piece]) -> Piece:
    """It tests from the end at which most thresholds are reached, as `x >= 90` or `x <= 5` is."""
    if 2 * sum(1 for threshold in chosen if threshold.is_strict) > len(chosen) > 1:
        piece = outputs[-1]
        for threshold, output in zip(chosen[::-1], outputs[-2::-1], strict=True):
            piece = goal.apply(Op.IF, threshold.below(goal, operand), output, piece)
        return piece
    piece = outputs[0]
    for threshold, output in zip(chosen, outputs[1:], strict=True):
        piece = goal.apply(Op.IF, threshold.above(goal, operand), output, piece)
    return piece


def _test(goal: Goal, operand: Piece, chosen: list[Threshold], is_lowest_true: bool) -> Piece:
    first, last = chosen[0], chosen[-1]
    if len(chosen) == 1:
        return first.below(goal, operand) if is_lowest_true else first.above(goal, operand)
    if is_lowest_true:
        return goal.apply(Op.OR, first.below(goal, operand), last.above(goal, operand))
    return goal.apply(Op.AND, first.under(goal, operand), last.below(goal, operand))
