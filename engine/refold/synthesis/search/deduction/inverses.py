"""Undoes a primitive on the outputs, by its inverse, and has the argument explained.

If the outputs are ("a-b", "c-d-e"), then `join` with "-" needs the lists ["a", "b"] and
["c", "d", "e"]. If they are (45, 66), and the bank has `n` with (2, 5), then `+ n` needs (43, 61).
"""

from collections.abc import Iterator

from refold.synthesis.search.deduction.key_order import other_orders
from refold.synthesis.search.expected import with_noise
from refold.synthesis.search.expressions import (
    FAILURES,
    Component,
    Expression,
    Values,
    applying,
)
from refold.synthesis.search.prices import VARIABLE
from refold.synthesis.search.subgoals import Solver, applied
from refold.terms.types import BOOL, FLOAT, NUMBERS, STR, Type

_FEWEST_OPERANDS = 12
_EFFORT_FOR_AN_OPERAND = 12
_EFFORT_FOR_TWO_OPERATORS = 5_000
_SIMPLE_OPERAND = 3
_SWAMPING = 10**9
_SIMPLE_SEPARATOR = 5


def inverted(solver: Solver, type_: Type, outputs: Values, depth: int) -> Iterator[Expression]:
    """`depth` is what is left for the argument."""
    variants = [outputs]
    if type_.head == "Dict":
        variants += other_orders(outputs, solver.bank.variables)
    for component in solver.bank.vocabulary.invertible(type_):
        if not solver.bank.affords(component.cost + VARIABLE):
            continue
        for variant in variants:
            if len(component.takes) == 1:
                yield from _of_one(solver, component, variant, depth)
            else:
                yield from _of_two(solver, component, variant, depth)


def _of_one(
    solver: Solver, component: Component, outputs: Values, depth: int
) -> Iterator[Expression]:
    assert component.inverse is not None
    if component.takes[0] is not component.gives:  # a conversion makes the task no deeper
        left = depth + 1
    elif component.gives is BOOL:  # loops find their own negations
        left = 0
    elif depth:  # as `reversed`: the same search again, so it is kept short
        left = 1
    else:
        return
    try:
        arguments = tuple(map(component.inverse.function, outputs))
    except FAILURES:
        return
    if arguments != outputs or left > 1 or component.gives is FLOAT:
        yield from applied(solver, component, [arguments], left)


def _of_two(
    solver: Solver, component: Component, outputs: Values, depth: int
) -> Iterator[Expression]:
    """One argument is among the cheapest of the bank, and the other follows from it."""
    assert component.inverse is not None
    bank, unknown = solver.bank, component.inverse.unknown
    wanted, count = component.takes[unknown], _FEWEST_OPERANDS
    if component.gives in NUMBERS:
        count += 40 + solver.effort // _EFFORT_FOR_AN_OPERAND
    is_join = component.gives is STR and wanted.head == "List"
    operands = bank.of(component.takes[1 - unknown])[:count]
    if is_join:  # any text is its characters joined, so that comes last
        operands = sorted(operands, key=lambda separator: separator.values[0] == "")
    bank.budget.spend(len(operands) * (1 + len(outputs) // 8))
    try:
        results = tuple(map(with_noise, outputs)) if component.gives is FLOAT else outputs
    except FAILURES:  # one is too large to be a float
        return
    for operand in operands:
        try:
            needed = tuple(map(component.inverse.function, results, operand.values))
        except FAILURES:
            continue
        if component.gives is FLOAT and _swamps(operand, outputs):
            continue
        if needed == outputs or (is_join and not _separates(operand, outputs)):
            continue
        left = _depth_beside(operand, wanted is not component.gives, depth, solver.effort)
        below = component.cost + operand.cost
        for other in solver.explain(wanted, needed, left, is_join, below):
            if other is operand and not component.commutes:  # `n - n` is a constant in disguise
                continue
            args = (operand, other) if unknown else (other, operand)
            yield applying(component, *args)
            if not left:
                break


def _depth_beside(operand: Expression, is_conversion: bool, depth: int, effort: int) -> int:
    """Beside most operands, the other argument is only looked up in the bank."""
    if is_conversion and operand.cost <= _SIMPLE_SEPARATOR and type(operand.values[0]) is not int:
        return depth
    if depth and operand.cost <= _SIMPLE_OPERAND and effort > _EFFORT_FOR_TWO_OPERATORS:
        return 1
    return 0


def _swamps(operand: Expression, outputs: Values) -> bool:
    """Whether it is so large that the outputs would be lost in its rounding errors."""
    pairs = zip(operand.values, outputs, strict=False)
    return any(abs(value) > _SWAMPING * max(1, abs(output)) for value, output in pairs)


def _separates(separator: Expression, outputs: Values) -> bool:
    if separator.args or None in separator.values:
        return False
    pairs = zip(separator.values, outputs, strict=False)
    return any(text in output and len(output) > 1 for text, output in pairs)
