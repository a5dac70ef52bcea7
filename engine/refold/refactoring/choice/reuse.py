"""One of two functions may be their common scheme already, so that the other can call it.

def _clean(folder, suffix):          def clean_logs(folder):
    … name.endswith(suffix) …            … name.endswith(".log") …
"""

import ast
from collections import Counter
from collections.abc import Sequence

from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.comparison.sites import Pairing
from refold.refactoring.safety.motion import is_fixed
from refold.refactoring.safety.region import Region
from refold.refactoring.workspace.surroundings import Receiver
from refold.terms.term import Term


def parameter_in(hole: Hole, region: Region, side: int) -> Term | None:
    """The parameter that is all that a side has in a hole, as a value or as a function."""
    part = hole.site.parts[side]
    match hole.passing, part.node:
        case Passing.VALUE, ast.Name():
            variable = part.term
        case Passing.FUNCTION, ast.Call(ast.Name(), items, []) if not hole.variables:
            if items != [argument.parts[side].node for argument in hole.arguments]:
                return None
            variable = part.below[0].term
        case _:
            return None
    return variable if is_fixed(variable, region) else None


def can_be_called(
    pairing: Pairing, regions: Sequence[Region], holes: Sequence[Hole], side: int
) -> bool:
    """Whether one side can be the common function as it is.

    Its last parameters must stand for the holes, one for each, and for nothing else.
    """
    callee, caller = regions[side], regions[1 - side]
    node, parameters = callee.body.node, list(callee.body.parameters)
    uses = Counter(parameter_in(hole, callee, side) for hole in holes)
    keys = {(hole.key, parameter_in(hole, callee, side)) for hole in holes}
    is_one_to_one = len(keys) == len(uses) == len({key for key, _ in keys})
    are_last = uses.keys() == set(parameters[len(parameters) - len(uses) :])
    are_spare = uses == Counter(part.term for part in callee.parts if part.term in uses)
    is_plain = len(parameters) == len(node.args.args) and not callee.is_recursive
    if callee.body.function.receiver is Receiver.NONE:
        is_reached = not caller.needs_class
    else:
        receiver = callee.receiver and pairing.own(1 - side, pairing.common(side, callee.receiver))
        is_instance = caller.body.function.receiver is Receiver.INSTANCE
        is_reached = is_instance and receiver is not None and receiver is caller.receiver
    is_awaited = isinstance(node, ast.AsyncFunctionDef) == callee.awaits
    return is_one_to_one and are_last and are_spare and is_plain and is_reached and is_awaited
