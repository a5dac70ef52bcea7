"""The first line of the common function. It is annotated as far as the two agree."""

import ast
from collections.abc import Mapping, Sequence

from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.parts import name_of
from refold.terms.term import Term


def signature(
    plan: Plan,
    name: str,
    inputs: Sequence[Term],
    holes: Mapping[str, Hole],
    global_names: Sequence[str],
    can_annotate: bool,
) -> str:
    left, right = plan.pairing.bodies
    is_typed = can_annotate and all(body.node.returns for body in plan.pairing.bodies)
    types = {name_of(v): _of_input(plan, v) if can_annotate else None for v in inputs}
    types |= {own: _of_hole(hole) if is_typed else None for own, hole in holes.items()}
    types |= dict.fromkeys(global_names)
    parameters = ", ".join(f"{own}: {hint}" if hint else own for own, hint in types.items())
    is_last = is_typed and not any(region.after for region in plan.regions)
    result = _agreed(left.node.returns, right.node.returns) if is_last else None
    keyword = "async def" if plan.regions[0].awaits else "def"
    arrow = f" -> {result}" if result else ""
    return f"{keyword} {name}({parameters}){arrow}:"


def _of_input(plan: Plan, variable: Term) -> str | None:
    """The annotation of a parameter that both functions have, if they agree on it."""
    annotations = []
    for side, body in enumerate(plan.pairing.bodies):
        own = plan.pairing.own(side, variable)
        arg = body.parameters.get(own) if own else None
        is_packed = arg in (body.node.args.vararg, body.node.args.kwarg)
        annotations.append(arg.annotation if arg and not is_packed else None)
    return _agreed(*annotations)


def _of_hole(hole: Hole) -> str | None:
    """The annotation of a hole's parameter, if it is a flag or both sides have such a literal."""
    if hole.passing is Passing.FLAG:
        return "bool"
    if hole.passing is not Passing.VALUE:
        return None
    types = set()
    for part in hole.site.parts:
        node = part.node.operand if isinstance(part.node, ast.UnaryOp) else part.node
        if not isinstance(node, ast.Constant):
            return None
        types.add(type(node.value).__name__)
    if types == {"int", "float"}:
        return "float"
    is_plain = len(types) == 1 and types <= {"bool", "bytes", "float", "int", "str"}
    return types.pop() if is_plain else None


def _agreed(ours: ast.expr | None, theirs: ast.expr | None) -> str | None:
    """The code of two annotations, if they are the same."""
    is_same = ours and theirs and ast.dump(ours) == ast.dump(theirs)
    return ast.unparse(ours) if ours and is_same else None
