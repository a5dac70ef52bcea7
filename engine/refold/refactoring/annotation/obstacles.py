"""What a type checker would object to in the new code, and which variables must be `Any` for it."""

import ast
import re
from collections.abc import Iterator

from refold.languages.python.nodes import Def
from refold.refactoring.annotation.narrowing import lost, root_of, tests_at, without
from refold.refactoring.annotation.pair_types import PairTypes
from refold.refactoring.annotation.scopes import names_in
from refold.refactoring.annotation.spread import Spread
from refold.refactoring.choice.holes import Passing
from refold.refactoring.comparison.parts import name_of, walk
from refold.refactoring.comparison.sites import SIDES
from refold.refactoring.unsafe import Unsafe
from refold.terms.term import Term

_IGNORE = re.compile(r"#\s*type:\s*ignore")


def loosened(types: PairTypes) -> list[Term]:
    """The variables of the common function that only `Any` suits."""
    found = list(dict.fromkeys([*_no_longer_narrowed(types), *_assigned_in_two_ways(types)]))
    pairing = types.plan.pairing
    annotated = {
        pairing.common(side, part.below[0].term)
        for side, region in enumerate(types.plan.regions)
        for part in region.parts
        if isinstance(part.node, ast.AnnAssign | Def) and part.below[0].is_store
    }
    outer = {pairing.common(side, v) for side in SIDES for v in pairing.bodies[side].scope.values()}
    for variable in found:
        if variable in annotated or variable not in outer:
            raise Unsafe(f"a type checker would not accept one type for {name_of(variable)}")
    return found


def _no_longer_narrowed(types: PairTypes) -> Iterator[Term]:
    """Those that a test narrows which stays in a caller, or which becomes a call."""
    plan = types.plan
    for side, region in enumerate(plan.regions):
        evident = types.evident[side]
        uses = lost(walk(region.before), region.parts, evident)
        for hole in (hole for hole in plan.holes if hole.passing is not Passing.FLAG):
            part = hole.site.parts[side]
            tests = list(tests_at(part, hole.site.is_callee))
            rest = [other for other in region.parts if other not in tests]
            uses += lost(tests, rest, evident)
        yield from (plan.pairing.common(side, root) for root in map(root_of, uses) if root)


def _assigned_in_two_ways(types: PairTypes) -> Iterator[Term]:
    """Those that both sides assign under the flag, unless plainly with values of one type."""
    plan = types.plan
    flagged = [hole.site for hole in plan.holes if hole.passing is Passing.FLAG]
    ours, theirs = ([t for site in flagged for t in site.parts[side].targets] for side in SIDES)
    right = {plan.pairing.to_left[target.term] for target in theirs}
    for target in ours:
        is_declaration = target.above and isinstance(target.above.node, ast.AnnAssign | Def)
        is_outer = target.term in plan.pairing.bodies[0].scope.values()
        if (
            is_outer
            and target.term in right
            and (is_declaration or not types.declared(target.term))
        ):
            yield target.term


def check_lambdas(types: PairTypes) -> None:
    """Raises `Unsafe` if a caller's lambda relies on a test that it is no longer below."""
    plan = types.plan
    called = [hole for hole in plan.holes if hole.passing is Passing.FUNCTION]
    for side, region in enumerate(plan.regions):
        for hole in called:
            whole = hole.site.parts[side]
            passed = [plan.pairing.own(side, variable) for variable in hole.variables]
            moved = without([whole], [argument.parts[side] for argument in hole.arguments])
            tests = without(region.statements, [whole])
            uses = lost(tests, moved, types.evident[side])
            members = [part for part in moved if part.below]  # a lambda forgets these
            uses += lost(walk(region.before), members, types.evident[side])
            if any(root_of(part) not in passed and part is not whole for part in uses):
                raise Unsafe(
                    f"a type checker would forget in {region.body.node.name} what was tested"
                )


def check_declarations(types: PairTypes, is_method: bool) -> None:
    """Raises `Unsafe` if a statement would move from which a type checker takes a type."""
    members = types.scope.members
    for side, region in enumerate(types.plan.regions):
        for variable in region.exposed:
            if types.evident[side].starts_empty(variable):
                raise Unsafe(f"a type checker would ask for the type of {name_of(variable)}")
        for part in region.parts:
            match part.node:
                case ast.Attribute(_, name, ast.Store()) if part.below[0].term is region.receiver:
                    is_first = region.body.node.name.endswith("init__")
                    is_declared = part.above and isinstance(part.above.node, ast.AnnAssign)
                    is_new_in_base = members is not None and name not in members
                    if is_new_in_base or (not is_method and (is_first or is_declared)):
                        raise Unsafe(f"a type checker would lose the declaration of {name}")


def check_code(types: PairTypes, spread: Spread, has_any: bool) -> None:
    """Raises `Unsafe` if a type checker may object to the common function's own statements."""
    plan = types.plan
    has_ignore = any(_IGNORE.search(body.source.text) for body in plan.pairing.bodies)
    if has_ignore and (has_any or plan.holes or plan.regions[0].after or plan.regions[1].after):
        raise Unsafe("a `# type: ignore` might no longer be in its place")
    if spread.reaches_an_inner_result():
        raise Unsafe("a type checker would no longer know the type of an inner function's result")
    for variable in plan.pairing.bodies[0].variables:
        annotation = types.evident[0].annotation(variable)
        is_moved = variable in plan.regions[0].stored and variable not in plan.inputs
        if annotation and is_moved and names_in(annotation) & types.scope.hidden:
            raise Unsafe(f"the type {annotation} would not mean the same in the common function")
