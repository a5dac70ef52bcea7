"""What it costs extra to apply an operation to arguments that real code seldom gives it.

`len(xs) in ys` and `x in ys` have cheap parts, but `in` hardly ever follows `len`. The counts are
of an operation and the *root* of each argument: its own operation, or that it is a variable or a
constant. Only what is rarer than by chance is charged, so no expression is cheaper than its parts.
"""

from functools import cache
from typing import NamedTuple

from refold.primitives.primitive import placeholders
from refold.synthesis.words import counts
from refold.synthesis.words.operations import CONSTANT, VARIABLE, label_of
from refold.terms.term import Op, Term, subterms

Roots = tuple[str, ...]

_TOLERATED = 0.4
_POSITIONS = label_of(Op.INDEX), label_of(Op.SLICE)
_UNORDERED = "keys", "values", "items"
_FOR_A_POSITION_IN_A_DICTIONARY = 4
_FOR_ONE_ARGUMENT_TWICE = 6
_PRODUCTS = label_of(Op.MUL), "cross"


class _Slot(NamedTuple):
    """Where an argument stands in a template."""

    parent: str
    before: int | str | None
    """For the second of two: the number of the first argument, or the root that stands there."""


@cache
def surcharge(template: Term, commutes: bool, roots: Roots) -> int:
    """For a primitive's template, on arguments with these roots."""
    if commutes:
        return min(surcharge(template, False, order) for order in (roots, roots[::-1]))
    bits = 0.0
    for slot, root in zip(_slots(template, len(roots)), roots, strict=True):
        before = roots[slot.before] if isinstance(slot.before, int) else slot.before
        if root == VARIABLE and before in (None, VARIABLE):
            continue  # libraries compare with constants far more often than stubs do
        children = counts.arguments(f"{slot.parent} after {before}") if before else {}
        children = children or counts.arguments(slot.parent)
        bits += max(0, -children.get(root, children.get(counts.ANY_OTHER, 0)) - _TOLERATED)
        if slot.parent in _POSITIONS and root in _UNORDERED:
            bits += _FOR_A_POSITION_IN_A_DICTIONARY
    return round(bits)


def on_itself(operation: str) -> int:
    """For the same argument twice. That makes a square, or else little sense: `s.split(s)`."""
    return 0 if operation in _PRODUCTS else _FOR_ONE_ARGUMENT_TWICE


@cache
def _slots(template: Term, arity: int) -> list[_Slot]:
    holes = placeholders(arity)
    slots = []
    for hole in holes:
        parent = next(node for node in subterms(template) if hole in node.args)
        assert parent.head is not None
        first, before = parent.args[0], None
        if len(parent.args) == 2 and first is not hole:
            before = holes.index(first) if first in holes else _root(first)
        slots.append(_Slot(label_of(parent.head), before))
    return slots


def _root(term: Term) -> int | str:
    return CONSTANT if term.head is None else label_of(term.head)
