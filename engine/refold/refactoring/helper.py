"""The body of the common function: the left function's statements, with parameters for holes."""

import ast
from collections.abc import Mapping, Sequence

from refold.languages.python.source import tree_of
from refold.languages.source import Span
from refold.refactoring.draft import Draft, runs
from refold.refactoring.flags import branches
from refold.refactoring.holes import Hole, Kind
from refold.refactoring.parts import ITSELF, Deferred, Part, spelled
from refold.refactoring.plan import Plan
from refold.refactoring.remarks import missing_remarks

_DROPPED = "\0"


def common_body(
    plan: Plan, name: str, holes: Mapping[str, Hole], kept: str, global_names: Sequence[str] = ()
) -> str:
    """`kept` is the code that the callers get. A comment that is not there must be here.

    A recursive call passes on the holes and the `global_names`.
    """
    draft, stretch = Draft(plan.pairing.bodies[0]), plan.stretches[0]
    parameters = {hole.key: parameter for parameter, hole in holes.items()}
    for part in stretch.parts:
        if part.term is ITSELF:
            _recurse(draft, part, name, [*holes, *global_names])
    for hole in reversed(plan.holes):
        if (target := alias_of(hole, plan)) and target.above:
            draft.changes.append((draft.lines([target.above]), _DROPPED))
        elif hole.kind is not Kind.FLAG:
            _fill(draft, hole, parameters[hole.key])
    for block, run in runs(plan.sites, plan.flagged):
        draft.put_lines(block, run, branches(plan, run, parameters[Kind.FLAG]))
    draft.changes += missing_remarks(plan, draft.take_lines(stretch.statements, True) + kept)
    body = draft.take_lines(stretch.statements, with_remarks=True).replace(f"{_DROPPED}\n", "")
    return _returning(body.lstrip("\n"), ", ".join(map(spelled, stretch.outputs)))


def alias_of(hole: Hole, plan: Plan) -> Part | None:
    """The `x` of a plain `x = hole`. It can be the parameter itself, and the statement can go."""
    (ours, theirs), statement = plan.stretches, hole.site.parts[0].above
    if hole.kind is not Kind.VALUE or not statement or statement not in ours.statements[:-1]:
        return None
    if not isinstance(statement.node, ast.Assign) or len(statement.below) != 2:
        return None
    target = statement.below[0]
    is_alone = Draft(ours.body).take_lines([statement]) == ours.body.source.written(statement.node)
    is_single = [other.key for other in plan.holes].count(hole.key) == 1
    stored = [part.term for part in ours.parts if part.is_store]
    stored += [plan.pairing.lefts[part.term] for part in theirs.parts if part.is_store]
    is_once = stored.count(target.term) == 2 and target.term not in (*plan.inputs, *ours.exposed)
    return target if is_alone and is_single and is_once and spelled(target.term)[0] != "_" else None


def _returning(body: str, results: str) -> str:
    if not results:
        return body
    tree = tree_of(body)
    last, lines = tree.body[-1], body.split("\n")
    is_plain = isinstance(last, ast.Assign) and len(last.targets) == 1 and "," not in results
    is_plain = is_plain and not any(
        isinstance(node, Deferred | ast.Yield | ast.YieldFrom) for node in ast.walk(tree)
    )
    if not is_plain or not lines[last.lineno - 1].startswith(f"{results} = "):
        return f"{body}\nreturn {results}"
    lines[last.lineno - 1] = lines[last.lineno - 1].replace(f"{results} =", "return", 1)
    return "\n".join(lines)


def _recurse(draft: Draft, callee: Part, name: str, passed: Sequence[str]) -> None:
    assert callee.above is not None
    draft.put(callee, name)
    end = draft.span(callee.above).end - 1
    comma = ", " * (not draft.source.text[:end].rstrip().endswith(("(", ",")))
    draft.changes.append((Span(end, end + 1), (comma + ", ".join(passed)) * bool(passed) + ")"))


def _fill(draft: Draft, hole: Hole, name: str) -> None:
    part = hole.site.parts[0]
    arguments = [*(draft.take(a.parts[0]) for a in hole.arguments), *map(spelled, hole.variables)]
    use = name if hole.kind is Kind.VALUE else f"{name}({', '.join(arguments)})"
    draft.put(part, f"{arguments[0]} = {use}" if isinstance(part.node, ast.AugAssign) else use)
