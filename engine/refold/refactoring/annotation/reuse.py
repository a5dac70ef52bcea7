"""Whether the annotations of a helper that is there already suit one more caller."""

from refold.refactoring.annotation.evident import outer_name
from refold.refactoring.annotation.obstacles import check_lambdas
from refold.refactoring.annotation.pair_types import PairTypes, is_typed, result_of
from refold.refactoring.annotation.results import Received, handed_on
from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.choice.reuse import parameter_in
from refold.refactoring.unsafe import Unsafe


def received_from(side: int, types: PairTypes) -> Received:
    """What the other side declares to call this one. Raises `Unsafe` if the types may not fit."""
    plan = types.plan
    if not is_typed(plan):
        return Received()
    check_lambdas(types)
    callee, caller = plan.regions[side], plan.regions[1 - side]
    refusal = Unsafe(f"the types of {callee.body.node.name} may not suit another caller")
    holes = {parameter_in(hole, callee, side): hole for hole in plan.holes}
    for parameter in callee.body.parameters:
        wanted = types.evident[side].declared(parameter)
        if wanted is None or outer_name(wanted) in ("Any", "object"):
            continue
        if parameter in holes:
            if not _fits(holes[parameter], 1 - side, wanted, types):
                raise refusal
        elif types.declared(plan.pairing.common(side, parameter)) is None:
            raise refusal
    given, own = result_of(callee.body) or "", result_of(caller.body)
    if outer_name(given) == "Any":
        return handed_on(caller) if caller.gives_value and not caller.yields else Received()
    if given not in (own, f"{own} | {types.vocabulary.any}"):
        raise refusal
    return Received()


def _fits(hole: Hole, side: int, wanted: str, types: PairTypes) -> bool:
    """Whether what a side has in a hole suits a parameter of this type."""
    own = types.evident[side].of(hole.site.parts[side])
    if outer_name(wanted) != "Callable":
        return own is not None and (own == wanted or (own, wanted) == ("int", "float"))
    result = wanted.rpartition(", ")[2].removesuffix("]")
    is_truth = result == "bool" and hole.passing is not Passing.VALUE
    return is_truth or result in (types.vocabulary.any, "object", own, types.returned)
