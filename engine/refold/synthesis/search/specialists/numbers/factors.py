"""The factors that formulas are products of: the operands, and the usual brackets around them.

For `balance(principal, rate, years)` they include each parameter, `1 + rate`, `1 + rate / 100` and
`(1 + rate) ** years`. For one integer they include `n + 1`, `2 * n - 1` and `2 ** n`.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from refold.synthesis.search.specialists.goal import Goal, Piece
from refold.synthesis.search.specialists.numbers.pieces import (
    chained,
    cheap_operands,
    computed,
    numeric_variables,
    shifted,
)
from refold.synthesis.search.specialists.numbers.products import Factor
from refold.synthesis.search.specialists.numbers.series import series
from refold.synthesis.search.specialists.numbers.targets import are_usable
from refold.terms.term import Op, Term
from refold.terms.types import FLOAT, INT

_MOST_VARIABLES = 6
_MOST_IN_BRACKETS = 4
"""With more variables than this, no brackets are made of them."""

_EFFORT_FOR_BRACKETS = 4_000
_LARGEST_EXPONENT = 400
PRODUCTS = Op.MUL, Op.DIV, Op.NEG, Op.POW, "float", "sqrt"
"""An operand with one of these on top is mostly a product of other factors."""

_SHIFTS = {1: 2.0, -1: 2.0, 2: 3.0, -2: 3.5, 3: 4.0}
_BASES = {2: 3.0, 3: 5.0, 10: 5.0, -1: 6.0}
"""Both with their bits."""

Weighted = tuple[Piece, float]


def factors(goal: Goal, effort: int) -> list[Factor]:
    variables = numeric_variables(goal)[:_MOST_VARIABLES]
    variables = [variable for variable in variables if are_usable(variable.values)]
    found: list[Weighted] = [(variable, 1) for variable in variables]
    if effort >= _EFFORT_FOR_BRACKETS and len(variables) <= _MOST_IN_BRACKETS:
        found += _brackets(goal, variables)
    found += _operands(goal, variables)
    distinct: dict[Term, Factor] = {}
    for position, (piece, bits) in enumerate(found):
        if are_usable(piece.values):
            distinct.setdefault(piece.term, Factor(piece, bits, position))
    return list(distinct.values())


def _brackets(goal: Goal, variables: Sequence[Piece]) -> Iterator[Weighted]:
    counts = [one for one in variables if all(type(value) is int for value in one.values)]
    yield from _of_several(goal, variables)
    if len(variables) == len(counts) == 1:
        yield from _of_a_count(goal, counts[0])
    elif len(variables) > 1:
        yield from _of_rates(goal, variables, counts)
    if goal.is_task and len(counts) == len(variables):
        yield from series(goal, counts)


def _operands(goal: Goal, variables: Sequence[Piece]) -> Iterator[Weighted]:
    """Those of the bank, such as `len(xs)`. Beside variables that are numbers, they are unusual."""
    operands = [*cheap_operands(goal, FLOAT), *cheap_operands(goal, INT)]
    cheapest = min((operand.cost for operand in operands), default=0)
    for operand in operands:
        if operand.term.head in PRODUCTS or not are_usable(operand.values):
            continue
        if len(set(operand.values)) > 1 and not any(_is_multiple(operand, x) for x in variables):
            yield operand, (3 if variables else 1) + (operand.cost - cheapest) / 2


def _is_multiple(piece: Piece, other: Piece) -> bool:
    """As `x + x` is of `x`."""
    first, own_first = other.values[0], piece.values[0]
    pairs = zip(piece.values, other.values, strict=True)
    return all(own * first == value * own_first for own, value in pairs)


def _of_several(goal: Goal, variables: Sequence[Piece]) -> Iterator[Weighted]:
    """Sums, differences, sums of products, and the lengths of vectors."""
    differences = []
    for first, second in combinations(variables, 2):
        differences.append((computed(goal, Op.SUB, second, first), {first.term, second.term}))
        yield computed(goal, Op.ADD, first, second), 2.5
        yield differences[-1][0], 2
        if goal.type_ is FLOAT:
            yield computed(goal, "math.hypot", first, second), 5
    if len(variables) > 2:
        yield chained(goal, Op.ADD, list(variables)), 3
    if len(variables) == 3:
        pairs = [computed(goal, Op.MUL, *pair) for pair in combinations(variables, 2)]
        yield chained(goal, Op.ADD, pairs), 4
    for (across, used), (up, also_used) in combinations(differences, 2):
        if used.isdisjoint(also_used):
            squares = [computed(goal, Op.POW, side, goal.literal(2)) for side in (across, up)]
            yield computed(goal, "math.hypot", across, up), 3.5
            yield computed(goal, "sqrt", chained(goal, Op.ADD, squares)), 4


def _of_rates(
    goal: Goal, variables: Sequence[Piece], counts: Sequence[Piece]
) -> Iterator[Weighted]:
    """Growth and decline, by a share or by a percentage, once or so many times."""
    for rate in variables:
        is_count = rate in counts
        percentage = computed(goal, Op.DIV, rate, goal.literal(100))
        for op in Op.ADD, Op.SUB:
            by_percentage = computed(goal, op, goal.literal(1), percentage)
            if is_count:
                by_share = computed(goal, op, rate, goal.literal(1))
            else:
                by_share = computed(goal, op, goal.literal(1), rate)
            for growth in by_percentage, by_share:
                yield growth, 3
                for times in counts:
                    if times is not rate and _is_exponent(times) and goal.type_ is FLOAT:
                        yield computed(goal, Op.POW, growth, times), 4
    for base, exponent in permutations(variables, 2):
        if exponent in counts and _is_exponent(exponent):
            yield computed(goal, Op.POW, base, exponent), 4
            if min(exponent.values) > 0:
                yield computed(goal, Op.POW, base, shifted(goal, exponent, -1)), 5


def _of_a_count(goal: Goal, n: Piece) -> Iterator[Weighted]:
    """What closed forms in one integer are made of."""
    for amount, bits in _SHIFTS.items():
        yield shifted(goal, n, amount), bits
    double = computed(goal, Op.MUL, goal.literal(2), n)
    yield shifted(goal, double, 1), 3
    yield shifted(goal, double, -1), 3
    if not _is_exponent(n):
        return
    for base, bits in _BASES.items():
        yield computed(goal, Op.POW, goal.literal(base), n), bits
    yield computed(goal, "math.factorial", n), 4.5
    for amount, bits in {0: 3.5, -1: 6}.items():
        yield computed(goal, "math.comb", double, shifted(goal, n, amount)), bits


def _is_exponent(count: Piece) -> bool:
    return all(0 <= value <= _LARGEST_EXPONENT for value in count.values)
