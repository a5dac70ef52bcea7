"""The first line of the common function. It is annotated as far as the two agree."""

import ast
from collections.abc import Mapping, Sequence

from refold.refactoring.holes import Hole, Kind
from refold.refactoring.parts import spelled
from refold.refactoring.plan import Plan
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
    types = {spelled(v): _of_input(plan, v) if can_annotate else None for v in inputs}
    types |= {own: _of_hole(hole) if is_typed else None for own, hole in holes.items()}
    types |= dict.fromkeys(global_names)
    parameters = ", ".join(f"{own}: {kind}" if kind else own for own, kind in types.items())
    is_last = is_typed and not any(stretch.after for stretch in plan.stretches)
    result = _agreed(left.node.returns, right.node.returns) if is_last else None
    keyword = "async def" if plan.stretches[0].awaits else "def"
    return f"{keyword} {name}({parameters}){f' -> {result}' if result else ''}:"


def _of_input(plan: Plan, variable: Term) -> str | None:
    annotations = []
    for side, body in enumerate(plan.pairing.bodies):
        own = plan.pairing.own(side, variable)
        arg = body.parameters.get(own) if own else None
        is_packed = arg in (body.node.args.vararg, body.node.args.kwarg)
        annotations.append(arg.annotation if arg and not is_packed else None)
    return _agreed(*annotations)


def _of_hole(hole: Hole) -> str | None:
    if hole.kind is Kind.FLAG:
        return "bool"
    nodes = [getattr(part.node, "operand", part.node) for part in hole.site.parts]
    kinds = {type(node.value) if isinstance(node, ast.Constant) else None for node in nodes}
    kinds = {float} if kinds == {int, float} else kinds
    kind = kinds.pop()
    is_plain = hole.kind is Kind.VALUE and not kinds and kind in (bool, bytes, float, int, str)
    return kind.__name__ if kind and is_plain else None


def _agreed(ours: ast.expr | None, theirs: ast.expr | None) -> str | None:
    is_same = ours and theirs and ast.dump(ours) == ast.dump(theirs)
    return ast.unparse(ours) if ours and is_same else None
