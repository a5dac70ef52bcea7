"""Undoes `+` on lists or on text: `part + rest` or `rest + part`, for a part that the bank has.

If the outputs are ([2, 3, 1], [5, 4]) for the inputs ([1, 2, 3], [4, 5]), then they all start with
`xs[1:]`. What is left, ([1], [4]), is `xs[:1]`.
"""

from collections.abc import Iterator

from refold.synthesis.search.deduction.positions import Positions
from refold.synthesis.search.expressions import Expression, Values, applying
from refold.synthesis.search.subgoals import Solver
from refold.terms.term import Op
from refold.terms.types import Type

_FEWEST_PARTS = 100
_EFFORT_FOR_A_PART = 10
_PROMISING_PARTS = 4
"""How many ways to split a sequence are followed up by more than a look in the bank."""


def concatenated(
    solver: Solver, positions: Positions, type_: Type, outputs: Values, depth: int
) -> Iterator[Expression]:
    """`depth` is what is left for the rest."""
    bank = solver.bank
    plus = bank.vocabulary.find(Op.ADD, type_, type_)
    if plus is None:
        return
    count = _FEWEST_PARTS + solver.effort // _EFFORT_FOR_A_PART
    parts = [*bank.of(type_)[:count], *positions.cuts(type_)]
    bank.budget.spend(len(parts))
    for at_front in True, False:
        splits = [(p, rest) for p in parts if (rest := _without(p.values, outputs, at_front))]
        splits.sort(key=lambda split: sum(map(len, split[1])) + split[0].cost)
        for rank, (part, rest) in enumerate(splits):
            is_promising = rank < _PROMISING_PARTS
            # Only a rest at the end is cut up further, or else each split would be found twice.
            left = depth if is_promising and at_front else 0
            found = solver.explain(type_, rest, left, below=plus.cost + part.cost)
            if is_promising and not found:
                found = list(positions.slices(type_, rest))
                if depth and not found:
                    found = list(positions.computed(type_, rest))
            for other in found[:1]:
                in_order = (part, other) if at_front else (other, part)
                yield applying(plus, *in_order)


def _without(parts: Values, outputs: Values, at_front: bool) -> Values | None:
    """What is left of the outputs, if each starts or ends with its part.

    It is None too if all the parts, or all the rests, are empty.
    """
    rests = []
    for part, output in zip(parts, outputs, strict=False):
        if type(part) is not type(output) or len(part) > len(output):
            return None
        cut = len(part) if at_front else len(output) - len(part)
        if (output[:cut] if at_front else output[cut:]) != part:
            return None
        rests.append(output[cut:] if at_front else output[:cut])
    return tuple(rests) if any(rests) and any(parts[: len(outputs)]) else None
