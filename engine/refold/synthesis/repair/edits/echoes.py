"""Edits that join an expression to a slightly changed copy of itself, for a forgotten twin.

x > 0  ->  x > 0 and y > 0          left[i:]  ->  left[i:] + right[i:]
"""

from collections.abc import Iterator

from refold.synthesis.repair.edits.calls import other_functions
from refold.synthesis.repair.edits.conditions import is_a_test
from refold.synthesis.repair.edits.constants import near_constants
from refold.synthesis.repair.edits.operators import other_operators
from refold.synthesis.repair.edits.replacements import other_variables, renamings
from refold.synthesis.repair.materials import Materials
from refold.synthesis.repair.place import Option, Place
from refold.synthesis.repair.shown_types import is_sequence
from refold.terms.term import Op, app
from refold.terms.types import NUMBERS
from refold.terms.walk import put

_CHANGES = other_variables, other_operators, other_functions, near_constants, renamings
_LARGEST, _DEAREST_CHANGE = 20, 1.0


def echoes(place: Place, materials: Materials) -> Iterator[Option]:
    joiners, depth = _joiners(place), len(place.path)
    if not joiners:
        return
    for inner in (one for one in materials.places if one.path[:depth] == place.path):
        options = (option for change in _CHANGES for option in change(inner, materials))
        for new, bits in options:
            if bits <= _DEAREST_CHANGE:
                echo = put(place.term, inner.path[depth:], new)
                yield from ((app(op, place.term, echo), bits + own) for op, own in joiners.items())


def _joiners(place: Place) -> dict[Op, float]:
    """The operators that may join a place to its copy, with their costs."""
    term = place.term
    if not term.args or term.size > _LARGEST or term.head in (Op.AND, Op.OR, Op.ADD):
        return {}
    if is_a_test(place):
        return {Op.AND: 0, Op.OR: 0}
    if place.type in NUMBERS or is_sequence(place.type):
        return {Op.ADD: 1.5}
    return {}
