"""Statements that only one of two functions has, under an `if` in the common function.

print(x)   opposite   n += 1   gives   if is_loud:
                                           print(x)
                                       else:
                                           n += 1
"""

import ast
import re
from collections.abc import Sequence

from refold.refactoring.choice.plan import Plan
from refold.refactoring.comparison.draft import Draft, present
from refold.refactoring.comparison.parts import Part, name_of
from refold.refactoring.comparison.sites import LEFT, RIGHT, Site
from refold.refactoring.safety.flow import EXITS
from refold.refactoring.text import indentation_at, reindented
from refold.refactoring.unsafe import Unsafe
from refold.terms.term import Sym, Term, Var

_LOOSER_THAN_AND = ast.IfExp, ast.NamedExpr, ast.Lambda, ast.Tuple
_SHOWS_ITS_CODE = re.compile(r"=\s*[!:}]")


def branches(plan: Plan, run: Sequence[Site], flag: str) -> str:
    """The `if` statement for a run of statements that differ, at the left margin."""
    sides = [side for side in (plan.flagged_side, 1 - plan.flagged_side) if present(run, side)]
    drafts = {side: _renamed(plan, present(run, side), side) for side in sides}
    test = flag if sides[0] == plan.flagged_side else f"not {flag}"
    own, draft = present(run, sides[0]), drafts[sides[0]]
    match [part.node for side in sides for part in present(run, side)]:
        case [ast.If(condition, _, [])]:  # one `if` reads better than two
            text = draft.take(own[0].below[0])
            is_or = isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.Or)
            is_loose = is_or or isinstance(condition, _LOOSER_THAN_AND) or "\n" in text
            draft.put(own[0].below[0], f"{test} and " + (f"({text})" if is_loose else text))
            return draft.take_lines(own, with_comments=sides[0] == RIGHT)
    left = Draft(plan.pairing.bodies[0])
    indent = indentation_at(left.source.text, left.span(plan.regions[0].statements[0]).start)
    first, *others = (drafts[side].take_lines(present(run, side), side == RIGHT) for side in sides)
    if not isinstance(own[-1].node, EXITS):
        others = [f"else:\n{reindented(other, '', indent)}" for other in others]
    return "\n".join([f"if {test}:", reindented(first, "", indent), *others])


def _renamed(plan: Plan, statements: Sequence[Part], side: int) -> Draft:
    """A draft of one side's statements, with the left body's names for its variables."""
    draft = Draft(plan.pairing.bodies[side])
    if side == LEFT:
        return draft
    ours = {name_of(variable) for variable in plan.pairing.bodies[0].scope.values()}
    meanings: dict[str, Term] = {}
    for part in (inner for statement in statements for inner in statement.inside):
        if not isinstance(part.term, Var) and not isinstance(part.node, ast.Name):
            continue
        is_variable = isinstance(part.term, Var)
        old = name_of(part.term) if is_variable else getattr(part.node, "id", "")
        is_outer = plan.pairing.bodies[1].scope.get(old) is part.term
        new = name_of(plan.pairing.to_left[part.term]) if is_outer else old
        meaning = part.term if is_outer else Sym(old)
        is_captured = not is_variable and new in ours
        is_stuck = new != old and not _can_rename(part, old, draft)
        if is_captured or is_stuck or meanings.setdefault(new, meaning) is not meaning:
            raise Unsafe(f"the name {new} would mean two things")
        if new != old:
            draft.changes.append((draft.span(part), new))
    return draft


def _can_rename(variable: Part, name: str, draft: Draft) -> bool:
    """Whether an occurrence of a variable can be renamed. `f"{name=}"` prints its name."""
    if variable.node is None or draft.source.written(variable.node) != name:
        return False
    strings = (part.node for part in variable.ancestors() if isinstance(part.node, ast.JoinedStr))
    return not any(_SHOWS_ITS_CODE.search(draft.source.written(string)) for string in strings)
