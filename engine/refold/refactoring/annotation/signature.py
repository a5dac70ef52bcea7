"""The annotations of the common function, and those that its callers need.

If either function is annotated in full, so is the new one. Otherwise it has the annotations on
which they agree.

    def _lowest_or_highest(xs: list[int], compare: Callable[[int, Any], bool]) -> int:
"""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from refold.languages.python.source import tree_of
from refold.refactoring.annotation.holes import of_hole, of_literals
from refold.refactoring.annotation.obstacles import (
    check_code,
    check_declarations,
    check_lambdas,
    loosened,
)
from refold.refactoring.annotation.pair_types import PairTypes, is_typed
from refold.refactoring.annotation.results import Received, results
from refold.refactoring.annotation.spread import Spread
from refold.refactoring.choice.holes import Hole
from refold.refactoring.comparison.parts import name_of
from refold.refactoring.comparison.sites import SIDES
from refold.refactoring.workspace.surroundings import Receiver
from refold.terms.term import Term

_IMPLICIT = "_"
"""Stands for the type of a method's `self`, which needs no annotation."""


@dataclass(frozen=True)
class Common:
    """The common function, but for its annotations."""

    code: str
    """Its body."""
    inputs: Sequence[Term]
    holes: Mapping[str, Hole]
    global_names: Sequence[str]
    is_method: bool


@dataclass(frozen=True)
class Signature:
    """The annotations, as code. None stands for no annotation."""

    parameters: dict[str, str | None]
    result: str | None
    untyped_locals: tuple[str, ...] = ()
    """Variables of the common function that must be declared as `Any`."""
    received: tuple[Received, ...] = (Received(), Received())


def signature(common: Common, types: PairTypes) -> Signature:
    """Raises `Unsafe` if a type checker might object to the new code, and not to the old."""
    if not is_typed(types.plan):
        return _as_written(common, types)
    check_lambdas(types)
    check_declarations(types, common.is_method)
    loose = [name_of(variable) for variable in loosened(types)]
    parameters = {
        name_of(variable): _of_input(variable, common, types) for variable in common.inputs
    }
    parameters |= {name: of_hole(hole, types) for name, hole in common.holes.items()}
    parameters |= dict.fromkeys([*common.global_names, *(parameters.keys() & loose)])
    untyped_locals = tuple(name for name in loose if name not in parameters)

    gives_any = f", {types.vocabulary.any}]"
    sources = {name for name, own in parameters.items() if own in (None, types.vocabulary.any)}
    sources |= {name for name in common.holes if (parameters[name] or "").endswith(gives_any)}
    sources.update(untyped_locals)
    spread = Spread(tree_of(common.code).body, sources)
    check_code(types, spread, has_any=bool(sources))

    result, received = results(types, spread, list(filter(None, parameters.values())))
    written: dict[str, str | None] = {name: types.spelled(own) for name, own in parameters.items()}
    if common.is_method and parameters[receiver := name_of(common.inputs[0])] == _IMPLICIT:
        written[receiver] = None
    return Signature(written, result, untyped_locals, received)


def _as_written(common: Common, types: PairTypes) -> Signature:
    pairing = types.plan.pairing
    has_results = all(body.node.returns for body in pairing.bodies)
    parameters: dict[str, str | None] = {}
    for variable in common.inputs:
        owns = [pairing.own(side, variable) for side in SIDES]
        is_parameter = all(owns[side] in pairing.bodies[side].parameters for side in SIDES)
        parameters[name_of(variable)] = types.declared(variable) if is_parameter else None
    for name, hole in common.holes.items():
        parameters[name] = of_literals(hole) if has_results else None
    parameters |= dict.fromkeys(common.global_names)
    is_last = has_results and not any(region.after for region in types.plan.regions)
    result = types.spelled(types.returned) if is_last and types.returned else None
    return Signature({name: own and types.spelled(own) for name, own in parameters.items()}, result)


def _of_input(variable: Term, common: Common, types: PairTypes) -> str | None:
    """The type of a variable that the callers pass."""
    regions, pairing = types.plan.regions, types.plan.pairing
    owns = [pairing.own(side, variable) for side in SIDES]
    if not all(owns[side] in regions[side].bound_at_start for side in SIDES):
        return None  # one side passes None
    is_receiver = all(owns[side] is regions[side].receiver for side in SIDES)
    if not is_receiver or pairing.bodies[0].parameters[variable].annotation:
        return types.declared(variable)
    if common.is_method:
        return _IMPLICIT if _has_members(name_of(variable), common, types) else None
    owner, kinds = types.scope.owner, {body.function.receiver for body in pairing.bodies}
    if owner is None or len(kinds) > 1:
        return None
    return f"type[{owner}]" if kinds == {Receiver.CLASS} else owner


def _has_members(receiver: str, common: Common, types: PairTypes) -> bool:
    """Whether the class that gets the method has all that the code asks of `self`."""
    members = types.scope.members
    if members is None:
        return True
    nodes = list(ast.walk(tree_of(common.code)))
    known = {n.value for n in nodes if isinstance(n, ast.Attribute) and n.attr in members}
    return all(n in known for n in nodes if isinstance(n, ast.Name) and n.id == receiver)
