"""The body of the common function: the left function's statements, with parameters for holes."""

import ast
from collections.abc import Mapping, Sequence

from refold.languages.python.source import tree_of
from refold.languages.source import Span
from refold.refactoring.choice.holes import Hole, Passing
from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.draft import Draft, runs
from refold.refactoring.comparison.parts import ITSELF, Deferred, Part, name_of
from refold.refactoring.writing.comments import missing_comments
from refold.refactoring.writing.flags import branches

_DROPPED = "\0"
"""Marks a line that is to go. No Python source holds this character."""


def common_body(
    plan: Plan, name: str, holes: Mapping[str, Hole], kept: str, global_names: Sequence[str] = ()
) -> str:
    """The body of the common function `name`, at the left margin.

    `kept` is the code that the callers get: a comment that is not there must be here. A recursive
    call passes on the holes and the `global_names`.
    """
    draft, region = Draft(plan.pairing.bodies[0]), plan.regions[0]
    parameters = {hole.key: parameter for parameter, hole in holes.items()}
    for part in region.parts:
        if part.term is ITSELF:
            _recurse(draft, part, name, [*holes, *global_names])
    for hole in reversed(plan.holes):
        target = alias_of(hole, plan)
        if target and target.above:
            draft.changes.append((draft.lines([target.above]), _DROPPED))
        elif hole.passing is not Passing.FLAG:
            _fill(draft, hole, parameters[hole.key])
    for block, run in runs(plan.sites, plan.flagged):
        draft.put_lines(block, run, branches(plan, run, parameters[Passing.FLAG]))
    draft.changes += missing_comments(plan, draft.take_lines(region.statements, True) + kept)
    body = draft.take_lines(region.statements, with_comments=True).replace(f"{_DROPPED}\n", "")
    return _returning(body.lstrip("\n"), ", ".join(map(name_of, region.outputs)))


def alias_of(hole: Hole, plan: Plan) -> Part | None:
    """The `x` of a plain `x = hole`. It can be the parameter itself, and the statement can go."""
    (ours, theirs), statement = plan.regions, hole.site.parts[0].above
    if hole.passing is not Passing.VALUE or not statement or statement not in ours.statements[:-1]:
        return None
    if not isinstance(statement.node, ast.Assign) or len(statement.below) != 2:
        return None
    target = statement.below[0]
    is_alone = Draft(ours.body).take_lines([statement]) == ours.body.source.written(statement.node)
    is_single = [other.key for other in plan.holes].count(hole.key) == 1
    stored = [part.term for part in ours.parts if part.is_store]
    stored += [plan.pairing.to_left[part.term] for part in theirs.parts if part.is_store]
    is_once = stored.count(target.term) == 2 and target.term not in (*plan.inputs, *ours.exposed)
    return target if is_alone and is_single and is_once and name_of(target.term)[0] != "_" else None


def _returning(body: str, results: str) -> str:
    """The body with a `return` of its results. A last `x = …` becomes `return …`, if it can."""
    if not results:
        return body
    tree = tree_of(body)
    last, lines = tree.body[-1], body.split("\n")
    line = lines[last.lineno - 1]
    is_single = isinstance(last, ast.Assign) and len(last.targets) == 1 and "," not in results
    deferred = (n for n in ast.walk(tree) if isinstance(n, Deferred | ast.Yield | ast.YieldFrom))
    if not is_single or not line.startswith(f"{results} = ") or any(deferred):
        return f"{body}\nreturn {results}"
    lines[last.lineno - 1] = line.replace(f"{results} =", "return", 1)
    return "\n".join(lines)


def _recurse(draft: Draft, callee: Part, name: str, passed: Sequence[str]) -> None:
    """Turns a recursive call into one of the common function, with further arguments."""
    assert callee.above is not None
    draft.put(callee, name)
    bracket = draft.span(callee.above).end - 1
    further = ", ".join(passed)
    if further and not draft.source.text[:bracket].rstrip().endswith(("(", ",")):
        further = f", {further}"
    draft.changes.append((Span(bracket, bracket + 1), f"{further})"))


def _fill(draft: Draft, hole: Hole, name: str) -> None:
    """Puts the parameter `name`, or a call of it, in place of a hole."""
    part = hole.site.parts[0]
    arguments = [*(draft.take(a.parts[0]) for a in hole.arguments), *map(name_of, hole.variables)]
    use = name if hole.passing is Passing.VALUE else f"{name}({', '.join(arguments)})"
    draft.put(part, f"{arguments[0]} = {use}" if isinstance(part.node, ast.AugAssign) else use)
