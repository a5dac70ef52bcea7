"""The type of the common function's result, and what its callers must declare to receive it.

They agree on `int`                             -> int
They agree, but a result may now be `Any`       -> int | Any
They differ                                     -> Any, and each caller has
                                                result: int = _common(…)
                                                return result
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from refold.refactoring.annotation.evident import is_union, outer_name
from refold.refactoring.annotation.narrowing import lost, root_of
from refold.refactoring.annotation.pair_types import PairTypes, result_of
from refold.refactoring.annotation.scopes import names_in
from refold.refactoring.annotation.spread import Spread
from refold.refactoring.comparison.parts import name_of, walk
from refold.refactoring.comparison.sites import SIDES
from refold.refactoring.safety.region import Region
from refold.refactoring.unsafe import Unsafe
from refold.terms.term import Term

_TAKE_ANY = "Any", "object"


@dataclass(frozen=True)
class Received:
    """What one caller declares."""

    result: str | None = None
    """The type of the result that it hands on."""
    variable: str | None = None
    """The type of the one variable that it goes on with."""


def results(
    types: PairTypes, spread: Spread, parameters: Sequence[str]
) -> tuple[str, tuple[Received, ...]]:
    """The annotation, for a function whose parameters have these types, and each caller's part."""
    regions = types.plan.regions
    left, returned = regions[0], types.returned
    bound = {name for type_ in parameters for name in names_in(type_)}
    if returned in types.scope.type_variables - bound:
        returned = None
    if left.yields:
        return _of_generator(types, returned), tuple(_received(side, {}, types) for side in SIDES)
    if left.gives_value or all(region.only_returns_outputs for region in regions):
        if returned is None:
            return types.spelled(None), tuple(map(handed_on, regions))
        return _widened(returned, types, spread), (Received(), Received())
    if left.flow.end is None and not left.has(ast.Return) and returned != "None":
        if returned is None or outer_name(returned) not in ("NoReturn", "Never"):
            raise Unsafe("a type checker would not know that the common part always raises")
        return types.spelled(returned), (Received(), Received())
    known = {
        v: own for v in left.outputs if (own := types.throughout(v)) and not _is_used(v, types)
    }
    received = tuple(_received(side, known, types) for side in SIDES)
    match [known.get(variable) for variable in left.outputs]:
        case []:
            return "None", received
        case [single]:
            return _widened(single, types, spread) if single else types.spelled(None), received
        case several:
            items = ", ".join(own or types.vocabulary.any for own in several)
            return types.spelled(f"tuple[{items}]"), received


def _of_generator(types: PairTypes, returned: str | None) -> str:
    left = types.plan.regions[0]
    is_last = not any(region.after for region in types.plan.regions)
    if left.gives_value and returned is None:
        raise Unsafe("a type checker would not know the type of the generator's result")
    is_plain = outer_name(returned or "_") in ("Iterator", "Iterable") and not left.outputs
    return types.spelled(returned if is_last or is_plain else None)


def _widened(type_: str, types: PairTypes, spread: Spread) -> str:
    """`X | Any` is checked as `X`, and a function of that type may return `Any`."""
    if outer_name(type_) in _TAKE_ANY or not spread.reaches_a_result():
        return types.spelled(type_)
    return types.vocabulary.deferred(f"{type_} | {types.vocabulary.any}")


def handed_on(region: Region) -> Received:
    """What a caller declares to return a result that is `Any`."""
    own = result_of(region.body)
    return Received(None if own is None or outer_name(own) in _TAKE_ANY else own)


def _is_used(variable: Term, types: PairTypes) -> bool:
    """Whether a caller relies on what the common part has found out about a variable's members."""
    owns = (types.plan.pairing.own(side, variable) for side in SIDES)
    return any(own in _relied_on(side, types) for side, own in enumerate(owns))


def _relied_on(side: int, types: PairTypes) -> list[Term | None]:
    region = types.plan.regions[side]
    return [root_of(part) for part in lost(region.parts, walk(region.after), types.evident[side])]


def _received(side: int, known: dict[Term, str], types: PairTypes) -> Received:
    """The declarations for the outputs that are `Any`. Raises `Unsafe` if they do not suffice."""
    region, pairing = types.plan.regions[side], types.plan.pairing
    name, relied_on = region.body.node.name, _relied_on(side, types)
    new = [variable for variable in region.outputs if variable not in region.bound_at_start]
    if any(variable not in new for variable in relied_on):
        raise Unsafe(f"a type checker would forget in {name} what the common part has tested")
    untyped = [one for one in region.outputs if pairing.common(side, one) not in known]
    if region.only_returns_outputs:
        return handed_on(region) if len(untyped) == len(region.outputs) == 1 else Received()
    if len(region.outputs) == len(untyped) == len(new) == 1 and not relied_on:
        own = types.evident[side].declared(untyped[0])
        if own and not is_union(own):
            return Received(variable=own)
    names = [name_of(variable) for variable in untyped]
    rest = [part.node for part in region.after if isinstance(part.node, ast.stmt)]
    if names and handed_on(region).result and Spread(rest, names).reaches_a_result():
        raise Unsafe(f"a type checker would no longer know the type of {names[0]} in {name}")
    return Received()
